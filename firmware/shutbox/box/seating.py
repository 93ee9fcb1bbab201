"""Who is playing: the names in this match, the line-up for the next, and the evening's tally."""

from collections.abc import Iterable

from shutbox.box.idle import EVENING_ENDS_AFTER
from shutbox.box.saved_state import SavedState, Win, is_set, key_of, people_seats, who_sits, wins_in
from shutbox.box.saving import commit
from shutbox.box.state import State
from shutbox.box.tiles import next_rules
from shutbox.frozen import replace
from shutbox.rules import Match, Rules, name_key
from shutbox.rules.names import check_distinct

MOST_WINS_KEPT = 500  # a table that never rests has no end to its evening


def names_for(saved: SavedState, rules: Rules) -> tuple[str, ...]:
    """Who would sit in each seat of a new match under these rules."""
    names = dict(enumerate(saved.match.names if saved.line_up is None else saved.line_up, 1))
    people = people_seats(rules)
    return tuple(
        names.get(seat, "") if seat in people else "" for seat in range(1, rules.players + 1)
    )


def next_names(state: State) -> tuple[str, ...]:
    return names_for(state.saved, next_rules(state))


def seated(saved: SavedState, match: Match) -> SavedState:
    """With this new match in front, and the line-up in its seats."""
    match = replace(match, names=names_for(saved, match.rules))
    return replace(saved, match=match, line_up=None, begun=False)


def with_line_up(saved: SavedState, names: tuple[str, ...]) -> SavedState:
    """Raises `UserError` if a player is in it twice. A match that has not begun is the next."""
    check_distinct(names)
    saved = replace(saved, line_up=names)
    return saved if is_set(saved.match) else replace(seated(saved, saved.match), begun=saved.begun)


def name_is_fixed(state: State, seat: int) -> bool:
    """In ranked play a bad start must not be disowned, and a call's names are the organiser's."""
    match = state.latest.match
    played = state.ranked and bool(match.names[seat - 1]) and match.has_played(seat)
    return played or bool(match.call)


def with_seat_named(state: State, seat: int, name: str) -> SavedState:
    """Names or corrects a seat of the match in front, even a finished one."""
    saved = state.latest
    match, evening = saved.match.named(seat, name), saved.evening
    anonymous = name and not saved.match.names[seat - 1] and match.has_played(seat)
    if anonymous and state.ranked:  # or only good results would be signed
        match = match.marked("named-late", seat)
    if name and match.log and who_sits(saved.match, seat) == seat:  # now we know who won those
        evening = tuple(win._replace(who=name) if win.who == seat else win for win in evening)
    saved = replace(saved, match=match, evening=evening)
    return tallied(saved) if any(win.match_id == match.id for win in evening) else saved


def tallied(saved: SavedState) -> SavedState:
    """With the tally true to the match in front, which has just ended or been taken back."""
    others = (win for win in saved.evening if win.match_id != saved.match.id)
    return replace(saved, evening=(*others, *wins_in(saved.match))[-MOST_WINS_KEPT:])


def without_result(saved: SavedState, match_id: str) -> SavedState:
    def others(evening: Iterable[Win]) -> tuple[Win, ...]:
        return tuple(win for win in evening if win.match_id != match_id)

    return replace(saved, evening=others(saved.evening), left_evening=others(saved.left_evening))


def renamed(saved: SavedState, old: str, new: str) -> SavedState:
    """Everywhere. An empty `new` removes the name, as does one that already has another seat."""

    def in_seats(names: tuple[str, ...]) -> tuple[str, ...]:
        others = {name_key(name) for name in names} - {name_key(old)}
        becomes = "" if name_key(new) in others else new
        return tuple(becomes if name_key(name) == name_key(old) else name for name in names)

    def in_tally(evening: Iterable[Win]) -> tuple[Win, ...]:
        wins = (w._replace(who=new) if key_of(w.who) == name_key(old) else w for w in evening)
        return tuple(win for win in wins if win.who != "")

    return replace(
        saved,
        match=replace(saved.match, names=in_seats(saved.match.names)),
        left=saved.left and replace(saved.left, names=in_seats(saved.left.names)),
        line_up=saved.line_up and in_seats(saved.line_up),
        evening=in_tally(saved.evening),
        left_evening=in_tally(saved.left_evening),
    )


def evening_deadline(state: State) -> float | None:
    saved = state.latest
    if saved.evening or saved.left_evening or _names_wait(saved):
        return state.idle.active_at + EVENING_ENDS_AFTER
    return None


def end_evening(state: State) -> State:
    """Whoever comes next starts with no names and no tally. An unfinished match keeps its names."""
    saved = replace(state.latest, evening=(), left_evening=())
    return commit(state, with_line_up(saved, ()) if _names_wait(saved) else saved)


def _names_wait(saved: SavedState) -> bool:
    if saved.line_up is None:
        return any(saved.match.names) and not saved.match.under_way
    return any(saved.line_up)
