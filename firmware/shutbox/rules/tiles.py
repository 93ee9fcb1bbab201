"""Sets of tiles, as players name them and as the bit masks that the solver works in."""

from collections.abc import Iterable

MOST_TILES = 12

Tiles = tuple[int, ...]  # always in rising order
Faces = tuple[int, ...]


def mask_of(tiles: Iterable[int]) -> int:
    """Tile n is bit n - 1."""
    return sum(1 << (tile - 1) for tile in tiles)


def tiles_of(mask: int) -> Tiles:
    return tuple(bit + 1 for bit in range(mask.bit_length()) if mask >> bit & 1)


def without(tiles: Tiles, gone: Iterable[int]) -> Tiles:
    return tuple(sorted(set(tiles).difference(gone)))


def spell(tiles: Iterable[int], between: str = " ") -> str:
    return between.join(map(str, tiles))
