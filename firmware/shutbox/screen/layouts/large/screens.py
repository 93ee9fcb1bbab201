"""A whole screen in large print: a body, and under it the prompt or a fault."""

from functools import lru_cache

from shutbox.screen.glyphs import LINE_WIDTH, text_width
from shutbox.screen.layouts import normal
from shutbox.screen.layouts.large.bodies import Body, bodies, line_of, width_of
from shutbox.screen.layouts.large.strips import (
    GAP,
    LINES,
    Strips,
    briefest,
    broken,
    dealt,
    filled,
    lit,
    ruled,
    with_value,
    worded,
)
from shutbox.screen.scenes.scene import Page, Scene
from shutbox.screen.timer import TAKE_TURNS_EVERY, Timer
from shutbox.screen.views import LargePrint, Line, View
from shutbox.text import words
from shutbox.text.facts import Said, Say, say
from shutbox.text.panel import in_full
from shutbox.text.play import BRIEF_NOTICES
from shutbox.translation import Catalogue, catalogue_in_use

_TO_READ = ("list", "prose", "faces")
_AT_A_FLIP = ("add-up", "roll-again")
_ONE_LINE_FOR = TAKE_TURNS_EVERY / 2


def lay_out(scene: Scene, timer: Timer) -> View:
    if any(entry.selected for entry in scene.pages[0].entries):
        return _menu(scene, timer)
    page, at, count = _turn_to(scene)
    if page.kind in ("test-lit", "test-checks"):  # which have no words
        return normal.lay_out(Scene((page,)), timer)
    width, urgent = width_of(page), _urgent(scene, page)
    prompt = urgent or _prompt(page.prompt or say("more-or-back" if count > 1 else "back"), width)
    strips = broken(prompt, width, centred=page.kind != "link")
    below = _prompt_lines(page, strips)
    screens = _bodies(page, _lines_of(page) - below)
    endings = [filled(each, below) for each in dealt([strips], below)]
    if scene.letting_go:
        endings = list(map(lit, endings))
    alerts = [in_full(alert) for alert in scene.alerts if page.kind not in ("link", "test-frame")]
    for alert in () if urgent else alerts:
        endings += (lit(filled(each, below)) for each in dealt([broken(alert, width, True)], below))

    body = timer.in_turn(screens) if at is None else screens[min(at, len(screens) - 1)]
    ending = timer.in_turn(endings, _ONE_LINE_FOR if len(strips) > below else TAKE_TURNS_EVERY)
    if page.kind in _TO_READ:
        numbered = not (page.prompt or urgent) and count > 1
        ending = ruled(_numbered(ending, f"{scene.turned % count + 1}/{count}" * numbered))
    elif body.dice_lines != 0 and page.kind != "test-frame":
        ending = ruled(ending)
    return LargePrint(
        alert=", ".join(alerts),
        prompt=prompt.replace("\n", " "),
        pressed=bool(scene.letting_go),
        strips=filled(body.strips, _lines_of(page) - below) + ending,
        lines=body.lines,
        dice=None if body.dice_lines is None else normal.dice_now(page, timer),
        dice_lines=body.dice_lines or 0,
        figure=body.figure,
        modules=page.modules,
        celebrating=page.kind == "celebration",
        frame=normal.fireworks_now(page, timer) if page.kind == "celebration" else None,
        pattern="frame" if page.kind == "test-frame" else "",
    )


def _lines_of(page: Page) -> int:
    return LINES - (page.kind == "test-frame")


def _prompt_lines(page: Page, prompt: Strips) -> int:
    """On a page to read, the prompt's lines take turns, to leave the more for reading."""
    return 1 if page.kind in _TO_READ else min(max(len(prompt), 1), 2)


def _bodies(page: Page, height: int) -> list[Body]:
    if page.kind in _TO_READ:
        return _remembered(page, height, catalogue_in_use())
    return bodies(page, height)


@lru_cache(maxsize=32)
def _remembered(page: Page, height: int, _language: Catalogue | None) -> list[Body]:
    return bodies(page, height)


