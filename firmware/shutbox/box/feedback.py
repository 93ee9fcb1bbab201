"""What passes by itself: beeps, notices, animations and the phone link."""

from typing import Any, Literal

from shutbox.box.effects import Beep, Sound
from shutbox.box.events import OfferLink
from shutbox.box.notices import Notice
from shutbox.box.state import Animation, State, emit
from shutbox.frozen import replace

NOTICE_FOR = 3.0
TUMBLE_FOR = 0.6
CELEBRATE_FOR = 3.0


def beep(state: State, sound: Sound) -> State:
    return emit(state, Beep(sound)) if state.settings.box.sound else state


def tell(state: State, notice: Notice) -> State:
    return _set(
        state, notice=notice, notice_until=state.now + NOTICE_FOR * state.settings.button.patience
    )


def refuse(state: State, why: Notice) -> State:
    return beep(tell(state, why), "refuse")


def clear_notice(state: State) -> State:
    return _set(state, notice=None) if state.feedback.notice else state


def animate(state: State, kind: Literal["tumble", "celebration"], dice: int = 0) -> State:
    return _set(state, animation=Animation(kind, state.now, dice))


def end_animation(state: State) -> State:
    return _set(state, animation=None)


def offer_link(state: State, link: OfferLink | None = None) -> State:
    return _set(state, link=link)


def notice_deadline(state: State) -> float | None:
    return state.feedback.notice_until if state.feedback.notice else None


def link_deadline(state: State) -> float | None:
    return state.feedback.link.until if state.feedback.link else None


def animation_deadline(state: State) -> float | None:
    animation = state.feedback.animation
    if animation is None:
        return None
    return animation.since + (TUMBLE_FOR if animation.kind == "tumble" else CELEBRATE_FOR)


def _set(state: State, **changes: Any) -> State:
    return replace(state, feedback=replace(state.feedback, **changes))
