"""The real daemon, with its threads and its control socket, on mock pins in this process."""

import threading
import time

from shutbox.daemon.dice import Dice
from shutbox.daemon.service import Service
from shutbox.drivers.backends import Backend
from shutbox.protocol.client import request
from shutbox.virtual.panel_model import PanelModel, model_link
from shutbox.virtual.pins import Harness
from tests.support.player import config_of

# In the warning that a real command gives where /tmp would not outlast the power.
WONT_BE_KEPT = "vanish at each boot"


def until(condition, seconds=30):
    """Waits for another thread or process. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return result


def _at_rest(state):
    return not (state.input.released or state.saving.pending or state.feedback.animation)


class OnThread:
    def __init__(self, service):
        self.service = service
        self.error = None
        self.thread = threading.Thread(target=self._run, daemon=True)
        self.thread.start()

    def _run(self):
        try:
            self.service.run()
        except Exception as error:
            self.error = error

    def stop(self):
        self.service.stop()
        self.thread.join(30)
        assert not self.thread.is_alive()
        if self.error:
            raise self.error


class LiveBox(OnThread):
    def __init__(self, folder, dice=(), *, polled=False, settings_fault=None, **settings):
        config = config_of(**{"button__hold": 5, "button__menu": 10, **settings})
        self.folder = folder
        self.wires = Harness(config.settings().pins)
        self.panel = PanelModel()
        service = Service(
            config,
            folder,
            Backend("mock", self.wires.factory, polled),
            Dice(dice),
            settings_fault,
            connect=lambda panel: model_link(self.panel, panel),
        )
        super().__init__(service)
        until(lambda: service._control or service._socket_failed or self.error)

    @property
    def state(self):
        return self.service.loop.snapshot.state

    def request(self, command, **arguments):
        return request(self.folder, command, **arguments)

    def move(self, switches, down):
        for switch in switches:
            self.wires.move(switch, down)
        until(lambda: self.error or self.state.input.switches.settled == self.wires.down, 120)
        if self.error:
            raise self.error

    def tap(self):
        """Returns once the roll is on the disk and has stopped tumbling."""
        self.move([0], True)
        self.move([0], False)
        until(lambda: _at_rest(self.state), 120)

    def stop(self):
        """Some tests make the daemon fail, so its error is left for them to read."""
        self.service.stop()
        self.thread.join(30)
