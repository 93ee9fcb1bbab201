"""Reading a replay script. All of it is checked before any of it is played."""

import json
import math
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from shutbox.errors import UserError, nearest, quoted
from shutbox.frozen import frozen
from shutbox.json_input import is_shallow
from shutbox.protocol.status import Status
from shutbox.rules import clean_name
from shutbox.rules.house import MOST_PLAYERS
from shutbox.rules.tiles import MOST_TILES
from shutbox.settings import Layer
from shutbox.settings.files import MOST_SETTINGS, assigned
from shutbox.settings.kinds import BadValue, as_seconds
from shutbox.textfile import is_fence, plain_punctuation, read_text, trimmed

LIMIT_MB = 10
LONGEST_WAIT = 7 * 86400.0
LONGEST_TEXT = 10_000  # of a line that holds text or JSON; a list of numbers may be longer
STATUS_FIELDS = tuple(each.name for each in fields(Status))
_WORD_FIELDS = ("phase", "verdict")

_STRING = r'"(?:[^"\\]|\\.)*"'
_NUMBER = re.compile(r"[^\s,;\[\]]+")
_FIELD = re.compile(r"([^\s=]+)\s*=\s*")
_BARE_VALUE = re.compile(r"\[[^\]]*\]|'[^']*'|[^\s,;#]+")


@dataclass(frozen=True, slots=True)
class Step:
    line: int
    word: str
    value: Any = None


@frozen
class Script:
    name: str
    settings: tuple[Layer, ...]
    steps: tuple[Step, ...]

    def at(self, line: int) -> str:
        return f"{self.name}, line {line}"


def read_script(path: Path) -> Script:
    return parse_script(read_text(path, LIMIT_MB), str(path))


def parse_script(text: str, name: str = "the script") -> Script:
    settings: list[Layer] = []
    steps: list[Step] = []
    for number, line in enumerate(text.split("\n"), 1):
        line = trimmed(line)
        if not line or line[0] == "#" or is_fence(line):
            continue
        word, rest = _split(line)
        try:
            if word != "set":
                steps.append(Step(number, word, _value(word, rest)))
                continue
            if steps:
                raise ValueError("set must come before every other step; move it up")
            if len(settings) == MOST_SETTINGS:
                raise ValueError(f"a script holds {MOST_SETTINGS} settings at most; remove some")
        except (ValueError, UserError) as error:
            raise UserError(f"{name}, line {number}: {error}") from None
        settings.append(assigned(f"{name}, line {number}", [rest], comments=True))
    return Script(name, tuple(settings), tuple(steps))


def _split(line: str) -> tuple[str, str]:
    """The word, and what follows it. Steps that hold text find their own comments."""
    first, rest = [*line.split(None, 1), ""][:2]
    word, comment, _ = plain_punctuation(first).lower().partition("#")
    if comment:
        return word, ""
    if word in ("set", "name", "expect"):
        return word, rest
    return word, plain_punctuation(rest.partition("#")[0]).strip()


def _value(word: str, rest: str) -> Any:
    if word not in _READERS:
        guess = nearest(word, (*_READERS, "set"))
        fix = f"did you mean {guess}?" if guess else f"the steps are set, {', '.join(_READERS)}"
        raise ValueError(f"no step {quoted(word)}; {fix}")
    if len(rest) > LONGEST_TEXT and word != "dice":
        raise ValueError(f"this line may hold {LONGEST_TEXT} characters at most; shorten it")
    return _READERS[word](word, rest)


def _nothing(word: str, rest: str) -> None:
    if rest:
        raise ValueError(f"{word} takes nothing after it; remove {quoted(rest)}")


def _numbers(word: str, rest: str, what: str, highest: int) -> tuple[int, ...]:
    numbers = []
    for found in _NUMBER.finditer(rest):
        each = found[0]
        if not (each.isdecimal() and len(each) < 9 and 1 <= int(each) <= highest):
            raise ValueError(f"{quoted(each)} is no {what}; write numbers from 1 to {highest}")
        numbers.append(int(each))
    if not numbers:
        raise ValueError(f"{word} needs a {what}; write numbers from 1 to {highest}")
    return tuple(numbers)


def _tiles(word: str, rest: str) -> tuple[int, ...] | None:
    return None if rest.lower() == "all" else _numbers(word, rest, "tile", MOST_TILES)


