import random
from dataclasses import replace
from itertools import pairwise, product

import pytest
from PIL import Image, ImageChops

from shutbox.screen import views
from shutbox.screen.art_sheets import sheet
from shutbox.screen.draw import CELEBRATION_FRAMES, TUMBLE_FRAMES, draw, overflow, row_pages
from shutbox.screen.glyphs import LINE_WIDTH, text_width
from shutbox.screen.layouts.fitting import room_beside, share_a_line
from shutbox.screen.scenes.scene import Dice
from shutbox.screen.views import FaceCounts, Line, Listing, Notice, PanelTest, Place
from tests.screen.draw_samples import NAMES, SAMPLES, STYLES, cats, row, standings, table

every_sample = pytest.mark.parametrize("view", SAMPLES.values(), ids=SAMPLES)


def pixels(view, drift=0):
    return draw(view, drift).tobytes()


def changed(one, other):
    return ImageChops.logical_xor(draw(one), draw(other))


def trimmed(image):
    return image.crop(image.getbbox())


def bytes_changed(one, other):
    """What the panel is sent, if each page takes one window from its first change to its last."""
    difference = changed(one, other)
    boxes = (difference.crop((0, y, 128, y + 8)).getbbox() for y in range(0, 64, 8))
    return sum(box[2] - box[0] for box in boxes if box)


def test_there_is_a_sample_of_every_kind_of_view_in_small_letters():
    assert {type(view) for view in SAMPLES.values()} == set(views.View.__subclasses__()) - {
        views.LargePrint
    }


@every_sample
def test_a_full_screen_fits(view):
    image = draw(view)
    assert (image.mode, image.size) == ("1", (128, 64))
    assert overflow(view) == ()


@every_sample
def test_every_screen_shows_its_top_line_and_prompt(view):
    quiet = replace(view, heading="", alert="", corner="", prompt="Tap", pressed=False)
    changes = {"heading": "P1", "alert": "Hot", "corner": "1/2", "prompt": "Hold", "pressed": True}
    for field, value in changes.items():
        assert pixels(replace(quiet, **{field: value})) != pixels(quiet), field


@pytest.mark.parametrize("heading", ["", "P1"])
@pytest.mark.parametrize("corner", ["", "Open 45"])
def test_an_alert_that_just_fills_the_top_line_is_drawn_whole(heading, corner):
    texts = ("H" * wide + "i" * narrow for wide in range(30) for narrow in range(5))
    alert = max((text for text in texts if share_a_line(heading, text, corner)), key=text_width)
    assert text_width(alert) == room_beside(heading) + room_beside(corner) - LINE_WIDTH
    view = table(heading=heading, alert=alert, corner=corner)
    assert overflow(view) == ()
    assert all(trimmed(draw(view, drift)) == trimmed(draw(view)) for drift in range(17))


@every_sample
def test_drift_moves_the_whole_picture_and_clips_nothing(view):
    frames = [draw(view, drift) for drift in range(17)]
    assert all(one != other for one, other in pairwise(frames))
    if isinstance(view, PanelTest):  # its frame stays on the edges
        frames = [frame.crop((1, 4, 127, 60)) for frame in frames]
    assert all(trimmed(frame) == trimmed(frames[0]) for frame in frames)


@pytest.mark.parametrize(
    ("view", "fault"),
    [
        (table(prompt="Flip any of the tiles that add up to 12"), "Flip any"),
        (table(heading="Nobody has a move, so P1 scores 18"), "Nobody"),
        (table(notes=("a", "b", "c", "d", "e")), "overlaps"),
        (Notice(headline="W" * 30, prompt=""), "WWW"),
        (Listing(lines=(Line("a"),) * 6 + (Line("last"),), prompt=""), "last"),
        (Listing(lines=(Line("One die is forced on you", "sometimes"),), prompt=""), "One die"),
        (replace(SAMPLES["link"], lines=("a",) * 6 + ("last",)), "last"),
        (replace(SAMPLES["link"], modules=("1" * 33,) * 33), "QR"),
    ],
)
def test_what_does_not_fit_is_reported_and_the_rest_is_drawn(view, fault):
    assert any(fault in line for line in overflow(view))
    assert draw(view).getbbox()


