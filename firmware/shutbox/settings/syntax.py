"""TOML as people type it. What TOML forbids is accepted where it can mean only one thing.

Keys and headings are read here, and each value by tomllib. So a mistake has a line number, a bare
value is read as its setting's kind asks, and tomllib sees nothing large enough to make it slow.
"""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from shutbox.errors import quoted
from shutbox.settings.keys import LONGEST_KEY, SettingsError, known_key, setting_kind
from shutbox.settings.kinds import LONGEST_VALUE, BadValue, Kind
from shutbox.textfile import is_fence, plain_punctuation, trimmed
from shutbox.translation import _

_DOUBLE, _SINGLE = '"“”„', "'‘’‚"
_HEADING = r"\[([^\[\]=#]+)\]\s*(?:#.*)?"
_STRING = r""""(?:[^"\\]|\\.)*"?|'[^']*'?"""
_NOT_TOML: Any = object()


def statements(text: str, origin: str) -> Iterator[tuple[str, str, Any]]:
    """The place, the dotted key and the value of each `key = value` in a file."""
    section = ""
    lines = enumerate(text.split("\n"), 1)
    for number, line in lines:
        line = trimmed(line)
        if not line or line.startswith("#") or is_fence(line):
            continue
        if heading := re.fullmatch(_HEADING, line):
            section = f"{heading[1].strip()}."
            continue
        place = _("{file}, line {line}", file=origin, line=number)
        name, equals, written = line.partition("=")
        if not equals or line.startswith(("[", "=")) or "#" in name:
            # The line is not repeated, as it may hold a password.
            raise SettingsError(place, "", _("write [section] or key = value, one on each line"))
        rest = (line for _number, line in lines)
        yield place, *_assignment(place, section + name, trimmed(written), rest, comments=True)


def assignment(origin: str, written: str, *, comments: bool = False) -> tuple[str, Any]:
    """The key and the value of one KEY=VALUE. Only with `comments` can a # end text."""
    name, equals, value = written.partition("=")
    if not equals:
        shown = quoted(name.split()[0]) if name.strip() else ""
        raise SettingsError(origin, shown, _("write KEY=VALUE, such as game.players=2"))
    return _assignment(origin, name, trimmed(value), None, comments=comments)


def _assignment(
    place: str, name: str, written: str, more: Iterator[str] | None, *, comments: bool
) -> tuple[str, Any]:
    """`more` gives a file's next lines, for a value that goes on."""
    name = re.sub("[\"']", "", plain_punctuation(name)).strip()
    kind = setting_kind(name)
    if kind is None and (len(name) > LONGEST_KEY or not written.startswith("{")):
        known_key(place, name)  # raises, with the nearest setting
    try:
        if comments and written.startswith("#"):
            raise BadValue(_('a # begins a comment; give a value, with text in "quotes"'))
        if more is not None and not written:
            raise BadValue(_('it has no value; give one, or "" for none'))
        return name, _value(written, kind, more, comments)
    except BadValue as error:
        raise SettingsError(place, known_key(place, name) if kind else "", str(error)) from None


def _value(written: str, kind: Kind | None, more: Iterator[str] | None, comments: bool) -> Any:
    if written.startswith(("[", "{")):
        return _bracketed(written, more or iter(()), kind)
    if written.startswith(('"""', "'''")):
        return _long_string(written, more or iter(()))
    if written.startswith(tuple(_DOUBLE + _SINGLE)):
        value = _string(written)
        if value is not _NOT_TOML:
            return value
        if more is not None:
            raise _bad_quotes(written)
    if kind and kind.verbatim:
        text = _before_comment(written, kind) if comments else written
        return text == "true" if text in ("true", "false") else text
    return _toml_or_words(plain_punctuation(written.partition("#")[0]))


def _before_comment(written: str, kind: Kind) -> str:
    """A # that touches bare text is part of it. One that stands alone begins a comment."""
    space = re.search(r"\s#(\S?)", written)
    if space and space[1] and kind.accepts(written):
        raise BadValue(_('the # could begin a comment; put the value in "quotes"'))
    return written[: space.start()].rstrip() if space else written


def _string(written: str) -> Any:
    """Curly quotes may stand around it. Those inside it are left as they are."""
    value = _toml(written)
    if value is _NOT_TOML and len(written) <= LONGEST_VALUE:
        quotes = _DOUBLE if written[0] in _DOUBLE else _SINGLE
        if found := re.fullmatch(rf".(.*?)[{quotes}]\s*(?:#.*)?", written):
            return _toml(f"{quotes[0]}{found[1]}{quotes[0]}")
    return value


def _bad_quotes(written: str) -> BadValue:
    if len(written) > LONGEST_VALUE:
        return _too_long()
    if "\\" in written:
        return BadValue(_("in \"quotes\" a \\ must be doubled; or use 'single quotes'"))
    return BadValue(_('its quotes don\'t pair up; write "text", with nothing after it'))


def _long_string(written: str, more: Iterator[str]) -> Any:
    while written.count(written[:3]) < 2 and len(written) <= LONGEST_VALUE:
        if (line := next(more, None)) is None:
            break
        written += f"\n{line}"
    if (value := _toml(written)) is _NOT_TOML:
        raise _bad_quotes(written)
    return value


def _bracketed(first: str, more: Iterator[str], kind: Kind | None) -> Any:
    """A list or an inline table, on as many lines as it takes."""
    written, depth = "", 0
    for line in map(str.strip, chain([first], more)):
        if not line or line[0] == "#":
            continue
        if len(written) + len(line) > LONGEST_VALUE:
            raise _too_long()
        bare = re.sub(f"{_STRING}|#.*", "", line)
        if written.startswith("[") and "=" in bare:
            break  # the next setting
        written += re.sub(f"({_STRING})|#.*", r"\1", line) + "\n"
        depth += sum(map(bare.count, "[{")) - sum(map(bare.count, "]}"))
        if depth <= 0:
            break
    if depth:
        raise BadValue(_('its brackets don\'t pair up; mend them, or put text in "quotes"'))
    if (value := _toml(written)) is not _NOT_TOML:
        return value
    if kind is None or kind.verbatim:
        raise BadValue(_('those brackets can\'t be read; put text in "quotes"'))
    return _toml_or_words(plain_punctuation(written))


def _toml_or_words(written: str) -> Any:
    value = _toml(written)
    return " ".join(written.split()) if value is _NOT_TOML else value


def _toml(written: str) -> Any:
    import tomllib  # a box with no settings never needs it

    if len(written) > LONGEST_VALUE:
        return _NOT_TOML
    try:
        found = tomllib.loads(f"value = {written}")
    except (ValueError, RecursionError):
        return _NOT_TOML
    return found["value"] if len(found) == 1 else _NOT_TOML


def _too_long() -> BadValue:
    return BadValue(_("a value holds {most} characters at most; shorten it", most=LONGEST_VALUE))
