"""Each fault in a few words for the top of the panel, and in full with its fix."""

from shutbox.faults import Fault
from shutbox.translation import N_, _

_SCREEN = N_("Screen fault")
_BAD_SETTINGS = N_("Bad settings")

# The brief form has room for 14 characters.
FAULTS = {
    "tile-noisy": (
        N_("Tile {tile} noisy"),
        N_("Tile {tile} chatters: dry its switch and check its wires"),
    ),
    "button-noisy": (N_("Button noisy"), N_("Button chatters: dry its switch and check its wires")),
    "button-stuck": (
        N_("Button stuck"),
        N_("The button is stuck down: free it, or check its wires"),
    ),
    "tile-stuck": (N_("Tile {tile} stuck"), N_("Tile {tile} seems stuck: check its switch")),
    "tile-off": (
        N_("Tile {tile} off"),
        N_("Tile {tile} is out of play: mend its switch, then flip it"),
    ),
    "low-power": (
        N_("Low power"),
        N_(
            "the supply's voltage is too low; "
            "use the official power supply, or a shorter, thicker cable"
        ),
    ),
    "buzzer-busy": (
        N_("No buzzer"),
        N_('the buzzer\'s BCM {pin} is busy; choose another pin, or set pins.buzzer = "none"'),
    ),
    "bad-settings": (_BAD_SETTINGS, N_("{problem}. Using the last good settings")),
    "bad-settings-defaults": (_BAD_SETTINGS, N_("{problem}. Using the defaults")),
    "panel-silent": (
        _SCREEN,
        N_(
            "panel: nothing answers at {address} on I2C bus {port}; "
            "check the OLED's wires and panel.address"
        ),
    ),
    "panel-write-failed": (_SCREEN, N_("panel: can't write to {path}; check that SPI is on")),
    "panel-bus-off": (
        _SCREEN,
        N_("panel: {bus} is off: there is no {path}; run `{command}` and reboot"),
    ),
    "panel-no-permission": (
        _SCREEN,
        N_("panel: this user may not open {path}; run `{command}`, then log in again"),
    ),
    "panel-no-library": (
        _SCREEN,
        N_("panel: its bus needs {library}; run `sudo systemd/install.sh` on a Raspberry Pi"),
    ),
    "panel-pin-busy": (
        _SCREEN,
        N_(
            "panel: can't drive GPIO{pin} ({reason}); "
            "stop what uses it, or change panel.dc or panel.reset"
        ),
    ),
}


def brief(fault: Fault) -> str:
    return _(_phrases(fault)[0], **dict(fault.facts))


def line(fault: Fault) -> str:
    """The cause and the fix."""
    return _(_phrases(fault)[1], **dict(fault.facts))


def _phrases(fault: Fault) -> tuple[str, str]:
    if fault.kind in FAULTS:
        return FAULTS[fault.kind]
    from shutbox.text import storage

    return storage.FAULTS[fault.kind]
