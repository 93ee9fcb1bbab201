"""`python -m hw`, as a builder and CI use it."""

import re
import zlib
from io import BytesIO

import pytest
import trimesh
from PIL import Image

from hw import NOT_BUILT, command, pages
from hw.__main__ import main
from hw.compare import same
from hw.draw.page import Page
from hw.draw.pdf import pdf
from hw.folder import Folder

OUT = pages.ROOT / pages.KIT
OWN_PINS = "[pins]\ntiles = [4, 27, 22, 23, 5, 6, 12, 13, 16]\n[venue]\npassword = 'hunter2'\n"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def links(page):
    found = re.findall(r'\]\((?!https:)([^)#]+)|src="([^"]+)', page.read_text("utf-8"))
    return {(page.parent / "".join(link)).resolve() for link in found}


def broken_links(page):
    return [link for link in links(page) if not link.exists()]


def order_of(*argv):
    return command.read_order(command.parser().parse_args(argv))


def test_every_committed_file_is_linked_from_a_page():
    linked = set().union(*(links(pages.ROOT / page) for page in pages.PAGES.values()))
    projects = {path for path in linked if path.name == "kicad"}  # each is linked as a folder
    unlinked = [path for path in contents(OUT) if path not in linked and path.name[0] != "."]
    assert [path for path in unlinked if not projects & set(path.parents)] == []


@pytest.mark.parametrize("page", pages.PAGES.values())
def test_each_page_links_to_real_files_and_says_that_nothing_was_built(page):
    assert broken_links(pages.ROOT / page) == []
    assert re.search(
        "checked by computation and ha(s|ve) not been built yet",
        (pages.ROOT / page).read_text("utf-8"),
    )


def test_a_builders_own_kit_is_whole_and_leaves_no_sheet_of_an_earlier_one(tmp_path):
    Folder(tmp_path).write({tmp_path / "box/sheet-9.dxf": b"", tmp_path / "box/mine.svg": b""}, [])
    assert main(["--tiles", "12", "--thickness", "4", "--out", str(tmp_path)]) == 0
    assert not (tmp_path / "box/sheet-9.dxf").exists()
    assert (tmp_path / "box/mine.svg").exists()
    assert [link for name in pages.PAGES for link in broken_links(tmp_path / name)] == []
    assert "12 tiles, 304 mm wide" in (tmp_path / "box.md").read_text("utf-8")
    assert NOT_BUILT in (tmp_path / "box.md").read_text("utf-8")
    assert "16, 19, 20, 21]" in (tmp_path / "wiring.md").read_text("utf-8")
    model = trimesh.load(tmp_path / "box/assembled.glb")
    assert 0.304 < model.extents[0] < 0.32  # with the hinge's screws
    assert sum(name.startswith("magnet") for name in model.geometry) == 12


def test_a_settings_file_from_notepad_gives_its_own_wiring_and_no_secret(tmp_path):
    file, kit = tmp_path / "shutbox.toml", tmp_path / "kit"
    file.write_bytes(OWN_PINS.replace("\n", "\r\n").encode("utf-16"))
    # A shop-bought box may be narrower than one that can be cut.
    assert main(["wiring", "--config", str(file), "--pitch", "20", "--out", str(kit)]) == 0
    assert "| tile 1 | 4 | 7 |" in (kit / "wiring.md").read_text("utf-8")
    assert not any(b"hunter2" in content for content in contents(kit).values())


def test_check_names_each_stale_file_and_writes_nothing(tmp_path, capsys):
    argv = ["paper", "--out", str(tmp_path)]
    main(argv)
    assert main([*argv, "--check"]) == 0
    (tmp_path / "paper/cat-1.svg").unlink()
    (tmp_path / "paper/cats-kanji-a4.pdf").write_bytes(b"%PDF cut short")
    before = contents(tmp_path)
    assert main([*argv, "--check", "--set", "button.hold=1"]) == 1
    stale = re.findall(r"stale: .*paper.(.*)", capsys.readouterr().out)
    assert stale == ["cats-kanji-a4.pdf", "lid-card-a4.pdf", "lid-card-letter.pdf", "cat-1.svg"]
    assert contents(tmp_path) == before


