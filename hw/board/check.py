"""Whether a board's copper is sound. This needs no KiCad, which checks it again."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import shapely

from hw.board.catalogue import GROUND
from hw.board.model import CLEARANCE, EDGE_CLEARANCE, Board, Copper


def _near(copper: Sequence[Copper], distance: float) -> Iterator[tuple[int, int]]:
    regions = [piece.region for piece in copper]
    for one, other in shapely.STRtree(regions).query(regions, "dwithin", distance).T.tolist():
        if one < other and set(copper[one].sides) & set(copper[other].sides):
            yield one, other


def islands(copper: Sequence[Copper]) -> dict[str, list[list[Copper]]]:
    """Each net's groups of copper that touch."""
    leader = list(range(len(copper)))

    def first(index: int) -> int:
        while leader[index] != index:
            index = leader[index]
        return index

    for one, other in _near(copper, 0):
        if copper[one].net == copper[other].net:
            leader[first(other)] = first(one)
    groups: dict[str, dict[int, list[Copper]]] = defaultdict(lambda: defaultdict(list))
    for index, piece in enumerate(copper):
        groups[piece.net][first(index)].append(piece)
    return {net: list(found.values()) for net, found in groups.items()}


def problems(board: Board) -> Iterator[str]:
    copper = [*board.copper(), *(Copper(GROUND, (side,), pour) for side, pour in board.pours)]
    for one, other in _near(copper, CLEARANCE):
        if copper[one].net != copper[other].net:
            yield f"{copper[one].net} comes too near {copper[other].net}"
    inside = board.outline.buffer(-EDGE_CLEARANCE)
    for piece in copper:
        if not inside.contains(piece.region):
            yield f"{piece.net} comes too near the edge"
    yield from (f"{net} is in pieces" for net, found in islands(copper).items() if len(found) > 1)
