"""A board as KiCad 9's .kicad_pcb, and its footprints as library files."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from hw.board.catalogue import GROUND
from hw.board.footprints import Footprint, frame
from hw.board.model import (
    BACK,
    BOTH,
    PAD_ROUNDING,
    SILK_LINE,
    VIA,
    VIA_DRILL,
    Board,
    Part,
    Place,
)  # fmt: skip
from hw.board.notation import Bare, block, document, effects, form, identity, stroke
from hw.board.pour import GAP, INSET, NARROWEST, ROUGHNESS, one_ring
from hw.board.schematic_file import LIBRARY, fields, net_name
from hw.board.shapes import CORNER_RADIUS, Point
from hw.draw.regions import Geometry

VERSION = 20241229
_ORIGIN = (25.0, 100.0)  # of the board's lower left corner on KiCad's page, whose y runs down
_LAYERS = (
    (0, "F.Cu"), (2, "B.Cu"), (13, "F.Paste"), (15, "B.Paste"), (5, "F.SilkS"), (7, "B.SilkS"),
    (1, "F.Mask"), (3, "B.Mask"), (25, "Edge.Cuts"), (27, "Margin"), (31, "F.CrtYd"),
    (29, "B.CrtYd"), (35, "F.Fab"), (33, "B.Fab"),
)  # fmt: skip


def _at(head: str, point: Point, *more: float) -> Bare:
    return form(head, _ORIGIN[0] + point[0], _ORIGIN[1] - point[1], *more)


def _layer(side: int, name: str) -> Bare:
    return form("layer", f"{'FB'[side]}.{name}")


def layout(board: Board) -> bytes:
    pins = [(part, pad.number) for part in board.parts for pad in part.kind.footprint.pads]
    codes = {name: code for code, name in enumerate(sorted({net_name(*pin) for pin in pins}), 1)}
    ours = {part.nets[pin]: codes[net_name(part, pin)] for part, pin in pins if pin in part.nets}
    layers = (
        form(str(n), name, Bare("signal" if "Cu" in name[-2:] else "user")) for n, name in _LAYERS
    )
    holes = (
        _placed(
            board, board.hole_footprint, Place(at), {"Reference": f"H{number}", "Value": "Hole"}
        )
        for number, at in enumerate(board.holes, 1)
    )
    return document(
        "kicad_pcb",
        VERSION,
        form("general", form("thickness", board.thickness)),
        form("paper", "A4" if board.size[0] < 250 else "A2"),
        form("title_block", form("title", board.title), form("rev", "1")),
        block("layers", *layers),
        form("setup", form("pad_to_mask_clearance", 0), form("tenting front back"),
             _at("aux_axis_origin", (0, 0))),
        *(form("net", code, name) for name, code in {"": 0, **codes}.items()),
        *(_placed(board, p.kind.footprint, p.place, fields(p), p, codes) for p in board.parts),
        *holes,
        *_edge(board),
        *_legends(board),
        *_tracks(board, ours),
        *_zones(board, ours[GROUND]),
    )  # fmt: skip


def library_footprint(footprint: Footprint) -> bytes:
    names = {"Reference": "REF**", "Value": footprint.name}
    body = _footprint(footprint, Place((0, 0)), names, {})
    return document(f'footprint "{footprint.name}"', VERSION, _layer(0, "Cu"), *body)


def _placed(
    board: Board, footprint: Footprint, place: Place, names: Mapping[str, str],
    part: Part | None = None, codes: Mapping[str, int] | None = None,
) -> Bare:  # fmt: skip
    own = identity(board.name, names["Reference"])
    nets, link = {}, []
    if part and codes:
        named = ((pad.number, net_name(part, pad.number)) for pad in footprint.pads)
        nets = {pin: form("net", codes[name], name) for pin, name in named}
        link = [form("path", f"/{own}")]
    return block(
        "footprint", f"{LIBRARY}:{footprint.name}", _layer(place.side, "Cu"), form("uuid", own),
        _at("at", place.at, place.turn), *link, *_footprint(footprint, place, names, nets),
    )  # fmt: skip


def _footprint(
    footprint: Footprint, place: Place, names: Mapping[str, str], nets: Mapping[str, Bare]
) -> Iterator[Bare]:
    side = place.side

    def at(head: str, point: Point, *more: float) -> Bare:
        return form(head, point[0], point[1] if side == BACK else -point[1], *more)

    size = min(1, max(footprint.body) / 4)
    for name, value in names.items():
        lettering = effects(size, "mirror" * side, pen=size * 0.15)
        yield form("property", name, value, at("at", (0, 0), place.turn), _layer(side, "Fab"),
                   *[form("hide yes")] * (name != "Reference"), lettering)  # fmt: skip
    if not footprint.like:
        yield form("attr board_only exclude_from_pos_files exclude_from_bom")
    else:
        yield form(f"attr {'through_hole' if footprint.through_hole else 'smd'}")
    lines = [("SilkS", SILK_LINE, mark) for mark in footprint.marks]
    outlines = [("Fab", 0.1, footprint.body), ("CrtYd", 0.05, footprint.courtyard)]
    if footprint.round:
        for layer, pen, (across, _) in outlines + [("SilkS", SILK_LINE, footprint.body)] * len(
            lines[:1]
        ):
            ends = at("center", (0, 0)), at("end", (across / 2, 0))
            yield form("fp_circle", *ends, stroke(pen), form("fill no"), _layer(side, layer))
    else:
        lines += [(layer, pen, frame(*extent)) for layer, pen, extent in outlines]
    for layer, pen, points in lines:
        for start, end in pairwise(points):
            yield form(
                "fp_line", at("start", start), at("end", end), stroke(pen), _layer(side, layer)
            )
    for pad in footprint.pads:
        kind = "smd" if not pad.drill else "thru_hole" if pad.number else "np_thru_hole"
        on = "*" if pad.drill else "FB"[side]
        layers = [f"{on}.Cu", f"{on}.Mask", *[f"{on}.Paste"] * (pad.pasted and not pad.drill)]
        yield form(
            "pad", pad.number, Bare(f"{kind} {pad.shape}"), at("at", pad.at, place.turn),
            form("size", *pad.size), *[form("drill", pad.drill)] * bool(pad.drill),
            form("layers", *layers),
            *[form("roundrect_rratio", PAD_ROUNDING)] * (pad.shape == "roundrect"),
            *([nets[pad.number]] if nets else []),
        )  # fmt: skip


def _edge(board: Board) -> Iterator[Bare]:
    style = stroke(0.1), form("layer", "Edge.Cuts")
    (width, height), r = board.size, CORNER_RADIUS
    middles = (width - r, r), (width - r, height - r), (r, height - r), (r, r)
    bend = (0, -r), (r / 2**0.5, -r / 2**0.5), (r, 0)
    arcs = [[Place(at, 90 * k).of(point) for point in bend] for k, at in enumerate(middles)]
    for (start, middle, end), following in pairwise([*arcs, arcs[0]]):
        yield form("gr_arc", _at("start", start), _at("mid", middle), _at("end", end), *style)
        yield form("gr_line", _at("start", end), _at("end", following[0]), *style)


def _legends(board: Board) -> Iterator[Bare]:
    for legend in board.legends:
        lettering = effects(
            legend.height, "mirror" * legend.side, pen=SILK_LINE * max(legend.height, 1)
        )
        yield form(
            "gr_text",
            legend.words,
            _at("at", legend.at, 0),
            _layer(legend.side, "SilkS"),
            lettering,
        )


def _tracks(board: Board, codes: Mapping[str, int]) -> Iterator[Bare]:
    for track in board.tracks:
        rest = form("width", track.width), _layer(track.side, "Cu"), form("net", codes[track.net])
        for start, end in pairwise(track.points):
            yield form("segment", _at("start", start), _at("end", end), *rest)
    sizes = form("size", VIA), form("drill", VIA_DRILL), form("layers", "F.Cu", "B.Cu")
    for via in board.vias:
        yield form("via", _at("at", via.at), *sizes, form("net", codes[via.net]))


def _points(points: list[Point]) -> Bare:
    return form("pts", *(_at("xy", point) for point in points))


def _boundary(region: Geometry) -> Bare:
    return form("polygon", _points(list(region.exterior.coords)[:-1]))


def _zones(board: Board, ground: int) -> Iterator[Bare]:
    for side in BOTH:
        pieces = (one_ring(piece) for on, piece in board.pours if on == side)
        yield block(
            "zone", form("net", ground), form("net_name", GROUND), _layer(side, "Cu"),
            form("hatch edge", 0.5), form("connect_pads no", form("clearance", GAP - ROUGHNESS)),
            form("min_thickness", NARROWEST), form("filled_areas_thickness no"),
            form("fill yes", form("thermal_gap", GAP), form("thermal_bridge_width", 0.4)),
            _boundary(board.outline.buffer(-INSET)),
            *(form("filled_polygon", _layer(side, "Cu"), _points(ring)) for ring in pieces),
        )  # fmt: skip
    rules = ("tracks not_allowed", "vias allowed", "pads allowed", "copperpour not_allowed",
             "footprints allowed")  # fmt: skip
    for sides, region in board.bare:
        yield block(
            "zone", form("net", 0), form("net_name", ""),
            form("layers", *(f"{'FB'[side]}.Cu" for side in sides)), form("hatch edge", 0.5),
            form("keepout", *map(form, rules)), _boundary(region),
        )  # fmt: skip