def test_a_builders_choice_never_lands_on_the_committed_kit(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "OWN_KIT", tmp_path)
    assert main(["paper", "--kerf", "0"]) == 0
    assert (tmp_path / "paper/lid-card-a4.pdf").exists()


@pytest.mark.parametrize(
    ("argv", "reason"),
    [
        ("--thickness 5", "its sensor needs 13.2"),
        ("--thickness thick", "'thick' is not millimetres"),
        ("--thickness 1/8", "is not millimetres"),
        ("--sheet-width 1,200", "is not millimetres"),
        ("--kerf -1", "give 0 to 0.5 mm"),
        ("--tiles 0", "give 1 to 12"),
        ("--sheet-width 200", "needs a sheet of"),
        ("--tiles 12 --set pins.tiles=17,27,22,23,5,6,12,13,16", "pins.tiles lists 9"),
        ("--tiles 12 --set pins.roll=21", "BCM 21 is used twice"),
        ("--config nowhere.toml", "nowhere.toml: No such file"),
        ("wires", "give box, wiring, paper"),
        ("--colour red", "--help lists the options"),
    ],
)
def test_a_mistake_gets_one_line_and_writes_nothing(tmp_path, capsys, argv, reason):
    assert main([*argv.split(), "--out", str(tmp_path / "kit")]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert reason in line
    assert not (tmp_path / "kit").exists()


def test_a_folder_of_other_things_is_left_alone(tmp_path, capsys):
    (tmp_path / "README.md").write_text("mine")
    assert main(["paper", "--out", str(tmp_path)]) == 2
    assert main(["paper", "--out", str(tmp_path / "README.md" / "kit")]) == 2
    assert "holds other things" in capsys.readouterr().err
    assert list(contents(tmp_path).values()) == [b"mine"]


def test_the_readmes_refusal_is_the_real_one(capsys):
    main(["--thickness", "5", "--check"])
    assert f"\n{capsys.readouterr().err}" in (pages.ROOT / "hw/README.md").read_text("utf-8")


@pytest.mark.parametrize("typed", ["3.2", "3,2", "3.2mm", " 3.20 MM"])
def test_millimetres_are_read_as_people_type_them(typed):
    assert order_of("--thickness", typed).dimensions.thickness == 3.2


def test_the_box_has_as_many_tiles_as_are_wired():
    assert order_of("--set", "pins.tiles=17,27,22,23,5,6,12,13,16,19").dimensions.tiles == 10
    assert order_of("--tiles", "10").settings.game.tiles == tuple(range(1, 11))
    assert order_of("--tiles", "6").settings.game.tiles == (1, 2, 3, 4, 5, 6)


def test_files_are_compared_by_what_they_show():
    def png(image, level):
        image.save(file := BytesIO(), "PNG", compress_level=level)
        return file.getvalue()

    picture = Image.open(OUT / "box/assembled.png")
    assert same("a.png", png(picture, 0), png(picture, 1))
    assert not same("a.png", png(picture.rotate(0.2), 1), png(picture, 1))

    document = pdf([Page(100, 100)], "a4", "title")
    stream = re.search(rb"(?s)stream\n(.*?)endstream", document)[1]
    repacked = document.replace(stream, zlib.compress(zlib.decompress(stream), 0))
    assert same("a.pdf", repacked, document)
    assert not same("a.pdf", pdf([Page(100, 101)], "a4", "title"), document)

    model = (OUT / "box/assembled.glb").read_bytes()
    scene = trimesh.load(BytesIO(model), "glb")
    assert same("a.glb", scene.export(file_type="glb", include_normals=True), model)
    scene.geometry["deck 0"].apply_translation((0, 1e-4, 0))
    assert not same("a.glb", scene.export(file_type="glb"), model)
    assert same("a.svg", b"a\r\nb", b"a\nb")
