"""A small depth-buffer renderer, so that the pictures need no graphics driver."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from PIL import Image, ImageColor

Array = Any
_FINE = 2  # pixels drawn for each one kept, each way
_LIGHT = np.array([-0.35, 0.6, 0.72])
_BORDER = 40
_DEPTH_STEPS, _MOST_TRIANGLES = 2**20, 2**22


@dataclass(frozen=True)
class Mesh:
    triangles: Array  # n, 3 corners, xyz
    colour: str
    outlined: bool = True


class Camera:
    """Parallel rays, framed so that the meshes fill the picture's width."""

    def __init__(self, meshes: Sequence[Mesh], around: float, above: float, width: int) -> None:
        a, b = math.radians(around), math.radians(above)
        right = np.array([math.cos(a), math.sin(a), 0])
        toward = np.array([math.sin(a) * math.cos(b), -math.cos(a) * math.cos(b), math.sin(b)])
        self.axes = np.array([right, -np.cross(toward, right), toward])
        seen = np.concatenate([mesh.triangles.reshape(-1, 3) for mesh in meshes]) @ self.axes.T
        self.corner, span = seen.min(axis=0), np.ptp(seen, axis=0)
        self.scale = (width - 2 * _BORDER) / span[0]
        self.size = width, int(span[1] * self.scale) + 2 * _BORDER

    def project(self, points: Array) -> Array:
        """Pixels right, pixels down, and nearness."""
        return (points @ self.axes.T - self.corner) * self.scale + _BORDER


def render(meshes: Sequence[Mesh], camera: Camera) -> Image.Image:
    width, height = (side * _FINE for side in camera.size)
    colours, normals, owners, inked = [np.full((1, 3), 255.0)], [np.zeros((1, 3))], [-1], [True]
    # From below, the light comes from below too.
    triangles, light = [], _LIGHT * (1, math.copysign(1, camera.axes[2, 2]), 1)
    for owner, mesh in enumerate(meshes):
        sides = mesh.triangles[:, 1:] - mesh.triangles[:, :1]
        normal = np.cross(sides[:, 0], sides[:, 1]) @ camera.axes.T * (1, -1, 1)
        facing = normal[:, 2] > 1e-6
        normal = normal[facing] / np.linalg.norm(normal[facing], axis=1, keepdims=True)
        # The odd offset keeps edges off pixel centres. Of two faces at one depth, the later shows.
        corners = camera.project(mesh.triangles[facing]) * _FINE + (0.137, 0.291, owner * 1e-4)
        triangles.append(corners)
        owners += [owner] * len(corners)
        inked += [mesh.outlined] * len(corners)
        shade = 0.62 + 0.42 * np.clip(normal @ light, 0, 1)
        colours.append(np.minimum(shade[:, None] * ImageColor.getrgb(mesh.colour), 255))
        normals.append(normal)
    facet, depth = _nearest(np.concatenate(triangles), width, height)
    picture = np.floor(np.concatenate(colours) + 0.137).astype(np.uint8)[facet]
    picture[_edges(facet, depth, np.array(owners), np.concatenate(normals), np.array(inked))] = (
        60,
        42,
        28,
    )
    return Image.fromarray(picture).reduce(_FINE)


def _runs(first: Array, last: Array) -> tuple[Array, Array]:
    """Every whole number in each range, after the index of its range."""
    start = np.ceil(first).astype(np.int32)
    counts = np.maximum(np.floor(last).astype(np.int32) - start + 1, 0)
    index = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
    offsets = (start - (np.cumsum(counts) - counts)).astype(np.int32)
    return index, np.arange(len(index), dtype=np.int32) + offsets[index]


def _nearest(triangles: Array, width: int, height: int) -> tuple[Array, Array]:
    """For each pixel, which triangle shows, counted from 1, and how near it is."""
    which, y = _runs(triangles[..., 1].min(axis=1), triangles[..., 1].max(axis=1))
    start, end = triangles[which], np.roll(triangles, 1, axis=1)[which]
    with np.errstate(divide="ignore", invalid="ignore"):  # a level side crosses no row
        share = (y[:, None] - start[..., 1]) / (end - start)[..., 1]
        crossing = start[..., 0] + share * (end - start)[..., 0]
    crosses = (share >= 0) & (share <= 1)
    left = np.where(crosses, crossing, width).min(axis=1)
    row, x = _runs(left, np.where(crosses, crossing, -1).max(axis=1))
    normal = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    across, down = (-normal[which, axis] / normal[which, 2] for axis in (0, 1))
    at_left_edge = start[:, 0, 2] + down * (y - start[:, 0, 1]) - across * start[:, 0, 0]
    # Nearness and the triangle's number share one integer, so that one maximum finds both.
    near = ((at_left_edge[row] + across[row] * x) * _DEPTH_STEPS).astype(np.int64)
    best = np.zeros(height * width, np.int64)
    np.maximum.at(best, (y * width)[row] + x, near * _MOST_TRIANGLES + (which + 1)[row])
    near, facet = np.divmod(best.reshape(height, width), _MOST_TRIANGLES)
    return facet, near / _DEPTH_STEPS


def _edges(facet: Array, depth: Array, owners: Array, normals: Array, inked: Array) -> Array:
    """Where the part changes, its surface folds, or one face of it hides another."""
    found = np.zeros(facet.shape, bool)
    for down, across in ((0, 1), (1, 0)):
        y, x = np.nonzero(facet[:-1, :-1] != np.roll(facet, (-down, -across), (0, 1))[:-1, :-1])
        here, there = facet[y, x], facet[y + down, x + across]
        folded = (normals[here] * normals[there]).sum(axis=1) < 0.8
        stepped = np.abs(depth[y, x] - depth[y + down, x + across]) > 9
        line = ((owners[here] != owners[there]) | folded | stepped) & inked[here] & inked[there]
        found[y[line], x[line]] = True
    return found
