"""Joins what a layout has left unjoined, on a grid of a quarter of the header's pitch.

Each net takes its cheapest path, even across another's. Places that two nets want then grow
dearer, and those nets go again, until no place is shared. Costs are whole numbers, so every
machine finds the same paths.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush
from itertools import groupby, pairwise

import numpy as np
import shapely

from hw.board.check import islands
from hw.board.model import BOTH, CLEARANCE, EDGE_CLEARANCE, TRACK, VIA, Board, Copper, Via
from hw.board.shapes import Point
from hw.box.dimensions import Unworkable

STEP = 0.635  # a track clears a via on the next line, and passes between two header pins
_WAYS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
_THROUGH = len(_WAYS)  # the way that a via goes
_STRAIGHT, _SLANTED, _VIA = 10, 14, 70
_BENDS = {0: 0, 1: 4, 7: 4, 2: 25, 6: 25}  # by eighths of a turn; none is sharper
_ROUNDS = 80
_INSIDE = 0.1  # a track ends at least this far within the copper that it joins
_ANY, _NONE = "", "#"

Nodes = list[int]
# Its way, the node reached, its cost, the only net that may make it, and the places that it takes.
Move = tuple[int, int, int, str, tuple[int, ...]]


class _Grid:
    """Nodes are numbered by side, row and column. A place is a node, or a square between four."""

    def __init__(self, board: Board, through: Point) -> None:
        xs, ys = (np.arange(through[i] % STEP, board.size[i], STEP).round(4) for i in (0, 1))
        self.columns, self.count = len(xs), len(xs) * len(ys)
        self.points = np.array([(x, y) for y in ys for x in xs])
        self.board, self.copper = board, list(board.copper())
        self.moves: list[list[Move]] = [[] for _ in range(2 * self.count)]
        self._add_tracks()
        self._add_vias()

    def _owners(self, shapes: Sequence[object], sides: Sequence[int], width: float) -> list[str]:
        """The net that may lay copper on each shape: any, one, or none."""
        inside = self.board.outline.buffer(-EDGE_CLEARANCE - width / 2)
        shapely.prepare(inside)
        owners = [_ANY if ok else _NONE for ok in shapely.contains(inside, shapes)]
        via = len(sides) > 1  # kept off its own net's pads too, whose solder it would drink
        fixed = [(_NONE if via and (c.pad or c.sides == BOTH) else c.net, c.sides, c.region)
                 for c in self.copper]  # fmt: skip
        fixed += [(_NONE, on, region) for on, region in self.board.bare]
        fixed = [one for one in fixed if set(one[1]) & set(sides)]
        tree = shapely.STRtree([region for _, _, region in fixed])
        for shape, hit in tree.query(shapes, "dwithin", width / 2 + CLEARANCE + 0.01).T.tolist():
            owners[shape] = fixed[hit][0] if owners[shape] in (_ANY, fixed[hit][0]) else _NONE
        return owners

    def _add_tracks(self) -> None:
        for way, (across, up) in enumerate(_WAYS[:4]):
            ends = self.points + np.array([across, up]) * STEP
            lines = shapely.linestrings(np.stack([self.points, ends], axis=1))
            cost = _SLANTED if way % 2 else _STRAIGHT
            for side in BOTH:
                owners = self._owners(lines, [side], TRACK)
                for start, owner in enumerate(owners, side * self.count):
                    if owner != _NONE:
                        end = start + across + up * self.columns
                        square = (2 * self.count + start + min(across, 0),) * (way % 2)
                        self.moves[start].append((way, end, cost, owner, (end, *square)))
                        self.moves[end].append((way + 4, start, cost, owner, (start, *square)))

    def _add_vias(self) -> None:
        for front, owner in enumerate(self._owners(shapely.points(self.points), BOTH, VIA)):
            if owner != _NONE:
                pair = front, front + self.count
                around = (0, 1, self.columns, self.columns + 1)
                squares = [2 * self.count + node - back for node in pair for back in around]
                for start, end in (pair, pair[::-1]):
                    self.moves[start].append((_THROUGH, end, _VIA, owner, (end, *squares)))

    def nodes_on(self, island: Sequence[Copper]) -> Nodes:
        found: set[int] = set()
        for piece in island:
            core = piece.region.buffer(-_INSIDE)
            on = np.flatnonzero(shapely.contains_xy(core, self.points))
            if piece.pad and len(on):
                off = np.hypot(*(self.points[on] - core.centroid.coords[0]).T).round(3)
                on = on[off == off.min()]
            found.update(int(node) + side * self.count for node in on for side in piece.sides)
        return sorted(found)

    def at(self, node: int) -> Point:
        x, y = self.points[node % self.count].tolist()
        return x, y


class _Router:
    def __init__(self, grid: _Grid) -> None:
        self.grid = grid
        self.users = [0] * (4 * grid.count)
        self.history = [0] * (4 * grid.count)
        self.toll = 4  # for each other net that has a place

    def _path(self, net: str, tree: Nodes, goal: Nodes) -> tuple[Nodes, set[int]]:
        """A*, from anywhere on the tree: the path's nodes, and the places that it takes."""
        columns, count, users, history = (
            self.grid.columns,
            self.grid.count,
            self.users,
            self.history,
        )
        rows, cols = zip(*(divmod(node % count, columns) for node in goal), strict=True)
        top, bottom, left, right = max(rows), min(rows), min(cols), max(cols)

        def least(node: int) -> int:
            row, column = divmod(node % count, columns)
            a, b = max(bottom - row, row - top, 0), max(left - column, column - right, 0)
            return _STRAIGHT * max(a, b) + (_SLANTED - _STRAIGHT) * min(a, b)

        queue = [(least(node), 0, node, _THROUGH) for node in tree]
        heapify(queue)
        best, ends = dict.fromkeys(tree, 0), set(goal)
        came: dict[int, tuple[int, tuple[int, ...]]] = {}
        while queue:
            _, spent, node, heading = heappop(queue)
            if node in ends:
                path, taken = [node], set[int]()
                while path[-1] in came:
                    before, places = came[path[-1]]
                    path.append(before)
                    taken.update(places, [before])
                return path, taken
            if spent > best[node]:
                continue
            for way, end, cost, owner, places in self.grid.moves[node]:
                bend = 0 if _THROUGH in (way, heading) else _BENDS.get((way - heading) % 8)
                if bend is None or (owner and owner != net):
                    continue
                cost += spent + bend
                for place in places:
                    cost += history[place] + users[place] * self.toll
                if cost < best.get(end, cost + 1):
                    best[end], came[end] = cost, (node, places)
                    heappush(queue, (cost + least(end), cost, end, way))
        raise Unworkable(f"the {self.grid.board.name} has no way through for {net}")

    def join(self, net: str, groups: list[Nodes]) -> tuple[list[Nodes], set[int]]:
        """Grows a tree from the largest group, always to the nearest that is left."""
        tree, *waiting = sorted(groups, key=len, reverse=True)
        paths, taken, points = [], set[int](), self.grid.points
        while waiting:
            reached = points[np.array(tree) % self.grid.count]
            gaps = [abs(reached - self.grid.at(g[0])).sum(axis=1).min().round(2) for g in waiting]
            goal = waiting.pop(gaps.index(min(gaps)))
            path, places = self._path(net, tree, goal)
            tree = [*tree, *path, *goal]
            paths.append(path)
            taken |= places
        return paths, taken

    def settle(self, wanted: dict[str, list[Nodes]]) -> Iterator[tuple[str, Nodes]]:
        paths: dict[str, list[Nodes]] = {}
        taken = {net: set[int]() for net in wanted}

        def again(net: str) -> None:
            for place in taken[net]:
                self.users[place] -= 1
            paths[net], taken[net] = self.join(net, wanted[net])
            for place in taken[net]:
                self.users[place] += 1

        for _ in range(_ROUNDS):
            for net in wanted:
                if net not in paths or any(self.users[place] > 1 for place in taken[net]):
                    again(net)
            counts = Counter(place for places in taken.values() for place in places)
            shared = [place for place, nets in counts.items() if nets > 1]
            if not shared:
                break
            for place in shared:
                self.history[place] += 8
            self.toll += self.toll // 2
        else:
            raise Unworkable(
                f"the {self.grid.board.name}'s tracks can't be laid for these pins; "
                "keep more of the tiles' pins in the order that they have on the header"
            )
        # Once more with no history, to drop detours around quarrels that are over.
        self.history, self.toll = [0] * len(self.history), 10**6
        for net in wanted:
            before = paths[net], taken[net]
            again(net)
            if any(self.users[place] > 1 for place in taken[net]):
                for place in taken[net]:
                    self.users[place] -= 1
                paths[net], taken[net] = before
                for place in taken[net]:
                    self.users[place] += 1
        return ((net, path) for net in wanted for path in paths[net])


