"""Drawings to work from: the retrofit's drilling template, and the cut-out for a table."""

from collections.abc import Sequence

from hw import NOT_BUILT
from hw.box import bay, electronics
from hw.box.dimensions import FOOT, MODULES, Dimensions
from hw.box.lid import EAR_DROP
from hw.box.shell import drains
from hw.draw.page import BLUE, BOLD, GREY, INK, PALE, RED, WHITE, WOOD, Page, Shape
from hw.draw.path import Path, Point, ellipse, path, rectangle
from hw.draw.pdf import PRINTABLE

GLASS = 10.2  # a reed switch's length
LEAD_HOLES = 18.0  # apart, so that each lead bends over 3 mm from the glass
CLEARANCE = 1.0  # all round the box, in a table
PROUD = EAR_DROP + 3  # the hinge and the deck's drains stay above the table
_STRIP = 40.0


def _titled(title: str, words: str) -> Page:
    page = Page(PRINTABLE[1], PRINTABLE[0])
    page.text(0, 7, title, 6.5, font=BOLD)
    page.paragraph(0, 14, 240, words, 3.6)
    return page


def _to_scale(title: str, words: str) -> Page:
    page = _titled(title, f"Print at 100%, and measure both blue bars before you drill. {words}")
    page.dimension((0, 186), (100, 186), "100 mm")
    page.dimension((244, 136), (244, 186), "50 mm")
    return page


def _hole(page: Page, at: Point, diameter: float) -> None:
    reach = diameter / 2 + 1.5
    cross = path(f"M{-reach} 0 {reach} 0 M0 {-reach} 0 {reach}").placed(*at)
    page.add(Shape(ellipse(*at, diameter / 2), None, INK, 0.25), Shape(cross, None, INK, 0.12))


