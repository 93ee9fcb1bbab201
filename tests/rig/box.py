"""The box in the guest as a player meets it: tiles, a button and a panel."""

import base64
import json

from shutbox.settings.schema import Pins
from shutbox.virtual.panel_model import PanelModel
from tests.rig.machine import GuestError, wait_until

CONTROLS = "/sys/kernel/debug/fakepi"
SOCKET = "/var/lib/shutbox/control.sock"
BOOT_SETTINGS = "/boot/firmware/shutbox.toml"
PINS = Pins()
BETWEEN_MOVES = 0.15


def _lasting(closed, seconds):
    """In several sleeps, so that a stalled host can't take a whole press from a polling daemon."""
    return [(closed, seconds / 4)] * 4


class Box:
    def __init__(self, machine):
        self.machine = machine
        self.down = set()

    def plug(self, decoys=0, i2c=True, overlay=False):
        """`decoys` is the number of GPIO chips that come before the header's."""
        self.panel, self._heard = PanelModel(), 0
        self.machine.plug(closed=self.closed(), decoys=decoys, i2c=i2c, overlay=overlay)

    def reboot(self, **board):
        self.machine.power_off()
        self.plug(**board)

    def closed(self, pressed=False):
        return sum(1 << PINS.tiles[tile - 1] for tile in self.down) | pressed << PINS.roll

    def lay(self, down):
        self.down = set(down)
        self.machine.move(*_lasting(self.closed(), BETWEEN_MOVES))

    def press(self, seconds):
        down = _lasting(self.closed(pressed=True), seconds)
        self.machine.move(*down, *_lasting(self.closed(), BETWEEN_MOVES))

    def lines(self, which):
        """The header's lines that are `unmasked`, `outputs` or `driven_high`."""
        bits = int(self.machine.run(f"cat {CONTROLS}/{which}"))
        return {line for line in range(bits.bit_length()) if bits >> line & 1}

    def ask(self, command):
        answer = self.machine.ask(SOCKET, {"command": command})
        if not answer["ok"]:
            raise GuestError(answer["error"])
        return answer["result"]

    def expect(self, **wanted):
        """The status, once it has these values."""

        def status():
            now = self.ask("status")
            assert {name: now[name] for name in wanted} == wanted, now
            return now

        return wait_until(status, f"the status has {wanted}")

    def scores(self):
        """Each finished match's, from the card."""
        matches = json.loads(self.machine.run("shutbox history --json"))
        return [match["scores"] for match in matches]

    def look(self):
        """The panel, brought up to date with every byte that went down /dev/i2c-1."""
        record, at = self.machine.read(f"{CONTROLS}/i2c", self._heard), 0
        while at + 2 <= len(record):
            end = at + 2 + int.from_bytes(record[at : at + 2], "little")
            if end > len(record):
                break
            if payload := record[at + 2 : end]:
                self.panel.feed_i2c(payload)
            at = end
        self._heard += at
        return self.panel

    def picture(self):
        """What the panel shows, once that is the picture that the firmware drew."""

        def shown():
            drawn = base64.b64decode(self.ask("snapshot")["picture"])
            return any(drawn) and self.look().picture().tobytes() == drawn and drawn

        return wait_until(shown, "the panel shows the picture drawn")

    def service(self, *properties, unit="shutbox"):
        shown = self.machine.run(f"systemctl show -p {','.join(properties)} {unit}")
        return dict(line.split("=", 1) for line in shown.splitlines())

    def log(self, unit):
        """What the unit has logged since it last started."""
        start = f"$(systemctl show -P InvocationID {unit})"
        return self.machine.run(f"journalctl -q -o cat _SYSTEMD_INVOCATION_ID={start}")

    def expect_log(self, words, unit="shutbox"):
        wait_until(lambda: words in self.log(unit), f"the log says {words!r}")

    def restart_with(self, *settings):
        """Settings go on the boot partition, as Notepad would save them."""
        text = "\r\n".join(["\ufeff# from a laptop", *settings, ""])
        self.machine.write(BOOT_SETTINGS, text.encode())
        self.machine.run("sync; systemctl restart shutbox")

    def wake_ups(self, seconds, unit="shutbox"):
        """How often the service's threads go to sleep, in each second."""
        threads = f"/proc/{self.service('MainPID', unit=unit)['MainPID']}/task/*/status"
        count = f"awk '/^voluntary_ctxt/ {{ sum += $2 }} END {{ print sum }}' {threads}"
        before, after = self.machine.run(f"{count}; sleep {seconds}; {count}").split()
        return (int(after) - int(before)) / seconds
