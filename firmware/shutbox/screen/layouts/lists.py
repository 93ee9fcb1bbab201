"""Lists and prose in the normal layout, cut into screens of six lines."""

from collections.abc import Iterator, Sequence

from shutbox.frozen import replace
from shutbox.screen.glyphs import LINE_WIDTH, text_width, wrap
from shutbox.screen.layouts.fitting import cut, fit, room_beside, share_a_line
from shutbox.screen.scenes.scene import Entry, Page
from shutbox.screen.timer import Timer
from shutbox.screen.views import Line, Listing
from shutbox.text.facts import say
from shutbox.text.panel import in_full

LINES = 6
_NUMBER_WIDTH = 20  # of the tile that picks an entry, with the gaps

Lines = tuple[Line, ...]


def turn_to(pages: Sequence[Page], turned: int, timer: Timer) -> Listing | Page:
    """The screen with the cursor, or the one turned to. Other kinds of page come back whole."""
    screens = [(page, lines) for page in pages for lines in _screens(page)[: page.most_screens]]
    chosen = (at for at, (_, lines) in enumerate(screens) if any(line.selected for line in lines))
    index = next(chosen, turned % len(screens))
    page, lines = screens[index]
    if not lines:
        return page
    # Screens that change by themselves have a prompt of their own, and need no numbers.
    numbered = screens[1:] and (not page.prompt or any(line.selected for line in lines))
    corner = fit(page.corner) or (f"{index + 1}/{len(screens)}" if numbered else "")
    heading = fit(page.heading, room_beside(corner))
    if not share_a_line(heading, corner):
        # What the figures are takes turns with a long title. A screen's number gives way to it.
        turns = [(cut(fit(page.heading), LINE_WIDTH), ""), ("", corner)]
        heading, corner = timer.in_turn(turns if page.corner else turns[:1])
    prompt = fit(page.prompt or say("more-or-back" if screens[1:] else "back"))
    return Listing(heading=heading, corner=corner, lines=lines, row=page.row, prompt=prompt)


def _screens(page: Page) -> list[Lines]:
    """An entry or a paragraph starts a new screen, unless it fits whole under the last."""
    if page.kind == "list":
        is_menu = any(entry.selected for entry in page.entries)
        blocks = [_lines(entry, is_menu) for entry in page.entries]
    elif page.kind == "prose":
        paragraphs = (text for said in page.lines for text in in_full(said).split("\n"))
        blocks = [tuple(map(Line, wrap(paragraph))) for paragraph in paragraphs]
    else:
        return [()]
    screens: list[Lines] = []
    for lines in blocks:
        if screens and len(screens[-1]) + len(lines) <= LINES:
            screens[-1] += lines
        else:
            screens += _in_sixes(lines)
    return screens


def _in_sixes(lines: Sequence[Line]) -> Iterator[Lines]:
    return (tuple(lines[at : at + LINES]) for at in range(0, len(lines), LINES))


def _lines(entry: Entry, in_menu: bool) -> Lines:
    """A menu's item goes on to more lines if it must. Other lists keep to one, and cut a name."""
    value, width = fit(entry.value), LINE_WIDTH - _NUMBER_WIDTH
    room = width - text_width(value) if in_menu else room_beside(value)
    label = fit(entry.label, room)
    if text_width(label) <= room or not in_menu:
        return (Line(cut(label, room), value, entry.tile, entry.selected),)
    lines = [Line(part, selected=entry.selected) for part in wrap(label, width)]
    if value and text_width(lines[-1].label) + text_width(value) > width:
        lines.append(Line("", selected=entry.selected))
    lines[-1] = replace(lines[-1], value=cut(value, width))
    return (replace(lines[0], tile=entry.tile), *lines[1:])
