"""The assembled model, and pictures of it."""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from typing import Any

import numpy as np
import shapely
import trimesh
from PIL import Image, ImageColor, ImageDraw

from hw.art.lettering import lettering
from hw.box.dimensions import LID_ANGLE, Dimensions
from hw.box.render import Array, Camera, Mesh, render
from hw.box.solids import Body, posed, prism
from hw.draw.page import BLUE, WHITE
from hw.draw.regions import on_grid

_COLOURS = {
    "plywood": "#eed3a4", "veneer": "#f8e6c2", "acrylic": "#cfe8f0", "black": "#3a3d47",
    "green": "#3d9960", "steel": "#c4c9cf", "brass": "#e0b13f", "engraving": "#4a2f1c",
    "magnet": "#d8483a", "paper": "#ffffff", "ivory": "#ffffff", "ribbon": "#a9a3c9",
    "red": "#d8483a", "blue": "#4a8fe0",
}  # fmt: skip
_PALE = "#f4f1ec"
_SHUT = (3, 5)
_BADGE = 30  # pixels across


def _engraving(body: Body) -> Body:
    part = body.part
    lines = shapely.MultiLineString(on_grid(part.marks).polylines(4)).simplify(0.0537)
    near_side = part.marked_below or part.plane == "xz"
    start = part.start - 0.05 if near_side else part.start + part.thickness
    solid = prism(part, lines.buffer(0.3, quad_segs=1), start, 0.05)
    return Body(replace(part, name=f"{part.name} engraving", material="engraving"), solid)


def engraved(bodies: Sequence[Body]) -> list[Body]:
    return [*bodies, *(_engraving(body) for body in bodies if body.part.marks.segments)]


def in_play(d: Dimensions, bodies: Sequence[Body]) -> list[Body]:
    """With the lid open, and two tiles shut."""
    return posed(d, bodies, [tile for tile in d.numbers if tile not in _SHUT], LID_ANGLE)


def _arrays(body: Body) -> tuple[Array, Array]:
    mesh = body.solid.to_mesh64()
    return np.array(mesh.vert_properties)[:, :3], np.array(mesh.tri_verts)


def _mesh(body: Body, pale: bool = False) -> Mesh:
    (corners, faces), material = _arrays(body), body.part.material
    wooden = material in ("plywood", "veneer")
    colour = _PALE if pale and wooden else _COLOURS[material]
    return Mesh(corners[faces], colour, material != "engraving")


def view(
    bodies: Sequence[Body], angles: tuple[float, float], width: int,
    pale: Sequence[Body] = (), marks: Sequence[Sequence[float]] = (),
) -> bytes:  # fmt: skip
    """A PNG file, with a number beside each point of `marks`."""
    meshes = [*(_mesh(body, True) for body in pale), *map(_mesh, bodies)]
    camera = Camera(meshes, *angles, width)
    image, file = render(meshes, camera), BytesIO()
    for number, point in enumerate(marks, 1):
        x, y, _ = camera.project(np.array(point)) + 0.137
        badge = _badge(number, 1 if x > width / 2 else -1)
        image.paste(badge, (int(x) - badge.width // 2, int(y) - badge.height // 2), badge)
    image.save(file, "PNG", optimize=True)
    return file.getvalue()


def assembled(shown: Sequence[Body]) -> bytes:
    return view([body for body in shown if body.part.name != "pane"], (14, 30), 640)


def _badge(number: int, side: int) -> Image.Image:
    """It points at its own middle, from above and to one side. Drawn large, for smooth edges."""
    large, radius = Image.new("RGBA", (320, 320)), 2 * _BADGE
    pen, x, y = ImageDraw.Draw(large), 160 + side * 92, 84
    pen.line((160, 160, x, y), BLUE, 8)
    pen.ellipse((148, 148, 172, 172), BLUE, WHITE, 3)
    pen.ellipse((x - radius, y - radius, x + radius, y + radius), BLUE, WHITE, 6)
    for stroke in lettering(str(number), radius).placed(x, y).polylines():
        pen.line([(int(a + 0.137), int(b + 0.137)) for a, b in stroke], WHITE, 11, "curve")
    return large.reduce(4)


def model(shown: Sequence[Body]) -> bytes:
    """Binary glTF: metres, with y upward. Each part is an object of its own."""
    scene: Any = trimesh.Scene()  # trimesh is only partly typed
    visual: Any = trimesh.visual
    for index, body in enumerate(shown):
        corners, faces = _arrays(body)
        mesh = trimesh.Trimesh(corners[:, (0, 2, 1)] * (1e-3, 1e-3, -1e-3), faces, process=False)
        clear = body.part.material == "acrylic"
        linear = [(value / 255) ** 2.2 for value in ImageColor.getrgb(_COLOURS[body.part.material])]
        look = visual.material.PBRMaterial(
            body.part.material,
            baseColorFactor=[*linear, 0.25 if clear else 1.0],
            metallicFactor=0.0,
            alphaMode="BLEND" if clear else "OPAQUE",
        )
        mesh.visual = visual.TextureVisuals(material=look)
        scene.add_geometry(mesh, geom_name=f"{body.part.name} {index}")
    return bytes(scene.export(file_type="glb", include_normals=False))
