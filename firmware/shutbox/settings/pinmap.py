"""Which pin does what: the map that the checks, the doctor and the wiring drawings share."""

from collections.abc import Iterator

from shutbox.frozen import frozen, replace
from shutbox.settings.schema import Settings
from shutbox.translation import N_, _

# The header pin of BCM 0, 1, 2 and so on.
HEADER_PIN = (
    27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33,
    8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13,
)  # fmt: skip

_I2C_PINS = {0: (0, 1), 1: (2, 3)}
# The kernel's SPI driver claims all five, whichever chip select the panel uses.
_SPI_PINS = {"CE1": 7, "CE0": 8, "MISO": 9, "MOSI": 10, "SCLK": 11}

_USED_TWICE = N_("BCM {pin} is used twice, for {one} and for {other}; move one to a free pin")
_SPARE_BUZZER = N_(
    "BCM {pin} is used twice, for {one} and for {other}; "
    'move one to a free pin (or set pins.buzzer = "none")'
)


@frozen
class PinUse:
    bcm: int
    role: str
    key: str  # the setting that decides it

    @property
    def header(self) -> int:
        return HEADER_PIN[self.bcm]


def pin_uses(settings: Settings) -> tuple[PinUse, ...]:
    """Every pin in use: the panel's first, then the button, the buzzer and the tiles."""
    panel, pins = settings.panel, settings.pins
    if panel.bus == "spi":
        uses = [
            PinUse(bcm, _("the panel's SPI {line}", line=name), "panel.bus")
            for name, bcm in _SPI_PINS.items()
        ]
        uses.append(PinUse(panel.dc, _("the panel's DC"), "panel.dc"))
    else:
        uses = [
            PinUse(bcm, _("the panel's I2C {line}", line=name), "panel.bus")
            for name, bcm in zip(("SDA", "SCL"), _I2C_PINS.get(panel.i2c_port, ()), strict=False)
        ]
    if panel.reset_pin is not None:
        uses.append(PinUse(panel.reset_pin, _("the panel's reset"), "panel.reset"))
    uses.append(PinUse(pins.roll, _("the roll button"), "pins.roll"))
    if pins.buzzer is not None:
        uses.append(PinUse(pins.buzzer, _("the buzzer"), "pins.buzzer"))
    for tile, bcm in enumerate(pins.tiles, 1):
        uses.append(PinUse(bcm, _("tile {tile}", tile=tile), "pins.tiles"))
    return tuple(uses)


def without_busy_reset(settings: Settings) -> Settings:
    """On I2C the reset pin gives way to any other job, as most such panels don't need it."""
    panel, pins = settings.panel, settings.pins
    busy = (*pins.tiles, pins.roll, pins.buzzer, *_I2C_PINS.get(panel.i2c_port, ()))
    if panel.bus == "i2c" and panel.reset in busy:
        return replace(settings, panel=replace(panel, reset=None))
    return settings


def pin_clashes(settings: Settings) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each problem with the pins, after the keys that could be at fault."""
    taken: dict[int, PinUse] = {}
    for use in pin_uses(settings):
        if other := taken.get(use.bcm):
            problem = _SPARE_BUZZER if other.key == "pins.buzzer" else _USED_TWICE
            yield (use.key, other.key), _(problem, pin=use.bcm, one=use.role, other=other.role)
        taken[use.bcm] = use
    wired = len(settings.pins.tiles)
    if max(settings.pins.inverted_tiles, default=0) > wired:
        problem = _("the last wired tile is {tile}; list tiles up to {tile}", tile=wired)
        yield ("pins.inverted_tiles",), problem
