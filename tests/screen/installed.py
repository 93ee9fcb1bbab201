import pytest

from shutbox.screen.fonts import glyph

needs_the_fonts = pytest.mark.skipif(
    not glyph("あ"), reason="install fonts-misaki and fonts-unifont"
)
