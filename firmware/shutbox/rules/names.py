"""Players' names: which are accepted, and when two of them are one player."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

from shutbox.errors import UserError
from shutbox.translation import _

LONGEST_NAME = 16  # characters as a person sees them: a flag or a family is one
MOST_CODE_POINTS = 128
LONGEST_TITLE = 60

# Spelt out, as keys are stored and must not change with Python's Unicode tables.
# Compiling these takes a Pi Zero 30 ms, so names in ASCII do without them.
_UNSEEN = (
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff9-\ufffb"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
_EMOJI = "[\u2190-\u27ff\u2b00-\u2bff\U0001f000-\U0001faff]"
_TAGGED_FLAG = "\U0001f3f4[\U000e0020-\U000e007e]+\U000e007f"
_COUNTRY_FLAG = "[\U0001f1e6-\U0001f1ff]{2}"
_JOINED_EMOJI = f"\u200d{_EMOJI}"
_SKIN_TONES_AND_VOICING = "[\U0001f3fb-\U0001f3ff\uff9e\uff9f]"
# Phones wrap pasted text in brackets of direction. One left open would turn later words around.
_NO_BRACKETS = str.maketrans("", "", "\u202a\u202b\u202c\u2066\u2067\u2068\u2069")
_DIRECTION_OVERRIDES = "\u202d\u202e"
_KEYBOARD_SWAPS = str.maketrans(
    dict.fromkeys("‘’‚‛ʼʻ′´`＇‹›׳", "'")
    | dict.fromkeys("“”„‟″«»״", '"')
    | dict.fromkeys("‐‑‒–—―−־", "-")
)


def clean_name(name: object) -> str:
    """A player's name in any script, on one line. Empty clears a seat's name."""
    cleaned = _tidied(name)
    if cleaned and not _is_visible(cleaned):
        raise UserError(_("a name needs at least one character that can be seen; type it again"))
    return cleaned


def clean_title(title: object) -> str:
    """The title of a house's own game, which is held to the same rules as a name."""
    try:
        if (cleaned := _tidied(title, LONGEST_TITLE)) and _is_visible(cleaned):
            return cleaned
    except UserError:
        pass
    raise UserError(_("a title is one line of 1 to {most} characters", most=LONGEST_TITLE))


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Names with equal keys are one player. Only the empty name has the empty key."""
    text = unicodedata.normalize("NFKD", name.translate(_KEYBOARD_SWAPS))
    if not text.isascii():
        # The tags of a flag and the joiner of an emoji can't be seen, but change what is.
        text = re.sub(f"({_TAGGED_FLAG}|{_JOINED_EMOJI})|{_UNSEEN}", r"\1", text)
    text = "".join(text.split())
    # By way of capitals, so that Turkish's two kinds of i match however they were typed.
    text = unicodedata.normalize("NFKD", text.upper().casefold()).replace("i\u0307", "i")
    text = re.sub("-+", "-", text.translate(_KEYBOARD_SWAPS))  # phones turn -- into a dash
    return unicodedata.normalize("NFC", text) or name.strip()


def check_distinct(names: Iterable[str]) -> None:
    """Refuses a line-up that seats one player twice."""
    seated = set()
    for name in filter(None, names):
        if name_key(name) in seated:
            raise UserError(
                _("{name} already has a seat; add a letter to tell the two apart", name=name)
            )
        seated.add(name_key(name))


def stored_names(names: Iterable[object]) -> tuple[str, ...]:
    """A stored match's names, which format 1 checked less strictly.

    A name that can't be seen gains a question mark, and a second Sam becomes "Sam 2".
    """
    seats = [name if not name or _is_visible(name) else f"?{name}" for name in map(_tidied, names)]
    keys = [name_key(name) for name in seats]
    for index, name in enumerate(seats):
        if name and keys[index] in keys[:index]:
            numbered = (_numbered(name, number) for number in count(2))
            seats[index] = next(each for each in numbered if name_key(each) not in keys)
            keys[index] = name_key(seats[index])
    return tuple(seats)


def _numbered(name: str, number: int) -> str:
    suffix = f" {number}"
    while _length(name + suffix) > LONGEST_NAME or len(name + suffix) > MOST_CODE_POINTS:
        name = name[:-1].rstrip()
    return name + suffix


def _tidied(name: object, longest: int = LONGEST_NAME) -> str:
    if not isinstance(name, str):
        raise UserError(_("a name must be text"))
    if len(name) <= 4 * MOST_CODE_POINTS:  # more is refused unread
        text = " ".join(unicodedata.normalize("NFC", name.translate(_NO_BRACKETS)).split())
        if any(unicodedata.category(c) in ("Cc", "Cs") or c in _DIRECTION_OVERRIDES for c in text):
            raise UserError(_("a name can't hold control characters; type it again"))
        if len(text) <= longest or (len(text) <= MOST_CODE_POINTS and _length(text) <= longest):
            return text or "".join(name.split())
    raise UserError(_("a name can have {most} characters at most; shorten it", most=longest))


def _length(name: str) -> int:
    """How many characters a person would count."""
    text = re.sub(_COUNTRY_FLAG, "F", name)
    text = re.sub(f"{_JOINED_EMOJI}|{_SKIN_TONES_AND_VOICING}|{_UNSEEN}", "", text)
    return sum(not unicodedata.category(character).startswith("M") for character in text)


def _is_visible(name: str) -> bool:
    if name.isascii():
        return True
    kinds = map(unicodedata.category, re.sub(_UNSEEN, "", name))
    return any(kind[0] not in "MZ" and kind != "Cf" for kind in kinds)
