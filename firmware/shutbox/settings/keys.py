"""The names of settings: which there are, and how people spell them."""

from shutbox.errors import UserError, nearest, quoted
from shutbox.rules import HOUSE_RULES, PRESETS
from shutbox.rules.names import LONGEST_TITLE, clean_title
from shutbox.settings.kinds import PRESET_NAME, BadValue, Kind, as_word, words
from shutbox.settings.schema import DEFINITIONS
from shutbox.translation import _

LONGEST_KEY = 200

_TITLE = Kind(
    lambda: _("a title of 1 to {most} characters, on one line", most=LONGEST_TITLE),
    clean_title,
    verbatim=True,
)
# What may stand under [presets.NAME].
_IN_A_PRESET = {
    "title": _TITLE,
    "preset": words(*PRESETS),  # the built-in game that it starts from
    **{rule: DEFINITIONS[f"game.{rule}"].kind for rule in HOUSE_RULES},
}


class SettingsError(UserError):
    def __init__(self, origin: str, key: str, problem: str) -> None:
        super().__init__(": ".join(part for part in (origin, key, problem) if part))
        self.key = key
        self.problem = problem


def set_twice(origin: str, key: str) -> SettingsError:
    return SettingsError(origin, key, _("it is set twice; keep one of the two"))


def setting_kind(written: str) -> Kind | None:
    """None if there is no such setting."""
    parts = _parts(written)
    if len(parts) == 3 and parts[0] == "presets":
        return _IN_A_PRESET.get(parts[2])
    definition = DEFINITIONS.get(".".join(parts))
    return definition.kind if definition else None


def known_key(origin: str, written: str) -> str:
    """The key in its one spelling. It may be written in any case, with - or spaces for _."""
    parts = _parts(written)
    if setting_kind(written) is None:
        plain = written.isprintable() and len(written) <= 48
        raise SettingsError(origin, written if plain else quoted(written), _no_such(parts))
    if parts[0] == "presets":
        _check_preset_name(origin, parts[1])
    return ".".join(parts)


def _parts(written: str) -> list[str]:
    if written in DEFINITIONS:
        return written.split(".")
    if len(written) > LONGEST_KEY:
        return [""]
    parts = [as_word(part.replace("-", " ")).replace("-", "_") for part in written.split(".")]
    if parts[0] == "presets" and len(parts) > 2:
        parts[1] = parts[1].replace("_", "-")
        if len(parts) == 4 and parts[2] == "game":
            del parts[2]
    return parts


def _no_such(parts: list[str]) -> str:
    if parts[0] in ("preset", "presets"):
        if len(parts) != 3 or parts[0] == "preset":
            return _("no such setting; a preset's values go under [presets.NAME]")
        guess = nearest(parts[2], _IN_A_PRESET)
        if guess is None:
            return _("no such setting; a preset holds a title and the settings of [game]")
    else:
        same_name = [key for key in DEFINITIONS if key.split(".")[1] == parts[-1]]
        guess = same_name[0] if len(same_name) == 1 else nearest(".".join(parts), DEFINITIONS)
    if guess is None:
        return _("no such setting; `shutbox config` lists them all")
    return _("no such setting; did you mean {guess}?", guess=guess)


def _check_preset_name(origin: str, name: str) -> None:
    if name in PRESETS:
        problem = _("{name} is a built-in preset; give yours another name", name=name)
        raise SettingsError(origin, f"presets.{name}", problem)
    try:
        PRESET_NAME.read(name)
    except BadValue as error:
        raise SettingsError(origin, "presets", str(error)) from None
