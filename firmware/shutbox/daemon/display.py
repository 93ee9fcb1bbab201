"""Keeping the panel in step with the state."""

from shutbox.bitmap import Bitmap
from shutbox.box.state import State
from shutbox.daemon.parts import OnFault, Parts, Screen
from shutbox.drivers.panel import Frame
from shutbox.frozen import frozen, replace
from shutbox.screen.content import Content, content
from shutbox.screen.draw import bitmap, urgent_pages
from shutbox.settings import schema


@frozen
class Drawn:
    scene: Content
    frame: Frame


class Display:
    image: Bitmap

    def __init__(self, parts: Parts, on_fault: OnFault, state: State) -> None:
        self._open_screen = parts.open_screen
        self._on_fault = on_fault
        self._panel = _panel_for(state)
        self.screen: Screen = self._open_screen(self._panel, on_fault)
        self.scene: Content = content(state)
        self.show(self._drawn(self.scene))

    def follow(self, state: State) -> None:
        old, new = self.scene, content(state)
        panel, before = _panel_for(state), self._panel
        self._panel = panel
        if panel is not before and replace(panel, large_print=before.large_print) != before:
            self.screen.close()
            self._on_fault(None)
            self.screen = self._open_screen(panel, self._on_fault)
        elif (old.view, old.brightness, old.drift) == (new.view, new.brightness, new.drift):
            self.scene = new
            return
        self.show(self._drawn(new))

    def draw(self, state: State) -> Drawn:
        """Without showing it."""
        return self._drawn(content(state))

    def show(self, drawn: Drawn) -> None:
        self.scene, self.image = drawn.scene, Bitmap.of(drawn.frame.image)
        self.screen.show(drawn.frame)

    def _drawn(self, new: Content) -> Drawn:
        first_pages = urgent_pages(self.scene.view, new.view)
        return Drawn(new, Frame(bitmap(new.view, new.drift), new.brightness, first_pages))


def _panel_for(state: State) -> schema.Panel:
    panel, trial = state.settings.panel, state.operator.panel_trial
    return trial.panel if trial else panel
