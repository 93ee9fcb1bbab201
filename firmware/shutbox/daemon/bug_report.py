"""A recording as a replay script, and its file. It names nobody, as it is meant to be sent on."""

import json
import logging
from collections.abc import Iterator
from pathlib import Path

from shutbox import __version__
from shutbox.box.debounce import BUTTON
from shutbox.box.notices import Notice
from shutbox.daemon.replay_recorder import MOST_EDGES, Recording, ReplayRecorder
from shutbox.frozen import replace
from shutbox.rules import Match, match_to_json
from shutbox.rules.codec import rules_to_json
from shutbox.rules.tiles import spell
from shutbox.settings.schema import DEFINITIONS

FILE_NAME = "report.play"
_SETTINGS_THAT_MATTER = ("pins.tiles", "button.", "debounce.", "idle.", "box.", "operator.ranked")

log = logging.getLogger(__name__)


def script(recorder: ReplayRecorder) -> str:
    unnamed = replace(recorder.state.match, names=("",) * recorder.state.match.rules.players)
    lines = (*_set_up(recorder.latest, unnamed), *_edges(recorder.latest), "wait 1", "show")
    return "".join(f"{line}\n" for line in lines)


def save(folder: Path | None, script: str) -> Notice:
    if folder is None:
        return Notice("keeps-no-files")
    try:
        (folder / FILE_NAME).write_text(script, "utf-8")
    except OSError as error:
        log.error("could not save %s: %s", folder / FILE_NAME, error.strerror)
        return Notice("report-not-saved")
    return Notice("report-saved", names=(FILE_NAME,))


def _set_up(recording: Recording, now: Match) -> Iterator[str]:
    start, match = recording.start, recording.match
    yield f"# Recorded by shutbox {__version__}. Play it with `shutbox replay FILE`."
    if match.log or len(recording.edges) == MOST_EDGES:
        yield "# The start of this match was not recorded, so the replay will differ."
    yield f"# The match now: {json.dumps(match_to_json(now))}"
    rules = match.rules
    if rules.first_player == "rotate" and rules.players > 1:
        rules = replace(rules, first_player=match.first_seat)
    # Every rule is spelt out, as the reader has none of this house's presets.
    settings = {f"game.{rule}": value for rule, value in rules_to_json(rules).items()}
    for key, definition in DEFINITIONS.items():
        if (
            key.startswith(_SETTINGS_THAT_MATTER)
            and start.settings.value(key) != definition.default
        ):
            settings[key] = start.settings.value(key)
    yield from (f"set {key}={json.dumps(value)}" for key, value in settings.items())
    if recording.faces:
        yield f"dice {spell(recording.faces)}"
    if down := sorted(start.input.switches.settled - {BUTTON}):
        yield f"down {spell(down)}"


def _edges(recording: Recording) -> Iterator[str]:
    yield "pace 0"
    clock = recording.start.now
    for switch, down, at in recording.edges:
        if at > clock:
            yield f"wait {at - clock:.6f}"
            clock = at
        if switch == BUTTON:
            yield "press" if down else "release"
        else:
            yield f"{'down' if down else 'up'} {switch}"
