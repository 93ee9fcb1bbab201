"""QEMU's Pi 3 with a card in it, and a plug that can be pulled at a chosen write to the card."""

import gzip
import socket
import struct
import subprocess
import threading

from image import debian
from image.host import run
from shutbox.virtual.panel_model import PanelModel
from tests.arm import stand_ins
from tests.rig.box import Box
from tests.rig.machine import PATIENCE, Machine

CARD_SIZE = 4 << 30  # QEMU's cards come in powers of two
BOOT_AT = 12 << 20
# With -icount the guest's clock counts instructions while it is busy, so a slow host trips no
# time-out, and the four cores take turns on one of the host's.
QEMU = """
    -M raspi3b -accel tcg -icount shift=1 -nodefaults -nic none -display none -no-reboot
    -kernel u-boot.bin -dtb bcm2837-rpi-3-b.dtb
    -drive if=sd,file=card.img,format=raw,cache=unsafe,aio=io_uring
    -chardev socket,id=hands,fd={hands} -serial chardev:hands
    -chardev file,id=console,path=console.log,append=on -serial chardev:console
    -trace sdcard_write_block
"""


def write_card(image, card):
    """As Raspberry Pi Imager would, but leaving holes for the zeros."""
    zeros = bytes(1 << 20)
    with gzip.open(image) as packed, card.open("wb") as file:
        while block := packed.read(len(zeros)):
            file.seek(len(block), 1) if block == zeros else file.write(block)
        file.truncate(CARD_SIZE)


class Pi(Machine):
    def __init__(self, card, folder):
        super().__init__(None, card, folder)
        self.card = folder / "card.img"
        self.writes = []  # the part of the card that each sector went to, since power-on
        self._cut = None
        # QEMU doesn't run the Pi's own firmware, so the rig does what config.txt asks of that.
        for name in ("u-boot.bin", "bcm2837-rpi-3-b.dtb", "cmdline.txt"):
            run("mcopy", "-o", "-i", f"{self.card}@@{BOOT_AT}", f"::{name}", folder)

    def copy_in(self, file, name):
        """To the boot partition, as from a laptop. The Pi must be off."""
        assert not self.on
        run("mcopy", "-o", "-i", f"{self.card}@@{BOOT_AT}", file, f"::{name}")

    def stick(self, file, name):
        """QEMU's options for a USB stick that holds the file."""
        (stick := self.folder / "stick.img").write_bytes(bytes(4 << 20))
        run("mformat", "-i", stick, "-T", "8192", "::")
        run("mcopy", "-i", stick, file, f"::{name}")
        drive = "if=none,id=stick,format=raw,file=stick.img"
        return "-drive", drive, "-device", "usb-storage,drive=stick"

    def partitions(self):
        """Each one's first byte and size, by name."""
        with self.card.open("rb") as file:
            table = struct.iter_unpack("<8xII", file.read(512)[446:510])
        places = [(start * 512, size * 512) for start, size in table]
        return dict(zip(("boot", "A", "B", "data"), places, strict=True))

    def switch_on(self, *options, words=""):
        """`options` go to QEMU, and `words` on the kernel's command line."""
        assert not self.on
        self.unplug()
        self._link, guests_end = socket.socketpair()
        # Only a recent QEMU's Pi has I2C and SPI, but Debian 12's own has a far faster card.
        qemu = debian.recent_qemu("aarch64") if "rig.real_i2c" in words else "qemu-system-aarch64"
        command = [qemu, *QEMU.format(hands=guests_end.fileno()).split(), *options]
        line = (self.folder / "cmdline.txt").read_text().strip()
        with guests_end:
            self._qemu = subprocess.Popen(
                [*command, "-append", f"{line} {words}"], cwd=self.folder,
                stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, pass_fds=[guests_end.fileno()],
            )  # fmt: skip
        self._answers = self._link.makefile("rb")
        self.writes = []
        self._watcher = threading.Thread(target=self._watch, args=[self._qemu], daemon=True)
        self._watcher.start()

    def plug(self, *options, words=""):
        self.switch_on(*options, words=words)
        self._link.settimeout(2 * PATIENCE)
        while b'"hello"' not in (line := self._answers.readline()):  # U-Boot speaks there first
            if not line:
                raise EOFError("the guest has gone off")

    def cut_after(self, *steps):
        """Each step is a part of the card and a number of sectors written to it. The plug is
        pulled when they have happened in turn, within the few sectors that a signal takes.
        """
        self._cut = [list(step) for step in steps]

    def wait_for_cut(self):
        self._watcher.join(2 * PATIENCE)
        assert self._cut == [], f"the plug was never pulled; still to come: {self._cut}"
        self._cut = None
        self.unplug()

    def _watch(self, qemu):
        starts = {"table": 0, "state": 4 << 20}
        starts |= {name: start for name, (start, _) in self.partitions().items()}
        for line in qemu.stderr:
            if b"sdcard_write_block" not in line:
                with self.console.open("ab") as log:
                    log.write(line)
                continue
            address = int(line.split()[-3], 16)
            self.writes.append(part := [name for name in starts if starts[name] <= address][-1])
            if self._cut and self._cut[0][0] == part:
                self._cut[0][1] -= 1
                if not self._cut[0][1]:
                    del self._cut[0]
                    if not self._cut:
                        qemu.kill()


class PiBox(Box):
    """Every tile is up at power-on. Those that were down are put down again."""

    def plug(self, *options, words=""):
        self.panel, self._heard = PanelModel(), 0
        self.machine.plug(*options, words=words)
        if self.down:
            self.lay(self.down)

    def slot(self):
        return self.machine.run("cat /proc/cmdline").split("rauc.slot=")[1][0]


def fresh_card(image, folder):
    """The image on a card, with the stand-ins on its boot partition."""
    write_card(image, card := folder / "card.img")
    stand_ins.make_layer(layer := folder / "rig.squashfs")
    run("mmd", "-i", f"{card}@@{BOOT_AT}", "::layers")
    run("mcopy", "-i", f"{card}@@{BOOT_AT}", layer, "::layers/")
    return card
