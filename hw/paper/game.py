"""The print-and-play game: cards, a board for coins, the rules and a score sheet."""

import re
from collections.abc import Iterator

from hw.art.cats import CATS, Cat, paw
from hw.art.dice import die
from hw.art.lettering import numeral
from hw.draw.page import BOLD, GREY, INK, PALE, SERIF, WHITE, Page, Shape, Text
from hw.draw.path import Point, ellipse, rectangle
from hw.draw.pdf import PRINTABLE
from hw.paper.prose import ACCENT, columns, help_on
from shutbox.frozen import replace
from shutbox.rules import Numerals, Rules
from shutbox.rules.house import MOST_AT_SHARED_ROW, preset
from shutbox.text.help import moves_for_total
from shutbox.text.rules import title
from shutbox.text.words import sentence
from shutbox.translation import _

CARD = (62.0, 84.0)
_WIDTH, _HEIGHT = PRINTABLE
# Plain numerals, or the help would speak of the box's dice.
ROMAN_CATS = preset("roman-cats", numerals="arabic")


def print_and_play(numerals: Numerals) -> list[Page]:
    return [cards(numerals), _board(numerals), _rules(numerals), _score_sheet(numerals)]


def _numeral(page: Page, at: Point, value: int, numerals: Numerals, height: float) -> None:
    strokes = numeral(value, numerals, height, height * (1.2 if numerals == "kanji" else 2.1))
    page.add(Shape(strokes.placed(*at), None, INK, height / 9))


def _grid(across: float, down: float, top: float) -> Iterator[tuple[int, Cat, float, float]]:
    """Each cat, with the middle of its place's top edge."""
    for index, cat in enumerate(CATS):
        yield index + 1, cat, _WIDTH / 2 + (index % 3 - 1) * across, top + index // 3 * down


def _titled(heading: str, words: str) -> Page:
    page = Page(_WIDTH, _HEIGHT)
    page.fitted(Text(_WIDTH / 2, 11, heading, 12, "middle", SERIF, ACCENT), 88)
    page.fitted(Text(_WIDTH / 2, 20, words, 3.9, "middle"), _WIDTH - 2, 8.5)
    for side in (-1, 1):
        pads = (Shape(pad.path, PALE, None) for pad in paw())
        page.place(pads, _WIDTH / 2 + side * 52, 7, 0.11)
    return page


def cards(numerals: Numerals) -> Page:
    page, (across, down) = Page(_WIDTH, _HEIGHT), CARD
    for value, cat, x, top in _grid(across, down, 3):
        page.add(Shape(rectangle(x - across / 2, top, across, down), None, PALE, 0.15))
        page.add(Shape(rectangle(x - 28, top + 3, 56, down - 6, 4), cat.backdrop, INK, 0.4))
        page.add(Shape(rectangle(x - 15, top + 6, 30, 17, 5), WHITE, INK, 0.3))
        _numeral(page, (x, top + 14.5), value, numerals, 10.5)
        page.place(cat.picture(), x, top + 48.5, 0.47)
        page.fitted(Text(x, top + 77.8, _(cat.name), 4.4, "middle", SERIF), 50)
    return page


def _board(numerals: Numerals) -> Page:
    words = _("Each player has coins of one kind. Put yours on the ring of each cat that you take.")
    page = _titled(title(ROMAN_CATS), words)
    for value, cat, x, top in _grid(63.5, 77.5, 25):
        page.add(Shape(rectangle(x - 30, top, 60, 74, 4), cat.backdrop, INK, 0.4))
        page.place(cat.picture(), x, top + 22.5, 0.39)
        page.add(Shape(ellipse(x, top + 57.5, 14), WHITE, INK, 0.4))
        page.add(Shape(ellipse(x, top + 57.5, 12.6), None, GREY, 0.2, dashed=True))
        _numeral(page, (x, top + 57.5), value, numerals, 9.5)
    return page


