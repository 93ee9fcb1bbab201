"""From a View to the panel's 128x64 picture."""

from shutbox.screen.draw.banners import CELEBRATION_FRAMES
from shutbox.screen.draw.dice import TUMBLE_FRAMES
from shutbox.screen.draw.screens import bitmap, draw, overflow, row_pages, urgent_pages

__all__ = [
    "CELEBRATION_FRAMES",
    "TUMBLE_FRAMES",
    "bitmap",
    "draw",
    "overflow",
    "row_pages",
    "urgent_pages",
]
