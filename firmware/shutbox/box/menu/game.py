"""The pages that choose players, game and house rules. Only what can be played is offered."""

from collections.abc import Callable, Iterator
from functools import partial

from shutbox.box.choices import (
    Picked,
    settings_if,
    with_players,
    with_preset,
    with_values,
    without_tiles,
)
from shutbox.box.feedback import refuse, tell
from shutbox.box.matches import choose
from shutbox.box.menu.navigation import (
    TICK,
    Item,
    Label,
    Page,
    back,
    close,
    enter,
    listing,
    to_the_top,
)
from shutbox.box.notices import Notice
from shutbox.box.seating import names_for
from shutbox.box.state import State
from shutbox.box.tiles import dead_tiles
from shutbox.frozen import replace
from shutbox.rules import HOUSE_RULES, playable
from shutbox.rules.house import MOST_PLAYERS
from shutbox.settings import Preset
from shutbox.settings.layers import Values

_ELSEWHERE = ("players", "dice", "hints", "opponent")  # in the menu


def lockable(state: State, item: Item) -> Item:
    if state.settings.operator.lock_rules:
        return Item(item.label, partial(refuse, why=Notice("locked")), Label("locked"))
    return item


def toggle(
    state: State, kind: str, key: str, off_and_on: tuple[object, object] = (False, True)
) -> Item:
    off, on = off_and_on

    def switch_over(state: State) -> State:
        saved = state.latest  # a second flip may come before the first is saved
        settings = settings_if(state.config, saved.house, saved.table) or state.settings
        table = _allowed(state, {key: off if settings.value(key) == on else on})
        return (
            choose(state, replace(saved, table=table)) if table else refuse(state, Notice("fixed"))
        )

    return Item(Label(kind), switch_over, Label("switch", state.settings.value(key) == on))


def open_players(state: State) -> State:
    counts = [item.tile for item in _players_page(state).items]
    players = state.settings.game.players
    return enter(_players_page, counts.index(players) if players in counts else 0)(state)


def games_page(state: State) -> Page:
    def item(game: Preset) -> Item | None:
        name = game.name
        picked = with_preset(state.config, state.latest.house, state.latest.table, name)
        if picked is None or not _leaves_a_game(state, picked.table):
            return None
        tick = TICK if name == state.settings.preset else None
        return Item(Label("preset", (name, game.own_title)), partial(_set_up, picked), tick)

    return listing(Label("game"), *map(item, state.settings.presets))


def house_rules_page(state: State) -> Page:
    rules = state.settings.game
    here = (name for name, rule in HOUSE_RULES.items() if rule.applies(rules))
    return listing(
        Label("house-rules"), *(rule_item(state, name) for name in here if name not in _ELSEWHERE)
    )


def rule_item(state: State, rule: str) -> Item:
    value = getattr(state.settings.game, rule)
    if HOUSE_RULES[rule].list_of == "tiles":
        return Item(Label("rule", rule), enter(_tiles_page), Label("number", len(value)))
    page = _seats_page if HOUSE_RULES[rule].list_of == "seats" else _options_page
    return Item(Label("rule", rule), enter(partial(page, rule)), Label("rule-value", (rule, value)))


def dice_item(state: State) -> Item:
    def page(state: State) -> Page:
        return listing(Label("whose-dice"), *_options("dice", _set_up, state))

    return replace(rule_item(state, "dice"), label=Label("whose-dice"), choose=enter(page))


def apply(state: State, picked: Picked) -> State:
    under_way = state.latest.match.under_way
    state = choose(state, replace(state.latest, table=picked.table), start_afresh=not under_way)
    if picked.dropped:
        return tell(state, Notice("rules-dropped", names=picked.dropped))
    return tell(state, Notice("next-match")) if under_way else state


def _players_page(state: State) -> Page:
    def item(count: int) -> Item | None:
        picked = with_players(state.config, state.latest.house, state.latest.table, count)
        if picked is None or not _leaves_a_game(state, picked.table):
            return None
        tick = TICK if count == state.settings.game.players else None
        return Item(Label("player-count", count), partial(_set_up, picked), tick, tile=count)

    return listing(Label("players"), *map(item, range(1, MOST_PLAYERS + 1)))


def _options_page(rule: str, state: State) -> Page:
    return listing(Label("rule", rule), *_options(rule, _change_rule, state))


def _options(rule: str, change: Callable[[Picked, State], State], state: State) -> Iterator[Item]:
    rules = state.settings.game
    for value in HOUSE_RULES[rule].values(rules):
        wanted = {f"game.{rule}": value}
        table = _allowed(state, wanted)
        if table is None and rules.players == 1:  # it may only need a second seat
            table = _allowed(state, {**wanted, "game.players": 2})
        if table is not None:
            tick = TICK if value == getattr(rules, rule) else None
            yield Item(
                Label("rule-option", (rule, value, rules)), partial(change, Picked(table)), tick
            )


def _seats_page(rule: str, state: State) -> Page:
    """For a rule with a number for each seat."""
    rules = state.settings.game
    numbers = getattr(rules, rule) or (0,) * rules.players

    def numbers_page(seat: int, state: State) -> Page:
        def item(number: int) -> Item | None:
            changed = (*numbers[: seat - 1], number, *numbers[seat:])
            table = _allowed(state, {f"game.{rule}": changed if any(changed) else ()})
            tick = TICK if number == numbers[seat - 1] else None
            return (
                Item(Label("number", number), partial(_change_rule, Picked(table)), tick)
                if table
                else None
            )

        return listing(Label("rule", rule), *map(item, HOUSE_RULES[rule].values(rules)))

    items = (
        Item(
            Label("seat", (seat, name)), enter(partial(numbers_page, seat)), Label("number", number)
        )
        for seat, (name, number) in enumerate(
            zip(names_for(state.saved, rules), numbers, strict=True), 1
        )
    )
    return listing(Label("rule", rule), *items)


def _change_rule(picked: Picked, state: State) -> State:
    return back(apply(state, picked))


def _tiles_page(state: State) -> Page:
    in_play = set(state.settings.game.tiles)

    def switch_over(tile: int, state: State) -> State:
        saved = state.latest
        settings = settings_if(state.config, saved.house, saved.table) or state.settings
        table = _allowed(state, {"game.tiles": tuple(sorted({tile} ^ set(settings.game.tiles)))})
        return apply(state, Picked(table)) if table else refuse(state, Notice("no-game-left"))

    items = (
        Item(Label("tile", tile), partial(switch_over, tile), Label("in-play", tile in in_play))
        for tile in range(1, state.wired + 1)
    )
    return listing(Label("rule", "tiles"), *items)


def _allowed(state: State, wanted: Values) -> Values | None:
    table = with_values(state.config, state.latest.house, state.latest.table, wanted)
    return table if table and _leaves_a_game(state, table) else None


def _leaves_a_game(state: State, table: Values) -> bool:
    """Even without the tiles whose switches are dead."""
    settings = settings_if(state.config, state.latest.house, table)
    return settings is not None and (
        settings.game == state.settings.game
        or playable(without_tiles(settings.game, dead_tiles(state)), state.wired)
    )


def _set_up(picked: Picked, state: State) -> State:
    """Straight to the new match; or, with one under way, to "New match" at the top of the menu."""
    state = apply(state, picked)
    return to_the_top(state) if state.latest.match.under_way else close(state)
