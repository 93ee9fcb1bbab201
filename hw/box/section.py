"""A cut through one tile: its pivot, its two rests, its magnet and its sensor."""

from collections.abc import Sequence

from shapely import box

from hw.box.dimensions import FACE_OFFSET, LIP, MAGNET_AT, OPEN_ANGLE, TIP, Dimensions
from hw.box.part import Part
from hw.draw.page import BOLD, GREY, INK, PALE, RED, WHITE, WOOD, Page, Shape, Text
from hw.draw.path import Path, Point, polyline, rectangle
from hw.draw.regions import edge

_SCALE = 1.7
_FILLS = {
    "plywood": WOOD, "veneer": "#b98a4e", "magnet": RED, "black": INK, "green": "#3d9960",
    "steel": PALE, "paper": WHITE, "brass": "#e0b13f",
}  # fmt: skip


def section(d: Dimensions, parts: Sequence[Part]) -> Page:
    page, left, floor = Page(215, 147), d.axle_y - LIP - 8, d.deck_under - d.thickness - 4

    def on_page(y: float, z: float) -> Point:
        return 30 + (y - left) * _SCALE, 138 - (z - floor) * _SCALE

    def swung(outline: Path, angle: float) -> Path:
        about_axle = outline.placed(-d.axle_y, -d.axle_z)
        return about_axle.placed(d.axle_y, d.axle_z, 1, -angle).mapped(on_page)

    def on_tile(along: float, below: float, angle: float) -> Point:
        return swung(polyline([(d.axle_y - along, d.axle_z - below)]), angle).segments[0][1][0]

    def profile(part: Part) -> Path:
        if part.plane == "yz":
            return edge(part.outline)
        _, (front, back), (low, high) = part.extent()
        front, low = max(front, left), max(low, floor)
        return rectangle(front, low, back - front, high - low)

    first = {part.name: part for part in reversed(parts)}
    for name in ("post", "back", "deck", "skin", "strip cover", "sensor strip", "sensor"):
        fill = WHITE if name == "post" else _FILLS[first[name].material]
        outline = profile(first[name])
        if name == "deck":  # cut through its window
            outline = edge(first[name].section(0, d.tile_x(1)).intersection(box(left, 0, 1e3, 1e3)))
        page.add(Shape(outline.mapped(on_page), fill, GREY if name == "post" else INK, 0.2))
    pieces = {part.name: part for part in parts if part.tile == 1}
    for angle in (d.shut_angle, OPEN_ANGLE):
        for name in ("screw", "nut", "tile face", "tile core", "tile back", "lug", "magnet"):
            fill = _FILLS[pieces[name].material]
            page.add(Shape(swung(profile(pieces[name]), angle), fill, INK, 0.2))
    page.add(Shape(profile(first["axle"]).mapped(on_page), _FILLS["brass"]))
    arc = (on_tile(LIP + 3, 0, 8 + (OPEN_ANGLE - 18) * step / 40) for step in range(41))
    page.line(*arc, colour=GREY, dashed=True)

    sensor, rim = on_page(d.sensor_y, d.skin_under - 1.4), on_page(d.bay_back, d.height)
    axle, lip = (
        on_page(d.axle_y, d.axle_z),
        on_tile(LIP - 1, FACE_OFFSET - 1 - 1.5 * d.thickness, 0),
    )
    magnet, tip = (
        on_tile(MAGNET_AT, FACE_OFFSET - 2.5, OPEN_ANGLE),
        on_tile(TIP, FACE_OFFSET, d.shut_angle),
    )
    page.callout(sensor, sensor[0] + 8, 141, "Hall switch on its strip, dry under the skin")
    page.callout(rim, rim[0] + 16, rim[1] + 8, f"open, at {OPEN_ANGLE:g}°, it leans")
    page.add(Text(rim[0] + 17, rim[1] + 13.4, "on the back wall", 3.2))
    page.callout(axle, rim[0] + 16, axle[1] + 3, "brass axle")
    page.callout(magnet, magnet[0] - 22, magnet[1] - 6, "magnet, bolted in behind the face")
    page.callout(lip, lip[0] - 6, lip[1] - 12, "lip for a finger")
    page.callout(tip, tip[0] - 12, 141, "shut, it lies on its tip")
    page.add(Text(6, 9, "One tile, from the right. The player is to the left.", 4.2, font=BOLD))
    return page
