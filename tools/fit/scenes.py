"""Everything that the panel can say, as scenes. They hold no words, so they are made only once."""

import hashlib
import pickle
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, get_args, get_type_hints

from shutbox.box.menu import navigation
from shutbox.box.notices import Notice
from shutbox.box.state import State
from shutbox.faults import Fault
from shutbox.frozen import replace
from shutbox.rules import Objection, Rules
from shutbox.screen.scenes.front import scene
from shutbox.screen.scenes.scene import Page, Scene
from shutbox.screen.timer import Timer
from shutbox.settings.languages import languages
from shutbox.text import faults, notices, play, setup, storage, words
from shutbox.text.facts import Player, Say, Verdict, say
from tools.gallery.__main__ import box_at
from tools.gallery.scenes import SECTIONS

ROOT = Path(__file__).resolve().parents[2]
_CACHE = ROOT / ".fit_cache"
_SOURCES = ("firmware/shutbox/box", "firmware/shutbox/rules", "firmware/shutbox/screen/scenes",
            "firmware/shutbox/text", "tools/gallery", "tools/fit")  # fmt: skip
_MENUS = ("The operator's menu", "The menu", "Its second page", "Before a take-back")

# What people typed in these scenes. It may be cut short, and no language changes it.
NAMES = ("Wilhelmina Webb", "Friday night at the Crown")
_ANN = Player(2, "Ann")
_SAMPLES: dict[str, Any] = {
    "who": _ANN, "other": Player(1, "Bob"), "names": "Ann", "tiles": "2 4 6", "team": 2,
    "chance": 0.88, "band": "excellent", "choices": (4, 6, 10), "dice": 2, "tap_dice": 2,
    "hold_dice": 1, "hold": 1, "using": 3, "why": say("why-taken-back"), "seconds": 2,
    "round": (Rules(match="rounds"), 2), "round_in_lower_case": (Rules(match="rounds"), 2),
    "game": Rules(), "players": say("players", count=4), "does": say("does-start"),
}  # fmt: skip


@cache
def every_scene() -> dict[str, Scene]:
    """By title. They are kept on disk until the code that makes them changes."""
    sources = sorted(path for folder in _SOURCES for path in (ROOT / folder).rglob("*.py"))
    made_of = b"".join(map(Path.read_bytes, sources)) + " ".join(languages()).encode()
    kept = _CACHE / hashlib.sha256(made_of).hexdigest()[:16]
    try:
        found: dict[str, Scene] = pickle.loads(kept.read_bytes())
    except (OSError, EOFError, pickle.UnpicklingError):
        found = dict(_made())
        _CACHE.mkdir(exist_ok=True)
        for old in _CACHE.iterdir():
            old.unlink(missing_ok=True)
        kept.write_bytes(pickle.dumps(found))
    return found


def set_up_scenes() -> dict[str, Scene]:
    """The set-up service sends these already worded, so they are made in the language in use."""
    lines = tuple(setup.beside_the_code("shutbox-4F2A", "k7m2x9q4", "10.42.0.1"))
    joining = Page("link", prompt=say("back"), lines=lines, modules=("1" * 29,) * 29)
    return {"Joining the box's Wi-Fi": Scene((joining,))}


def _made() -> Iterator[tuple[str, Scene]]:
    states = {}
    for each in (each for section in SECTIONS.values() for each in section):
        with box_at(each) as box:
            states[each.title] = box.snapshot.state
    played = {title: _scene_of(state) for title, state in states.items()}
    yield from played.items()
    seen: set[object] = set()
    menus = (state for title in _MENUS for state in _menu_pages(states[title], seen))
    yield from ((f"Menu page {number}", _scene_of(each)) for number, each in enumerate(menus, 1))
    yield from _phrases(played)


def _scene_of(state: State) -> Scene:
    return scene(state, Timer(state.now))


def _menu_pages(state: State, seen: set[object]) -> Iterator[State]:
    page = navigation.current_page(state)
    name = (page.title, page.reader)
    if name not in seen and len(state.menu) <= 4 and page.title.kind not in ("code", "initials"):
        seen.add(name)
        yield state
        for item in page.items:
            if (chosen := item.choose(state)).menu:
                yield from _menu_pages(chosen, seen)


def _phrases(played: dict[str, Scene]) -> Iterator[tuple[str, Scene]]:
    """Those of a match, each in its place, as the gallery's games don't come to them all."""
    table, standings = played["A roll waits"].pages[0], played["Standings"].pages[0]

    def at_the_table(**changes: Any) -> Scene:
        return Scene((replace(table, **changes),))

    for said in _said(play.TOP_LINE):
        if said.kind.startswith("open"):
            yield f"Corner {said.kind}", at_the_table(corner=said)
        else:
            yield f"Heading {said.kind}", at_the_table(heading=said)
    for said in _said(play.TASKS):
        who = None if said.kind == "dice-choice" else _ANN
        yield f"Task {said.kind}", at_the_table(prompt=say("instruction", task=said, who=who))
        yield f"Task {said.kind}, alone", at_the_table(prompt=say("instruction", task=said))
    for said in _said(play.PROMPTS):
        yield f"Prompt {said.kind}", at_the_table(prompt=said)
    for said in _said(play.LETTING_GO)[1:]:
        yield f"Press {said.kind}", Scene((table,), letting_go=said)
    for said in _said(play.BESIDE_THE_DICE):
        yield f"Note {said.kind}", at_the_table(lines=(said,))
    for said in _said(play.RESULTS):
        if not said.kind.startswith(("no-move-scored", "perfect", "all-", "role-", "box-shut")):
            yield f"Result {said.kind}", Scene((replace(standings, heading=said),))
    for said in _said(play.ANNOUNCEMENTS):
        yield f"News {said.kind}", Scene((Page("notice", prompt="-", lines=(said,)),))
    for title, page in (("Verdict", table), ("Cats' verdict", played["Taking cats"].pages[0])):
        for kind in words.VERDICTS:
            verdict: Any = (kind, 12)
            yield f"{title} {kind}", Scene((replace(page, figure=Verdict(*verdict)),))
    told = [Notice(kind, 12, (2, 6), ("Ann",)) for kind in notices.NOTICES]
    told += [Notice(kind, tiles=(4, 6, 9)) for kind in ("lift", "put-down", "playing-without")]
    reasons = get_args(get_type_hints(Objection)["reason"])
    told += [Notice("short", objection=Objection(reason, 12)) for reason in reasons]
    for notice in told:
        about = notice.objection.reason if notice.objection else notice.kind
        yield f"Notice {about}", Scene((table,), message=say("notice", notice=notice))
    for name, phrases in {**faults.FAULTS, **storage.FAULTS}.items():
        fault = Fault.of(name, **dict.fromkeys(_placeholders(phrases), 12))
        in_full = Page("prose", say("a-fault"), lines=(say("fault-in-full", fault=fault),))
        yield f"Fault {name}", Scene((table,), alerts=(say("fault", fault=fault),))
        yield f"Fault {name}, in full", Scene((in_full,))


def _said(phrases: play.Phrases) -> list[Say]:
    return [
        say(kind, **{name: _SAMPLES.get(name, 12) for name in _placeholders(wordings)})
        for kind, wordings in phrases.items()
        if not callable(wordings)
    ]


def _placeholders(wordings: object) -> list[str]:
    return re.findall(r"\{(\w+)\}", str(wordings).replace("{seat}", "{who}"))
