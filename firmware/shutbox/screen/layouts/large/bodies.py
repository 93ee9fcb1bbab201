"""What stands above the prompt in large print: for each kind of page, one screen or several."""

from collections.abc import Iterator
from typing import NamedTuple

from shutbox.screen.draw.dice import LARGE, MEDIUM, dice_width
from shutbox.screen.draw.sprite import FIGURE_SIZES, largest
from shutbox.screen.glyphs import LINE_WIDTH, text_width
from shutbox.screen.layouts.fitting import cut
from shutbox.screen.layouts.large.strips import GAP, Strips, broken, dealt, with_value, worded
from shutbox.screen.layouts.normal import BESIDE_THE_CODE, caption_and_figure, place
from shutbox.screen.scenes.scene import Entry, Page
from shutbox.screen.views import SIGNS, Line, Strip
from shutbox.text.facts import Said, Say, Side, Verdict
from shutbox.text.panel import in_full

_INSIDE_THE_FRAME = LINE_WIDTH - 8
_FIGURE_WIDTH = LINE_WIDTH - dice_width(LARGE)
# By the lines that there are: beside three, the dice stand one above the other.
BESIDE_THE_DICE = {3: LINE_WIDTH - MEDIUM - 4, 2: LINE_WIDTH - dice_width(MEDIUM) - 2}
_ENTRIES_IN_A_SMALL_SCREEN = 6


class Body(NamedTuple):
    strips: Strips
    lines: tuple[Line, ...]  # the same words, unbroken
    dice_lines: int | None = None  # as in the view; None for no dice
    figure: str = ""


def width_of(page: Page) -> int:
    return {"link": BESIDE_THE_CODE, "test-frame": _INSIDE_THE_FRAME}.get(page.kind, LINE_WIDTH)


def bodies(page: Page, height: int) -> list[Body]:
    """Screens of so many lines."""
    if page.kind == "table":
        return list(_table(page, height))
    if page.kind in ("list", "prose", "faces"):
        return _to_read(page, height)
    if page.kind == "standings":
        return _standings(page, height)
    said = [page.headline, *page.lines]
    if page.kind in ("link", "test-frame"):
        said.insert(0, page.heading)
    elif page.kind == "title" and getattr(page.lines[:1] and page.lines[0], "kind", "") != "game":
        said.append(page.heading)
    texts = [worded(each, 2, width_of(page)) for each in said if each]
    blocks = [broken(text, width_of(page), centred=page.kind != "link") for text in texts]
    return [Body(_in_the_middle(each, height), _lines(*texts)) for each in dealt(blocks, height)]


def _lines(*texts: str) -> tuple[Line, ...]:
    return tuple(Line(text.replace("\n", " ")) for text in texts if text)


def _in_the_middle(strips: Strips, height: int) -> Strips:
    return (Strip(""),) * ((height - len(strips)) // 2) + strips


def _table(page: Page, height: int) -> Iterator[Body]:
    """In play the heading is left out. After a turn it has the news, or the scores."""
    room, in_play = BESIDE_THE_DICE[height], isinstance(page.figure, Verdict)
    caption, figure = ("", "") if page.lines else caption_and_figure(page)
    said = [*page.lines, *([] if in_play or page.moving_since is not None else [page.heading])]
    notes = [worded(each, 2, room) for each in said if each]
    lines = _lines(f"{caption} {figure}".strip(), *notes)
    if not (figure or notes):
        yield Body((), (), 0 if height == 3 else height)
        return
    if figure:
        yield from _figure(caption, figure, height, lines)
    for strips in dealt((broken(note, room, True) for note in notes), height) if notes else ():
        yield Body(_in_the_middle(strips, height), lines, height)


def _figure(caption: str, figure: str, height: int, lines: tuple[Line, ...]) -> Iterator[Body]:
    above = broken(caption)
    if height == 3 and not above[1:] and largest(figure, _FIGURE_WIDTH, FIGURE_SIZES[:1]):
        yield Body(above, lines, 0, figure)
        return
    room = BESIDE_THE_DICE[height]
    if text_width(figure, "large") > room:  # a score read as one number needs the dice's room
        strips = broken(caption, centred=True) + broken(figure, centred=True)
        yield from (Body(each, lines) for each in dealt([strips], height))
        return
    strips = broken(caption, room, True)
    if len(strips) >= height:
        strips = (Strip(caption, "", "tall", True),)
    yield Body((*strips, Strip(figure, centred=True)), lines, height)


def _standings(page: Page, height: int) -> list[Body]:
    news = worded(page.heading, 2)
    sides = [side for side in page.sides if side.score is not None or side.mark or side.role]
    lines = _lines(news, *(place(side).text for side in sides))
    blocks = [broken(news, centred=True), *map(_place, sides)]
    return [Body(strips, lines) for strips in dealt(blocks, height)]


def _place(side: Side) -> Strips:
    held = place(side)
    after = [held.handicap, f"★{held.wins}" if held.wins else ""]
    room = LINE_WIDTH - GAP - text_width(held.points, "large")
    label = SIGNS[held.mark] + " " * bool(held.mark) + held.name
    whole = " ".join(filter(None, (label, *after)))
    if text_width(whole, "large") > room > LINE_WIDTH // 2 and not held.handicap:
        whole = cut(label, room, "large")
    return with_value(whole, held.points)


def line_of(entry: Entry) -> Line:
    value = worded(entry.value, 1)
    room = LINE_WIDTH - (text_width(value, "large") + GAP if value else 0)
    label = worded(entry.label, 1, room if room > LINE_WIDTH // 2 else LINE_WIDTH)
    return Line(label, value, entry.tile, entry.selected)


def _to_read(page: Page, height: int) -> list[Body]:
    """It holds as much as the page's `most_screens` would in small letters."""
    most, entries = page.most_screens, page.entries
    about_the_row = isinstance(page.corner, Say) and page.corner.kind.startswith("open")
    heading: tuple[Said, ...] = (page.heading, "" if about_the_row else page.corner)
    if page.row:  # the switch test, whose readings must be on the first screen
        heading, entries = (), (*entries[1:], entries[0])
    paragraphs = [text for said in page.lines for text in in_full(said).split("\n")]
    lines = [
        *_lines(*(worded(said, 1) for said in heading)),
        *_lines(*paragraphs[:most]),
        *map(line_of, entries[: most and most * _ENTRIES_IN_A_SMALL_SCREEN]),
        *(Line(f"{face}:", str(count)) for face, count in enumerate(page.counts, 1)),
    ]
    blocks = [with_value(line.label, line.value) for line in lines]
    # A heading is not left alone on its screen.
    screens = list(dealt([sum(blocks[:2], ()), *blocks[2:]], height))
    # Each strip's line, so that a screen can say in full what it shows a part of.
    owners = iter([at for at, block in enumerate(blocks) for _ in block])
    shown = [dict.fromkeys(next(owners) for _ in strips) for strips in screens]
    return [
        Body(strips, tuple(lines[at] for at in its))
        for strips, its in zip(screens, shown, strict=True)
    ]