def test_a_listing_line_holds_exactly_the_line_width():
    full = "m" * 20 + "n"
    assert text_width(full) == LINE_WIDTH
    assert not overflow(Listing(lines=(Line(full),), prompt=""))
    assert overflow(Listing(lines=(Line(full + "i"),), prompt=""))


@pytest.mark.parametrize(
    ("style", "size", "feline"), [*product(STYLES, (9, 10, 12), (False, True))]
)
def test_every_mark_of_every_tile_looks_different_and_moves_no_other(style, size, feline):
    plain = table(row=row("o" * size, style, feline))
    top, bottom = row_pages(plain).start * 8, row_pages(plain).stop * 8
    assert bottom - top == (24 if feline and size == 9 else 16)
    for index in range(size):
        rows = [
            row("o" * index + code + "o" * (size - index - 1), style, feline)
            for code in ("OfFs^vx1234" if feline and size == 9 else "OfFs^vx1234t:")
        ]
        marked = [table(row=each) for each in rows]
        assert len({pixels(view) for view in (plain, *marked)}) == len(marked) + 1
        for view in marked:
            left, upper, right, lower = changed(plain, view).getbbox()
            assert right - left <= 13 and top <= upper and lower <= bottom
            assert overflow(view) == ()


def test_a_screen_without_a_row_has_no_row_pages():
    assert not row_pages(SAMPLES["menu"]) and not row_pages(SAMPLES["link"])


def test_the_cats_on_the_panel_are_the_cats_in_the_art():
    image = draw(table(row=cats()))
    for number in range(1, 10):
        left = 1 + 14 * (number - 1)
        drawn = tuple(
            "".join(".#"[bool(image.getpixel((left + x, y)))] for x in range(13))
            for y in range(32, 45)
        )
        assert drawn == sheet("cats")[str(number)]


@pytest.mark.parametrize("make_row", [row, cats])
def test_a_flip_changes_under_300_bytes(make_row):
    before = table(figure="12", row=make_row("ooooooooo"), prompt="Flip tiles that add to 12")
    for caption, figure, prompt in [
        ("Need", "10", before.prompt),
        ("Right", "✓", "Tap to roll again"),
        ("Too much", "11", "Lift a tile"),
        ("Not allowed", "✗", "Two tiles at most"),
    ]:
        after = table(caption=caption, figure=figure, prompt=prompt, row=make_row("ofooooooo"))
        assert bytes_changed(before, after) < 300


def dark_patches(image):
    dark = {at for at in product(*map(range, image.size)) if not image.getpixel(at)}
    patches = 0
    while dark:
        patches += 1
        edge = {dark.pop()}
        while edge:
            edge = {
                (x + dx, y + dy) for x, y in edge for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))
            } & dark
            dark -= edge
    return patches


@pytest.mark.parametrize("face", range(1, 7))
@pytest.mark.parametrize("make_row", [row, cats])
def test_a_die_has_as_many_pips_as_its_face(face, make_row):
    view = table(dice=Dice((face,)), caption="", figure="", row=make_row())
    die = trimmed(draw(view).crop((0, 8, 128, row_pages(view).start * 8)))
    corners = 4
    assert dark_patches(die) == face + corners


@pytest.mark.parametrize("change", [{}, {"row": cats()}, {"figure": "123456789101112"}])
def test_every_face_differs_in_every_style_and_size(change):
    shown = [
        table(dice=Dice((face, 1), style), **change) for face in range(1, 7) for style in STYLES
    ]
    assert len(set(map(pixels, shown))) == 18
    assert not any(map(overflow, shown))


