"""The guide agrees with the model that its pictures come from."""

import csv
import re
import tomllib

from hw import pages
from hw.box import bay, steps
from hw.box.part import disc
from shutbox.testing import Player

GUIDE = (pages.ROOT / "hw/guide.md").read_text("utf-8")
OUT = pages.ROOT / pages.KIT / "guide"


def test_each_step_lists_as_many_things_as_its_picture_numbers():
    sections = re.findall(r"(?ms)^### (\d+)\. (.*?)(?=^##)", GUIDE)
    for (number, text), picture in zip(sections, steps.PICTURES, strict=True):
        assert f"{int(number):02}-{picture.name}.png" in text
        assert len(re.findall(r"(?m)^\d\. ", text)) == len(picture.labels), picture.name


def test_the_list_has_every_screw_nut_and_magnet_of_the_model(default_design):
    rows = list(csv.DictReader((OUT / "parts.csv").read_text("ascii").splitlines()))
    names = [body.part.name for body in default_design[1]]
    for listed, modelled in (("screw, ", "screw"), ("nut, ", "nut"), ("neodymium", "magnet")):
        wanted = sum(int(row["quantity"]) for row in rows if listed in row["part"])
        assert wanted == sum(name.endswith(modelled) and name != "button nut" for name in names)
    assert "solder" not in str(rows)


def test_a_screw_from_under_the_table_has_a_clear_way_to_its_nut(design):
    d, bodies = design
    for at in bay.table_bolts(d):
        low = [body.part for body in bodies if body.bounds[2] < 22 and body.part.plane == "xy"]
        assert [p.name for p in low if p.outline.intersects(disc(*at, 3.8))] == []
        assert [p.buy for p in low if p.buy and p.outline.intersects(disc(*at, 5))] == [
            "thin nut, M4"
        ]


def test_the_panels_lead_has_as_many_ways_as_its_socket():
    hat = (OUT.parent / "board/hat/parts.csv").read_text("utf-8")
    (ways,) = re.findall(r"JST PH, (\d+)-way", hat)
    assert f"{ways}-way lead, JST PH plug" in GUIDE


def test_the_settings_for_the_card_light_the_panel():
    with Player(tomllib.loads((OUT / "shutbox.toml").read_text("utf-8"))) as player:
        player.roll(4, 5)
        player.flip_down(9)
        assert player.status.verdict == "exact"
        assert player.picture.getbbox()
