"""The firmware's own help text, set in columns."""

from collections.abc import Sequence

from hw.draw.page import LEADING, SERIF, Page, Text
from shutbox.rules import Rules
from shutbox.text.help import topics

Section = tuple[str, Sequence[str]]
ACCENT = "#9c2f24"
_GUTTER = 8


def help_on(rules: Rules, *slugs: str, ranked: bool = False) -> list[str]:
    pages = {topic.slug: topic.paragraphs for topic in topics(rules, ranked=ranked)}
    paragraphs = [paragraph for slug in slugs for paragraph in pages[slug]]
    # The score bands come a line each, to suit the panel.
    bands = [paragraph for paragraph in paragraphs if paragraph[-1] not in ".?!。？！"]
    sentences = [paragraph for paragraph in paragraphs if paragraph not in bands]
    return sentences + [" · ".join(band.replace(" ", "\xa0") for band in bands)] * bool(bands)


def columns(texts: Sequence[Sequence[Section]], width: float, height: float, size: float) -> Page:
    """Side by side, in this size of type or the largest that fits."""
    page, across = Page(width, height), (width + _GUTTER) / len(texts)
    for index, sections in enumerate(texts):
        x, y = index * across, 0.0
        for title, paragraphs in sections:
            heading = Text(x, y + size * 1.3, title, size * 1.5, font=SERIF, colour=ACCENT)
            page.fitted(heading, across - _GUTTER)
            y += size * 3
            for paragraph in paragraphs:
                y = page.paragraph(x, y, across - _GUTTER, paragraph, size) + size * 0.4
        if y - size * LEADING > height:
            return columns(texts, width, height, round(size - 0.1, 1))
    return page
