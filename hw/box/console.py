"""The front of the deck: the dice's rack, the screen under its clear pane, and the button."""

from hw.art.dice import pips
from hw.art.lettering import lettering
from hw.box.dimensions import DIE, Dimensions
from hw.box.fasteners import M3, bolt
from hw.box.part import Part, Step, centred, disc, discs, upright
from hw.draw.path import Path, Point, rectangle

PANE = 2.0
MODULE = 6.0  # glass, board and the parts on its back
_FOAM = 2.0  # squeezed
BUTTON_BODY = 24.0  # below the deck's top, with its wires
_POCKET = DIE + 1.5
_RACK = (2 * _POCKET + 12, _POCKET + 8)


def _screws(d: Dimensions) -> list[Point]:
    (x, y), reach = d.screen_at, d.module.room[0] / 2 + 3
    return [(x + side * reach, y + row * d.module.bar) for row in (-1, 1) for side in (-1, 1)]


def pierce(d: Dimensions, deck: Part) -> None:
    deck.cut(centred(*d.screen_at, *d.module.window, 1), *discs(_screws(d), M3.hole))
    deck.cut(disc(*d.button_at, d.button + 0.1))


def marks(d: Dimensions) -> Path:
    label = upright(lettering("ROLL", 4.5), d.button_at[0], d.button_at[1] - d.button / 2 - 7.5)
    x, y = _rack_at(d)
    return label + rectangle(x - _RACK[0] / 2, y - _RACK[1] / 2, *_RACK, 3)


def _rack_at(d: Dimensions) -> Point:
    return d.thickness + 6 + _RACK[0] / 2, d.screen_at[1]


def rack(d: Dimensions) -> list[Part]:
    """Too deep for a die to climb out under the closed lid. Each pocket drains at its front."""
    t, (x, y), up = d.thickness, _rack_at(d), (0, 0, 60)
    pockets = [x + side * (_POCKET + 4) / 2 for side in (-1, 1)]
    outline = centred(x, y, *_RACK, 3)
    for middle in pockets:
        pocket = centred(middle, y, _POCKET, _POCKET) | centred(middle, y - _POCKET / 2, 9, _POCKET)
        outline = outline.difference(pocket)
    layers = int((d.height - d.deck_top - DIE) / t + 0.5) + 1
    plies = [
        Part("dice rack", "xy", outline, d.deck_top + layer * t, t, Step.DECK, up)
        for layer in range(layers)
    ]
    dice = [
        Part("die", "xy", centred(middle, y, DIE, DIE, 2), d.deck_top, DIE, Step.CONSOLE, up,
             "ivory", pips(face).placed(middle, y, DIE / 10), held="nothing")
        for middle, face in zip(pockets, (3, 5), strict=True)
    ]  # fmt: skip
    return plies + dice


def console(d: Dimensions) -> list[Part]:
    t, module, step, (x, y) = d.thickness, d.module, Step.CONSOLE, d.screen_at
    span, holes = module.room[0] + 16, discs(_screws(d), M3.hole)
    cover = centred(x, y, span, max(module.window[1] + 12, 2 * module.bar + 12), 4)
    pane = Part("pane", "xy", cover, d.deck_top, PANE, step, (0, 0, 30), "acrylic", held="screws")
    board, under = centred(x, y, *module.room), d.deck_under - MODULE
    screen = Part(
        "screen", "xy", board, under, MODULE, step, (0, 0, -25), "black", held="closed bay"
    )
    bars = [
        Part("clamp bar", "xy", centred(x, y + row * module.bar, span, 8, 2), under - _FOAM - t, t,
             step, (0, 0, -50), held="screws")
        for row in (-1, 1)
    ]  # fmt: skip
    for part in (pane, *bars):
        part.cut(*holes)
    ends = (d.deck_top + PANE, bars[0].start)
    bolts = [
        part for at in _screws(d) for part in bolt(M3, pane, at, *ends, (0, 0, 60), (0, 0, -70))
    ]
    return [pane, screen, *bars, *bolts, *_button(d)]


def _button(d: Dimensions) -> list[Part]:
    at, step = d.button_at, Step.CONSOLE
    rounds = (
        (d.button, d.deck_top - BUTTON_BODY, BUTTON_BODY),
        (d.button + 2, d.deck_top, 1.5),
        (d.button - 4, d.deck_top + 1.5, 0.6),
    )
    parts = [
        Part("button", "xy", disc(*at, across), z, long, step, (0, 0, 50), "steel", held="thread")
        for across, z, long in rounds
    ]
    ring = disc(*at, d.button + 6).difference(disc(*at, d.button + 0.1))
    nut = Part(
        "button nut", "xy", ring, d.deck_under - 3, 3, step, (0, 0, -50), "steel", held="thread"
    )
    return [*parts, nut]
