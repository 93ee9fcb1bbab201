"""The tables of wiring.md."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby

from hw.pages import table
from hw.wiring import network
from hw.wiring.builds import RAIL_GROUND, RAIL_POWER, Build, Input, pin_name
from hw.wiring.network import NETWORK, farads, ohms
from shutbox.settings import Settings
from shutbox.settings.pinmap import HEADER_PIN, pin_uses
from shutbox.settings.schema import TILE_PINS

Row = tuple[str, str]


def spare_tiles(settings: Settings) -> dict[int, int]:
    """The header pins for more tiles, if the row so far is on the default pins."""
    wired, taken = settings.pins.tiles, {use.bcm for use in pin_uses(settings)}
    more = TILE_PINS[len(wired) :]
    if wired != TILE_PINS[: len(wired)] or taken & set(more):
        return {}
    return {tile: HEADER_PIN[bcm] for tile, bcm in enumerate(more, len(wired) + 1)}


def pin_table(settings: Settings) -> str:
    uses = sorted(pin_uses(settings), key=lambda use: use.key != "pins.tiles")
    rows = [(use.role.removeprefix("the "), use.header, use.key) for use in uses]
    wired = len(settings.pins.tiles)
    rows[wired:wired] = [
        (f"tile {tile} (optional)", header, "pins.tiles")
        for tile, header in spare_tiles(settings).items()
    ]
    return table(
        ("Job", "BCM", "Header pin", "Setting"),
        [(job, HEADER_PIN.index(header), header, f"`{key}`") for job, header, key in rows],
    )


def wire_table(build: Build) -> str:
    return table(("From", "To"), list(_wires(build)))


def _pin(header: int) -> str:
    return f"pin **{header}** ({pin_name(header)})"


def _wires(build: Build) -> Iterator[Row]:
    yield from ((_pin(lead.header), f"panel {lead.mark}") for lead in build.panel)
    panel = build.settings.panel
    if panel.bus == "i2c" and not any(lead.mark == "SDA" for lead in build.panel):
        yield f"the pins that your overlay gives I2C bus {panel.i2c_port}", "panel SDA and SCL"
    if panel.reset is None and (panel.bus == "spi" or panel.driver == "ssd1309"):
        yield "panel VCC", "panel RST, if it has one"
    yield _pin(RAIL_GROUND), "the ground rail"
    if build.has_power_rail:
        yield _pin(RAIL_POWER), "the 3.3 V rail"
    yield from ((_pin(one.header), _end(build, one)) for one in build.inputs)
    if build.protected:
        yield "3.3 V rail", "leg 1 (VCC) of every Hall switch"
        yield "ground rail", "leg 2 (GND) of every Hall switch, and the button's other leg"
    else:
        yield f"{build.common} rail", "the other leg of every switch and of the button"
    if build.needs_pull_ups:
        yield "3.3 V rail", f"every switch's pin and the button's, each by {ohms(NETWORK.pull_up)}"
    if build.clock:
        yield from ((_pin(lead.header), f"clock {lead.mark}") for lead in build.clock)
        yield from (("3.3 V rail", "clock VIN"), ("ground rail", "clock GND"))
    if build.buzzer:
        yield from _buzzer(build.buzzer, build.settings.pins.buzzer_on == "high")


def _end(build: Build, one: Input) -> str:
    way = "an input network"
    if HEADER_PIN.index(one.header) in network.STRONGLY_PULLED:
        way += f" with {ohms(network.SMALL_SERIES)} in series, as the Pi pulls this pin up hard"
    if one.tile and build.protected:
        return f"{way}, then leg 3 (OUT) of {one.name}'s Hall switch"
    end = f"{one.name}'s {build.sensor}" if one.tile else "the roll button"
    if not one.normally_open:
        end += f", which must open when {'the tile is shut' if one.tile else 'pressed'}"
    return f"{way}, then {end}" if build.protected else end


def _buzzer(header: int, on_high: bool) -> Sequence[Row]:
    near, far, signs = ("ground", "3.3 V", "−+") if on_high else ("3.3 V", "ground", "+−")
    return (
        (_pin(header), f"1 kΩ, then the {'NPN' if on_high else 'PNP'} transistor's base"),
        (f"{near} rail", "its emitter"),
        ("its collector", f"buzzer {signs[0]}"),
        (f"{far} rail", f"buzzer {signs[1]}"),
        ("buzzer −", "the diode, with its stripe to buzzer +"),
    )


def _toml(value: object) -> str:
    return json.dumps("none" if value is None else value)


def settings_file(build: Build, base: Settings) -> str:
    changed, lines = build.changed_settings(base), []
    for section, keys in groupby(changed, lambda key: key.split(".")[0]):
        lines.append(f"[{section}]\n")
        lines += (f"{key.split('.')[1]} = {_toml(changed[key])}\n" for key in keys)
    return "".join(lines)


def settings_lines(build: Build, base: Settings) -> str:
    if lines := settings_file(build, base):
        return f"Put these in the settings file:\n\n```toml\n{lines}```"
    return "No setting needs changing."


def network_table(settings: Settings) -> str:
    worst = network.worst_response()
    limit = f"under `debounce.settled`, {settings.debounce.settled * 1e3:g} ms"
    parts = f"{ohms(NETWORK.pull_up)}, {ohms(NETWORK.series)}, {farads(NETWORK.capacitor)}"
    return table(
        (f"With {parts}", "At worst", "Must be"),
        [
            ("the pin, tile shut", f"{worst.low:.2f} V", f"under {network.LOW_BELOW} V"),
            ("the pin, tile open", f"{worst.high:.2f} V", f"over {network.HIGH_ABOVE} V"),
            ("time to read shut", f"{worst.fall * 1e3:.2f} ms", limit),
            ("time to read open", f"{worst.rise * 1e3:.2f} ms", limit),
        ],
    )
