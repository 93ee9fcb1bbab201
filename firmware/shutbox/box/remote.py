"""The few changes that may come from outside. None moves a tile or rolls."""

from shutbox.box import events, feedback, idle, seating
from shutbox.box.choices import (
    usable_choices,
    with_choices,
    without_game,
    without_house_rules,
)
from shutbox.box.effects import ReadRecords
from shutbox.box.matches import choose, pick_players
from shutbox.box.menu.navigation import close
from shutbox.box.saved_state import SavedState, people_seats
from shutbox.box.saving import commit
from shutbox.box.state import State, emit
from shutbox.errors import UserError
from shutbox.frozen import replace
from shutbox.rules import Rules, clean_name, name_key
from shutbox.rules.names import check_distinct
from shutbox.settings import Layer, SettingsError
from shutbox.settings.layers import Values
from shutbox.translation import _

_OPERATORS_OWN = ("operator.lock_rules", "operator.ranked", "box.language")


def obey(state: State, command: events.Command) -> State:
    match command:
        case events.NameSeat():
            return name_seat(state, command)
        case events.NamePlayer():
            return name_player(state, command)
        case events.SetLineUp():
            return set_line_up(state, command.names)
        case events.RenamePlayer():
            return rename_player(state, command.old, command.new)
        case events.ForgetResult():
            return forget_result(state, command.match_id)
        case events.SetHouse():
            return set_house(state, command.values)
        case events.SetTable():
            return set_table(state, command.values)
        case events.Restored():
            return restored(state, command)


def name_seat(state: State, event: events.NameSeat) -> State:
    saved = state.latest
    if event.match_id != saved.match.id:
        raise UserError(_("that match has given way to another; name the seat again"))
    _check_seat(saved.match.rules, event.seat)
    name, old = clean_name(event.name), saved.match.names[event.seat - 1]
    if seating.name_is_fixed(state, event.seat) and name_key(name) != name_key(old):
        raise UserError(_("play is ranked here, so a name stays once its seat has played"))
    saved = seating.with_seat_named(state, event.seat, name)
    return commit(state if saved.match.log else idle.someone_is_playing(state), saved)


def name_player(state: State, event: events.NamePlayer) -> State:
    saved = state.latest
    if not saved.match.over:
        return name_seat(state, events.NameSeat(saved.match.id, event.seat, event.name))
    rules = with_choices(state.config, saved.house, saved.table).settings().game
    _check_seat(rules, event.seat)
    names = list(seating.names_for(saved, rules))
    names[event.seat - 1] = clean_name(event.name)
    return commit(idle.someone_is_playing(state), seating.with_line_up(saved, tuple(names)))


def set_line_up(state: State, written: tuple[str, ...]) -> State:
    names = tuple(map(clean_name, written))
    check_distinct(names)
    if seated := pick_players(state, names):
        return seated
    raise UserError(
        _("this game can't be played by {count}; pick another number", count=len(names))
    )


def rename_player(state: State, old: str, new: str) -> State:
    return commit(state, seating.renamed(state.latest, old, new))


def forget_result(state: State, match_id: str) -> State:
    saved = seating.without_result(state.latest, match_id)
    return _show_no_result(state, saved) if saved.match.id == match_id else commit(state, saved)


def forget_results(state: State, saved: SavedState) -> State:
    """The records were cleared or replaced, so nothing that was won before still counts."""
    return _show_no_result(state, replace(saved, evening=(), left_evening=()))


def set_house(state: State, written: Values) -> State:
    saved, values = state.latest, Layer.checked("", written).values
    for key in values:
        if not key.startswith("game.") and key not in _OPERATORS_OWN:
            raise SettingsError("", key, _("not a house rule; set it in the settings file"))
    house = {**without_game(saved.house), **values}
    with_choices(state.config, house, {})  # a stranger's new game has only the house's choices
    table = {key: was for key, was in saved.table.items() if key not in values}
    # The last group's number of players must not stand in the landlord's way.
    table = dict(usable_choices(state.config, house, without_house_rules(table))[1])
    return choose(state, replace(saved, house=house, table=table))


def set_table(state: State, written: Values) -> State:
    table = {**without_game(state.latest.table), **Layer.checked("", written).values}
    state = feedback.end_animation(close(idle.someone_is_playing(state)))
    return choose(state, replace(state.latest, table=table), start_afresh=True)


def restored(state: State, event: events.Restored) -> State:
    house, table = usable_choices(state.config, event.house, event.table)
    state = forget_results(state, replace(state.latest, house=house, table=table))
    return emit(state, ReadRecords())


def _show_no_result(state: State, saved: SavedState) -> State:
    return choose(state, saved, start_afresh=saved.match.over)


def _check_seat(rules: Rules, seat: int) -> None:
    if seat not in people_seats(rules):
        raise UserError(_("no player sits in seat {seat}; choose another", seat=seat))
