"""The box as a function: a state and an event in, a state and effects out."""

from collections.abc import Callable, Mapping

from shutbox.box import (
    calls,
    coaching,
    dead_switch,
    events,
    feedback,
    gestures,
    health,
    idle,
    operator,
    play,
    saving,
    seating,
)
from shutbox.box.choices import rules_to_play, usable_choices, with_choices
from shutbox.box.debounce import BUTTON, Reading
from shutbox.box.effects import Effect, ReadRecords
from shutbox.box.menu import navigation
from shutbox.box.saved_state import SavedState, is_set
from shutbox.box.state import Change, Health, Idle, Input, Press, Saving, State, emit
from shutbox.faults import Fault
from shutbox.frozen import replace
from shutbox.rules import Match, playable
from shutbox.settings import Config

Step = tuple[State, tuple[Effect, ...]]

# Each timer: when it is next due, and what happens then. Acting on one must put it off.
_TIMERS: tuple[tuple[Callable[[State], float | None], Change], ...] = (
    (gestures.release_deadline, gestures.act_on_release),
    (gestures.menu_deadline, gestures.toggle_menu),
    (feedback.animation_deadline, feedback.end_animation),
    (play.last_tile_deadline, play.confirm_last_tile),
    (coaching.opponent_deadline, play.play_for_the_box),
    (saving.deadline, saving.give_up),
    (dead_switch.deadline, dead_switch.tick),
    (navigation.deadline, navigation.leave),
    (idle.deadline, idle.tick),
    (seating.evening_deadline, seating.end_evening),
    (feedback.notice_deadline, feedback.clear_notice),
    (feedback.link_deadline, feedback.offer_link),
    (operator.panel_trial_deadline, lambda state: _end_panel_trial(state)),
    (calls.deadline, calls.tick),
)


def usable(config: Config, stored: SavedState, id_prefix: str) -> SavedState:
    """What was stored, as far as this box can still play it."""
    house, table = usable_choices(config, stored.house, stored.table)
    settings = with_choices(config, house, table).settings()
    wired = len(settings.pins.tiles)
    ignored = tuple(tile for tile in stored.ignored if tile <= wired)
    saved = replace(stored, house=house, table=table, ignored=ignored)
    match, rules = saved.match, rules_to_play(settings, frozenset(ignored))
    if is_set(match) and playable(match.rules, wired):
        return saved
    if match.rules == rules:
        return replace(saved, match=replace(match, id=f"{id_prefix}0"))
    saved = replace(saved, left=match if match.under_way else saved.left)
    return seating.seated(saved, Match.new(f"{id_prefix}0", rules))


def switch_on(
    config: Config,
    saved: SavedState,
    switches: Reading,
    now: float,
    id_prefix: str,
    *,
    faults: Mapping[str, tuple[Fault, ...]],
    trial_dice: bool = False,
    evening_over: bool = False,
) -> State:
    press = Press(now, spent=True) if BUTTON in switches.settled else None
    state = State(
        now=now,
        config=config,
        settings=with_choices(config, saved.house, saved.table).settings(),
        saving=Saving(saved, id_prefix, changed_at=now),
        input=Input(switches, press, still_since=now),
        idle=Idle(now, deserted=evening_over and not saved.match.under_way),
        health=Health(faults, trial_dice),
    )
    state = operator.lock_out(state, saved.wrong_codes)  # a pulled plug must not buy more guesses
    if evening_over and seating.evening_deadline(state):
        state = seating.end_evening(state)
    if faults.get("settings"):
        state = navigation.read(navigation.Label("faults"), "faults")(state)
    elif state.settings.box.first_check and not saved.checked:
        from shutbox.box import first_check  # only a new box loads it

        state = first_check.begin(state)
    return emit(coaching.follow(state), ReadRecords())


def step(state: State, event: events.Event) -> Step:
    """Raises UserError, and changes nothing, if a command from outside is refused."""
    state = _react(state, event)
    # One timer at a time, and none while the dice are out: each builds on the last one's result.
    while state.saving.rolling is None and (change := _due(state)):
        state = change(state)
    return hand_over(state)


def as_if_seen(state: State, tile: int, now: float) -> State:
    """To draw, and for nothing else: the state once that tile is seen to have moved."""
    reading = state.input.switches
    return gestures.sensed(replace(state, now=now), replace(reading, seen=reading.seen ^ {tile}))


def next_deadline(state: State) -> float | None:
    return min((due for when, _ in _TIMERS if (due := when(state)) is not None), default=None)


def hand_over(state: State) -> Step:
    return (replace(state, effects=()), state.effects) if state.effects else (state, ())


def _end_panel_trial(state: State) -> State:
    trial = state.operator.panel_trial
    if trial is None or not trial.tries:
        return operator.end_panel_trial(state)
    from shutbox.box import first_check

    return first_check.try_the_next(state, trial)


def _due(state: State) -> Change | None:
    for when, change in _TIMERS:
        due = when(state)
        if due is not None and state.now >= due:
            return change
    return None


def _react(state: State, event: events.Event) -> State:
    match event:
        case events.Tick():
            return replace(state, now=event.now) if event.now > state.now else state
        case events.Sensed():
            return (gestures.rewired if event.rewired else gestures.sensed)(state, event.reading)
        case events.Rolled():
            return play.rolled(state, event)
        case events.Saved():
            return saving.answered(state, event)
        case events.Advised():
            return coaching.advised(state, event)
        case events.Progressed():
            return coaching.progressed(state, event)
        case events.Reviewed():
            return coaching.reviewed(state, event)
        case events.Costed():
            return coaching.costed(state, event)
        case events.RecordsRead():
            return replace(state, summary=event.summary)
        case events.Faulted():
            return health.reported(state, event.source, event.faults)
        case events.Told():
            return feedback.tell(operator.stay_on(state), event.notice)
        case events.CodeReset():
            state = operator.lock_out(state, 0)
            return saving.commit(state, replace(state.latest, wrong_codes=0))
        case events.OfferLink():
            return feedback.offer_link(state, event)
        case events.TryPanel():
            state = idle.wake(state)
            panel = replace(state.settings.panel, driver=event.driver)
            return operator.try_panel(state, panel, event.seconds, for_doctor=True)
        case events.OfferSetup():
            return operator.offer_setup(state, event)
        case events.OfferMatch():
            return calls.offered(state, event)
        case events.WithdrawOffer():
            return calls.withdraw(state)
    from shutbox.box import remote  # a box that nobody sends commands doesn't load them

    return remote.obey(state, event)
