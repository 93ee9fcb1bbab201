"""The files for the laser, as SVG and DXF, and the key that names their parts."""

from collections.abc import Mapping, Sequence
from io import StringIO
from itertools import product

from ezdxf._options import options
from ezdxf.filemanagement import new as new_drawing
from shapely import MultiLineString, box

from hw.art.lettering import lettering
from hw.box import tiles
from hw.box.dimensions import AXLE, Dimensions
from hw.box.nesting import Piece, Sheet, in_a_row, nest, piece
from hw.box.part import Part, Step, centred, disc
from hw.draw.page import BLUE, BOLD, GREY, INK, WOOD, Page, Shape, Text
from hw.draw.path import Path, joined, rectangle, rounded
from hw.draw.regions import edge
from hw.draw.svg import document, path_data

TEST_KERFS = (0.06, 0.10, 0.14, 0.18, 0.22, 0.26, 0.30)
TEST_TONGUE = 12.0
# Engraving comes first: a part that is cut free may shift. Each has its SVG and DXF colour.
LAYERS = {"engrave": ("#0000ff", 5), "cut": ("#ff0000", 1)}


def main_sheets(d: Dimensions, parts: Sequence[Part]) -> list[Sheet]:
    wooden = (piece(part, d.kerf) for part in parts if part.material == "plywood")
    return nest(wooden, d.sheet_width, d.sheet_height)


def offcuts(d: Dimensions, parts: Sequence[Part]) -> dict[str, Sheet]:
    sheets = {"kerf-test": kerf_test(d)}
    sheets["pane"] = in_a_row(piece(part, d.kerf) for part in parts if part.material == "acrylic")
    sheets["skin"] = in_a_row(piece(part, d.kerf) for part in parts if part.name == "skin")
    for style in tiles.STYLES:
        faces = (piece(tiles.tile(d, number, style)[0], d.kerf) for number in d.numbers)
        sheets[f"faces-{style}"] = in_a_row(faces)
    return sheets


def kerf_test(d: Dimensions) -> Sheet:
    """Comb and key have no kerf added: the key just fills the slot named by the true kerf."""
    comb, marks = box(0, 0, 20 * len(TEST_KERFS) + 4, 24), []
    for index, kerf in enumerate(TEST_KERFS):
        x, half = 12 + 20 * index, TEST_TONGUE / 2 - kerf
        comb = comb.difference(box(x - half, -1, x + half, 10))
        marks.append(lettering(f"{kerf:.2f}", 4).placed(x, 17))
    key = box(0, 10, TEST_TONGUE + 10, 24).union(box(5, 0, 5 + TEST_TONGUE, 10))
    # This piece allows for the kerf: try the axle, a magnet and the plywood's own edge in it.
    gauge = Part("gauge", "xy", box(0, 0, 36, 24), 0, d.thickness, Step.DECK)
    gauge.cut(disc(7, 12, AXLE), disc(17, 12, d.magnet[0] + tiles.MAGNET_FIT))
    gauge.cut(box(26, 12, 26 + d.thickness, 25))
    return in_a_row([Piece("comb", comb, joined(marks)), Piece("key", key), piece(gauge, d.kerf)])


def _layer(sheet: Sheet, name: str) -> list[Path]:
    paths = (edge(one.outline) if name == "cut" else one.marks for one in sheet.pieces)
    return [path for path in paths if path.segments]


def sheet_svg(sheet: Sheet, title: str) -> bytes:
    lines = []
    for name, (colour, _) in LAYERS.items():
        lines.append(
            f'<g id="{name}" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" '
            f'inkscape:groupmode="layer" inkscape:label="{name}" '
            f'fill="none" stroke="{colour}" stroke-width="0.1">'
        )
        lines += [f'<path d="{path_data(path)}"/>' for path in _layer(sheet, name)]
        lines.append("</g>")
    return document(sheet.width, sheet.height, title, lines)


def sheet_dxf(sheet: Sheet) -> bytes:
    options.write_fixed_meta_data_for_testing = True  # no dates and no random ids
    drawing = new_drawing("R2000", units=4)  # millimetres
    for name, (_, colour) in LAYERS.items():
        drawing.layers.add(name, color=colour)
        for stroke in joined(_layer(sheet, name)).polylines(6):
            closed = stroke[0] == stroke[-1]
            points = [(rounded(x), rounded(sheet.height - y)) for x, y in stroke]
            drawing.modelspace().add_lwpolyline(
                points[:-1] if closed else points, close=closed, dxfattribs={"layer": name}
            )
    text = StringIO()
    drawing.write(text)
    return text.getvalue().encode()


def key_to_parts(sheets: Sequence[Sheet]) -> Page:
    """The used part of each sheet with its pieces named, for sorting them after the cut."""
    page = Page(sheets[0].width + 10, 0)
    for number, sheet in enumerate(sheets, 1):
        used = f"the top {sheet.used} mm of {sheet.width:g} × {sheet.height:g} mm"
        items: list[Shape | Text] = [
            Text(0, -4, f"sheet-{number}: {used}", 9, font=BOLD),
            Shape(rectangle(0, 0, sheet.width, sheet.used), None, GREY),
        ]
        items += (Shape(edge(one.outline), WOOD, INK) for one in sheet.pieces)
        items += (Shape(one.marks, None, BLUE) for one in sheet.pieces if one.marks.segments)
        items += (text for one in sheet.pieces for text in _name(one))
        page.place(items, 5, page.height + 16)
        page.height += sheet.used + 22
    return page


def faces_shown(sheets: Mapping[str, Sheet]) -> Page:
    """Each set of faces, as it looks once cut."""
    rows = [sheets[f"faces-{style}"] for style in tiles.STYLES]
    across, down = rows[0].width, rows[0].height - 6
    page = Page(across, len(rows) * down + 6)
    for index, row in enumerate(rows):
        shapes = [Shape(edge(one.outline), WOOD, INK, 0.2) for one in row.pieces]
        shapes += (Shape(one.marks, None, INK, 0.25) for one in row.pieces)
        page.place(shapes, 0, index * down)
    return page


def _name(one: Piece) -> list[Text]:
    """As large as fits on plain wood. A narrow piece gets a word to a line."""
    (left, top, _, _), (across, down) = one.outline.bounds, one.size
    words = one.name.split() if across < 45 else [one.name]
    engraved = MultiLineString(one.marks.polylines(2))
    shares = product((8, 5, 3.6), (0.5, 0.35), (0.5, 0.7, 0.3, 0.85, 0.15, 0.07))
    for size, right, below in (*shares, (3.6, 0.5, 0.5)):
        x, y, tall = left + across * right, top + down * below, size * len(words)
        room = centred(x, y, 0.613 * size * max(map(len, words)), 1.013 * tall)
        if one.outline.contains(room) and not engraved.intersects(room):
            break
    first = y - tall / 2 + 0.85 * size
    return [Text(x, first + size * n, word, size, "middle", BOLD) for n, word in enumerate(words)]