def _turn_to(scene: Scene) -> tuple[Page, int | None, int]:
    """The page, its screen and how many there are in all. With no screen, they take turns."""
    first = scene.pages[0]
    if not scene.pages[1:] and (first.kind not in _TO_READ or first.most_screens or first.row):
        return first, None, 1
    screens = []
    for page in dict.fromkeys(scene.pages):  # one that is there twice would be read twice
        width = width_of(page)
        below = _prompt_lines(page, broken(_prompt(page.prompt, width), width))
        screens += [(page, at) for at in range(len(_bodies(page, _lines_of(page) - below)))]
    return *screens[scene.turned % len(screens)], len(screens)


def _urgent(scene: Scene, page: Page) -> str:
    """What stands in for the prompt."""
    if scene.letting_go:
        does = say("let-go", does=scene.letting_go)
        return words.sentence(worded(does, 1, width_of(page)))
    return _prompt(scene.message, width_of(page)) if scene.message else ""


def _prompt(said: Said, width: int = LINE_WIDTH) -> str:
    """Misplaced tiles are named, as there is no row to mark them in.

    What changes at a flip is as brief as can be, since each large letter takes twice the bytes.
    """
    facts = dict(said.facts) if isinstance(said, Say) else {}
    notice, task = facts.get("notice"), facts.get("task")
    if notice and notice.kind in ("lift", "put-down") and notice.tiles[1:]:
        said = say(f"{notice.kind}-these", tiles=", ".join(map(str, notice.tiles)))
    at_a_flip = notice.kind in BRIEF_NOTICES if notice else task and task.kind in _AT_A_FLIP
    return briefest(said) if at_a_flip and not facts.get("who") else worded(said, 1, width)


def _numbered(ending: Strips, number: str) -> Strips:
    """With the screen's number, where there is room for it."""
    first = ending[0]
    if not number or text_width(f"{first.text}{number}", "large") + GAP + 1 > LINE_WIDTH:
        return ending
    return (first._replace(value=number, centred=False), *ending[1:])


def _numbered_label(line: Line) -> str:
    """With a wide space, so that the tile that picks it does not read as a part of it."""
    return f"{line.tile}\xa0\xa0{line.label}" if line.tile else line.label


def _menu(scene: Scene, timer: Timer) -> LargePrint:
    """The top line has the title and then the prompt, a line at a time."""
    page = scene.pages[0]
    title, urgent = worded(page.heading, 1), _urgent(scene, page)
    prompt = urgent or _prompt(page.prompt)
    lines = list(map(line_of, page.entries))
    blocks = [with_value(_numbered_label(line), line.value) for line in lines]
    blocks = [
        lit(each) if line.selected else each for line, each in zip(lines, blocks, strict=True)
    ]
    chosen = next(at for at, line in enumerate(lines) if line.selected)
    strips = broken(prompt, centred=True)[:LINES]
    top: Strips = ()
    bottom: Strips = ()
    if urgent and len(strips) > 1:
        bottom = lit(strips) if scene.letting_go else ruled(strips)
    elif urgent:  # in the title's place, so that the items stay where they are under a press
        top = strips
    elif sum(map(len, blocks)) <= LINES - 2:
        top = (timer.in_turn(broken(title, centred=True), _ONE_LINE_FOR),)
        bottom = ruled((timer.in_turn(strips, _ONE_LINE_FOR),))
    else:
        top = (timer.in_turn(broken(title, centred=True) + strips, _ONE_LINE_FOR),)
    height = LINES - len(top) - len(bottom)
    shown: Strips = ()
    if height:
        screens = dealt(blocks, height)
        shown = timer.in_turn([each for each in screens if any(strip.lit for strip in each)])
    return LargePrint(
        heading=title,
        prompt=prompt,
        pressed=bool(scene.letting_go),
        strips=top + filled(ruled(shown) if top else shown, height) + bottom,
        lines=tuple(
            line
            for at, (line, block) in enumerate(zip(lines, blocks, strict=True))
            if at == chosen or block[0] in shown
        ),
    )
