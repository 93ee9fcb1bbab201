"""The computed figures of box.md."""

from hw.board.shapes import SENSOR
from hw.box import electronics, physics
from hw.box.dimensions import Dimensions
from hw.pages import table


def tables(d: Dimensions) -> dict[str, str]:
    return {"checks": _checks(d), "tolerances": _tolerances(d), "cables": _cables(d)}


def _checks(d: Dimensions) -> str:
    fields, rests, margin = physics.fields(d), physics.rests(d), f"{physics.MARGIN:.0%}"
    operates = f"over {physics.OPERATES:g}: the sensor's {SENSOR.operates:g}, plus {margin}"
    releases = f"under {physics.RELEASES:g}: the sensor's {SENSOR.releases:g}, less {margin}"
    pull = f"over {rests.magnets:.0f}, the most from its neighbours' magnets"
    rows = (
        ("field at a shut tile's sensor", f"{fields.shut:.1f} mT", operates),
        ("field at an open tile's sensor", f"{fields.open:.2f} mT", releases),
        ("weight holding a tile shut", f"{rests.shut:.0f} mN mm", pull),
        ("weight holding a tile open", f"{rests.open:.0f} mN mm", pull),
        ("tilt of the box that topples an open tile", f"{rests.tilt:.0f}°", ""),
    )
    return table(
        (f"With {d.magnet[0]:g} × {d.magnet[1]:g} mm magnets", "At worst", "Must be"), rows
    )


def _tolerances(d: Dimensions) -> str:
    off = physics.TOLERANCES
    rows = (
        ("the plywood, from what you measured", f"±{off.sheet:g} mm"),
        ("the face and the skin, each", f"±{off.veneer:g} mm"),
        ("the kerf, from what you measured", f"±{off.kerf:g} mm"),
        ("the magnet's diameter and thickness", f"±{off.magnet:g} mm"),
        ("its remanence, from N42 to N52", f"{physics.WEAKEST:g} to {physics.STRONGEST:g} T"),
        ("its place in its pocket", "against the face, or pushed fully home"),
        ("a shut tile held up by varnish, warp or a screw", f"{off.lift:g} mm"),
        ("the sensing plate's depth in the strip", f"±{off.sensor:g} mm"),
        (
            "the magnet from over its sensor, with all play taken up",
            f"±{off.across:.2f} mm across, ±{off.along:.2f} along",
        ),
        ("the Earth's field", f"{physics.EARTH:g} mT"),
    )
    return table(("Tolerance", "Allowed for"), rows)


def _cables(d: Dimensions) -> str:
    rows = ((run.name, f"{run.length:.0f}", f"{run.cable.length:g}") for run in electronics.runs(d))
    spare = f"Its length, which must be {electronics.SLACK:g} more"
    return table(("Cable", "Its way, mm", spare), rows)
