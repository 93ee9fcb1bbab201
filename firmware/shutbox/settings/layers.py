"""Settings from several places, weakest first, checked and merged. No I/O."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any

from shutbox.frozen import field, frozen, replace
from shutbox.rules import Rules, RulesError, check
from shutbox.rules.tiles import MOST_TILES
from shutbox.settings.keys import SettingsError, known_key, set_twice, setting_kind
from shutbox.settings.kinds import BadValue, not_one_of
from shutbox.settings.pinmap import pin_clashes, without_busy_reset
from shutbox.settings.presets import MOST_PRESETS, Preset, built_in, house_preset
from shutbox.settings.schema import DEFINITIONS, SECTIONS, Settings
from shutbox.translation import N_, _

Values = Mapping[str, Any]  # by dotted key

DEFAULT = "default"
# Pairs of times in rising order, and the gesture that must end between the two.
_GESTURES = (
    (
        "debounce.settled",
        "button.hold",
        N_("no tap is possible unless {short} is {gap} s shorter than {long}; change one"),
    ),
    (
        "button.hold",
        "button.menu",
        N_("no hold is possible unless {short} is {gap} s shorter than {long}; change one"),
    ),
)
_SHORTEST_WINDOW = 0.05  # nobody can time a press more finely


@frozen
class Layer:
    origin: str
    values: Values = field(default_factory=dict, repr=False)

    @classmethod
    def checked(cls, origin: str, written: Values) -> "Layer":
        """Takes nested or dotted keys. Only `Config` can tell whether a preset exists."""
        values: dict[str, Any] = {}
        for name, value in _flatten(written):
            key = known_key(origin, name)
            if key in values:
                raise set_twice(origin, key)
            kind = setting_kind(key)
            assert kind
            try:
                values[key] = kind.read(value)
            except BadValue as error:
                raise SettingsError(origin, key, str(error)) from None
        return cls(origin, values)

    def with_usable_timings(self) -> "Layer":
        """Version 1.0 accepted times that leave no room for a tap or a hold. This drops them."""
        if not any(_timing_clashes(self.values)):
            return self
        timings = ("button.", "debounce.")
        kept = {key: value for key, value in self.values.items() if not key.startswith(timings)}
        return Layer(self.origin, kept)


@frozen(eq=False)
class Config:
    files: tuple[Layer, ...] = ()
    house: Layer = field(default_factory=lambda: Layer("chosen by the operator"))
    table: Layer = field(default_factory=lambda: Layer("chosen at the box"))
    overrides: Layer = field(default_factory=lambda: Layer("--set"))

    def with_choices(self, house: Values, table: Values) -> "Config":
        if not (house or table or self.house.values or self.table.values):
            return self  # with what it has worked out already
        return replace(
            self,
            house=Layer.checked(self.house.origin, house),
            table=Layer.checked(self.table.origin, table),
        )

    @cached_property
    def presets(self) -> Mapping[str, Preset]:
        """Every game on offer, by name. Choices made at the box can pick one, but define none."""
        written = {
            key: (value, layer.origin)
            for layer in (*self.files, self.overrides)
            for key, value in layer.values.items()
            if key.startswith("presets.")
        }
        return _presets(tuple(written.items()))

    def without_lost_preset(self, stored: Values) -> Values:
        """Stored choices, less the name of a preset that has since left the files."""
        if stored.get("game.preset", "classic") in self.presets:
            return stored
        return {key: value for key, value in stored.items() if key != "game.preset"}

    def given(self) -> dict[str, tuple[Any, str]]:
        """Each setting that is not left at its default, with where it came from."""
        given = {}
        for layer in (*self.files, self.house, self.table, self.overrides):
            name = layer.values.get("game.preset", "classic")
            if name not in self.presets:
                problem = str(not_one_of(name, tuple(self.presets)))
                raise SettingsError(layer.origin, "game.preset", problem)
            for key, value in layer.values.items():
                if key in DEFINITIONS:
                    given[key] = value, layer.origin
        name, origin = given.get("game.preset", ("classic", DEFAULT))
        for rule, value in self.presets[name].values.items():
            given.setdefault(f"game.{rule}", (value, f"{origin} (preset {name})"))
        opponent, origin = given.get("game.opponent", ("none", DEFAULT))
        if opponent != "none":
            given.setdefault("game.players", (2, origin))
        return given

    def settings(self, *, any_tiles: bool = False) -> Settings:
        """The settings in force. `any_tiles` allows a game that this box is not wired for."""
        return self._merged(any_tiles=True) if any_tiles else self._in_force

    @cached_property
    def _in_force(self) -> Settings:
        return self._merged(any_tiles=False)

    def _merged(self, any_tiles: bool) -> Settings:
        given = self.given()
        values = {key: value for key, (value, _origin) in given.items()}
        sections: dict[str, dict[str, Any]] = {name: {} for name in ("game", *SECTIONS)}
        for key, value in values.items():
            section, name = key.split(".")
            sections[section][name] = value
        preset = sections["game"].pop("preset", "classic")
        parts = {name: holder(**sections[name]) for name, holder in SECTIONS.items()}
        game = self.presets[preset].titled(Rules(**sections["game"]))
        offered = tuple(self.presets.values())
        settings = without_busy_reset(Settings(game, preset, presets=offered, **parts))
        for keys, problem in _clashes(settings, values, any_tiles):
            # Blame a value that someone wrote, not the default that it clashes with.
            key = next((key for key in keys if key in given), keys[0])
            section = key.partition(".")[0]
            origins = (origin for name, (_v, origin) in given.items() if name.startswith(section))
            raise SettingsError(
                given[key][1] if key in given else next(origins, DEFAULT), key, problem
            )
        return settings


def _flatten(table: Values, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        key = f"{prefix}{name}"
        if isinstance(value, dict) and key.count(".") < 3 and setting_kind(key) is None:
            yield from _flatten(value, f"{key}.")
        else:
            yield key, value


@lru_cache(maxsize=4)  # a page of the menu makes a `Config` for each of its items
def _presets(written: tuple[tuple[str, tuple[Any, str]], ...]) -> Mapping[str, Preset]:
    tables: dict[str, dict[str, Any]] = {}
    origins: dict[str, str] = {}
    for key, (value, origin) in written:
        _section, name, rule = key.split(".")
        tables.setdefault(name, {})[rule] = value
        origins[name] = origin
        if len(tables) > MOST_PRESETS:
            problem = _("a box holds {most} of its own at most; remove some", most=MOST_PRESETS)
            raise SettingsError(origin, "presets", problem)
    presets = {preset.name: preset for preset in built_in()}
    for name, table in tables.items():
        try:
            preset = house_preset(name, table)
        except RulesError as error:
            raise SettingsError(
                origins[name], f"presets.{name}.{error.rule}", error.reason
            ) from None
        for other in presets.values():
            if other.rules.house_title.casefold() == preset.rules.house_title.casefold():
                problem = _("the preset {name} has that title too; change one", name=other.name)
                raise SettingsError(origins[name], f"presets.{name}.title", problem)
        presets[name] = preset
    return presets


def _clashes(
    settings: Settings, values: Values, any_tiles: bool
) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each problem between settings, after the keys that could be at fault."""
    yield from pin_clashes(settings)
    yield from _timing_clashes(values)
    wired = MOST_TILES if any_tiles else len(settings.pins.tiles)
    try:
        check(settings.game, wired)
    except RulesError as error:
        too_few_pins = error.rule == "tiles" and max(settings.game.tiles, default=0) > wired
        yield (f"game.{error.rule}", *(["pins.tiles"] if too_few_pins else [])), error.reason


def _timing_clashes(values: Values) -> Iterator[tuple[tuple[str, ...], str]]:
    def gap(shorter: str, longer: str) -> float:
        low, high = (values.get(key, DEFINITIONS[key].default) for key in (shorter, longer))
        return float(round(high - low, 6))

    for shorter, longer, problem in _GESTURES:
        if gap(shorter, longer) < _SHORTEST_WINDOW:
            yield (shorter, longer), _(problem, short=shorter, long=longer, gap=_SHORTEST_WINDOW)
    keys = "debounce.seen", "debounce.settled"
    if gap(*keys) <= 0:
        yield (
            keys,
            _("{short} must be shorter than {long}; change one", short=keys[0], long=keys[1]),
        )
