"""Each switch: its level, or with someone at the box, that it works and is on the right pin."""

from collections.abc import Iterator

from shutbox.box.debounce import BUTTON
from shutbox.cli.checks.access import Access, Levels, Person
from shutbox.cli.checks.finding import Finding
from shutbox.settings import schema
from shutbox.settings.pinmap import HEADER_PIN

_MOVING_SECONDS = 20
_READY_SECONDS = 60
_STEADY_GLANCES = 3  # so that bounce and stray pulses don't count
_OTHER_LEVEL = {"low": "high", "high": "low"}


def as_they_lie(pins: schema.Pins, levels: Levels) -> Iterator[Finding]:
    """With nobody to move them, a level can't be called wrong."""
    for switch in _in_order(levels):
        words = ("not pressed", "pressed") if switch == BUTTON else ("up", "down")
        detail = f"{_pin(pins, switch)} reads {words[levels[switch]]}"
        if switch == BUTTON and levels[switch]:
            fix = "if nobody is pressing it, look for a short, or change pins.roll_pressed"
            yield Finding("warn", _name(switch), detail, fix)
        else:
            yield Finding("ok", _name(switch), detail)


def one_by_one(pins: schema.Pins, access: Access, person: Person) -> Iterator[Finding]:
    access.keep_paused()
    person.ask("Lift every tile, let go of the button, and press Enter.")
    person.listen(_READY_SECONDS)
    rest = access.levels()
    found: dict[int, int] = {}  # for each switch, the input that it moves
    for switch in _in_order(rest):
        access.keep_paused()
        before = access.levels()
        act = "Press the button" if switch == BUTTON else f"Flip tile {switch} down, then up again"
        person.ask(f"{act}. If nothing happens here, press Enter.")
        moved, came_back = _movement(before, access, person)
        if len(moved) == 1:
            found[switch] = moved[0]
        yield _verdict(pins, switch, moved, came_back, rest)
    yield from _mended_settings(pins, found, rest)


def _movement(before: Levels, access: Access, person: Person) -> tuple[list[int], bool]:
    """The inputs that left these levels, and whether they all came back."""
    moved: set[int] = set()
    last, steady = before, 0
    for typed in person.watch(_MOVING_SECONDS):
        levels = access.levels()
        last, steady = levels, steady + 1 if levels == last else 1
        if steady >= _STEADY_GLANCES:
            away = {switch for switch in levels if levels[switch] != before[switch]}
            if moved and not away:
                return sorted(moved), True
            moved |= away
        if typed is not None:
            break
    return sorted(moved), last == before


def _verdict(
    pins: schema.Pins, switch: int, moved: list[int], came_back: bool, rest: Levels
) -> Finding:
    pin, where = _pin(pins, switch), " and ".join(_pin(pins, other) for other in moved)
    if not moved:
        cause = "a short, or a switch stuck shut" if rest[switch] else "a loose wire or ground"
        detail, fix = f"{pin} never changed", f"look for {cause}; check that the switch is moved"
    elif len(moved) > 1:
        detail, fix = f"{where} moved together", "part their wires, or move the magnet away"
    elif not came_back:
        detail, fix = f"{where} did not change back", "free the switch, or widen its gap"
    elif moved != [switch]:
        detail, fix = f"it is wired to {where}", f"move its wire to {pin}, or change [pins]"
    elif rest[switch]:
        detail, fix = f"{pin} works the other way round", "change [pins] as shown below"
    else:
        return Finding("ok", _name(switch), f"{pin} works")
    return Finding("FAIL", _name(switch), detail, fix)


def _mended_settings(pins: schema.Pins, found: dict[int, int], rest: Levels) -> Iterator[Finding]:
    """The lines under [pins] that fit the wiring as it is."""
    if len(rest) != len(pins.tiles) + 1:
        return  # the running game has other settings
    bcm = (pins.roll, *pins.tiles)
    inputs = [found.get(switch, switch) for switch in range(len(bcm))]
    if len(set(inputs)) < len(inputs):
        inputs = list(range(len(bcm)))  # no setting mends two switches on one pin
        found = {switch: moved for switch, moved in found.items() if switch == moved}

    def active_level(switch: int) -> str:
        used = inputs[switch]
        level = pins.roll_pressed if used == BUTTON else pins.tile_down
        turned = (used in pins.inverted_tiles) != (switch in found and rest[used])
        return _OTHER_LEVEL[level] if turned else level

    tiles = range(1, len(bcm))
    inverted = [tile for tile in tiles if active_level(tile) != pins.tile_down]
    wanted = {
        "tiles": ([bcm[inputs[tile]] for tile in tiles], list(pins.tiles)),
        "inverted_tiles": (inverted, list(pins.inverted_tiles)),
        "roll": (bcm[inputs[BUTTON]], pins.roll),
        "roll_pressed": (f'"{active_level(BUTTON)}"', f'"{pins.roll_pressed}"'),
    }
    if lines := [f"`{key} = {new}`" for key, (new, old) in wanted.items() if new != old]:
        fix = f"set {' and '.join(lines)} under [pins]"
        yield Finding("FAIL", "wiring", "it differs from the settings", fix)


def _in_order(levels: Levels) -> list[int]:
    return sorted(levels, key=lambda switch: (switch == BUTTON, switch))


def _name(switch: int) -> str:
    return "button" if switch == BUTTON else f"tile {switch}"


def _pin(pins: schema.Pins, switch: int) -> str:
    if switch > len(pins.tiles):
        return "its pin"  # the running game has more tiles than these settings
    bcm = (pins.roll, *pins.tiles)[switch]
    return f"GPIO{bcm} (header pin {HEADER_PIN[bcm]})"
