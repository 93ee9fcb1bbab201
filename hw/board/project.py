"""A board's KiCad project, with its own libraries, and the two lists that an assembler needs."""

import csv
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from io import StringIO

from hw.board import layout_file, schematic_file
from hw.board.catalogue import Kind
from hw.board.model import CLEARANCE, EDGE_CLEARANCE, SILK_LINE, TRACK, VIA, VIA_DRILL, Board
from hw.board.notation import block, form
from hw.board.schematic_file import LIBRARY
from hw.draw.path import number

# KiCad leaves these checks out unless it is asked.
_LAYOUT_CHECKS = (
    "footprint_filters_mismatch", "footprint_type_mismatch", "missing_courtyard",
    "npth_inside_courtyard", "pth_inside_courtyard",
)  # fmt: skip
_CIRCUIT_CHECKS = (
    "footprint_filter", "four_way_junction", "simulation_model_issue", "single_global_label",
)  # fmt: skip
_RULES = {
    "min_clearance": CLEARANCE,
    "min_connection": 0.15,
    "min_copper_edge_clearance": EDGE_CLEARANCE,
    "min_hole_clearance": 0.3,
    "min_hole_to_hole": 0.4,
    "min_text_height": 0.8,
    "min_text_thickness": SILK_LINE,
    "min_through_hole_diameter": VIA_DRILL,
    "min_track_width": TRACK,
    "min_via_annular_width": 0.15,
    "min_via_diameter": VIA,
}


def project(board: Board) -> dict[str, bytes]:
    footprints = dict.fromkeys((*(p.kind.footprint for p in board.parts), board.hole_footprint))
    return {
        f"{board.name}.kicad_pro": _settings(board),
        f"{board.name}.kicad_sch": schematic_file.schematic(board),
        f"{board.name}.kicad_pcb": layout_file.layout(board),
        f"{LIBRARY}.kicad_sym": schematic_file.library(board),
        "sym-lib-table": _library_table("sym_lib_table", "kicad_sym"),
        "fp-lib-table": _library_table("fp_lib_table", "pretty"),
        **{
            f"{LIBRARY}.pretty/{footprint.name}.kicad_mod": layout_file.library_footprint(footprint)
            for footprint in footprints
        },
    }


def _settings(board: Board) -> bytes:
    nets = {"name": "Default", "clearance": CLEARANCE, "track_width": TRACK, "via_diameter": VIA,
            "via_drill": VIA_DRILL, "wire_width": 6, "bus_width": 12,
            "priority": 2**31 - 1}  # fmt: skip
    layout = {
        "meta": {"version": 2},
        "rules": _RULES,
        "rule_severities": dict.fromkeys(_LAYOUT_CHECKS, "error"),
    }
    settings = {
        "meta": {"filename": f"{board.name}.kicad_pro", "version": 3},
        "board": {"design_settings": layout},
        "erc": {"meta": {"version": 0}, "rule_severities": dict.fromkeys(_CIRCUIT_CHECKS, "error")},
        "net_settings": {"meta": {"version": 4}, "classes": [nets]},
    }
    return f"{json.dumps(settings, indent=2)}\n".encode()


def _library_table(head: str, suffix: str) -> bytes:
    entry = {"name": LIBRARY, "type": "KiCad", "uri": f"${{KIPRJMOD}}/{LIBRARY}.{suffix}",
             "options": "", "descr": ""}  # fmt: skip
    table = block(head, form("version", 7), form("lib", *(form(*item) for item in entry.items())))
    return f"{table}\n".encode()


def _csv(head: str, rows: Iterable[Sequence[object]]) -> bytes:
    text = StringIO()
    csv.writer(text, lineterminator="\n").writerows([head.split(","), *rows])
    return text.getvalue().encode("ascii")


def parts_list(board: Board) -> bytes:
    """The first three columns are named as the factories' upload forms expect."""
    used: dict[Kind, list[str]] = defaultdict(list)
    for part in board.parts:
        used[part.kind].append(part.reference)
    return _csv(
        "Comment,Designator,Footprint,Quantity,Manufacturer,MPN,Second source,Description,Mounting",
        (
            (
                kind.value, ",".join(names), kind.footprint.name, len(names), kind.maker,
                kind.number, kind.second_source, kind.what,
                "through-hole" if kind.footprint.through_hole else "surface",
            )
            for kind, names in used.items()
        ),
    )  # fmt: skip


def placement(board: Board) -> bytes:
    """Each body's middle, from the lower left corner of the front, as the Gerbers are."""
    return _csv(
        "Designator,Mid X,Mid Y,Layer,Rotation",
        (
            (
                part.reference, *(f"{number(value, 4)}mm" for value in part.place.at),
                ("Top", "Bottom")[part.place.side], part.place.turn,
            )
            for part in board.parts
        ),
    )  # fmt: skip
