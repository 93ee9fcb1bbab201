"""A line of text: which characters it is drawn with, the room it takes, and where it may break."""

import re
from collections.abc import Iterator
from functools import lru_cache

from shutbox.screen.art_sheets import Art
from shutbox.screen.fonts import Face, glyph

LINE_WIDTH = 124  # pixels in a line of a listing
ELLIPSIS = "…"

# Japanese breaks between any two characters, but not before or after these. Nor does French,
# which puts a space before some signs.
_CLOSING = "、。，．・：；？！ー〜…）」』】〕ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮ々"
_OPENING = "（「『【〔"
_FROM_THE_RIGHT = "[\u0590-\u08ff\ufb1d-\ufefc]"  # Hebrew, Arabic and their kin
_WIDE = "\u3001-\u30ff\u3400-\u9fff\uff01-\uff60"


@lru_cache(maxsize=512)
def characters(text: str) -> tuple[str, ...]:
    """In the order of writing. One that no font has is spelt in Latin letters, or is a box."""
    if all(" " <= sign <= "~" or sign in "…✓✗★♛▶🏆🌐\xa0\n" for sign in text):
        return tuple(text.replace("\n", " "))
    from shutbox.screen.scripts import drawable

    return drawable(text)


def readable(text: str) -> str:
    return "".join(characters(text))


def pictures(text: str, face: Face = "text") -> Iterator[tuple[Art, bool]]:
    """From left to right, each with whether it touches the one before."""
    if max(text, default="") < "\u0590" or not re.search(_FROM_THE_RIGHT, text):
        return ((glyph(each, face) or (), False) for each in characters(text))
    from shutbox.screen.scripts import as_seen, joins_leftwards

    seen = enumerate(as_seen(characters(text)))
    return ((glyph(each, face) or (), at > 0 and joins_leftwards(each)) for at, each in seen)


@lru_cache(maxsize=1024)
def text_width(text: str, face: Face = "text") -> int:
    return max(sum(len(art[0]) + (not touches) for art, touches in pictures(text, face)) - 1, 0)


def _start_within(text: str, width: int, face: Face) -> str:
    """As much of readable text as fits."""
    used, each = -1, characters(text)
    for count, character in enumerate(each):
        used += text_width(character, face) + 1
        if used > width:
            return "".join(each[:count])
    return text


def shorten(text: str, width: int, face: Face = "text") -> str:
    """The text if it fits, or else as much of it as fits before an ellipsis."""
    text = readable(text)
    if text_width(text, face) <= width:
        return text
    kept = _start_within(text, width - text_width(ELLIPSIS, face) - 1, face).rstrip()
    return kept + ELLIPSIS if kept else _start_within(text, width, face)


def pieces(text: str) -> list[str]:
    """What stays together on a line, each with the spaces before it."""
    text = readable(text)
    if text.isascii():
        return re.findall(r" *[^ ]+(?: [?!:;](?![^ ]))?", text)
    short_word = "[ァ-ヺー]{1,5}|[一-鿿]{1,2}"  # reads better whole
    one = rf"[{_OPENING}]*(?:« )?(?:[^ {_WIDE}]+[個枚点人回秒]?|{short_word}|[{_WIDE}])"
    return re.findall(rf" *{one}(?:[{_CLOSING}?!:,.)]| [?!:;»](?!\w))*", text)


@lru_cache(maxsize=256)
def wrap(text: str, width: int = LINE_WIDTH, face: Face = "text") -> tuple[str, ...]:
    """Lines that fit. A word longer than a line is broken, after punctuation if it has any."""
    lines: list[str] = []
    used = 0
    for piece in pieces(text):
        word = piece.lstrip(" ")
        piece = word if word == piece else f" {word}"
        used += 1 + text_width(piece, face)
        if lines and used <= width:
            lines[-1] += piece
            continue
        while word:
            lines.append(_first_part(word, width, face))
            word = word[len(lines[-1]) :].lstrip(" ")
        used = text_width(lines[-1], face)
    return tuple(lines)


def _first_part(word: str, width: int, face: Face) -> str:
    if text_width(word, face) <= width:
        return word
    part = _start_within(word, width, face) or characters(word)[0]
    return part[: max(map(part.rfind, "./:-_,+")) + 1 or None]
