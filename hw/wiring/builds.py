"""The three builds, and every wire of each."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from shutbox.settings import DEFINITIONS, Config, Layer, Settings
from shutbox.settings.pinmap import HEADER_PIN, pin_uses
from shutbox.settings.schema import TILE_PINS

Name = Literal["breadboard", "retrofit", "pub-table"]
Group = Literal["input", "panel", "clock", "buzzer", "3.3 V", "ground"]

SUPPLY_PINS = {
    1: "3.3 V", 17: "3.3 V", 2: "5 V", 4: "5 V",
    **dict.fromkeys((6, 9, 14, 20, 25, 30, 34, 39), "ground"),
}  # fmt: skip
PANEL_POWER, PANEL_GROUND, RAIL_POWER, RAIL_GROUND = 1, 6, 17, 39
_CLOCK_BUS = {"SDA": 2, "SCL": 3}
# What modules print beside the pins that the firmware's pin map names. A panel has no MISO.
_PANEL_MARKS = {
    "SDA": "SDA", "SCL": "SCL", "MOSI": "DIN", "SCLK": "CLK", "DC": "DC", "reset": "RST",
}  # fmt: skip
_SENSORS = {"breadboard": "slide switch", "retrofit": "reed switch", "pub-table": "Hall switch"}


def pin_name(header: int) -> str:
    return SUPPLY_PINS.get(header) or f"GPIO{HEADER_PIN.index(header)}"


@dataclass(frozen=True)
class Lead:
    """From a header pin to a module's pin."""

    header: int
    mark: str


@dataclass(frozen=True)
class Input:
    header: int
    tile: int | None  # None for the button
    normally_open: bool  # its contact closes when the tile is shut, or the button pressed

    @property
    def name(self) -> str:
        return f"tile {self.tile}" if self.tile else "roll button"


@dataclass(frozen=True)
class Build:
    name: Name
    settings: Settings

    @property
    def sensor(self) -> str:
        return _SENSORS[self.name]

    @property
    def protected(self) -> bool:
        return self.name == "pub-table"

    @property
    def common(self) -> Literal["3.3 V", "ground"]:
        """What a closed switch joins its pin to: the opposite of the pin's pull."""
        return "3.3 V" if self.settings.pins.pull == "down" else "ground"

    @property
    def needs_pull_ups(self) -> bool:
        return self.settings.pins.pull == "none"

    @property
    def inputs(self) -> list[Input]:
        pins, closed = self.settings.pins, "low" if self.common == "ground" else "high"
        tiles = [
            Input(
                HEADER_PIN[bcm], tile, (pins.tile_down == closed) != (tile in pins.inverted_tiles)
            )
            for tile, bcm in enumerate(pins.tiles, 1)
        ]
        return [*tiles, Input(HEADER_PIN[pins.roll], None, pins.roll_pressed == closed)]

    @property
    def buzzer(self) -> int | None:
        """Its header pin. The breadboard does without."""
        bcm = self.settings.pins.buzzer
        return None if bcm is None or self.name == "breadboard" else HEADER_PIN[bcm]

    @property
    def panel(self) -> list[Lead]:
        marks = _PANEL_MARKS | {f"CE{self.settings.panel.spi_device}": "CS"}
        uses = (use for use in pin_uses(self.settings) if use.key.startswith("panel."))
        signals = ((use.header, marks.get(use.role.split()[-1])) for use in uses)
        supply = [Lead(PANEL_POWER, "VCC"), Lead(PANEL_GROUND, "GND")]
        return supply + [Lead(header, mark) for header, mark in signals if mark]

    @property
    def clock(self) -> list[Lead]:
        """Empty if this build has none, or the settings give its pins another job."""
        taken = {use.bcm for use in pin_uses(self.settings) if "I2C" not in use.role}
        if not self.protected or taken & set(_CLOCK_BUS.values()):
            return []
        return [Lead(HEADER_PIN[bcm], mark) for mark, bcm in _CLOCK_BUS.items()]

    @property
    def has_power_rail(self) -> bool:
        wanted = (self.protected, self.buzzer, self.needs_pull_ups, self.common == "3.3 V")
        return any(wanted)

    def jobs(self) -> Iterator[tuple[int, str, Group]]:
        """Each header pin in use."""
        for lead in self.panel:
            group: Group = "panel"
            if lead.header in SUPPLY_PINS:
                group = "3.3 V" if lead.header == PANEL_POWER else "ground"
            yield lead.header, f"panel {lead.mark}", group
        yield from ((lead.header, f"clock {lead.mark}", "clock") for lead in self.clock)
        yield from ((one.header, one.name, "input") for one in self.inputs)
        if self.buzzer:
            yield self.buzzer, "buzzer", "buzzer"
        if self.has_power_rail:
            yield RAIL_POWER, "3.3 V rail", "3.3 V"
        yield RAIL_GROUND, "ground rail", "ground"

    def changed_settings(self, base: Settings) -> Mapping[str, Any]:
        """The lines that a box with `base` for its settings needs, to run as drawn."""
        keys = (key for key in DEFINITIONS if key.startswith(("game.tiles", "pins.", "panel.")))
        values = {key: self.settings.value(key) for key in keys}
        return {key: value for key, value in values.items() if value != base.value(key)}


def kit_settings(config: Config, tiles: int | None = None) -> Settings:
    """With pins for this many tiles, and a game on all of them, unless the builder has chosen."""

    def beneath(key: str, value: object) -> Config:
        return replace(config, files=(Layer("--tiles", {key: value}), *config.files))

    if tiles and "pins.tiles" not in config.given():
        config = beneath("pins.tiles", TILE_PINS[:tiles])
    loose = config.settings(any_tiles=True)
    wired = len(loose.pins.tiles)
    if "game.tiles" not in config.given() or max(loose.game.tiles) > wired:
        config = beneath("game.tiles", tuple(range(1, wired + 1)))
    return config.settings()


def builds(settings: Settings, *, keep_panel: bool = False, driver: str = "ssd1309") -> list[Build]:
    """The pub table takes an SPI panel with this driver, unless a builder has chosen one."""
    panel = settings.panel if keep_panel else replace(settings.panel, driver=driver, bus="spi")
    # A Hall switch can only pull low, and does so when its tile is shut.
    pins = replace(settings.pins, pull="up", tile_down="low", inverted_tiles=(), roll_pressed="low")
    return [
        Build("breadboard", settings),
        Build("retrofit", settings),
        Build("pub-table", replace(settings, panel=panel, pins=pins)),
    ]