def _seconds(word: str, rest: str) -> float:
    try:
        seconds = as_seconds(rest)
    except BadValue:
        raise
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= LONGEST_WAIT:
        raise ValueError(
            f"{quoted(rest)} won't do; write seconds from 0 to {LONGEST_WAIT:g}, such as {word} 1.5"
        )
    return seconds


def _on_or_off(word: str, rest: str) -> bool:
    if rest.lower() not in ("on", "off"):
        raise ValueError(f"write {word} on, or {word} off")
    return rest.lower() == "on"


def _seat_and_name(word: str, rest: str) -> tuple[int, str]:
    seat, name = [*rest.split(None, 1), "", ""][:2]
    if not name or re.match(r"#(\s|$)", name):
        raise ValueError(f"{word} needs a seat and a name, such as {word} 2 Ann Lee")
    number, *more = _numbers(word, seat, "seat", MOST_PLAYERS)
    if more:
        raise ValueError(f"{word} takes one seat, then a space and the name")
    if in_quotes := re.fullmatch(rf"({_STRING})\s*(#.*)?", name):
        name = json.loads(in_quotes[1])
    elif in_quotes := re.fullmatch(r'[“„]([^"“”„]*)[”“]\s*(#.*)?', name):
        name = in_quotes[1]
    else:
        name = re.split(r"\s#(?:\s|$)", name)[0]
        if re.search(r"(^|\s)#", name):
            raise ValueError(
                'that # may begin a comment; put a space after it, or the name in "quotes"'
            )
    return number, clean_name(name)


def _expectations(word: str, rest: str) -> tuple[tuple[str, Any], ...]:
    rest = unicodedata.normalize("NFC", rest)
    try:
        pairs = tuple(_pairs(rest))
    except ValueError:  # only then, as a name that is expected may hold a curly quote
        pairs = tuple(_pairs(plain_punctuation(rest)))
    if not pairs:
        raise ValueError(f'{word} needs FIELD=VALUE, such as {word} phase="choosing"')
    return pairs


def _pairs(rest: str) -> Iterator[tuple[str, Any]]:
    while (rest := rest.lstrip().lstrip(" \t,;")) and rest[0] != "#":
        found = _FIELD.match(rest)
        if not found:
            raise ValueError(f"{quoted(rest)} won't do; write FIELD=VALUE, such as open=[1,2,4]")
        name = found[1].lower()
        if name not in STATUS_FIELDS:
            guess = nearest(name, STATUS_FIELDS)
            fix = f"did you mean {guess}?" if guess else f"use {', '.join(STATUS_FIELDS)}"
            raise ValueError(f"the status has no field {quoted(name)}; {fix}")
        value, rest = _json_value(name, rest[found.end() :])
        yield name, value.lower() if name in _WORD_FIELDS and isinstance(value, str) else value


def _json_value(name: str, text: str) -> tuple[Any, str]:
    try:
        value, end = json.JSONDecoder().raw_decode(text)
        if is_shallow(value):
            return value, text[end:]
    except (ValueError, RecursionError):
        pass
    bare = _BARE_VALUE.match(text)
    if bare and bare[0].lower() in ("null", "none"):
        return None, text[bare.end() :]
    if bare and name in _WORD_FIELDS and re.fullmatch(r"'?[\w-]+'?", bare[0]):
        return bare[0].strip("'"), text[bare.end() :]
    if bare and re.fullmatch(r"\[[\d\s,]{0,200}\]", bare[0]):
        return [int(number) for number in re.findall(r"\d+", bare[0])], text[bare.end() :]
    raise ValueError(f'{name}: {quoted(text)} is no JSON value; write such as 2, [1,2] or "word"')


_READERS: dict[str, Callable[[str, str], Any]] = {
    "dice": lambda word, rest: _numbers(word, rest, "face", 6),
    "down": _tiles,
    "up": _tiles,
    **dict.fromkeys(("tap", "hold", "menu", "press", "release"), _nothing),
    "pace": _seconds,
    "wait": _seconds,
    "unplug": _nothing,
    "plug": _nothing,
    "panel": _on_or_off,
    "name": _seat_and_name,
    "show": _nothing,
    "expect": _expectations,
}
