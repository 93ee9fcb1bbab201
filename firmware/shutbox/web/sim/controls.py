"""The page's buttons. Each is labelled from the box's own intent, and does what a hand would."""

from typing import Any, Literal

from shutbox.box import gestures, matches, mode, tiles
from shutbox.box.intent import Intent, cure, intent
from shutbox.box.state import Gesture, State
from shutbox.frozen import frozen, replace
from shutbox.rules import Comeback, Seen, Starts
from shutbox.text.notices import notice
from shutbox.text.page import who
from shutbox.text.page_controls import button, to_play_on

CONTROLS = ("main", "other", "hint", "lift", "menu", "take-back")


@frozen
class Control:
    label: str
    detail: str
    press: Gesture | Literal["menu", "take-back"] | None = None
    lay: frozenset[int] | None = None  # before the press, these tiles go down and the others up
    ready: bool = True  # if not, the box will refuse, and say why

    def to_json(self) -> dict[str, Any]:
        return {"label": self.label, "detail": self.detail, "ready": self.ready}


def controls(state: State) -> dict[str, Control]:
    """Those that apply just now."""
    if state.menu:
        return {
            "main": Control(*button("next-item"), "tap"),
            "other": Control(*button("choose-item"), "hold"),
            "menu": Control(*button("leave-menu"), "menu"),
        }
    reading, now = tiles.settled(state), state.match.progress
    standing = reading.row if now.over else now.standing
    before_the_move = frozenset(range(1, state.wired + 1)).difference(standing)
    found = {"menu": Control(*button("menu"), "menu"), **_presses(state, reading, before_the_move)}
    if matches.can_take_back(state):
        found["take-back"] = Control(*button("take-back"), "take-back")
    if before_the_move != frozenset(reading.down):
        found["lift"] = Control(
            *button("put-back" if now.lifting else "lift-all"), None, before_the_move
        )
    return found


def _presses(
    state: State, reading: tiles.TileReading, before_the_move: frozenset[int]
) -> dict[str, Control]:
    animation, advice = state.feedback.animation, state.coaching.advice
    if animation and state.now < animation.since + gestures.ANIMATION_TAKES_A_PRESS_FOR:
        return {"main": Control(*button(animation.kind), "tap", ready=False)}
    # Between turns the same click resets the tiles, as nobody wants to lift nine by hand.
    resets = reading.misplaced and mode.phase(state.saved) != "choosing" and not state.idle.asking
    lay, tidied = (before_the_move, replace(reading, misplaced=())) if resets else (None, reading)
    tap, hold = intent(state, "tap", tidied), intent(state, "hold", tidied)
    choice_of_dice = bool(tap.dice and hold.dice and tap.dice != hold.dice)

    def control(meant: Intent, press: Gesture) -> Control:
        starter = who(state.match, meant.entry.seat) if isinstance(meant.entry, Starts) else ""
        label, detail = button(
            _kind(state, meant, choice_of_dice), meant.dice, meant.tiles, starter
        )
        detail = notice(meant.why) if meant.why else detail
        return Control(label, detail, press, lay, ready=meant.act not in ("wait", "refuse"))

    if tap.act == "remind":  # with wooden dice a tap does nothing
        return {"main": control(hold, "hold")}
    found = {"main": control(tap, "tap")}
    if tap.act == "refuse" and reading.misplaced:
        put_right = before_the_move.symmetric_difference(reading.flipped)
        found["main"] = Control(notice(cure(reading)), to_play_on(), None, put_right)
    elif tap.act == "refuse" and mode.box_is_next(state.saved) and advice:
        moved = before_the_move.symmetric_difference(advice.move or ())
        found["main"] = Control(button("flip-for-the-box")[0], found["main"].detail, None, moved)
    if hold.act == "hint":
        found["hint"] = control(hold, "hold")
    elif hold.act == "new-game" and state.match.under_way:
        pass  # it would appear under a pointer that rests on the main button; New match asks first
    elif hold != tap and hold.act != "refuse":
        found["other"] = control(hold, "hold")
    return found


def _kind(state: State, meant: Intent, choice_of_dice: bool) -> str:
    """Which words of `text.page_controls` go with a press."""
    now = state.match.progress
    match meant.act:
        case "confirm" | "start" if choice_of_dice:
            return "roll-these-and-confirm" if meant.act == "confirm" else "roll-these"
        case "confirm" if meant.dice:
            return "confirm-and-pass" if now.rules.kind.one_throw else "confirm-and-roll"
        case "end-turn" if now.rules.kind.one_throw:
            return "pass" if meant.entry == Seen(()) else "take"
        case "answer" if isinstance(meant.entry, Comeback):
            return "comeback-made" if meant.entry.made else "comeback-missed"
        case "answer":
            return "starts"
        case "refuse":
            return "end-turn" if now.whose_dice == "wooden" else "confirm"
        case "new-game" if mode.asks_who_is_playing(state):
            return "new-players"
        case "start" if now.over:
            return "roll-again" if meant.dice else "play-again"
        case "start" if now.stage == "roll-off":
            return "roll-off"
        case "start" if meant.dice:
            return "roll"
        case "start":
            return "box-plays" if mode.box_is_next(state.saved) else "begin-turn"
    return meant.act
