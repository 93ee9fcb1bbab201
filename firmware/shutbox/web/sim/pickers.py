"""Choosing the game, the seats and the dice. A game of more tiles gets a box with more switches."""

from functools import lru_cache
from typing import Any, NoReturn

from shutbox.box import choices
from shutbox.box.seating import next_names
from shutbox.box.state import State
from shutbox.errors import UserError
from shutbox.frozen import replace
from shutbox.rules import HOUSE_RULES, Rules
from shutbox.rules.check import playable
from shutbox.rules.tiles import MOST_TILES
from shutbox.settings import Config, Layer
from shutbox.settings.layers import Values
from shutbox.settings.schema import TILE_PINS, Pins
from shutbox.text import facts, page, page_controls
from shutbox.text.rules import option_line, rule_label, title, value_word
from shutbox.virtual.box import VirtualBox
from shutbox.virtual.pins import Harness

_WIRING = "the virtual box"
_PICKED = {"game": "game.preset"} | {rule: f"game.{rule}" for rule in HOUSE_RULES}
_WITH_OWN_PICKER = ("players", "opponent", "dice", "teams", "handicap")


def wired_for(config: Config, highest_tile: int) -> Config:
    """Nine switches, or as many as are needed. A user's own `pins.tiles` is stronger."""
    wiring = Layer(_WIRING, {"pins.tiles": TILE_PINS[: max(len(Pins().tiles), highest_tile)]})
    return replace(config, files=(wiring, *(f for f in config.files if f.origin != _WIRING)))


def to_json(state: State) -> dict[str, Any]:
    """Each list is named for its <select>."""
    settings, rules = state.settings, state.settings.game

    def offered(rule: str) -> list[tuple[Any, str]]:
        return [(each, option_line(rule, each)) for each in HOUSE_RULES[rule].values(rules)]

    games = [(preset.name, title(preset.rules)) for preset in settings.presets]
    seats = [*offered("players"), *page_controls.against_the_box()]
    teams = [(count or 0, words) for count, words in offered("teams")]
    lists = {
        "game": (games, settings.preset),
        "players": (seats, rules.opponent if rules.box_seat else rules.players),
        "dice": (offered("dice"), rules.dice),
        "teams": (teams, rules.teams or 0),
    }
    handicaps = [
        (page.label(facts.Player(seat, name, seat == rules.box_seat)), rules.head_start((seat,)))
        for seat, name in enumerate(next_names(state), 1)
    ]
    return {
        "lists": {name: {"options": each, "value": now} for name, (each, now) in lists.items()},
        "handicaps": handicaps if HOUSE_RULES["handicap"].applies(rules) else [],
        "rules": [_rule_list(name, values, rules) for name, values in _on_offer(rules).items()],
    }


@lru_cache(maxsize=1)
def _on_offer(rules: Rules) -> dict[str, list[Any]]:
    """The house rules that leave a choice in this game, each with the values that fit it."""
    found = {}
    for name, rule in HOUSE_RULES.items():
        if name not in _WITH_OWN_PICKER and not rule.list_of and rule.applies(rules):
            values = dict.fromkeys((*rule.values(rules), getattr(rules, name)))
            found[name] = [each for each in values if playable(replace(rules, **{name: each}))]
    return {name: values for name, values in found.items() if values[1:]}


def _rule_list(name: str, values: list[Any], rules: Rules) -> dict[str, Any]:
    def written(value: Any) -> Any:
        return "none" if value is None else value

    now = getattr(rules, name)
    options = [(written(each), value_word(name, each)) for each in values]
    return {"name": name, "label": rule_label(name), "options": options, "value": written(now)}


def start_match(box: VirtualBox, action: dict[str, Any]) -> str:
    """What is not picked stays if it fits, and the answer says what did not.

    Raises UserError, and then changes nothing.
    """
    state = box.snapshot.state
    wanted = Layer.checked("", {key: action[k] for k, key in _PICKED.items() if k in action}).values
    house, widest = state.saved.house, wired_for(box.config, MOST_TILES)
    picked = _with_all(widest, house, choices.only_game(state.saved.table), wanted)
    config = box.config
    if "game.preset" in wanted:
        game = choices.with_choices(widest, house, picked.table).settings().game
        config = wired_for(config, max(game.tiles))
    pins = choices.with_choices(config, house, picked.table).settings().pins
    if len(pins.tiles) != state.wired:
        box.unplug()
        box.config, box.wires = config, Harness(pins)
        box.plug()
    box.start_match(picked.table)
    lost = [key.removeprefix("game.") for key in picked.dropped if key not in wanted]
    return page_controls.did_not_fit(lost, state.settings.game)


def _with_all(config: Config, house: Values, table: Values, wanted: Values) -> choices.Picked:
    """The game first and then the seats, as each may drop rules that no longer fit."""

    def refuse() -> NoReturn:
        choices.with_choices(config, house, {**table, **wanted})  # raises if it knows the cause
        raise UserError(page_controls.fixed_by_the_house())

    dropped: tuple[str, ...] = ()
    for key, pick in (("game.preset", choices.with_preset), ("game.players", choices.with_players)):
        if key in wanted:
            picked = pick(config, house, table, wanted[key]) or refuse()
            table, dropped = picked.table, dropped + picked.dropped
    chosen = choices.with_values(config, house, table, wanted)
    return choices.Picked(refuse() if chosen is None else chosen, dropped)
