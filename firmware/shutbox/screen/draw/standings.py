"""Who has scored what: one column beside the dice, or two without them."""

from shutbox.screen.draw.canvas import LEFT, PAGE, RIGHT, SPAN, Canvas
from shutbox.screen.draw.dice import MEDIUM, SMALL, dice_width, draw_dice
from shutbox.screen.draw.sprite import block, checks, letters, words
from shutbox.screen.glyphs import shorten, text_width
from shutbox.screen.views import SIGNS, Place, Standings

_SIGN_WIDTH = 8
_GAP = 3
_SHORTEST_NAME = 10  # pixels: enough for "P8"


def draw_standings(canvas: Canvas, view: Standings, pages: range) -> None:
    places = view.places
    if len(places) > len(pages):
        half, middle = (len(places) + 1) // 2, LEFT + SPAN // 2
        _column(canvas, places[:half], pages.start, LEFT, middle - 2)
        _column(canvas, places[half:], pages.start, middle + 2, RIGHT)
        canvas.put("the divider", checks(1, half * PAGE - 1), middle, pages.start * PAGE + 1)
        return
    if len(pages) >= 2 * len(places) and not places[0].role and _draw_large(canvas, view, pages):
        return
    left = LEFT
    for size in (MEDIUM, SMALL) if view.dice.faces else ():
        if dice_width(size) + _GAP + _full_width(places) < SPAN:
            draw_dice(canvas, view.dice, size, pages.start * PAGE, pages.stop * PAGE)
            left += dice_width(size) + _GAP + 1
            break
    # Short names stay near their scores.
    margin = max(RIGHT - left - _full_width(places) - 20, 0) // 2
    first = pages.start + (len(pages) - len(places)) // 2
    _column(canvas, places, first, left + margin, RIGHT - margin)


def _draw_large(canvas: Canvas, view: Standings, pages: range) -> bool:
    """Two pages a place, with the score in large digits, if every name can stay whole."""
    left = LEFT + (dice_width(MEDIUM) + _GAP + 1 if view.dice.faces else SPAN // 6)
    right = RIGHT - (0 if view.dice.faces else SPAN // 6)
    scores = [letters(place.points, "headline") for place in view.places]
    name_left = left + _SIGN_WIDTH + 1
    name_right = right - 2 - max((score.width for score in scores), default=0) - _GAP
    labels = [
        " ".join(filter(None, (place.name, place.handicap, _wins(place)))) for place in view.places
    ]
    if any(text_width(label) > name_right - name_left for label in labels):
        return False
    if view.dice.faces:
        draw_dice(canvas, view.dice, MEDIUM, pages.start * PAGE, pages.stop * PAGE)
    for page, place, label, score in zip(pages[::2], view.places, labels, scores, strict=False):
        top = page * PAGE + 1
        canvas.centre("a sign", letters(SIGNS[place.mark]), top + 4, left + 2, name_left - 2)
        canvas.put(repr(label), words(label), name_left, top + 3)
        canvas.put("a score", score._replace(height=11), right - 2 - score.width, top + 1)
        if place.mark == "winner":
            canvas.bits ^= block(right - left, 13, 1).at(left, top)
    return True


def _after_name(place: Place) -> str:
    return f" {place.handicap}" if place.handicap else ""


def _wins(place: Place) -> str:
    return f"★{place.wins}" if place.wins else ""


def _wins_width(places: tuple[Place, ...]) -> int:
    return max((text_width(_wins(place)) + _GAP for place in places if place.wins), default=0)


def _full_width(places: tuple[Place, ...]) -> int:
    widths = (
        text_width(place.name + _after_name(place)) + text_width(place.points) for place in places
    )
    return _SIGN_WIDTH + max(widths, default=0) + _GAP + _wins_width(places) + 1


def _score_text(place: Place, width: int) -> str:
    """In full if it fits, or else in thousands, millions, billions or trillions."""
    text, score = place.points, place.score or 0
    for power, unit in enumerate("kMBT", 1):
        if text_width(text) > width and score >= 1000**power:
            text = f"{score // 1000**power}{unit}"
    return text


def _column(canvas: Canvas, places: tuple[Place, ...], first: int, left: int, right: int) -> None:
    name_left, score_right = left + _SIGN_WIDTH, right - 1 - _wins_width(places)
    for page, place in enumerate(places, first):
        canvas.write(SIGNS[place.mark], page, left + 1, name_left - 2, "centre")
        canvas.write(_wins(place), page, score_right + _GAP, right)
        score = _score_text(place, score_right - name_left - _SHORTEST_NAME - _GAP + 1)
        name_right = canvas.write(score, page, name_left, score_right, "right").start - _GAP + 1
        room, after = name_right - name_left, _after_name(place)
        after = after if text_width(after) + _SHORTEST_NAME < room else ""
        name = shorten(place.name, room - text_width(after) - bool(after)) + after
        canvas.write(name, page, name_left, name_right)
        if place.mark == "winner":
            canvas.highlight(page, left, right)
