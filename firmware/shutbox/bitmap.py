"""The panel's picture, held in one integer. Loading Pillow would take a Pi Zero 0.2 s."""

from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from PIL.Image import Image

WIDTH, HEIGHT = 128, 64
BYTES = WIDTH * HEIGHT // 8
_HALVES = [int(f"{half:04b}"[::-1], 2) for half in range(16)]
MIRRORED = bytes([low << 4 | high for high in _HALVES for low in _HALVES])  # for `bytes.translate`


class Picture(Protocol):
    """A Bitmap, or an image of Pillow's of that size in mode "1"."""

    def tobytes(self) -> bytes:
        """Row by row, eight pixels to a byte, with the leftmost as its highest bit."""


class Bitmap(int):
    """The pixel at (x, y) is bit y * WIDTH + x."""

    __slots__ = ()

    @classmethod
    def of(cls, picture: Picture) -> "Bitmap":
        if isinstance(picture, Bitmap):
            return picture
        rows = picture.tobytes()
        if len(rows) != BYTES or getattr(picture, "size", None) not in (None, (WIDTH, HEIGHT)):
            raise ValueError(f"a picture is {WIDTH}x{HEIGHT}, with one bit for each pixel")
        return cls.from_bytes(rows.translate(MIRRORED), "little")

    def tobytes(self) -> bytes:
        return self.to_bytes(BYTES, "little").translate(MIRRORED)

    def image(self) -> "Image":
        from PIL import Image

        return Image.frombytes("1", (WIDTH, HEIGHT), self.tobytes())
