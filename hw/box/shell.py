"""The glued shell: walls, tray, the deck and its skin, and the tiles' posts."""

import shapely
from shapely import box

from hw.art.lettering import lettering
from hw.box import bay, console, lid, strip
from hw.box.dimensions import AXLE, LUG_RADIUS, SILL, TRAY_DROP, VENEER, Dimensions
from hw.box.part import Part, Step, disc, discs, finger_joint, upright
from hw.draw.path import Point, path
from hw.draw.regions import area

SCOOP = 12.0  # lower than a die, so that none leaves a closed box
DRAIN = 8.0
POST_TAB = (-11.0, -1.0)  # from the axle


def shell(d: Dimensions) -> list[Part]:
    """In the order of assembly. The side walls go on last, over every other plate's fingers."""
    t, bulkhead_y = d.thickness, d.bay_front - d.thickness
    wall, side = box(0, 0, d.width, d.height), box(0, 0, d.depth, d.height)
    deck = Part("deck", "xy", box(0, bulkhead_y, d.width, d.depth), d.deck_under, t, Step.DECK)
    low_wall, floor = box(0, 0, d.width, d.skin_under), box(0, 0, d.width, d.bay_front)
    bulkhead = Part("bulkhead", "xz", low_wall, bulkhead_y, t, Step.WALLS, (0, -25, 0))
    tray = Part("tray", "xy", floor, d.deck_top - TRAY_DROP - t, t, Step.WALLS, (0, -50, 0))
    front = Part("front", "xz", wall, 0, t, Step.WALLS, (0, -80, 0))
    back = Part("back", "xz", wall, d.bay_back, t, Step.WALLS, (0, 55, 0))
    left = Part("left", "yz", side, 0, t, Step.SIDES, (-65, 0, 0))
    right = Part("right", "yz", side, d.width - t, t, Step.SIDES, (65, 0, 0))
    sills = bay.sills(d)

    for outer, inner in ((bulkhead, deck), (back, deck), (bulkhead, tray), (front, tray)):
        finger_joint(outer, inner)
    for plate in (left, right):
        ours = [
            one
            for one in sills
            if one.name == "sill" and one.comes_from[0] * plate.comes_from[0] > 0
        ]
        for inner in (front, back, bulkhead, deck, tray, *ours):
            finger_joint(plate, inner)
        plate.outline = plate.outline.union(lid.ear(d))
        plate.cut(disc(d.axle_y, d.axle_z, AXLE))

    _scoop(d, front)
    front.marks = upright(
        lettering("SHUT THE BOX", 8), d.width / 2, (tray.start + d.height) / 2 - 4
    )
    tray.cut(*discs(drains(d), DRAIN))
    # If the table leans backward, the deck drains here.
    back.cut(*(box(x, d.deck_top, x + 9, d.deck_top + 4) for x in (t + 2, d.width - t - 11)))
    back.cut(bay.cable_notch(d))
    outline = box(t, bulkhead_y, d.width - t, d.bay_back)
    skin = Part("skin", "xy", outline, d.skin_under, VENEER, Step.DECK, (0, 0, 35), "veneer")
    skin.marks = console.marks(d)
    strip.pierce(d, deck)
    for plate in (deck, skin):
        console.pierce(d, plate)
        for x in _post_xs(d):
            plate.cut(box(x, d.axle_y + POST_TAB[0], x + t, d.axle_y + POST_TAB[1]))
    return [deck, skin, *_posts(d), bulkhead, tray, front, back, *sills, left, right]


def drains(d: Dimensions) -> list[Point]:
    """Near each corner of the tray, and clear of the sills beneath it."""
    inset, t = d.thickness + SILL + DRAIN, d.thickness
    return [(x, y) for y in (t + 7, t + d.tray - 7) for x in (inset, d.width - inset)]


def _scoop(d: Dimensions, front: Part) -> None:
    """Lets a seated player see the dice, and a finger lift the lid."""
    half, deep = d.width / 2 - 18, -SCOOP
    curve = path(
        f"M{-half} 1 {-half} 0 C{12 - half} 0 {12 - half} {deep} {26 - half} {deep} "
        f"L{half - 26} {deep} C{half - 12} {deep} {half - 12} 0 {half} 0 L{half} 1Z"
    )
    front.cut(area(curve.placed(d.width / 2, d.height), 12))


def _post_xs(d: Dimensions) -> list[float]:
    return [tile * d.pitch for tile in d.numbers[:-1]]


def _posts(d: Dimensions) -> list[Part]:
    """One between each two tiles, so that no tile drags its neighbour or drifts off its sensor."""
    y, t = d.axle_y, d.thickness
    foot = box(y - 16, d.deck_top, y + LUG_RADIUS, d.deck_top + 2)
    body = shapely.union(foot, disc(y, d.axle_z, 2 * LUG_RADIUS)).convex_hull
    tab = box(y + POST_TAB[0], d.deck_under, y + POST_TAB[1], d.deck_top + 1)
    outline = body.union(tab).difference(disc(y, d.axle_z, AXLE + 0.15))
    return [Part("post", "yz", outline, x, t, Step.DECK, (0, 0, 60)) for x in _post_xs(d)]
