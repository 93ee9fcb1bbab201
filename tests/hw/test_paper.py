"""What is printed fits its page, is to scale, and says what the firmware says."""

import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
import shapely

from hw import kit
from hw.box.dimensions import Dimensions
from hw.draw.page import JAPANESE, RED, Shape, Text, printable, wrapped
from hw.draw.pdf import PAPERS, pdf
from hw.draw.svg import svg
from hw.paper import game, lid, templates
from hw.wiring.breadboard import breadboard
from hw.wiring.builds import builds
from hw.wiring.header import header
from shutbox.frozen import replace
from shutbox.rules import PRESETS
from shutbox.settings import load_config
from shutbox.text.help import topics
from shutbox.text.languages import catalogue, languages
from shutbox.translation import translated_by
from tests.text.pseudo import escaped, pseudo

TWELVE = "pins.tiles=[17,27,22,23,5,6,12,13,16,19,20,21]"
WORDIEST = [
    "game.players=4", "game.match=elimination", "game.first_move_includes=2", "game.losing_roll=7",
    "game.numerals=kanji", "game.show_sum=false", "game.opponent=casual",
    "game.teams=2", "game.handicap=[1,2,3,4]", "game.dice=wooden",
]  # fmt: skip
BOXES = [Dimensions(), Dimensions(tiles=12, pitch=40, tray=50, button=30), Dimensions(tray=300)]


def settings_of(*assignments):
    return load_config(None, [TWELVE, *assignments]).settings()


def texts(page):
    return [item for item in page.items if isinstance(item, Text) and item.words]


def words(page):
    return " ".join(text.words for text in texts(page))


def extent(text):
    across = text.width
    left = text.x - across * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
    return shapely.box(left, text.y - 0.72 * text.size, left + across, text.y + 0.2 * text.size)


def test_words_keep_their_width_whatever_fonts_the_reader_has():
    page = templates.table_cut_out(Dimensions())
    drawn = ElementTree.fromstring(svg(page, "A table")).findall("{*}text")
    widths = [float(element.get("textLength")) for element in drawn if element.text]
    assert widths == pytest.approx([text.width for text in texts(page)], abs=0.01)


def every_page():
    yield from (page for style in ("roman", "kanji") for page in game.print_and_play(style))
    yield from (lid.lid_card(settings_of(f"game.preset={name}")) for name in PRESETS)
    yield lid.lid_card(settings_of(*WORDIEST))
    for d in BOXES:
        yield from (*templates.drilling_template(d), templates.table_cut_out(d))
    for bus in ("i2c", "spi"):
        desk, _, pub = builds(settings_of(f"panel.bus={bus}", "pins.pull=none"), keep_panel=True)
        yield from (breadboard(desk), header(pub))


def assert_fits(page):
    title, paper = words(page)[:60], shapely.box(-0.01, -0.01, page.width, page.height)
    shapes = (item.path for item in page.items if isinstance(item, Shape))
    points = [point for shape in shapes for stroke in shape.polylines(2) for point in stroke]
    assert paper.contains(shapely.multipoints(points)), title
    boxes = {text: extent(text) for text in texts(page)}
    assert [text.words for text, box in boxes.items() if not paper.contains(box)] == []
    touching = [(a, b) for a, b in combinations(boxes, 2) if boxes[a].intersects(boxes[b])]
    assert touching == []
    assert min(text.size for text in boxes) >= 2.5, title


def test_nothing_leaves_its_page_and_no_words_collide_or_shrink_past_reading():
    for page in every_page():
        assert_fits(page)