@pytest.mark.parametrize(("style", "count", "caption"), [*product(STYLES, (1, 2), ("", "Rolling"))])
@pytest.mark.parametrize("make_row", [row, cats])
def test_tumbling_dice_keep_moving_and_hide_their_faces(style, count, caption, make_row):
    def tumble(face):
        return [
            table(
                dice=Dice((face,) * count, style, frame), caption=caption, figure="", row=make_row()
            )
            for frame in range(TUMBLE_FRAMES)
        ]

    frames = [pixels(view) for view in tumble(1)]
    assert frames == [pixels(view) for view in tumble(6)]
    assert all(one != other for one, other in pairwise(frames))
    assert not any(map(overflow, tumble(1)))


@pytest.mark.parametrize("make_row", [row, cats])
def test_the_celebration_keeps_moving_and_leaves_the_row_alone(make_row):
    rest = replace(SAMPLES["celebration"], row=make_row("^" * 9))
    frames = [replace(rest, frame=frame) for frame in range(CELEBRATION_FRAMES)]
    assert all(pixels(one) != pixels(other) for one, other in pairwise(frames))
    for frame in frames:
        _, top, _, bottom = changed(rest, frame).getbbox()
        assert top >= 8 and bottom <= row_pages(rest).start * 8


@pytest.mark.parametrize("make_row", [row, cats])
def test_every_length_of_score_fits(make_row):
    for length in range(1, 16):
        figure = "888888888888888"[:length]
        assert overflow(table(caption="Excellent", figure=figure, row=make_row())) == ()


def test_any_standings_fit():
    dice = random.Random(3)
    for _ in range(400):
        places = [
            Place(
                dice.choice((*NAMES, "W" * 16)),
                dice.randrange(10 ** dice.choice((1, 2, 4, 9, 16))),
                dice.choice((0, 0, 3, 25)),
                dice.choice(("", "next", "winner", "out")),
            )
            for _ in range(dice.randint(2, 8))
        ]
        faces = Dice(dice.choice(((), (3,), (6, 6))), dice.choice(STYLES))
        assert overflow(standings(places, dice=faces, row=dice.choice((row(), cats())))) == ()


@pytest.mark.parametrize("count", [2, 3, 8])
def test_all_that_a_place_holds_is_shown(count):
    others = [Place(f"P{seat}", 9) for seat in range(1, count)]
    last = Place("Ann", 1234)
    changes = [{}, {"name": "Bob"}, {"score": 1235}, {"wins": 1}, {"wins": 2}]
    changes += [{"mark": mark} for mark in ("next", "winner", "out")]
    shown = {pixels(standings([*others, replace(last, **change)])) for change in changes}
    assert len(shown) == len(changes)


@pytest.mark.parametrize("counts", [(0,) * 6, (1, 0, 0, 0, 0, 0), (9_999_999,) * 6])
def test_any_face_counts_fit(counts):
    assert overflow(FaceCounts(counts=counts, prompt="Tap: back")) == ()


@pytest.mark.parametrize("name", ["link", "link-large"])
def test_a_qr_code_is_exact_and_has_a_lit_margin(name):
    view = SAMPLES[name]
    side = 2 * len(view.modules)
    code = Image.new("1", (side + 6, side + 6), 255)
    for x, y in product(range(side), repeat=2):
        code.putpixel((x + 3, y + 3), 255 * (view.modules[y // 2][x // 2] == "0"))
    image, top = draw(view), (64 - code.height) // 2
    assert any(image.crop((x, top, x + code.width, top + code.height)) == code for x in range(10))


def test_the_panel_patterns():
    def lit(pattern, box=(0, 0, 128, 64)):
        return draw(PanelTest(pattern=pattern, prompt="Tap")).crop(box).histogram()[255]

    assert (lit("lit"), lit("checks")) == (128 * 64, 64 * 64)
    assert lit("frame", (0, 0, 128, 1)) == lit("frame", (0, 63, 128, 64)) == 128
    assert lit("frame", (0, 0, 1, 64)) == lit("frame", (127, 0, 128, 64)) == 64
