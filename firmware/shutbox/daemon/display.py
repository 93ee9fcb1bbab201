"""Keeping the panel in step with the state."""

from shutbox.bitmap import Bitmap
from shutbox.box.state import State
from shutbox.daemon.parts import OnFault, Parts, Screen
from shutbox.drivers.panel import Frame
from shutbox.frozen import replace
from shutbox.screen.content import Content, content
from shutbox.screen.draw import bitmap, urgent_pages
from shutbox.settings import schema


class Display:
    def __init__(self, parts: Parts, on_fault: OnFault, state: State) -> None:
        self._open_screen = parts.open_screen
        self._on_fault = on_fault
        self._panel = _panel_for(state)
        self.screen: Screen = self._open_screen(self._panel, on_fault)
        self.scene: Content = content(state)
        self.image = self._send(range(0))

    def follow(self, state: State) -> None:
        old, new = self.scene, content(state)
        self.scene = new
        panel, before = _panel_for(state), self._panel
        self._panel = panel
        if panel is not before and replace(panel, large_print=before.large_print) != before:
            self.screen.close()
            self._on_fault(None)
            self.screen = self._open_screen(panel, self._on_fault)
        elif (old.view, old.brightness, old.drift) == (new.view, new.brightness, new.drift):
            return
        self.image = self._send(urgent_pages(old.view, new.view))

    def _send(self, first_pages: range) -> Bitmap:
        image = bitmap(self.scene.view, self.scene.drift)
        self.screen.show(Frame(image, self.scene.brightness, first_pages))
        return image


def _panel_for(state: State) -> schema.Panel:
    panel, trial = state.settings.panel, state.operator.panel_trial
    return trial.panel if trial else panel
