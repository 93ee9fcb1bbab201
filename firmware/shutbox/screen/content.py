"""What the panel is to show now: the state's scene, laid out."""

from functools import cache
from typing import Literal

from shutbox.box import idle
from shutbox.box.state import State
from shutbox.frozen import frozen
from shutbox.late_log import Log
from shutbox.screen.fonts import glyph
from shutbox.screen.layouts import normal
from shutbox.screen.scenes.front import panel_trial, scene
from shutbox.screen.scenes.scene import Scene
from shutbox.screen.timer import Timer
from shutbox.screen.views import View
from shutbox.text.house_language import catalogue_for
from shutbox.translation import Catalogue, translated_by

DRIFT_EVERY = 21.0

log = Log(__name__)


@frozen
class Content:
    view: View
    brightness: Literal["on", "dim", "dark"]
    drift: int  # steps of a pixel, against burn-in
    until: float | None  # when time alone will change it


def content(state: State) -> Content:
    timer = Timer(state.now, state.settings.button.patience, state.idle.active_at)
    shown, settings = scene(state, timer), state.settings
    with translated_by(_if_drawable(catalogue_for(settings.box.language))):
        view = lay_out(shown, timer, settings.panel.large_print)
    brightness, times = idle.brightness(state), idle.times(state)
    if brightness == "dark":
        return Content(view, brightness, 0, None)
    for wait in (times.dim, times.dark):
        timer.past(state.idle.active_at + wait)
    # Never in play: a picture that had drifted would make the next flip redraw it all.
    resting = state.idle.attracting or state.idle.asking
    drift = timer.periods(state.idle.active_at, DRIFT_EVERY) if resting else 0
    return Content(view, brightness, drift, timer.next_change)


def lay_out(shown: Scene, timer: Timer, large_print: bool) -> View:
    if large_print:
        from shutbox.screen.layouts import large

        return large.lay_out(shown, timer)
    return normal.lay_out(shown, timer)


@cache
def _if_drawable(catalogue: Catalogue | None) -> Catalogue | None:
    """English is of more use than a panel full of boxes."""
    sample = catalogue.gettext("Tap to confirm") if catalogue else ""
    if all(glyph(sign) for sign in sample if sign.isalpha()):
        return catalogue
    log.warning("the panel stays in English; install fonts-misaki and fonts-unifont")
    return None


def doctors_view(driver: str) -> View:
    """What `shutbox doctor` shows while it tries a type of panel."""
    return normal.lay_out(Scene((panel_trial(driver, for_doctor=True),)), Timer(0))
