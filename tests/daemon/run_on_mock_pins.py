"""`shutbox run`, with its mock pins moved from standard input: "17 low", or "picture"."""

import sys
import threading

import smbus2
from gpiozero import Device

from shutbox import cli
from shutbox.virtual.i2c import smbus_stand_in
from shutbox.virtual.panel_model import PanelModel

panel = PanelModel()


def obey():
    for line in iter(open(0, "rb", buffering=0, closefd=False).readline, b""):  # noqa: SIM115
        if line == b"picture\n":
            print(panel.picture().tobytes().hex(), flush=True)
        else:
            pin, level = line.decode().split()
            getattr(Device.pin_factory.pin(int(pin)), f"drive_{level}")()


smbus2.SMBus = smbus_stand_in(panel, hertz=400_000, address=0x3C)
threading.Thread(target=obey, daemon=True).start()
status = cli.main(["run", *sys.argv[1:]])
reserved = Device.pin_factory and any(Device.pin_factory._reservations.values())
print(f"lit={panel.lit} reserved={bool(reserved)}")
sys.exit(status)