def _on_paper(rules: Rules) -> list[str]:
    """Without what the page says itself: the game's name, and how many play."""
    opening = re.compile(rf"^{re.escape(title(rules))}\s*[:：]\s*")
    lines, with_more = (
        help_on(replace(rules, players=players), "rules", "scoring") for players in (2, 3)
    )
    seats = set(help_on(rules, "rules")) - set(with_more)
    tie = _("Take turns to start. Equal best scores share the win.")
    return [tie if line in seats else sentence(opening.sub("", line)) for line in lines]


def _rules(numerals: Numerals) -> Page:
    page = _titled(
        _("How to play"), _("You need two dice, and the nine cards or the board and coins.")
    )
    plain = _on_paper(ROMAN_CATS)
    endings = _on_paper(replace(ROMAN_CATS, last_token_bonus=True, comeback=True))
    laid = _(
        "For 2 to {most}. Lay the cards face up. Each cat is a tile, open until it is taken.",
        most=MOST_AT_SHARED_ROW,
    )
    cats = (
        (title(ROMAN_CATS), [laid, *plain]),
        (_("Optional endings, for two"), [line for line in endings if line not in plain]),
    )
    turned = _("For any number. Each card is a tile. To shut it, turn it over or put a coin on it.")
    classic = [(_("Shut the Box"), [turned, *_on_paper(Rules(players=2))])]
    page.place(columns([cats, classic], _WIDTH - 1, 160, 4.4).items, 0.5, 27)
    _example(page, 193)
    for value in range(1, 13):
        x = _WIDTH / 2 + (value - 6.5) * 15.6
        page.add(Shape(rectangle(x - 7.3, 231, 14.6, 24, 2), None, GREY))
        _numeral(page, (x, 239.5), value, numerals, 6 if numerals == "roman" else 7.5)
        page.text(x, 252, str(value), 4.4, "middle", BOLD, GREY)
    return page


def _example(page: Page, top: float) -> None:
    faces = (3, 5)
    page.add(Shape(rectangle(0.5, top, _WIDTH - 1, 30, 3), "#fdf3dc", None))
    for index, face in enumerate(faces):
        page.place(die(face), 16 + 19 * index, top + 15, 1.6)
    choices = moves_for_total(ROMAN_CATS, ROMAN_CATS.tiles, sum(faces))
    words = _("From a full row, a roll of {total} takes any one of:", total=sum(faces))
    page.fitted(Text(52, top + 10, words, 4), _WIDTH - 56, 10)
    for index, move in enumerate(choices):
        x = 62 + 22 * index
        page.add(Shape(rectangle(x - 10, top + 15, 20, 9, 2), WHITE, GREY))
        page.text(x, top + 21.1, move, 4.4, "middle", BOLD)


def _score_sheet(numerals: Numerals) -> Page:
    page = _titled(
        _("Scores"), _("Tick the cats that each player takes, or the tiles left open, and add up.")
    )
    edges = [0.5, *(47 + 13 * n for n in range(len(CATS) + 1)), _WIDTH - 0.5]
    for game in range(5):
        top, rows = 26 + game * 46.5, MOST_AT_SHARED_ROW
        page.add(Shape(rectangle(0.5, top, _WIDTH - 1, 9), "#fdf3dc", None))
        page.fitted(
            Text(3, top + 6, _("Game {number}: players", number=game + 1), 3.8, font=BOLD), 42
        )
        page.fitted(Text((edges[-2] + edges[-1]) / 2, top + 6, _("Total"), 3.8, "middle", BOLD), 23)
        for value in range(1, len(CATS) + 1):
            _numeral(page, (edges[value] + 6.5, top + 4.5), value, numerals, 4.6)
        for x in edges[1:-1]:
            page.line((x, top), (x, top + 9 + rows * 8.2), colour=PALE)
        for row in range(rows):
            page.line((0.5, top + 9 + row * 8.2), (edges[-1], top + 9 + row * 8.2), colour=PALE)
        page.add(Shape(rectangle(0.5, top, _WIDTH - 1, 9 + rows * 8.2), None, INK, 0.4))
    return page
