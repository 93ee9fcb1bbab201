"""One character's picture, in each size of type.

Latin letters are our own art, and get their accents here. Other scripts come from `system_fonts`.
"""

import unicodedata
from functools import lru_cache
from typing import Literal

from shutbox.screen.art_sheets import Art, doubled, flipped, lit_rows, padded, sheet, with_height

# Capitals are 6 pixels high in "text", and 11 in "headline". In "large" they are 12, and so they
# are in "tall", which is as narrow as "text". A picture is 8 rows high in "text", and else 16.
Face = Literal["text", "headline", "large", "tall"]

BASELINES: dict[Face, int] = {"text": 7, "headline": 13, "large": 14}  # the rows above it
_UPSIDE_DOWN = {"¡": "!", "¿": "?"}


@lru_cache(maxsize=2048)
def glyph(character: str, face: Face = "text") -> Art | None:
    """The character may be followed by marks. Whatever "text" has, every face has."""
    if face == "tall":
        small = glyph(character)
        return small and padded(doubled(small)[1:], 1)
    if character.isascii():
        return _drawn(character, face)
    # The kanji of our own art are numerals, smaller than the kanji that they would stand among.
    own = _drawn(character, face) or _accented(character, face)
    if own and not "一" <= character <= "鿿":
        return own
    from shutbox.screen.system_fonts import borrowed

    return borrowed(character, face) or own


def _drawn(character: str, face: Face) -> Art | None:
    if character == "\N{NO-BREAK SPACE}":
        character = " "
    if upright := _UPSIDE_DOWN.get(character):
        art = _drawn(upright, face) or ()
        return padded(tuple(row[::-1] for row in art[::-1]), 1 if face == "text" else 2)[: len(art)]
    if face == "text":
        if character in sheet("text"):
            return padded(sheet("text")[character], 1)
        return sheet("text_more").get(character)
    bold = sheet("headline").get(character) or sheet("headline_more").get(character)
    if bold and face == "headline":
        return padded(bold, 2)
    if bold:
        # The ninth row can be repeated in nearly every letter without thickening a stroke.
        again = 0 if character in "+=" else 5 if character in "🌐★" else 8
        return padded((*bold[: again + 1], *bold[again:11], *bold[12:]), 2)
    small = _drawn(character, "text")
    if small is None or (character.isalpha() and unicodedata.decomposition(character)[:2] == "00"):
        return None  # an accent is put on the bold letter
    twice = doubled(flipped(doubled(flipped(small))))
    return twice if face == "large" else padded(twice[1:], 0, 1)


def _accented(character: str, face: Face) -> Art | None:
    parts = unicodedata.normalize("NFD", character)
    letter, marks = parts[0], parts[1:]
    if len(marks) != 1 or not (letter.isascii() and letter.isalpha()):
        return None
    name = unicodedata.name(marks[0], "").removeprefix("COMBINING ").lower().replace(" ", "-")
    accent = sheet("accents").get(name if face == "text" else f"bold-{name}")
    art, baseline = _drawn(letter, face), BASELINES[face]
    if accent is None or art is None:
        return None
    if name == "diaeresis" and face == "text" and len(art[0]) == 4:
        accent = ("#..#", "....")
    width = max(len(art[0]), len(accent[0]))
    art, accent = (tuple(row.center(width, ".") for row in each) for each in (art, accent))
    if unicodedata.combining(marks[0]) < 230:  # it hangs below
        return (*art[:baseline], *accent, *art[baseline + len(accent) :])
    top = lit_rows((_drawn("x", face) or ()) if letter in "ij" else art).start  # they lose the dot
    # In small letters an accent touches, unless the two would close up into a loop.
    gap = face != "text" or (accent[-1].count("#") > 1 and letter.islower())
    body = with_height(art[top:baseline], min(baseline - top, baseline - len(accent) - gap))
    above = baseline - len(body) - gap - len(accent)
    return (*padded(accent, above, gap), *body, *art[baseline:])
