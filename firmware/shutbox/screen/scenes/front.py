"""Which page is in front, and what is laid over it: a fault, a notice, or a press."""

from shutbox.box import health, tiles
from shutbox.box.gestures import gesture_so_far
from shutbox.box.intent import Intent, intent
from shutbox.box.mode import (
    Mode,
    asks_who_is_playing,
    mode,
    offers_the_house_game,
    phase,
    question_about_the_dice,
)
from shutbox.box.state import State
from shutbox.box.tiles import TileReading
from shutbox.rules import Comeback, Seen, Starts
from shutbox.screen.scenes import between, turn
from shutbox.screen.scenes.row import row_in_play
from shutbox.screen.scenes.scene import Entry, Page, Scene
from shutbox.screen.timer import Timer
from shutbox.text.facts import Say, player, say


def scene(state: State, timer: Timer) -> Scene:
    front, reading = mode(state), tiles.seen(state)
    shown, press = _pages(state, front, reading, timer), state.input.press
    letting_go = message = None
    if press and not press.spent:
        held = timer.past(press.since + state.settings.button.hold_after)
        if front == "menu":
            letting_go = _letting_go_in_menu(shown, held)
        else:
            meant = intent(state, gesture_so_far(state, press), reading)
            letting_go = _letting_go(state, front, meant)
    elif state.feedback.notice:
        message = say("notice", notice=state.feedback.notice)
    elif shown.pages[0].kind != "table" or shown.pages[0].moving_since is None:  # no dice tumble
        message = _reminder(state, front, timer)
    alerts = () if front == "menu" else _alerts(state, timer)
    names_the_game = getattr(shown.pages[0].heading, "kind", "") in ("game", "player-and-game")
    matters = bool(state.match.log) and not names_the_game
    return Scene(shown.pages, shown.turned, alerts, matters, message, letting_go)


def panel_trial(driver: str, *, for_doctor: bool) -> Page:
    words = say("press-if-readable" if for_doctor else "hold-if-readable")
    return Page("test-frame", heading=driver.upper(), prompt=words)


def _reminder(state: State, front: Mode, timer: Timer) -> Say | None:
    """What takes turns with the prompt."""
    if front == "menu" or asks_who_is_playing(state):
        return None
    if offers_the_house_game(state):
        return say("house-game") if timer.second_turn(state.idle.active_at) else None
    cost = between.cost_of_help(state.match) if _shows_a_result(state, front) else None
    return cost if cost and not timer.second_turn(state.saving.changed_at) else None


def _shows_a_result(state: State, front: Mode) -> bool:
    return front in ("turn-over", "match-over") and state.match.progress.fresh_row


def _pages(state: State, front: Mode, reading: TileReading, timer: Timer) -> Scene:
    """The menu, the records and the reviews are imported late, to keep the start quick."""
    if front == "menu":
        from shutbox.screen.scenes.menu import menu

        return menu(state)
    if page := _interruption(state, front, reading) or turn.rolling(state, reading):
        return Scene((page,))
    page = _match_page(state, reading)
    if front in ("attract", "same-players") and asks_who_is_playing(state):
        page = between.same_players(state, reading, page)
    if front == "attract":
        from shutbox.screen.scenes.reading import attract

        return attract(state, reading, page, timer)
    wanted = state.settings.box.review and not state.feedback.animation
    if wanted and state.coaching.reviews and _shows_a_result(state, front):
        from shutbox.screen.scenes.reading import with_reviews

        return with_reviews(state, page, timer)
    return Scene((page,))


def _match_page(state: State, reading: TileReading) -> Page:
    stands = phase(state.saved)
    if question := question_about_the_dice(state.saved):
        return between.question(state, reading, question)
    if stands == "choosing":
        return turn.choosing(state, reading)
    return (
        between.ready(state, reading) if stands == "ready" else between.after_turn(state, reading)
    )


def _interruption(state: State, front: Mode, reading: TileReading) -> Page | None:
    trial, suspicion = state.operator.panel_trial, state.health.suspicion
    if front == "shutting-down":
        lines = (say("unplug-when"),)
        return Page("notice", prompt=say("goodnight"), headline=say(front), lines=lines)
    if front == "panel-trial" and trial and trial.tries:
        return Page("test-frame", prompt=say("check-or-play"), headline=say("frame-whole"))
    if front == "panel-trial" and trial:
        return panel_trial(trial.panel.driver, for_doctor=trial.for_doctor)
    if front == "called" and state.call:
        return _called(state.call.offer.names)
    if front == "still-playing":
        answer = say("go-on-or-end" if state.ranked else "go-on-or-new")
        headline, prompt = say(front), say("tap-or-hold")
    elif front == "stuck-tile" and suspicion:
        headline, answer, prompt = say("a-tile-stuck"), say("say-which"), say("move-a-tile")
        if intent(state, "hold", reading).act == "play-without":
            headline, prompt = say("tiles-stuck", tiles=suspicion.tiles), say("move-it")
            answer = say("play-without", count=len(suspicion.tiles))
    else:
        return None
    match, row = state.match, row_in_play(state, reading)
    heading, corner = turn.heading_in_play(match), turn.open_total(state, match.progress.standing)
    return Page("notice", heading, corner, prompt, headline, lines=(answer,), row=row)


def _called(names: tuple[str, ...]) -> Page:
    """In the order of play."""
    entries = tuple(
        Entry(say("place", place=seat, name=name)) for seat, name in enumerate(names, 1)
    )
    return Page(
        "list",
        say("next-on-this-table"),
        "",
        say("accept-or-put-off"),
        entries=entries,
        most_screens=1,
    )


def _letting_go(state: State, front: Mode, meant: Intent) -> Say:
    match = state.match
    if meant.dice:
        return say("does-roll", dice=meant.dice)
    if isinstance(meant.entry, Starts):
        return say("starts", who=player(match, meant.entry.seat))
    if isinstance(meant.entry, Comeback):
        return say("does-yes" if meant.entry.made else "does-no")
    if meant.entry == Seen(()) and match.rules.kind.one_throw:
        return say("does-pass")
    if meant.act == "hint" and match.seat_ranks(match.progress.seat):
        return say("does-hint-unranks")
    if meant.act == "new-game" and front == "same-players":
        return say("does-new-players")
    if meant.act == "new-game" and match.under_way and state.ranked:
        return say("does-end-match")
    return say(f"does-{meant.act}", tiles=meant.tiles)


def _letting_go_in_menu(menu: Scene, held: bool) -> Say:
    has_cursor = any(entry.selected for entry in menu.pages[0].entries)
    return say("does-next" if not held else "does-choose" if has_cursor else "does-back")


def _alerts(state: State, timer: Timer) -> tuple[Say, ...]:
    if state.input.press:
        timer.past(state.input.press.since + health.BUTTON_STUCK_AFTER)
    alerts = tuple(say("fault", fault=fault) for fault in health.faults(state))
    on_trial = state.health.trial_dice or "trial" in state.match.marks
    return (say("trial-dice"), *alerts) if on_trial else alerts
