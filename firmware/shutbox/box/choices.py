"""Settings chosen at the box or by the operator, and the rules that follow from them."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from shutbox.frozen import frozen, replace
from shutbox.rules import HOUSE_RULES, Rules, playable
from shutbox.settings import DEFINITIONS, Config, Settings, SettingsError
from shutbox.settings.layers import Values
from shutbox.settings.schema import Pins

_Pairs = tuple[tuple[str, object], ...]

# What players may still choose when the operator has locked the house rules.
PLAYERS_OWN = ("game.players", "game.opponent")
_LEARNT = ("pins.tiles", "pins.inverted_tiles")
_MADE_FOR_A_NUMBER = (
    "game.opponent",
    "game.first_player",
    "game.comeback",
    "game.teams",
    "game.handicap",
)


@frozen
class Picked:
    """The players' choices after a change, and the rules that had to give way to it."""

    table: Values
    dropped: tuple[str, ...] = ()  # keys of settings


def is_house_rule(key: str) -> bool:
    return key.startswith("game.") and key not in PLAYERS_OWN


def without_house_rules(values: Values) -> Values:
    return {key: value for key, value in values.items() if not is_house_rule(key)}


def only_game(values: Values) -> Values:
    return {key: value for key, value in values.items() if key.startswith("game.")}


def without_game(values: Values) -> Values:
    return {key: value for key, value in values.items() if not key.startswith("game.")}


def with_choices(config: Config, house: Values, table: Values) -> Config:
    """Raises SettingsError if the choices don't go with the files."""
    chosen = config.with_choices(house, table)
    if chosen.given().get("operator.lock_rules", (False,))[0]:
        chosen = config.with_choices(house, without_house_rules(table))
    chosen.settings()
    return chosen


def usable_choices(config: Config, house: Values, table: Values) -> tuple[Values, Values]:
    """As many stored choices as still go with the files, which may have changed since."""
    house, table = map(config.without_lost_preset, (house, table))
    wired = len(config.given().get("pins.tiles", (Pins().tiles,))[0])
    if len(house.get("pins.tiles", range(wired))) != wired:  # learnt for another number of tiles
        house = {key: value for key, value in house.items() if key not in _LEARNT}
    for kept in (
        (house, table),
        (house, without_game(table)),
        (without_game(house), without_game(table)),
    ):
        if settings_if(config, *kept):
            return kept
    return {}, {}


def settings_if(config: Config, house: Values, table: Values) -> Settings | None:
    """The settings that these choices would give, or None if they would be refused."""
    return _settings_if(config, tuple(house.items()), tuple(table.items()))


@lru_cache(maxsize=64)  # a page of the menu asks about every item, each time that it is built
def _settings_if(config: Config, house: _Pairs, table: _Pairs) -> Settings | None:
    try:
        return with_choices(config, dict(house), dict(table)).settings()
    except SettingsError:
        return None


def with_preset(
    config: Config, house: Values, table: Values, name: str, *, plain_if_same: bool = True
) -> Picked | None:
    """Another game, with the players and the house rules that still fit it.

    Picking the game that is already chosen gives its plain form. None if it can't be played.
    """
    if name not in config.presets:
        return None
    now = settings_if(config, house, table) or config.settings()
    before, after = config.presets[now.preset].rules, config.presets[name].rules
    own = {rule: getattr(now.game, rule) for rule in HOUSE_RULES}
    own = {rule: value for rule, value in own.items() if value != getattr(before, rule)}
    own = {"players": now.game.players, **own}
    reset = (
        now.game.rule_set().changes().keys() - {"dice", "players"}
        if plain_if_same and name == now.preset
        else ()
    )
    # Whatever a weaker layer sets has to be spelt out, or it would show through.
    layers = (house, *(layer.values for layer in config.files))
    weaker = {key.removeprefix("game.") for layer in layers for key in only_game(layer)}

    def table_for(game: Rules) -> Values:
        spelt = {
            f"game.{rule}": getattr(game, rule)
            for rule in HOUSE_RULES
            if rule in weaker or getattr(game, rule) != getattr(after, rule)
        }
        return {**without_game(table), **spelt, "game.preset": name}

    game = after
    for rule, value in own.items():
        part_of_the_game = rule in config.presets[name].values and rule != "players"
        wanted = replace(game, **{rule: value})
        if not (part_of_the_game or rule in reset) and playable(wanted, len(now.pins.tiles)):
            game = wanted
    settings = settings_if(config, house, table_for(game))
    if settings is None or settings.preset != name:
        return None
    lost = (rule for rule, value in own.items() if getattr(settings.game, rule) != value)
    dropped = tuple(f"game.{rule}" for rule in lost if (rule, own[rule]) != ("players", 1))
    return Picked(table_for(game), dropped)


def with_values(config: Config, house: Values, table: Values, wanted: Values) -> Values | None:
    """The choices with these values, if they would take effect."""
    table = {**table, **wanted}
    settings = settings_if(config, house, table)
    in_force = settings and all(settings.value(key) == value for key, value in wanted.items())
    return table if in_force else None


def with_players(config: Config, house: Values, table: Values, seats: int) -> Picked | None:
    """Another number of seats, less any rule that was made for the old number."""
    now = settings_if(config, house, table) or config.settings()
    in_use = [key for key in _MADE_FOR_A_NUMBER if now.value(key) != DEFINITIONS[key].default]
    for size in range(len(in_use) + 1):
        for keys in combinations(in_use, size):
            wanted = {"game.players": seats, **{key: DEFINITIONS[key].default for key in keys}}
            if chosen := with_values(config, house, table, wanted):
                return Picked(chosen, keys)
    return None


def without_tiles(rules: Rules, dead: Iterable[int]) -> Rules:
    for tile in dead:
        rules = rules.without_tile(tile)
    return rules


def rules_to_play(settings: Settings, dead: frozenset[int]) -> Rules:
    """The chosen game without the dead tiles; or, if that is no game, the plain one."""
    if not dead:
        return settings.game
    wired = len(settings.pins.tiles)
    plain = replace(Rules(), tiles=tuple(range(1, wired + 1)), players=settings.game.players)
    games = (without_tiles(rules, dead) for rules in (settings.game, plain))
    return next((rules for rules in games if playable(rules, wired)), settings.game)
