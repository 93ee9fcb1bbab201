"""The power fails at each step of each change: the box comes back as it was, or as was asked."""

import asyncio
import os
import shutil
from itertools import count

import pytest

from shutbox.settings import load_config
from shutbox.setup import league_state as files
from shutbox.setup import pairing
from shutbox.setup.profile import Profile, save_profile
from shutbox.setup.settings_file import SETTINGS, change_settings
from tests.setup.stand_ins import FakeSystem
from tools.local_broker import COMMITTED

PEM = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n"
OFFER = {"league": "Bar", "table": "Snug", "fingerprint": "ab" * 32, "port": 1, "tv_port": 2}
HOST = "league_host", {"table": "Bar"}
ADMIT = "league_admit", {"table": "Snug", "box": "01", "password": "p"}
JOIN = "league_join", {"address": "192.0.2.1", "offer": OFFER, "password": "p"}
LEAVE = "league_leave", {}


class PowerCut(BaseException):
    pass


class Card(FakeSystem):
    """Nothing is started. A unit that is enabled is a file, as it is for systemd."""

    steps_left = float("inf")

    def step(self):
        self.steps_left -= 1
        if self.steps_left < 0:
            raise PowerCut

    def remove(self, absolute):
        self.step()
        super().remove(absolute)

    async def run(self, *command, **_):
        self.commands.append(command)
        for unit in (word for word in command if word.startswith("shutbox-")):
            if command[1] == "enable":
                self.write(f"/enabled/{unit}", "")
            elif command[1] == "disable":
                self.remove(f"/enabled/{unit}")
        return PEM if command[0] == "openssl" else ""

    def ask(self, name, arguments):
        return asyncio.run(pairing.requests(self)[name].handler(**arguments))

    def facts(self):
        venue = load_config(self.path(SETTINGS)).settings().venue
        return (
            self.ask("league_status", {})["role"],
            (venue.broker, venue.username, bool(venue.password), venue.fingerprint),
            sorted(unit.name for unit in self.path("/enabled").glob("shutbox-*")),
            [line.partition(":")[0] for line in self.read(files.PASSWORDS).splitlines()],
            self.read(files.SERVICE_FILE),
        )


@pytest.fixture
def new_card(tmp_path, monkeypatch):
    cards, rename = [], os.replace

    async def nothing(*_):
        return False

    monkeypatch.setattr(files, "is_listening", nothing)
    monkeypatch.setattr(files, "_wait_for_broker", nothing)
    monkeypatch.setattr(os, "fsync", lambda _: None)
    monkeypatch.setattr(os, "replace", lambda *paths: cards[-1].step() or rename(*paths))

    def make(*requests):
        cards.append(card := Card(tmp_path / str(len(cards))))
        card.write(SETTINGS, "[venue]\n")
        card.write("/usr/sbin/mosquitto", "")
        shutil.copytree(COMMITTED, card.path(pairing.ACL).parent)
        for request in requests:
            card.ask(*request)
        return card

    return make


@pytest.mark.parametrize(
    "story",
    [
        [HOST], [HOST, ADMIT], [HOST, ADMIT, ("league_revoke", {"table": "Snug"})],
        [HOST, ADMIT, LEAVE], [JOIN], [JOIN, LEAVE],
    ],
    ids=lambda story: "-".join(name for name, _ in story),
)  # fmt: skip
def test_a_cut_leaves_the_old_state_or_the_new(new_card, story):
    old, new = new_card(*story[:-1]).facts(), new_card(*story).facts()
    outcomes = []
    for steps in count():
        card = new_card(*story[:-1])
        card.steps_left = steps
        try:
            card.ask(*story[-1])
            break
        except PowerCut:
            card.steps_left = float("inf")
        asyncio.run(pairing.refresh(card))
        outcomes.append([old, new].index(card.facts()))
    assert set(outcomes) == {0, 1}


def test_a_hosted_league_follows_its_tables_name_and_password(new_card):
    card = new_card(HOST)
    card.commands.clear()
    asyncio.run(pairing.refresh(card))
    assert card.commands == []

    change_settings(card, {"web.password_hash": "another"})
    save_profile(card, Profile(name="Dog & <Duck>"))
    asyncio.run(pairing.refresh(card))
    assert load_config(card.path(files.LEAGUE_SETTINGS)).settings().web.password_hash == "another"
    assert card.ran("systemctl", "restart") == [("systemctl", "restart", files.LEAGUE)]
    assert "name=Dog%20%26%20%3CDuck%3E<" in card.read(files.SERVICE_FILE)


def test_a_factory_reset_leaves_no_key_login_or_record(new_card):
    untouched, card = new_card().facts(), new_card(HOST, ADMIT)
    card.write(f"{pairing.RECORDS[0]}/records", "Ann")
    asyncio.run(pairing.forget(card))
    assert card.facts() == untouched
    assert not card.path(files.FOLDER).exists()
    assert not card.path(pairing.RECORDS[0]).exists()
