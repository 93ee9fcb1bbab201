"""What other scripts need: marks that stay on their letters, joining, direction, and a spelling
in Latin letters for when no font has them. It is enough for names, and is no full shaper.
"""

import unicodedata
from functools import cache
from itertools import chain

from shutbox.screen.fonts import glyph

PLACEHOLDER = "□"

# Each entry is a small letter and then its spelling; capitals follow suit.
_LATIN = "đd ðd þth ħh ŋng əe"
_GREEK = "αa βv γg δd εe ζz ηi θth ιi κk λl μm νn ξx οo πp ρr σs ςs τt υy φf χch ψps ωo"
_CYRILLIC = (
    "аa бb вv гg дd еe жzh зz иi йy кk лl мm нn оo пp рr сs тt уu фf хkh цts чch шsh щshch ъ ыy ь "
    "эe юyu яya ёyo єye іi їyi ґg ђdj јj љlj њnj ћc џdz ѕdz ー-"
)
_SYLLABLES = ("HIRAGANA LETTER", "KATAKANA LETTER", "HANGUL SYLLABLE")
_SIGNS = "‘' ’' ‚' ʼ' “\" ”\" „\" –- —- −- ‐- ‑- ⁄/"
_SAME_SIGN = {ord(entry[0]): entry[1:] for entry in _SIGNS.split()} | {0x202F: "\xa0"}
_UNSEEN = ("Mn", "Mc", "Me", "Cf")  # accents, vowel signs and joiners
_MOST_MARKS = 3


def drawable(text: str) -> tuple[str, ...]:
    """Its characters, each with its marks, such that `glyph` has every one."""
    found: list[str] = []
    for sign in _joined(unicodedata.normalize("NFC", text).translate(_SAME_SIGN)):
        kind = unicodedata.category(sign)
        if kind == "Cf" or "VARIATION SELECTOR" in unicodedata.name(sign, ""):
            continue
        if kind not in _UNSEEN:
            found.append(" " if sign.isspace() and sign != "\xa0" else sign)
        elif found and len(found[-1]) <= _MOST_MARKS and found[-1] != " ":
            found[-1] += sign
    return tuple(chain.from_iterable(map(_or_spelt, found))) or (PLACEHOLDER,)


def _or_spelt(character: str) -> tuple[str, ...]:
    full_width = "０" <= character <= "ｚ" and character.isalnum()
    if not full_width and unicodedata.category(character[0])[0] != "C" and glyph(character):
        return (character,)
    return tuple(_spelt(character[0]))


@cache
def _spellings() -> dict[str, str]:
    return {entry[0]: entry[1:] for entry in f"{_LATIN} {_GREEK} {_CYRILLIC}".split()}


def _spelt(character: str) -> str:
    name = unicodedata.name(character, "")
    if character.isascii():
        return character if name else PLACEHOLDER
    if (spelling := _spellings().get(character.lower())) is not None:
        return spelling.capitalize() if character.isupper() else spelling
    if name.startswith(_SYLLABLES):
        return name.split()[-1].lower()
    if unicodedata.category(character) in _UNSEEN:
        return ""
    if character.isdecimal():
        return str(int(character))
    parts = unicodedata.normalize("NFKD", character)
    return PLACEHOLDER if parts == character else "".join(map(_spelt, parts))


@cache
def _arabic_forms() -> dict[tuple[str, str], str]:
    """By their position, such as "<initial>", and their plain letter."""
    forms = {}
    for form in map(chr, chain(range(0xFB50, 0xFC00), range(0xFE80, 0xFEFD))):
        position, *codes = unicodedata.decomposition(form).split() or [""]
        forms[position, "".join(chr(int(code, 16)) for code in codes)] = form
    return forms


def _joined(text: str) -> str:
    """Arabic letters in the forms that their neighbours call for, without vowel marks."""
    if not any("\u0620" <= sign <= "\u06d3" for sign in text):
        return text
    forms, letters = _arabic_forms(), [""]
    for sign in text:
        if ("<final>", letters[-1] + sign) in forms and letters[-1]:  # lam and alef are one
            letters[-1] += sign
        elif not "\u064b" <= sign <= "\u065f":
            letters.append(sign)
    shaped = []
    for before, letter, after in zip(letters, letters[1:], [*letters[2:], ""], strict=False):
        to_before = ("<initial>", before) in forms and ("<final>", letter) in forms
        to_after = ("<initial>", letter) in forms and ("<final>", after) in forms
        position = (("<isolated>", "<initial>"), ("<final>", "<medial>"))[to_before][to_after]
        shaped.append(forms.get((position, letter), letter))
    return "".join(shaped)


def joins_leftwards(character: str) -> bool:
    return unicodedata.decomposition(character[0]).startswith(("<initial>", "<medial>"))


def as_seen(characters: tuple[str, ...]) -> list[str]:
    """From left to right. Each name that is written from the right is turned round in its place."""
    leftwards = [unicodedata.bidirectional(each[0]) in ("R", "AL") for each in characters]
    for at, character in enumerate(characters[1:], 1):
        within = character in " -'" and any(leftwards[at + 1 : at + 2])
        leftwards[at] |= leftwards[at - 1] and (within or character == "…")
    seen: list[str] = []
    start = 0
    for character, turned in zip(characters, leftwards, strict=True):
        seen.insert(start if turned else len(seen), character)
        start = start if turned else len(seen)
    return seen