def strips(d: Dimensions) -> list[Sequence[int]]:
    """The tiles on each strip of paper. A strip begins with the last tile of the one before."""
    most = int(220 // d.pitch) + 1
    return [d.numbers[first : first + most] for first in range(0, max(d.tiles - 1, 1), most - 1)]


def drilling_template(d: Dimensions) -> list[Page]:
    page = _to_scale(
        f"Reed switches: {d.tiles} tiles, {d.pitch:g} mm apart",
        "Cut out the strip and tape it to the base, with each red circle under its shut tile's "
        "magnet. Drill the holes 1.5 mm. Cut each grey groove 2.5 mm wide and deep, so that no "
        "tile can strike the glass. The magnet belongs over one end of the glass: over the "
        "middle, a reed switch has a dead spot.",
    )
    for row, tiles in enumerate(strips(d)):
        top = 30 + row * (_STRIP + 6)
        across, y = (len(tiles) - 1) * d.pitch + 20, top + 22
        page.add(Shape(rectangle(0.5, top, across, _STRIP), None, GREY, dashed=True))
        page.line((0.5, y), (0.5 + across, y), colour=RED, width=0.15)
        page.text(0.5 + across / 2, top + 37.5, "toward the player", 3, "middle", colour=GREY)
        for index, tile in enumerate(tiles):
            x, back = 10.5 + index * d.pitch, y - GLASS / 2 - LEAD_HOLES / 2
            page.add(Shape(rectangle(x - 1.25, back, 2.5, LEAD_HOLES), PALE, None))
            page.add(Shape(rectangle(x - 0.9, y - GLASS, 1.8, GLASS, 0.9), WHITE, GREY, 0.15))
            page.add(Shape(ellipse(x, y, d.retrofit_magnet[0] / 2), None, RED))
            _hole(page, (x, back), 1.5)
            _hole(page, (x, back + LEAD_HOLES), 1.5)
            page.text(x, top + 33, str(tile), 4, "middle", BOLD)
        if row:
            page.text(2, top + 4, f"lay over tile {tiles[0]} of the strip above", 2.6, colour=GREY)
    spot = {1: (40, 125, 1.6), 2: (60, 150, 1.3)}.get(len(strips(d)), (125, 169, 0.9))
    page.place(_reed_from_the_side().items, *spot)
    return [page, _fittings(d)]


def _reed_from_the_side() -> Page:
    view = Page(0, 0)
    view.add(Shape(path("M0 0 20 0 20 5.4 60 5.4 60 0 100 0 100 11 0 11Z"), WOOD))
    view.add(Shape(path("M22 17 22 4 Q22 3 23 3 L57 3 Q58 3 58 4 L58 17"), None, GREY, 0.8))
    view.add(Shape(rectangle(30, 1.2, 20, 3.6, 1.8), "#cfe8f0"))
    view.add(Shape(rectangle(18, -8, 76, 8, 2), "#f7ead2"), Shape(rectangle(26, -4, 8, 4), RED))
    view.add(Shape(ellipse(89, -4, 1.6), GREY))
    view.callout((30, -2), 8, -10, "magnet")
    view.callout((72, -4), 104, -10, "shut tile")
    view.callout((44, 3), 66, 16, "reed switch, in its groove")
    view.callout((22, 15), 8, 16, "leads")
    view.text(50, -14, "From the side, enlarged", 3.6, "middle", BOLD)
    return view


def _fittings(d: Dimensions) -> Page:
    page = _to_scale(
        "The screen, the button and the Pi",
        "Modules differ, so light yours and hold it behind the paper window first.",
    )
    for x, (size, module) in zip((25, 80, 155), MODULES.items(), strict=True):
        across, down = module.window
        page.add(Shape(rectangle(x - across / 2, 55 - down / 2, across, down, 1)))
        page.text(x, 33, f"{size} inch window", 3.8, "middle", BOLD)
        page.text(x, 56, f"{across:.1f} × {down:.1f}", 3.2, "middle", colour=GREY)
    _hole(page, (222, 55), d.button)
    page.text(222, 33, f"button, {d.button:g} mm", 3.8, "middle", BOLD)
    for pi, left in ((electronics.LARGE, 15), (electronics.ZERO, 135)):
        across, down = pi.size
        page.add(Shape(rectangle(left, 160 - down, across, down, 3), None, GREY, dashed=True))
        page.text(left, 156 - down, f"{pi.name}: drill {electronics.PI_HOLE:g} mm", 3.8, font=BOLD)
        page.text(left + 6, 161 - down / 2, "card at this end", 3.2, colour=GREY)
        for along, up in pi.holes:
            _hole(page, (left + along, 160 - up), electronics.PI_HOLE)
    return page


def table_cut_out(d: Dimensions) -> Page:
    across, down, sunk = d.width + 2 * CLEARANCE, d.depth + 2 * CLEARANCE, d.height - PROUD
    page = _titled(
        "The cut-out for a table",
        "In millimetres, and not to scale. The box drops onto a shelf, and is screwed to it "
        f"from below. Measure the finished box before you cut the table. {NOT_BUILT}",
    )
    scale = min(100 / across, 110 / down)

    def plan(x: float, y: float) -> Point:
        return 12 + (x + CLEARANCE) * scale, 160 - (y + CLEARANCE) * scale

    left, bottom = plan(-CLEARANCE, -CLEARANCE)
    right, top = plan(d.width + CLEARANCE, d.depth + CLEARANCE)
    page.text(left - 10, top - 19, "From above", 4.4, font=BOLD)
    page.add(
        Shape(rectangle(left - 10, top - 15, right - left + 30, bottom - top + 25), "#f3e6cf", None)
    )
    page.add(Shape(rectangle(left, top, right - left, bottom - top), WHITE, RED, 0.6))
    page.dimension((left, top - 5), (right, top - 5), f"{across:.0f}", 4)
    page.dimension((right + 5, top), (right + 5, bottom), f"{down:.0f}", 4)
    page.text((left + right) / 2, bottom + 6.5, "the player's side", 3.6, "middle")
    cable = plan(electronics.power_x(d), d.depth)
    page.add(*(Shape(ellipse(*plan(*at), 6 * scale), None, INK, dashed=True) for at in drains(d)))
    page.callout(cable, cable[0], top + 10, "")
    page.text(cable[0], top + 14, "the cable leaves here, under the top", 3.2, "middle")
    for at in bay.table_bolts(d):
        _hole(page, plan(*at), 1.5)
    page.text(left - 10, 178, _holes("Screws, 4.5 mm (crosses)", bay.table_bolts(d), d), 3.4)
    page.text(left - 10, 184, _holes("Drains, 12 mm (dashed)", drains(d), d), 3.4)
    _table_from_the_side(page, d, sunk)
    return page


def _holes(name: str, places: Sequence[Point], d: Dimensions) -> str:
    rows = " and ".join(f"{y:.1f}" for y in sorted({y for _, y in places}))
    apart = d.width - 2 * places[0][0]
    return f"{name}: two pairs, {apart:.1f} apart about the middle, {rows} behind the box's front."


def _table_from_the_side(page: Page, d: Dimensions, sunk: float) -> None:
    scale = 76 / d.depth

    def block(y: float, z: float, long: float, tall: float) -> Path:
        return rectangle(y, -z - tall, long, tall).placed(160, 110, min(scale, 0.4))

    def at(y: float, z: float) -> Point:
        return block(y, z, 0, 0).segments[0][1][0]

    page.text(146, 62, "From the side", 4.4, font=BOLD)
    page.add(Shape(block(0, 0, d.depth, d.height), "#f7ead2"))
    page.add(
        Shape(block(d.bay_front, FOOT, d.bay_back - d.bay_front, d.deck_under - FOOT), WHITE, GREY)
    )
    page.text(*at((d.bay_front + d.bay_back) / 2, 19), "the Pi's bay", 3.2, "middle")
    page.add(Shape(block(-40, sunk - 20, 39, 20) + block(d.depth + 1, sunk - 20, 39, 20), WOOD))
    page.add(Shape(block(-12, -12, d.depth + 24, 12), WOOD))
    page.add(*(Shape(block(y - 2, -15, 4, 28), GREY) for _, y in bay.table_bolts(d)[:2]))
    page.line(at(d.depth, 9), at(d.depth + 28, 9), at(d.depth + 32, -30), width=0.8)
    page.dimension(at(30, sunk), at(30, 0), f"{sunk:.0f}", 4)
    page.line(at(0, sunk), at(36, sunk), colour=BLUE, width=0.15, dashed=True)
    page.callout(at(-20, sunk - 10), at(-10, 0)[0], 76, "table top")
    words = (
        f"Hang the shelf on two battens, left and right, with its face {sunk:.0f} below the "
        f"table's. The box then stands {PROUD:g} proud, with its hinge clear of the table. "
        f"The top may be up to {sunk - d.hatch_top - 8:.0f} thick before it covers the cable's "
        "notch. Leave the shelf's front and back open, varnish the cut edges, and close the gap "
        "with foam strip."
    )
    page.paragraph(146, 130, 108, words, 3.6)
