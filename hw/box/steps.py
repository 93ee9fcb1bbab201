"""The guide's pictures: each step's parts on their way in, numbered as the guide lists them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from manifold3d import Manifold

from hw.box import pictures
from hw.box.dimensions import Dimensions
from hw.box.part import Part, Step, Vector
from hw.box.solids import Body, posed

# A part's name, which of that name it is, and how far across, back and up it is pointed at.
Label = tuple[str, int, Vector]
_TOP, _UNDER, _FRONT = (0.5, 0.5, 1), (0.5, 0.5, 0), (0.5, 0, 0.5)


@dataclass(frozen=True)
class Picture:
    name: str
    step: Step
    view: tuple[float, float]  # degrees around the box, and above it
    labels: tuple[Label, ...]
    apart: Mapping[str, Vector] = field(default_factory=dict)  # where a part's usual way won't do
    spread: float = 1  # the share of its usual way that each other part has still to go
    only: Callable[[Part], bool] | None = None  # in place of all that is built so far


def _on_hatch(part: Part) -> bool:
    return part.step == Step.HATCH and not part.name.startswith("screw")


def _is_cabled(part: Part) -> bool:
    return (
        part.step == Step.CABLES or part.name in ("screen", "button", "socket") or _on_hatch(part)
    )


def _up(**heights: float) -> dict[str, Vector]:
    return {name.replace("_", " "): (0, 0, height) for name, height in heights.items()}


PICTURES = (
    Picture("deck", Step.DECK, (16, 32), (
        ("deck", 0, (0.7, 0.06, 1)), ("skin", 0, (0.75, 0.5, 1)), ("post", -1, _TOP),
        ("dice rack", -1, (0.5, 0.95, 1)),
    ), _up(skin=70, post=100, dice_rack=100)),
    Picture("walls", Step.WALLS, (38, 30), (
        ("bulkhead", 0, (0.9, 0, 0.9)), ("tray", 0, _TOP), ("front", 0, (0.5, 0, 0.2)),
        ("back", 0, (0.5, 0, 0.85)),
    )),
    Picture("sides", Step.SIDES, (-62, 24), (
        ("sill", -1, (0, 0.5, 0.5)), ("nut plate", -1, (0, 0.35, 0.5)), ("nut", -1, _TOP),
        ("nut cap", -1, (0.5, 0.35, 1)), ("right", 0, (0, 0.35, 0.85)),
    ), {**_up(sill=0, nut_plate=14, nut=26, nut_cap=40), "right": (45, 0, 0)},
        only=lambda part: part.step == Step.SIDES and part.comes_from[0] > 0),
    Picture("tile", Step.TILES, (62, 24), (
        ("tile face", 0, (0.8, 0.5, 1)), ("tile core", 0, (0.8, 0.5, 1)), ("magnet", 0, _TOP),
        ("tile back", 0, _TOP), ("screw", -1, (0.5, 0.5, 0.5)), ("nut", -1, _TOP),
        ("lug", -1, (1, 0.25, 0.4)),
    ), {**_up(tile_face=0, tile_core=11, magnet=20, tile_back=31, screw=-17, screw_head=-17,
             nut=39),
        "lug": (20, 10, 11)}, only=lambda part: part.tile == 1),
    Picture("axle", Step.TILES, (18, 36), (
        ("tile back", 0, _TOP), ("axle", 0, (0.9, 0.5, 1)),
    )),
    Picture("console", Step.CONSOLE, (20, 22), (
        ("pane", 0, _TOP), ("screen", 0, (0.8, 0, 0.5)), ("clamp bar", 0, (0.3, 0, 0.5)),
        ("screw head", -1, _TOP), ("button", -1, _TOP),
    ), _up(screen=-62, clamp_bar=-86, nut=-104, button_nut=-70),
        only=lambda part: part.step in (Step.DECK, Step.CONSOLE) and part.held != "nothing"),
    Picture("lid", Step.LID, (12, -42), (
        ("lid", 0, (0.5, 0.93, 0)), ("lid lug", -1, _UNDER), ("lid card", 0, (0.2, 0.1, 0)),
        ("card rail", -1, _UNDER),
    ), _up(lid=0, lid_lug=-25, lid_card=-18, card_rail=-40, screw=-62, screw_head=-62),
        only=lambda part: part.on_lid),
    Picture("hinge", Step.LID, (152, 14), (
        ("lid lug", 0, (1, 0.75, 0.45)), ("hinge plate", 0, (1, 0.6, 0.93)),
        ("screw head", 1, (1, 0.5, 0.5)),
    ), spread=0.55),
    Picture("strip", Step.STRIP, (10, -52), (
        ("sensor strip", 0, (0.3, 0.8, 0)), ("strip cover", 0, (0.4, 0.5, 0)),
        ("screw head", 0, _UNDER),
    ), _up(sensor_strip=-125, sensor=-125, socket=-125, foam_pad=-195, strip_cover=-195, screw=-235,
           screw_head=-235)),
    Picture("hatch", Step.HATCH, (16, 26), (
        ("spacer", 0, _FRONT), ("Pi", 0, (0.75, 0.3, 1)), ("card", 0, (0.1, 0.5, 1)),
        ("coin cell", 0, _FRONT), ("hat", 0, (0.85, 0.55, 1)), ("power lead", 0, (0.5, 0.02, 1)),
    ), _up(Pi=14, processor=14, card=14, hat_spacer=24, coin_cell=36, hat=58, header=58, buzzer=58,
           strip_socket=58, panel_socket=58, button_socket=58, hat_screw=84), 0, only=_on_hatch),
    Picture("cables", Step.CABLES, (-8, 62), (
        ("strip's cable", 0, (0.7, 0.3, 1)), ("panel's cable", 0, (0.2, 0.45, 0.1)),
        ("button's cable", 0, (0.8, 0.1, 0.3)),
    ), only=_is_cabled),
    Picture("close", Step.HATCH, (14, -32), (
        ("hatch", 0, (0.7, 0.5, 0)), ("screw head", -1, _UNDER),
    ), spread=0.5),
)  # fmt: skip


def _is_shown(picture: Picture, part: Part) -> bool:
    if picture.only:
        return picture.only(part)
    # The lid would hide the work, once it is on.
    return part.step <= picture.step and (picture.step == Step.LID or not part.on_lid)


def _framed(d: Dimensions, picture: Picture, bodies: list[Body]) -> list[Body]:
    """The hinge is small, so its picture shows one corner of the box."""
    if picture.name != "hinge":
        return bodies
    corner = Manifold.cube((60, 80, 60)).translate((d.width - 36, d.depth - 40, d.height - 38))
    cut = (replace(body, solid=body.solid ^ corner) for body in bodies)
    return [body for body in cut if not body.solid.is_empty()]


def _moved(picture: Picture, body: Body, middle: float) -> Body:
    """Sideways, each part moves away from the middle."""
    name = body.part.name.removesuffix(" engraving")
    if name not in picture.apart:
        return body.moved(body.part.comes_from, picture.spread)
    x, y, z = picture.apart[name]
    return body.moved((x if body.bounds[0] > middle else -x, y, z))


def drawn(d: Dimensions, visible: Sequence[Body]) -> Iterator[tuple[str, bytes]]:
    """Each picture by its file's name. Parts that are already in place are pale."""
    for number, picture in enumerate(PICTURES, 1):
        shown = [body for body in visible if _is_shown(picture, body.part)]
        shown = _framed(d, picture, posed(d, shown))
        middle = d.tile_x(1) if picture.name == "tile" else d.width / 2
        new = [_moved(picture, body, middle) for body in shown if body.part.step == picture.step]
        old = [body for body in shown if body.part.step != picture.step]
        marks = []
        for name, which, shares in picture.labels:
            at = [body for body in new if body.part.name == name][which].bounds
            marks.append([at[n] + (at[n + 3] - at[n]) * share for n, share in enumerate(shares)])
        width = 560 if picture.name in ("tile", "hinge") else 760
        yield f"{number:02}-{picture.name}.png", pictures.view(new, picture.view, width, old, marks)
