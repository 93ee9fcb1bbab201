"""A league night calls players to this table. The network only offers: a tap here accepts."""

from shutbox.box import idle, matches
from shutbox.box.choices import without_tiles
from shutbox.box.events import OfferMatch
from shutbox.box.feedback import beep, tell
from shutbox.box.notices import Notice
from shutbox.box.saving import commit
from shutbox.box.state import Call, State
from shutbox.errors import UserError
from shutbox.frozen import replace
from shutbox.rules import Rules, playable
from shutbox.rules.match import AFTER_THE_CALL
from shutbox.translation import _

PUT_OFF_FOR = 60.0


def offered(state: State, offer: OfferMatch) -> State:
    """Sending the same offer again only keeps it up."""
    if not playable(_as_playable_here(state, offer.rules), state.wired):
        raise UserError(_("this table lacks tiles that the game needs; call another"))
    if offer.call == state.latest.match.call:
        return state
    if state.call and state.call.offer.call == offer.call:
        return replace(state, call=replace(state.call, offer=offer))
    state = beep(idle.wake(replace(state, call=Call(offer))), "right")
    return tell(state, Notice("table-called")) if state.match.under_way else state


def withdraw(state: State) -> State:
    return replace(state, call=None)


def put_off(state: State) -> State:
    """Whoever is at the table may play something else meanwhile."""
    assert state.call
    return replace(state, call=replace(state.call, put_off_until=state.now + PUT_OFF_FOR))


def accept(state: State) -> State:
    assert state.call
    offer = state.call.offer
    rules = _as_playable_here(state, offer.rules)
    state, saved = matches.with_fresh_match(idle.someone_is_playing(state), state.latest, rules)
    match = replace(saved.match, id=offer.call + AFTER_THE_CALL + saved.match.id, names=offer.names)
    # Whoever plays here afterwards must not do so under these names.
    return commit(beep(withdraw(state), "tick"), replace(saved, match=match, line_up=()))


def deadline(state: State) -> float | None:
    if state.call is None:
        return None
    return min(state.call.offer.until, state.call.put_off_until or state.call.offer.until)


def tick(state: State) -> State:
    assert state.call
    lapsed = state.now >= state.call.offer.until
    return replace(state, call=None if lapsed else Call(state.call.offer))


def _as_playable_here(state: State, rules: Rules) -> Rules:
    return without_tiles(rules, state.latest.ignored)