@pytest.mark.parametrize(("paper", "points"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_game_is_four_pages_of_the_paper_asked_for(paper, points):
    pages = game.print_and_play("roman")
    sizes = re.findall(rb"/MediaBox \[ 0 0 ([\d.]+) ([\d.]+)", pdf(pages, paper, "game"))
    assert [tuple(round(float(side)) for side in size) for size in sizes] == [points] * 4
    across, down = PAPERS[paper]
    assert all(page.width <= across - 20 and page.height <= down - 20 for page in pages)


def test_the_rules_page_has_both_games_and_speaks_of_no_box():
    said = words(game.print_and_play("kanji")[2])
    for rule in ("You must take tiles if you can", "gets 6 more points", "The lowest total wins"):
        assert rule in said
    assert not re.search("button|menu|screen|numerals|2 play", said)


def test_the_lid_card_gives_the_house_rules_and_gesture_times_in_force():
    settings = settings_of("game.preset=unlucky-seven", "button.hold=0.8", "button.menu=3")
    said = words(lid.lid_card(settings))
    rules = next(topic for topic in topics(settings.game) if topic.slug == "rules")
    assert all(line in said for line in (*rules.paragraphs, "after 0.8 s", "for 3 s"))


def test_the_lid_card_follows_the_game_the_dice_and_ranked_play():
    def said(*assignments):
        return words(lid.lid_card(settings_of(*assignments)))

    assert said("game.preset=long").startswith("The long game")
    assert "End your turn" in said("game.dice=wooden")
    assert "A hint" in said()
    assert "A hint" not in said("operator.ranked=true")


@pytest.mark.parametrize(
    ("title", "printed"),
    [
        ("René’s Very Own Friday Night Special, Anyone?",) * 2,
        ("金曜日",) * 2,
        ("שישי", "Shut the Box"),
    ],
)
def test_a_houses_title_fits_between_the_dice_if_it_can_be_printed(title, printed):
    settings = settings_of()
    page = lid.lid_card(replace(settings, game=replace(settings.game, house_title=title)))
    heading = texts(page)[0]
    assert (heading.words, heading.width <= 104) == (printed, True)


def test_the_lid_card_warns_and_keeps_its_words_from_under_the_rails():
    page = lid.lid_card(settings_of(*WORDIEST))
    assert re.search("magnets and a coin cell. Swallowing either can kill", words(page))
    between_rails = shapely.box(lid.RAIL, 0, page.width - lid.RAIL, page.height)
    assert all(between_rails.contains(extent(text)) for text in texts(page))


def printed_sheets():
    cards = (lid.lid_card(settings_of(f"game.dice={dice}")) for dice in ("box", "own", "wooden"))
    return [*game.print_and_play("roman"), *cards]


def test_every_printed_word_is_translated():
    with translated_by(pseudo()):
        assert escaped([words(page) for page in printed_sheets()]) == []


class Wordy:
    """A language that takes half as many letters again, or Japanese letters with no spaces."""

    language = "xx"

    def __init__(self, japanese):
        self.japanese = japanese

    def gettext(self, message):
        def word(found):
            letters = len(found[0])
            if found[0].startswith("{"):
                return found[0]
            return "猫" * (letters // 2) if self.japanese else found[0] + "ü" * (letters // 2)

        longer = re.sub(
            r"{\w+}|[A-Za-z]+ ?" if self.japanese else r"{\w+}|[A-Za-z]+", word, message
        )
        return longer.replace(".", "。") if self.japanese else longer

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.mark.parametrize("language", [Wordy(False), Wordy(True), *map(catalogue, languages()[1:])])
def test_other_languages_fit_and_have_their_letters(language):
    with translated_by(language):
        pages = printed_sheets()
    for page in pages:
        assert_fits(page)
        assert printable(words(page))


def test_japanese_breaks_between_letters_but_not_before_its_punctuation():
    assert wrapped("猫が三匹。箱を閉じる。", 16, 4) == ["猫が三", "匹。箱を", "閉じる。"]
    assert wrapped("un jeu\u202f: oui", 1, 4) == ["un", "jeu\u202f:", "oui"]


def test_a_kit_is_printed_in_the_language_asked_for(monkeypatch):
    monkeypatch.setattr(kit, "catalogue", {"ja": Wordy(True)}.get)
    assert JAPANESE.encode() in dict(kit.paper(kit.Order(language="ja")))["paper/lid-card-a4.pdf"]


@pytest.mark.parametrize(("tiles", "pitch"), [(1, 25), (9, 22.5), (12, 25), (12, 40)])
def test_the_template_has_every_tile_at_its_true_pitch(tiles, pitch):
    d = Dimensions(tiles=tiles, pitch=pitch)
    page = templates.drilling_template(d)[0]
    rings = [i.path for i in page.items if isinstance(i, Shape) and i.stroke == RED]
    centres = [shapely.Polygon(r.polylines()[0]).centroid.x for r in rings if len(r.segments) > 2]
    strips = templates.strips(d)
    assert [x - centres[0] for x in centres] == pytest.approx(
        [(tile - strip[0]) * pitch for strip in strips for tile in strip], abs=1e-6
    )
    assert [1, *(tile for strip in strips for tile in strip[1:])] == list(d.numbers)
    assert (templates.LEAD_HOLES - templates.GLASS) / 2 >= 3
