"""The examples in docs/league.md and docs/mqtt.md are ones that the programs accept."""

import json
import re
from pathlib import Path

from shutbox.settings import load_config
from shutbox.venue.messages import Audit, Receipt, decode_sent
from shutbox.venue.status import Status

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = "".join((DOCS / page).read_text("utf-8") for page in ("league.md", "mqtt.md"))


def examples(language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", MANUAL)


def test_the_messages_are_written_as_shown():
    status, receipt, audit, answer, offer = examples("json")
    assert isinstance(decode_sent(audit.encode(), "bar", 1000), Audit)
    for kind, shown in ((Status, status), (Receipt, receipt), (Receipt, answer), (Receipt, offer)):
        assert json.loads(kind.decode(shown.encode()).encode()) == json.loads(shown)


def test_the_settings_load(tmp_path):
    venues = []
    for shown in examples("toml"):
        (tmp_path / "shown.toml").write_text(shown)
        venues.append(load_config(tmp_path / "shown.toml").settings().venue)
    assert [(each.username, each.tls) for each in venues] == [("league", False), ("bar", True)]
