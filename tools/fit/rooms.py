"""The room that the panel has for each phrase, as notes for the translators' template."""

from collections.abc import Iterable, Iterator
from functools import cache

from shutbox.text import faults, menu, notices, play, reading, storage, words

_LINE = "a line of 26 letters"
_LARGE = "Large print has 19 a line"


@cache
def room_notes() -> dict[str, str]:
    """By the English. Letters are of average width, and a Japanese character counts as two."""
    briefs = [each[0] for each in {**faults.FAULTS, **storage.FAULTS}.values()]
    places: list[tuple[Iterable[object], str]] = [
        (reading.READING.values(), _LINE),
        (play.ANNOUNCEMENTS.values(), _LINE),
        (notices.NOTICES.values(), f"{_LINE}, shown for 3 s"),
        (play.BRIEF_NOTICES.values(), "19 letters, in large print"),
        (menu.LABELS.values(), "22 letters in a menu, with its value; a title has 26"),
        (play.RESULTS.values(), "17 letters beside the open total, or 26 in its place"),
        (play.TOP_LINE.values(), "the top line: a heading has 17 letters, and its corner 8"),
        (play.PROMPTS.values(), f"{_LINE}. {_LARGE}"),
        (play.TASKS.values(), f"{_LINE}, with any name before it. {_LARGE}"),
        (play.LETTING_GO.values(), f"{_LINE}, with 'Let go: '. {_LARGE}"),
        (play.BESIDE_THE_DICE.values(), "16 letters a line, beside the dice"),
        ([each[0] for each in words.VERDICTS.values()], "11 letters, above the large figure"),
        (briefs, "14 letters, on the top line"),
    ]
    return {
        phrase: f"Panel: {room}{order}."
        for entries, room in places
        for entry in entries
        for phrase, order in _wordings(entry)
    }


def _wordings(entry: object) -> Iterator[tuple[str, str]]:
    if isinstance(entry, str):
        yield entry, ""
    elif isinstance(entry, tuple):
        yield from ((phrase, ". A shorter wording follows") for phrase in entry[:-1])
        yield entry[-1], ". The shortest wording"
