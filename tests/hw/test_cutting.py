"""The laser's files, read back as a laser's software would read them."""

import re
from collections import Counter
from io import StringIO
from itertools import combinations
from xml.etree import ElementTree

import ezdxf
import pytest
import shapely

from hw.box import cutting, nesting, tiles
from hw.box.dimensions import Dimensions, Unworkable
from hw.draw.path import path

SVG = "{http://www.w3.org/2000/svg}"


def svg_layer(sheet, layer):
    """The strokes of each path in the layer."""
    root = ElementTree.fromstring(cutting.sheet_svg(sheet, "sheet"))
    assert root.get("width") == root.get("viewBox").split()[2] + "mm"
    group = root.find(f"{SVG}g[@id='{layer}']")
    return [path(element.get("d")).polylines() for element in group]


def cut_shapes(sheet):
    paths = svg_layer(sheet, "cut")
    assert all(stroke[0] == stroke[-1] for strokes in paths for stroke in strokes)
    return [shapely.Polygon(strokes[-1], strokes[:-1]) for strokes in paths]


def every_sheet(d, bodies):
    parts = [body.part for body in bodies]
    return [*cutting.main_sheets(d, parts), *cutting.offcuts(d, parts).values()]


def test_outlines_are_closed_apart_and_on_the_sheet_with_their_engraving_inside(design):
    for sheet in every_sheet(*design):
        shapes = cut_shapes(sheet)
        assert len(shapes) == len(sheet.pieces)
        assert all(shape.is_valid for shape in shapes)
        usable = shapely.box(5.9, 5.9, sheet.width - 5.9, sheet.height - 5.9)
        assert all(usable.contains(shape) for shape in shapes)
        assert not any(a.dwithin(b, 1.9) for a, b in combinations(shapes, 2))
        solid = [shapely.Polygon(shape.exterior) for shape in shapes]
        for strokes in svg_layer(sheet, "engrave"):
            assert shapely.contains(solid, shapely.MultiLineString(strokes)).sum() == 1


def test_every_wooden_part_is_cut_once_and_burns_down_to_its_size(design):
    d, bodies = design
    wooden = [body.part for body in bodies if body.part.material == "plywood"]
    sheets = cutting.main_sheets(d, wooden)
    names = [piece.name for sheet in sheets for piece in sheet.pieces]
    assert Counter(names) == Counter(part.name for part in wooden)
    shapes = [shape for sheet in sheets for shape in cut_shapes(sheet)]
    for name, shape in zip(names, shapes, strict=True):
        left = shape.buffer(-d.kerf / 2, join_style="mitre")
        areas = (part.outline.area for part in wooden if part.name == name)  # sills have two sizes
        assert any(abs(left.area - area) < 0.01 * left.length for area in areas), name


def test_the_dxf_has_the_same_cuts_as_the_svg(default_design):
    for sheet in every_sheet(*default_design):
        drawing = ezdxf.read(StringIO(cutting.sheet_dxf(sheet).decode()))
        assert drawing.units == ezdxf.units.MM
        assert not drawing.audit().has_errors
        cuts = drawing.modelspace().query("LWPOLYLINE[layer=='cut']")
        strokes = [stroke for strokes in svg_layer(sheet, "cut") for stroke in strokes]
        for cut, stroke in zip(cuts, strokes, strict=True):
            assert cut.closed
            seen = shapely.LinearRing([(x, sheet.height - y) for x, y in cut.vertices()])
            assert seen.hausdorff_distance(shapely.LinearRing(stroke)) < 0.02


@pytest.mark.parametrize("kerf", cutting.TEST_KERFS)
def test_the_key_fills_the_slot_that_is_marked_with_the_true_kerf(kerf):
    comb, key, _ = cut_shapes(cutting.kerf_test(Dimensions()))
    across = shapely.LineString([(0, 11), (999, 11)])
    teeth = shapely.get_parts(comb.buffer(-kerf / 2).intersection(across))
    edges = sorted(x for tooth in teeth for x, _ in tooth.coords)[1:-1]
    tongue = key.buffer(-kerf / 2).intersection(across).length
    slots = [right - left for left, right in zip(edges[::2], edges[1::2], strict=True)]
    marked = zip(cutting.TEST_KERFS, slots, strict=True)
    assert [mark for mark, slot in marked if abs(slot - tongue) < 0.03] == [kerf]


@pytest.mark.parametrize("style", tiles.STYLES)
def test_each_face_is_its_own_and_stays_clear_of_the_magnet_and_the_edges(style):
    d = Dimensions(tiles=12, pitch=20)
    faces = [nesting.piece(tiles.tile(d, n, style)[0], 0).at(0, 0) for n in d.numbers]
    drawn = [shapely.MultiLineString(face.marks.polylines()) for face in faces]
    assert all(f.outline.buffer(-0.3).contains(art) for f, art in zip(faces, drawn, strict=True))
    assert all(a.hausdorff_distance(b) > 0.2 for a, b in combinations(drawn, 2))


def test_a_sheet_too_small_is_refused_with_a_size_that_does(default_design):
    parts = [body.part for body in default_design[1]]
    with pytest.raises(Unworkable, match="the lid needs a sheet of") as refusal:
        cutting.main_sheets(Dimensions(sheet_width=300, sheet_height=200), parts)
    across, down = map(int, re.findall(r"\d+", str(refusal.value))[:2])
    assert len(cutting.main_sheets(Dimensions(sheet_width=across, sheet_height=down), parts)) > 2
