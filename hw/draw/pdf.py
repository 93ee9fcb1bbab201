"""Pages as PDF."""

from collections.abc import Iterable
from io import BytesIO
from typing import Any

from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from hw.draw.page import Page, Shape, Text
from hw.draw.path import rounded

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
# What both papers can print. Each page is drawn in this area, and centred.
PRINTABLE = (190.0, 258.0)


def pdf(pages: Iterable[Page], paper: str, title: str) -> bytes:
    rl_config.useA85 = 0  # it would make each file a quarter larger
    file = BytesIO()
    canvas = Canvas(file, invariant=True, pageCompression=True)
    canvas.setTitle(title)
    canvas.setAuthor("shutbox")
    canvas.setViewerPreference("PrintScaling", "None")
    for page in pages:
        width, height = sorted(PAPERS[paper], reverse=page.width > PRINTABLE[0])
        canvas.setPageSize((width * mm, height * mm))
        canvas.scale(mm, mm)
        canvas.translate((width - page.width) / 2, (height + page.height) / 2)
        canvas.setLineCap(1)
        canvas.setLineJoin(1)
        for item in page.items:
            if isinstance(item, Text):
                _write(canvas, item)
            else:
                _draw(canvas, item)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _write(canvas: Any, text: Text) -> None:
    left = text.x - text.width * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
    line = canvas.beginText(rounded(left), rounded(-text.y))
    line.setFillColor(text.colour)
    for font, run in text.runs:
        line.setFont(font, rounded(text.size))
        line.textOut(run)
    canvas.drawText(line)


def _draw(canvas: Any, shape: Shape) -> None:
    outline = canvas.beginPath()
    ops = {"M": outline.moveTo, "L": outline.lineTo, "C": outline.curveTo, "Z": outline.close}
    for op, points in shape.path.segments:
        ops[op](*(rounded(value) for x, y in points for value in (x, -y)))
    if shape.fill:
        canvas.setFillColor(shape.fill)
    if shape.stroke:
        canvas.setStrokeColor(shape.stroke)
        canvas.setLineWidth(rounded(shape.width))
        canvas.setDash([1.5, 1.2] if shape.dashed else [])
    canvas.drawPath(outline, stroke=int(bool(shape.stroke)), fill=int(bool(shape.fill)))
