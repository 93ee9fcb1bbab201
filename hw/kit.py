"""Every file of the kit, by its name in the kit's folder."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from hw import pages, shopping
from hw.art.cats import CATS
from hw.box import cutting, figures, pictures, solids, steps
from hw.box.check import checked_bodies
from hw.box.dimensions import Dimensions
from hw.box.nesting import Sheet
from hw.box.section import section
from hw.draw.page import Page
from hw.draw.pdf import PAPERS, pdf
from hw.draw.svg import svg
from hw.paper import game, templates
from hw.paper.lid import lid_card
from hw.wiring import schematic, tables
from hw.wiring.breadboard import breadboard
from hw.wiring.builds import Build, builds
from hw.wiring.header import header
from shutbox.settings import Settings
from shutbox.settings.languages import ENGLISH
from shutbox.text.languages import catalogue
from shutbox.translation import _, translated_by

Files = Iterator[tuple[str, bytes]]
_MATERIALS = {"pane": "clear acrylic", "skin": "thin plywood", "faces": "thin plywood"}


@dataclass(frozen=True)
class Order:
    """What a builder asked for."""

    dimensions: Dimensions = field(default_factory=Dimensions)
    settings: Settings = field(default_factory=Settings)  # as the kit is drawn
    own_settings: Settings | None = None  # as the builder's file has them
    language: str = ENGLISH  # of the paper sheets

    @property
    def builds(self) -> list[Build]:
        keep = self.own_settings is not None
        return builds(self.settings, keep_panel=keep, driver=self.dimensions.module.driver)


def _on_both_papers(name: str, sheets: Sequence[Page], title: str) -> Files:
    return ((f"{name}-{paper}.pdf", pdf(sheets, paper, title)) for paper in PAPERS)


def wiring(order: Order) -> Files:
    settings, own = order.settings, order.own_settings
    blocks = {"pins": tables.pin_table(settings), "network": tables.network_table(settings)}
    desk, retrofit, pub = every = order.builds
    for build in every:
        blocks[f"{build.name}-wires"] = tables.wire_table(build)
        blocks[f"{build.name}-settings"] = tables.settings_lines(build, own or Settings())
        parts = shopping.build_parts(build, order.dimensions)
        yield f"wiring/{build.name}-parts.csv", shopping.as_csv(parts)
        yield f"wiring/{build.name}-schematic.svg", schematic.schematic(build)
    yield "wiring.md", pages.filled("wiring.md", blocks)
    yield "wiring/header.svg", svg(header(retrofit, with_spares=True), "The header's pins")
    yield "wiring/pub-table-header.svg", svg(header(pub), "The pub table's pins")
    yield "wiring/breadboard.svg", svg(breadboard(desk), "The breadboard")
    yield "wiring/input-network.svg", schematic.input_network()
    template = templates.drilling_template(order.dimensions)
    yield "wiring/retrofit-template.svg", svg(template[0].with_margin(8), "Drilling template")
    yield from _on_both_papers("wiring/retrofit-template", template, "Drilling template")


def box(order: Order) -> Files:
    d = order.dimensions
    bodies = checked_bodies(d)
    parts = [body.part for body in bodies]
    main, offcuts = cutting.main_sheets(d, parts), cutting.offcuts(d, parts)
    sheets = {f"sheet-{number}": sheet for number, sheet in enumerate(main, 1)} | offcuts
    for name, sheet in sheets.items():
        yield f"box/{name}.svg", cutting.sheet_svg(sheet, name)
        yield f"box/{name}.dxf", cutting.sheet_dxf(sheet)
    blocks = {"sizes": _sizes(d), "sheets": _sheets(sheets), **figures.tables(d)}
    yield "box.md", pages.filled("box.md", blocks)
    to_buy = list(shopping.box_parts(d, parts, main, offcuts))
    yield "box/parts.csv", shopping.as_csv(to_buy)
    yield "box/key.svg", svg(cutting.key_to_parts(main), "The parts on each sheet")
    yield "box/faces.svg", svg(cutting.faces_shown(offcuts), "The four sets of tile faces")
    yield "box/tile-section.svg", svg(section(d, parts), "One tile")
    cut_out = templates.table_cut_out(d)
    yield "box/table-cut-out.svg", svg(cut_out.with_margin(8), "The cut-out for a table")
    yield from _on_both_papers("box/table-cut-out", [cut_out], "The cut-out for a table")
    visible = pictures.engraved(bodies)
    yield "box/assembled.png", pictures.assembled(pictures.in_play(d, visible))
    yield "box/closed.png", pictures.view(solids.posed(d, visible), (140, 20), 600)
    yield "box/assembled.glb", pictures.model(pictures.in_play(d, visible))
    yield from ((f"guide/{name}", picture) for name, picture in steps.drawn(d, visible))
    yield from _guide(order, to_buy)


def _guide(order: Order, for_the_box: Sequence[shopping.Item]) -> Files:
    build = order.builds[-1]
    items = [*shopping.board_parts(build, order.dimensions), *for_the_box]
    yield "guide/parts.csv", shopping.as_csv(items)
    settings = tables.settings_file(build, Settings())
    yield (
        "guide/shutbox.toml",
        f"# What this kit needs changed from the defaults.\n{settings}".encode(),
    )
    rows = [(item.quantity, item.part, item.part_number) for item in items]
    blocks = {
        "sizes": _sizes(order.dimensions),
        "parts": pages.table(("How many", "What", "Such as"), rows),
    }
    yield "guide.md", pages.filled("guide.md", blocks)


def _sizes(d: Dimensions) -> str:
    return (
        f"These files make a box of {d.tiles} tiles, {d.width:.0f} mm wide, {d.depth:.0f} deep and "
        f"{d.height:.0f} high without its lid and hinge, for a {d.panel} inch panel.\n"
        "They are for plywood "
        f"**{d.thickness:g} mm** thick and a kerf of **{d.kerf:g} mm**."
    )


def _sheets(sheets: dict[str, Sheet]) -> str:
    rows = (
        (
            f"{name}: [SVG](out/box/{name}.svg), [DXF](out/box/{name}.dxf)",
            _MATERIALS.get(name.split("-")[0], "plywood"),
            f"{sheet.width:g} × {sheet.height:g}",
            len(sheet.pieces),
        )
        for name, sheet in sheets.items()
    )
    return pages.table(("File", "Material", "Sheet, mm", "Pieces"), rows)


def _printed(order: Order) -> Files:
    for numerals in ("roman", "kanji"):
        sheets = game.print_and_play(numerals)
        yield from _on_both_papers(
            f"paper/cats-{numerals}", sheets, _("Roman Cats: print and play")
        )
    yield from _on_both_papers("paper/lid-card", [lid_card(order.settings)], _("Lid card"))


def paper(order: Order) -> Files:
    with translated_by(catalogue(order.language)):
        sheets = list(_printed(order))
    yield from sheets
    for number, cat in enumerate(CATS, 1):
        page = Page(108, 108)
        page.place(cat.picture(), 54, 54)
        yield f"paper/cat-{number}.svg", svg(page, cat.name, ground=None)


# The box comes first, so that one that can't work is refused at once.
SECTIONS: dict[str, Callable[[Order], Files]] = {"box": box, "wiring": wiring, "paper": paper}
