"""Working the box on a state alone, a step at a time. Nothing is drawn, so it is quick."""

from shutbox.box import effects, events, gestures, play, saving
from shutbox.box.debounce import Reading
from shutbox.box.saved_state import SavedState
from shutbox.box.step import hand_over, step, switch_on, usable
from shutbox.frozen import replace
from shutbox.rules import Match, Move, Roll, Rules
from shutbox.solver.answers import Advice
from tests.support.player import config_of

START = 100.0
EIGHT = Roll((3, 5))
DOWN_TO_1_2_AND_6 = tuple(
    entry for move in ((3, 9), (4, 8), (5, 7)) for entry in (Roll((6, 6)), Move(move))
)
SCORE_9 = (*DOWN_TO_1_2_AND_6, Roll((6, 6)))
SIX_ON_1_2_AND_6 = (*DOWN_TO_1_2_AND_6, Roll((3, 3)))
LAST_ROLL = (*DOWN_TO_1_2_AND_6, Roll((4, 5)))
SHUT_BOX = (*LAST_ROLL, Move((1, 2, 6)))
BOXES_CAT = (EIGHT, Move((8,)), Roll((4, 5)))
CALL = events.OfferMatch("night-1", ("Ann", "Bob"), Rules(players=2), START + 500)
AGAINST_THE_BOX = {"players": 2, "opponent": "casual", "first_player": 2}
CATS = {"preset": "roman-cats", "first_player": 1}


def reading(*down, moving=(), chattering=()):
    return Reading(frozenset(down), frozenset(down), frozenset(moving), frozenset(chattering))


def switched_on(*log, stored=None, **settings):
    """A box in mid-match, with its tiles lying right. `stored` changes the saved state."""
    config, stored = config_of(**settings), stored or {}
    saved = usable(config, SavedState(Match.new("", Rules()), **stored), "id")
    match = saved.match.with_log(log)
    shut = set(range(1, len(config.settings().pins.tiles) + 1)) - set(match.progress.standing)
    state = switch_on(config, replace(saved, match=match), reading(*shut), START, "id", faults={})
    return hand_over(state)[0]


def with_saved(state, **changes):
    return changed(state, "saving", saved=replace(state.saved, **changes))


def with_match(state, **changes):
    return with_saved(state, match=replace(state.match, **changes))


def changed(state, group, **changes):
    return replace(state, **{group: replace(getattr(state, group), **changes)})


def advised(state, move=None, dice=None):
    advice = Advice("score", True, move, dice, 1.0, None, None)
    return changed(state, "coaching", advice=advice, thinking=False)


def after(state, *happenings):
    for event in happenings:
        state, _ = step(state, event)
    return state


def at(state, seconds):
    """So long after the start, with no timer run."""
    return replace(state, now=START + seconds)


def later(state, seconds):
    """With whatever comes due by then."""
    return after(state, events.Tick(state.now + seconds))


def flipped(state, *switches, **restless):
    """Each of these goes down, or up if it was down. The button is 0."""
    down = state.input.switches.settled.symmetric_difference(switches)
    return gestures.sensed(state, reading(*down, **restless))


def kept(state, *faces):
    """Once the dice, if they are out, and then the card have answered."""
    state = play.rolled(state, events.Rolled(faces))
    return saving.answered(state, events.Saved(state.saving.serial, on_disk=True))


def tap(state, times=1):
    for _ in range(times):
        state = play.act(state, "tap")
    return state


def hold(state):
    return play.act(state, "hold")


def sounds(state):
    return [each.sound for each in state.effects if isinstance(each, effects.Beep)]


def questions(state):
    return [each.question for each in state.effects if isinstance(each, effects.Solve)]
