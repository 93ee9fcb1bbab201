"""The kinds of value that a setting can hold, and the ways that people write each."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any

from shutbox.errors import UserError, nearest, quoted
from shutbox.frozen import frozen
from shutbox.translation import _

LONGEST_VALUE = 4096

_SWITCH_WORDS = {"true": True, "yes": True, "on": True, "1": True}
_SWITCH_WORDS |= {"false": False, "no": False, "off": False, "0": False}
_NOTHING = ("none", "off", "no", "false", "no-limit", "")
_SECONDS_IN = {
    **dict.fromkeys(("", "s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hour", "hours"), 3600),
}


class BadValue(ValueError):
    """The message says what was wrong and what to write."""


@frozen
class Kind:
    expects: Callable[[], str]  # what to write, in the language in use
    convert: Callable[[Any], Any]  # raises ValueError, TypeError or UserError
    secret: bool = False  # never repeated in a message
    verbatim: bool = False  # text: even without quotes, it is taken letter for letter

    def read(self, value: Any) -> Any:
        small = _is_small(value)
        try:
            if small:
                return self.convert(value)
        except BadValue:
            raise
        except (ValueError, TypeError, OverflowError, UserError):
            pass
        if small and not self.secret:
            raise _wont_do(value, self.expects())
        raise BadValue(_("that won't do; write {expected}", expected=self.expects()))

    def accepts(self, value: Any) -> bool:
        try:
            self.read(value)
        except BadValue:
            return False
        return True


def as_word(value: Any) -> str:
    """The one spelling of a word: `Roman Cats` and `roman_cats` are `roman-cats`."""
    return "-".join(unicodedata.normalize("NFKC", str(value)).lower().replace("_", " ").split())


def as_seconds(written: str) -> float:
    """`0.8`, `0,8`, `0.8s`, `800 ms` or `2 min`."""
    written = unicodedata.normalize("NFKC", written).strip().lower()
    number = written.rstrip("abcdefghijklmnopqrstuvwxyz")
    unit, number = written[len(number) :], number.strip()
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", number):
        either_way = {"large": number.replace(",", ""), "small": number.replace(",", ".")}
        raise BadValue(_("{value} could mean {large} or {small}; write one of those",
                         value=quoted(written), **either_way))  # fmt: skip
    amount = float(number.replace(",", "."))
    if unit == "ms":
        return amount / 1000
    if unit not in _SECONDS_IN:
        raise ValueError
    return amount * _SECONDS_IN[unit]


def not_one_of(value: Any, allowed: tuple[str, ...]) -> BadValue:
    guess, listed = nearest(as_word(value), allowed), ", ".join(allowed)
    if guess is None:
        return _wont_do(value, _("one of {words}", words=listed))
    return BadValue(
        _(
            "{value} won't do; did you mean {guess}? Write one of {words}",
            value=quoted(value),
            guess=guess,
            words=listed,
        )
    )


def whole(low: int, high: int) -> Kind:
    return Kind(
        lambda: _("a whole number from {low} to {high}", low=low, high=high),
        lambda value: _whole(value, low, high),
    )


def seconds(low: float, high: float) -> Kind:
    def convert(value: Any) -> float:
        number = as_seconds(value) if isinstance(value, str) else float(value)
        if isinstance(value, bool) or not low <= number <= high:
            raise ValueError
        return number

    return Kind(lambda: _("seconds, from {low} to {high}", low=low, high=high), convert)


def words(*allowed: str) -> Kind:
    def convert(value: Any) -> str:
        if as_word(value) not in allowed:
            raise not_one_of(value, allowed)
        return as_word(value)

    return Kind(lambda: _("one of {words}", words=", ".join(allowed)), convert)


def _language(value: Any) -> str:
    from shutbox.settings.languages import language_meant

    return language_meant(value)


LANGUAGE = Kind(lambda: _("a language, such as de or Deutsch"), _language)


def either(first: Kind, second: Kind) -> Kind:
    def convert(value: Any) -> Any:
        for kind in (first, second):
            if kind.accepts(value):
                return kind.read(value)
        raise ValueError

    return Kind(
        lambda: _("{first}, or {second}", first=first.expects(), second=second.expects()), convert
    )


def optional(kind: Kind) -> Kind:
    """TOML has no null, so "none" stands for it."""
    return Kind(
        lambda: _("{first}, or {second}", first=kind.expects(), second='"none"'),
        lambda value: None if as_word(value) in _NOTHING else kind.convert(value),
    )


def list_of(kind: Kind, fewest: int, most: int, *, rising: bool = False) -> Kind:
    def convert(value: Any) -> tuple[int, ...]:
        if not fewest and as_word(value) in _NOTHING:
            return ()
        if isinstance(value, str):
            text = re.sub(r"(?i)(gpio|bcm)\s+", r"\1", unicodedata.normalize("NFKC", value))
            value = re.findall(r"[^\s,;/\[\]()]+", text)
        elif type(value) is int and not fewest:  # `tiles = 9` could mean nine tiles, or tile 9
            value = [value]
        if not isinstance(value, list | tuple) or not fewest <= len(value) <= most:
            raise ValueError
        items = tuple(kind.read(item) for item in value)
        if not rising:
            return items
        for item in items:
            if items.count(item) > 1:
                raise BadValue(_("{number} is listed twice; remove one", number=item))
        return tuple(sorted(items))

    def expects() -> str:
        each = kind.expects()
        return _("a list of {fewest} to {most}, each {item}", fewest=fewest, most=most, item=each)

    return Kind(expects, convert)


def text(longest: int, pattern: str = ".*", expects: str = "", *, secret: bool = False) -> Kind:
    """`expects` is a phrase marked with `N_`."""

    def convert(value: Any) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int):
            raise TypeError
        if len(str(value)) > longest or not re.fullmatch(pattern, str(value)):
            raise ValueError
        str(value).encode()  # an argument or JSON can hold half a character, which can't be saved
        return str(value)

    def described() -> str:
        return _(expects) if expects else _("text in quotes, up to {most} characters", most=longest)

    return Kind(described, convert, secret, verbatim=True)


def _wont_do(value: Any, expected: str) -> BadValue:
    return BadValue(_("{value} won't do; write {expected}", value=quoted(value), expected=expected))


def _is_small(value: Any, in_list: bool = False) -> bool:
    """A huge or nested value fits no setting, and even printing one can fail."""
    if isinstance(value, list | tuple):
        return not in_list and len(value) <= 100 and all(_is_small(each, True) for each in value)
    if isinstance(value, str):
        return len(value) <= LONGEST_VALUE
    return value.bit_length() < 1000 if isinstance(value, int) else not isinstance(value, dict)


def _whole(value: Any, low: int, high: int) -> int:
    if isinstance(value, str):
        text = value.strip().lower()
        value = int(text, 16) if text.startswith("0x") else float(text)
    if isinstance(value, bool) or value != int(value) or not low <= value <= high:
        raise ValueError
    return int(value)


def _switch(value: Any) -> bool:
    if as_word(value) not in _SWITCH_WORDS:
        raise ValueError
    return _SWITCH_WORDS[as_word(value)]


def _pin(value: Any) -> int:
    if isinstance(value, str):
        value = re.sub(r"(?i)^\s*(gpio|bcm)[\s_-]*", "", value)
    return _whole(value, 0, 27)


def _address(value: Any) -> int:
    if isinstance(value, str) and re.fullmatch(r"(?i)[0-7][a-f]", value.strip()):
        value = f"0x{value.strip()}"  # as i2cdetect prints it
    if _whole(value, 0, 255) in (0x78, 0x7A):
        right = f"0x{_whole(value, 0, 255) >> 1:02X}"
        raise BadValue(
            _("that is the 8-bit form printed on some modules; write {address}", address=right)
        )
    return _whole(value, 0x03, 0x77)


def _matching(pattern: str, value: Any) -> str:
    if not re.fullmatch(pattern, written := str(value).strip()):
        raise ValueError
    return written


def _date(value: Any) -> str:
    """Only with the year first, as 01/09/2025 means two things."""
    if found := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", str(value).strip()):
        value = f"{found[1]}-{found[2]:0>2}-{found[3]:0>2}"
    return _matching("(2[0-9]{3}-[01][0-9]-[0-3][0-9])?", value)


SWITCH = Kind(lambda: _("true or false"), _switch)
PIN = Kind(lambda: _('a BCM pin from 0 to 27, such as 17 or "GPIO17"'), _pin)
ADDRESS = Kind(lambda: _("an I2C address such as 0x3C"), _address)
CODE = Kind(
    lambda: _("4 to 8 digits from 1 to 9"),
    lambda value: _matching("([1-9]{4,8})?", value),
    secret=True,
)
DATE = Kind(lambda: _("a date with its year first, such as 2025-09-01"), _date)
PRESET_NAME = Kind(
    lambda: _("a name of up to 32 letters, digits and -, such as friday-night"),
    lambda value: _matching(r"[\w-]{1,32}", as_word(value)),
)
