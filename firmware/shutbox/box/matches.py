"""Setting a match up, putting it aside, and going back in it."""

from shutbox.box import health, idle, seating, tiles
from shutbox.box.choices import (
    only_game,
    rules_to_play,
    settings_if,
    usable_choices,
    with_choices,
    with_players,
    without_game,
)
from shutbox.box.feedback import end_animation, refuse, tell
from shutbox.box.notices import Notice
from shutbox.box.saved_state import SavedState, is_set, people_seats
from shutbox.box.saving import commit, new_id
from shutbox.box.state import State
from shutbox.frozen import replace
from shutbox.rules import Abandon, Drop, Match, Move, Rules, Seen, Tiles, objection, playable
from shutbox.rules.match import AFTER_THE_CALL
from shutbox.settings.layers import Values


def rematch(state: State, match_id: str = "") -> Match:
    """The match that follows this one: the first seat moves on."""
    rules, last = tiles.next_rules(state), state.match
    same_seats = rules.players == last.rules.players
    return Match.new(match_id, rules, last.first_seat % rules.players + 1 if same_seats else 1)


def with_fresh_match(state: State, saved: SavedState, rules: Rules) -> tuple[State, SavedState]:
    state, match_id = new_id(state)
    # Only one is put aside, so a stray tap's match must not push out one that was really played.
    played = any(isinstance(entry, Move | Seen) for entry in saved.match.log)
    if state.ranked or saved.left is None or played:
        state, saved = _leave(state, saved)
    return tiles.left_from_before(state), seating.seated(saved, Match.new(match_id, rules))


def finished(state: State, saved: SavedState) -> tuple[State, SavedState]:
    """What to save of a match that has just ended."""
    call = saved.match.call and saved.match.call + AFTER_THE_CALL
    if not saved.match.id.startswith(call + state.saving.id_prefix):
        # It began before this start, so a copy of the card may be finishing it too.
        state, match_id = new_id(state)
        saved = replace(saved, match=replace(saved.match, id=call + match_id))
    return state, seating.tallied(replace(saved, checked=True))


def as_it_stands(state: State) -> Match | None:
    """In ranked play, the result of leaving the match now. None if leaving costs nothing."""
    match = state.latest.match
    if not state.ranked or match.over:
        return None
    flipped = tiles.settled(state).flipped if match.log == state.match.log else ()
    if match.progress.whose_dice == "wooden" and flipped and not objection(match.progress, flipped):
        match = match.then(Seen(flipped))
    if not any(map(match.has_played, people_seats(match.rules))):
        return None
    return match if match.over else match.then(Abandon())


def choose(state: State, saved: SavedState, *, start_afresh: bool = False) -> State:
    """Keep these choices. New rules wait for the next match unless none is under way."""
    settings = with_choices(state.config, saved.house, saved.table).settings()
    dead = frozenset(saved.ignored) - state.health.mended
    rules = rules_to_play(settings, dead)
    new_game = replace(rules, hints=True) != replace(saved.match.rules, hints=True)
    if start_afresh or (new_game and not is_set(saved.match)):
        state, saved = with_fresh_match(state, replace(saved, ignored=tuple(sorted(dead))), rules)
        state = health.forget_mended(state)
    return commit(state, saved)


def choose_for_house(state: State, values: Values, table: Values | None = None) -> State:
    """An operator's choice at the box, unless `--set` would outweigh it or it clashes."""
    saved = state.latest
    house, table = {**saved.house, **values}, saved.table if table is None else table
    settings = settings_if(state.config, house, table)
    if not settings or any(settings.value(key) != value for key, value in values.items()):
        return refuse(state, Notice("forbidden"))
    return choose(state, replace(saved, house=house, table=table))


def pick_players(state: State, names: tuple[str, ...]) -> State | None:
    """Seats these people for the next match. None if the game has no room for so many.

    The box keeps its own seat, and a game that needs more players has unnamed ones.
    """
    saved, game = state.latest, state.settings.game
    seats = max(len(names) + bool(game.box_seat), game.kind.seats.start) if names else game.players
    picked = with_players(state.config, saved.house, saved.table, seats)
    if picked is None:
        return None
    same_seats = seats == saved.match.rules.players
    saved = seating.with_line_up(saved, names) if same_seats else replace(saved, line_up=names)
    if not saved.match.under_way:
        state = idle.someone_is_playing(state)
    state = choose(state, replace(saved, table=picked.table))
    return tell(state, Notice("rules-dropped", names=picked.dropped)) if picked.dropped else state


def new_match(state: State) -> State:
    return choose(state, state.latest, start_afresh=True)


def new_group(state: State) -> State:
    """The house's own game, with no names and no tally."""
    saved = state.latest
    house, table = usable_choices(state.config, saved.house, without_game(saved.table))
    saved = replace(saved, house=house, table=table, line_up=(), evening=())
    return choose(idle.someone_is_playing(state), saved, start_afresh=True)


def without_dead_tiles(match: Match, dead: Tiles) -> Match:
    for tile in dead:
        if not match.over and tile in match.progress.rules.tiles:
            match = match.then(Drop(tile))
    return match


def can_lose(match: Match, dead: Tiles) -> bool:
    """Whether the match would still have a tile without these."""
    return not set(match.progress.rules.tiles) <= set(dead)


def can_resume(state: State) -> bool:
    left = state.latest.left
    return bool(left and playable(left.rules, state.wired) and can_lose(left, state.latest.ignored))


def resume(state: State) -> State:
    saved = state.latest
    assert saved.left
    # The group's game and tally come back with its match, for their rematch.
    theirs = {**without_game(saved.table), **only_game(saved.left_table)}
    house, table = usable_choices(state.config, saved.house, theirs)
    since = (w for w in saved.evening if isinstance(w.who, str) and w not in saved.left_evening)
    state, swapped = _leave(state, replace(saved, left=None, left_evening=()))
    resumed = replace(
        swapped,
        match=without_dead_tiles(saved.left, saved.ignored),
        begun=False,
        line_up=None,
        house=house,
        table=table,
        evening=(*saved.left_evening, *since),
    )
    return commit(tiles.wait_for_a_flip(state), resumed)


def can_take_back(state: State) -> bool:
    return state.latest.match.can_take_back and not state.ranked


def take_back(state: State) -> State:
    match = state.latest.match.taken_back()
    assert match
    saved = replace(state.latest, match=match, begun=match.progress.whose_dice != "box")
    return commit(tiles.wait_for_a_flip(end_animation(state)), seating.tallied(saved))


def _leave(state: State, saved: SavedState) -> tuple[State, SavedState]:
    """A match under way is put aside, not lost. In ranked play it counts as it stands."""
    theirs = state.latest
    if result := as_it_stands(state):
        state, ended = finished(state, replace(theirs, match=result))
        evening = ended.evening if saved.evening == theirs.evening else saved.evening
        return tell(commit(state, ended), Notice("counted")), replace(saved, evening=evening)
    if saved.match.under_way and not state.ranked:
        saved = replace(
            saved, left=saved.match, left_table=theirs.table, left_evening=theirs.evening
        )
    return state, saved
