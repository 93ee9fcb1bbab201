"""Who plays the next match, who won the roll-off, and whose the last match's scores were."""

from collections.abc import Callable
from functools import partial

from shutbox.box import matches, play, seating
from shutbox.box.effects import ReadRecords
from shutbox.box.feedback import refuse, tell
from shutbox.box.menu.navigation import (
    BACK,
    WORK_CLOSES_AFTER,
    Item,
    Label,
    Page,
    back,
    close,
    enter,
    listing,
    swap,
    to_the_top,
)
from shutbox.box.notices import Notice
from shutbox.box.saved_state import people_seats
from shutbox.box.saving import commit
from shutbox.box.state import Change, State, emit
from shutbox.frozen import replace
from shutbox.rules import Match, Starts, name_key

MOST_INITIALS = 3
NAMES_TO_SIGN_WITH = 7
# Nine groups, so that a letter takes two flips.
_GROUPS = ("ABC", "DEF", "GHI", "JKL", "MNO", "PQR", "STU", "VWX", "YZ")

UseName = Callable[[str, State], State]


def begin_picking(state: State) -> State:
    state = emit(state, ReadRecords())
    return enter(partial(_roster_page, ()), closes_after=WORK_CLOSES_AFTER)(state)


def _roster_page(picked: tuple[str, ...], state: State) -> Page:
    """A flip picks a player, and a second drops them. The cursor rests on Done, for a hold."""
    seats = {name_key(name): seat for seat, name in enumerate(picked, 1) if name}
    known = _distinct(*state.summary.roster, *seating.next_names(state), *picked)

    def item(tile: int, name: str) -> Item:
        seat = seats.get(name_key(name))
        others = tuple(each for at, each in enumerate(picked, 1) if at != seat)
        change = partial(_with_picked, others if seat else (*picked, name))
        return Item(Label("name", name), change, Label("seat", (seat, "")) if seat else None, tile)

    def add(name: str, state: State) -> State:
        return _with_picked(picked if name_key(name) in seats else (*picked, name), back(state))

    done = partial(_seat_them, picked)
    page = listing(
        Label("pick-players"),
        Item(Label("picked", len(picked)), done),
        Item(Label("new-player"), partial(_ask_for_initials, add), tile=1),
        *(item(tile, name) for tile, name in enumerate(known, 2)),
        Item(Label("guest"), partial(_with_picked, (*picked, ""))),
    )
    return replace(page, on_leaving=done if picked else None)


def _with_picked(picked: tuple[str, ...], state: State) -> State:
    game = state.settings.game
    most = game.kind.seats[-1] - bool(game.box_seat)
    if len(picked) > most:
        return refuse(state, Notice("too-many-players", most))
    return swap(state, partial(_roster_page, picked))


def _seat_them(picked: tuple[str, ...], state: State) -> State:
    seated = matches.pick_players(state, picked)
    if seated is None:
        return refuse(state, Notice("fixed"))
    if seated.latest.match.under_way:
        return tell(to_the_top(seated), Notice("next-match"))
    return close(seated)


def ask_who_starts(state: State) -> State:
    def starts(seat: int, state: State) -> State:
        if state.latest.match.progress.stage != "roll-off":
            return refuse(close(state), Notice("too-late"))
        return play.add_to_the_log(close(state), Starts(seat))

    names = enumerate(state.match.names, 1)
    items = (Item(Label("seat", (seat, name)), partial(starts, seat)) for seat, name in names)
    page = listing(Label("who-starts"), *items)
    return enter(lambda _: page, at=1)(state)


def seats_to_sign(state: State) -> tuple[int, ...]:
    match = state.latest.match
    seats = people_seats(match.rules) if match.over else ()
    return tuple(seat for seat in seats if not seating.name_is_fixed(state, seat))


def begin_signing(state: State) -> State:
    match, seats = state.latest.match, seats_to_sign(state)
    alone = len(people_seats(match.rules)) == 1
    page = partial(_names_page, match, seats[0]) if alone else partial(_seats_page, match, seats)
    return enter(page, closes_after=WORK_CLOSES_AFTER)(state)


def _seats_page(match: Match, seats: tuple[int, ...], _: State) -> Page:
    def item(seat: int) -> Item:
        label, names = (
            Label("seat", (seat, match.names[seat - 1])),
            partial(_names_page, match, seat),
        )
        score = Label("score", match.progress.totals[seat - 1])
        return Item(label, enter(names), score if match.rules.kind.scored else None, seat)

    return listing(Label("whose-score"), *map(item, seats))


def _names_page(match: Match, seat: int, state: State) -> Page:
    sign, summary = partial(_sign, match.id, seat), state.summary
    known = _distinct(*summary.recent_names, *summary.roster)
    free = [name for name in known if match.seat_of(name) in (None, seat)]
    return listing(
        Label("sign-as"),
        *(Item(Label("name", name), partial(sign, name)) for name in free[:NAMES_TO_SIGN_WITH]),
        Item(Label("new-initials"), partial(_ask_for_initials, sign)),
    )


def _sign(match_id: str, seat: int, name: str, state: State) -> State:
    match = state.latest.match
    if match.id != match_id or seating.name_is_fixed(state, seat):
        return refuse(close(state), Notice("too-late"))
    if match.seat_of(name) not in (None, seat):
        return refuse(state, Notice("already-seated", names=(name,)))
    saved = seating.with_seat_named(state, seat, name)
    late = "named-late" in saved.match.marks_of(seat)
    return tell(close(commit(state, saved)), Notice("signed-late" if late else "signed"))


def _distinct(*names: str) -> list[str]:
    first_spellings: dict[str, str] = {}
    for name in filter(None, names):
        first_spellings.setdefault(name_key(name), name)
    return list(first_spellings.values())


def _ask_for_initials(use: UseName, state: State) -> State:
    if state.summary.roster_full:
        return refuse(state, Notice("roster-full"))
    return enter(partial(_groups_page, use, ""))(state)


def _groups_page(use: UseName, initials: str, _: State) -> Page:
    def item(group: str) -> Item:
        letters = partial(_letters_page, use, initials, group)
        return Item(Label("letters", group), lambda state: swap(state, letters))

    done = (Item(Label("done"), partial(use, initials)),) if initials else ()
    return _initials_page(use, initials, (*map(item, _GROUPS), *done, BACK))


def _letters_page(use: UseName, initials: str, group: str, _: State) -> Page:
    def go_on(written: str) -> Change:
        if len(written) == MOST_INITIALS:
            return partial(use, written)
        return lambda state: swap(state, partial(_groups_page, use, written))

    letters = (Item(Label("letters", letter), go_on(initials + letter)) for letter in group)
    return _initials_page(use, initials, (*letters, replace(BACK, choose=go_on(initials))))


def _initials_page(use: UseName, initials: str, items: tuple[Item, ...]) -> Page:
    """Someone who walks off after two letters has still given those two."""
    title = Label("initials", initials.ljust(MOST_INITIALS, "_"))
    return Page(title, items, on_leaving=partial(use, initials) if initials else None)