def _reach_the_grid(board: Board, through: Point) -> None:
    """A small pad may lie between the grid's lines. It gets a short track to the nearest node."""
    for net, found in islands(list(board.copper())).items():
        for pad in (island[0] for island in found if len(island) == 1 < len(found)):
            middle = pad.region.centroid.coords[0]
            x, y = (o + round((a - o) / STEP) * STEP for a, o in zip(middle, through, strict=True))
            if not shapely.contains_xy(pad.region.buffer(-_INSIDE), x, y):
                board.run(net, middle, (x, y), side=pad.sides[0])


def route(board: Board, through: Point) -> None:
    """`through` is any point of the grid."""
    _reach_the_grid(board, through)
    grid = _Grid(board, through)
    apart = {net: found for net, found in islands(grid.copper).items() if len(found) > 1}
    wanted = {net: [grid.nodes_on(island) for island in found] for net, found in apart.items()}
    for net, path in _Router(grid).settle(wanted):
        for side, run in groupby(path, lambda node: node // grid.count):
            nodes = list(run)
            steps = [b - a for a, b in pairwise(nodes)]
            turns = zip(nodes, pairwise([None, *steps, None]), strict=True)
            if steps:
                board.run(net, *(grid.at(node) for node, (a, b) in turns if a != b), side=side)
        board.vias += [Via(net, grid.at(a)) for a, b in pairwise(path) if abs(a - b) == grid.count]
