"""The nine cats of the panel, drawn for print. Each fills 100 by 100, about the origin."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from hw.art.anatomy import CREAM, GOLD, PINK, fur, head, limb, line, marked, striped, symmetric
from hw.draw.page import INK, WHITE, Shape
from hw.draw.path import ellipse, path, rectangle
from shutbox.translation import N_

_GINGER, _RUST = "#f2a550", "#c96f26"
_SMOKE, _SLATE = "#b9bec7", "#727a88"
_SAND, _COCOA = "#ead5b5", "#86624a"
_SOOT, _MOON = "#45424d", "#d9d6e0"
_SITTING = "M0 -8 L13 -8 C19 4 26 18 26 32 Q26 45 15 45 L0 45"


def _shifted(shapes: list[Shape], x: float) -> list[Shape]:
    return [replace(shape, path=shape.path.placed(x, 0)) for shape in shapes]


def _front_legs(sock: str, ink: str = INK) -> list[Shape]:
    return [
        fur(ellipse(20, 43, 7, 3.8).paired(), sock),
        line(path("M12 21 Q12.5 32 11 41").paired() + path("M0 25 0 42"), ink),
        fur(ellipse(6.3, 43, 6.3, 4).paired(), sock),
        line(path("M4.4 44 4.4 46.6 M8.2 44 8.2 46.6").paired(), ink, 0.7),
    ]


def _sitter() -> list[Shape]:
    tail = limb("M18 39 C40 42 42 26 37 14 C34 6 36 -2 42 -5", 8, _SMOKE)
    return _shifted(
        [
            *marked(tail, ellipse(42, -5, 9), WHITE),
            *marked(fur(symmetric(_SITTING), _SMOKE), ellipse(0, 4, 11, 17), WHITE),
            *_front_legs(WHITE),
            limb("M-13 -4 Q0 4 13 -4", 4, "#d9534a"),
            fur(ellipse(0, 4.6, 3.4), GOLD),
            line("M0 5.4 0 7.8", INK, 0.8),
            *head(
                0,
                -23,
                _SMOKE,
                "bright",
                patch=("M0 -4 Q4 8 13 13 L10 24 -10 24 -13 13 Q-4 8 0 -4Z", WHITE),
            ),
        ],
        -6,
    )


def _tabby() -> list[Shape]:
    tail = limb("M-16 39 C-34 42 -40 32 -38 18", 8.5, _GINGER)
    flanks = path("M24 7 15 11 M28 17 17 20 M29 28 18 29").paired()
    return _shifted(
        [
            *striped(tail, "M-44 22 -32 23 M-44 32 -31 29 M-37 43 -29 34", _RUST),
            *striped(fur(symmetric(_SITTING), _GINGER), flanks, _RUST),
            Shape(ellipse(0, 6, 8.5, 13), CREAM, None),
            line(path("M3.4 30 8.8 30 M3.4 35 8.6 35").paired(), _RUST, 2),
            *_front_legs(CREAM),
            *head(0, -19, _GINGER, "bright", size=1.16, turn=-9, brow=_RUST),
        ],
        5,
    )


def _sleeper() -> list[Shape]:
    body = fur("M-28 40 C-40 12 -12 -6 12 -6 C34 -6 47 10 46 26 Q45 40 30 40Z", _SAND)
    tail = limb("M41 27 C40 40 20 38 0 38", 9.5, _SAND)
    snore = path("M0 0 6 0 0 7 6 7")
    return [
        fur(rectangle(-48, 35, 96, 12, 6), "#7fa6cf"),
        *striped(body, "M10 -8 Q15 -1 13 6 M22 -7 Q26 0 23 7 M35 -1 Q36 5 32 10", _COCOA),
        line("M36 19 C28 10 14 16 15 31"),
        *marked(tail, ellipse(-1, 38, 10), _COCOA),
        fur(ellipse(-33, 37, 8, 4.2), CREAM),
        *head(-19, 16, _SAND, "asleep", size=0.94, turn=-10, brow=_COCOA),
        line(snore.placed(-8, -21, 0.8) + snore.placed(2, -32, 1.1) + snore.placed(15, -45, 1.5)),
    ]


def _black_cat() -> list[Shape]:
    star = path("M0 -4 Q.6 -.6 4 0 Q.6 .6 0 4 Q-.6 .6 -4 0 Q-.6 -.6 0 -4Z")
    return [
        fur("M40 -47 C25 -47 24 -26 40 -25 Q45 -25 48 -29 C36 -28 33 -41 40 -47Z", GOLD),
        Shape(star.placed(-42, -36) + star.placed(42, -12, 0.7), GOLD, INK, 0.6),
        *_shifted(
            [
                limb("M16 40 C34 44 46 38 44 24 Q43 16 37 15", 7, _SOOT),
                *marked(
                    fur(symmetric(_SITTING), _SOOT), "M-6 2 6 2 Q4 11 0 15 Q-4 11 -6 2Z", WHITE
                ),
                *_front_legs(_SOOT, _MOON),
                *head(0, -20, _SOOT, "staring", size=1.06, ink=_MOON),
            ],
            -5,
        ),
    ]


def _stroller() -> list[Shape]:
    body = fur(
        "M-24 0 C-8 3 10 -3 25 -1 C40 1 40 16 37 25 Q37 31 43 38 C47 45 37 49 33 43 "
        "Q26 36 22 26 Q6 30 -10 27 Q-16 36 -23 44 C-28 50 -37 44 -31 38 Q-25 30 -26 22 "
        "Q-32 10 -24 0Z",
        WHITE,
    )
    tail = limb("M30 6 C44 -4 32 -18 34 -30 Q35 -40 43 -39", 7.5, _SOOT)
    return [
        limb("M-12 20 Q-8 32 -5 42.5 L-7 42.8 M22 18 Q20 32 15 42.5 L13 42.8", 8, _MOON),
        tail,
        *marked(body, ellipse(4, 0, 12, 14), _GINGER),
        marked(body, ellipse(32, 3, 12, 13), _SOOT)[1],
        *head(
            -21,
            -12,
            WHITE,
            "content",
            size=0.9,
            turn=-6,
            patch=("M2 -26 30 -26 30 6 Q4 6 2 -26Z", _GINGER),
        ),
    ]


def _emperor() -> list[Shape]:
    leaf, green = path("M0 0 Q3.6 -3.2 8 0 Q3.6 3.2 0 0Z"), "#7fb35a"
    sprigs = [(23, -25, -88), (21, -25, -150), (18, -29, -105), (16, -28.4, -168),
              (11.6, -31.4, -122), (9.6, -30.4, -186)]  # fmt: skip
    robe = "M0 -6 L15 -6 C26 4 32 24 32 45 L0 45"
    drape = "M10 -8 30 -8 30 6 Q10 34 -34 38 L-34 26 Q0 22 10 -8Z"
    return [
        limb("M24 40 C42 42 45 32 42 22", 8, _SMOKE),
        *marked(fur(symmetric(robe), WHITE), drape, "#8e4a9e"),
        line(
            "M-12 4 Q-6 9 1 7 M-20 14 Q-12 18 -4 15 M27 22 Q18 34 4 38 M29 32 Q25 38 19 41",
            INK,
            0.8,
        ),
        fur(ellipse(11, 44, 7, 3.8).paired(), _SMOKE),
        *head(0, -21, _SMOKE, "lofty", size=1.1),
        fur(ellipse(17, 5, 3.6), GOLD),
        *(Shape(leaf.placed(x, y, 1.1, turn).paired(), green, INK, 0.7) for x, y, turn in sprigs),
    ]


def _fright() -> list[Shape]:
    body = fur(
        "M-24 6 -23 -8 -18 -6 -17 -19 -11 -15 -8 -28 -2 -21 3 -32 8 -22 15 -30 17 -19 25 -23 "
        "25 -13 32 -14 30 -5 Q38 14 35 41 C38 49 25 49 26 42 Q25 22 16 12 Q7 4 -2 14 "
        "Q-10 24 -11 42 C-10 49 -23 49 -20 41 Q-22 22 -24 6Z",
        _GINGER,
    )
    tail = fur(
        "M27 0 32 -14 28 -17 33 -22 29 -28 34 -31 32 -39 37 -39 40 -49 43 -39 48 -39 45 -31 "
        "49 -27 44 -22 47 -16 41 -14 42 -7 37 -6 33 6Z",
        _GINGER,
    )
    return [
        limb("M-6 14 -3 43 M20 12 18 43", 7.5, _RUST),
        tail,
        *striped(
            body,
            "M-4 -17 -1 -8 M7 -18 7 -8 M18 -14 15 -6 M28 -3 22 1 M36 20 29 21 M37 29 30 29",
            _RUST,
        ),
        *head(-23, 6, _GINGER, "startled", size=0.86, turn=-8),
        line("M-43 -20 -47 -26 M-35 -22 -36 -31 M-28 -21 -25 -28"),
    ]


def _boxed() -> list[Shape]:
    card, shade = "#dcab6b", "#bd8a4c"
    tail = limb("M24 14 C38 4 30 -10 38 -18 Q41 -21 44 -20", 7, _COCOA)
    return [
        tail,
        fur(symmetric("M0 -6 L16 -6 Q22 4 22 14 L0 14"), _SAND),
        *head(
            0,
            -16,
            _SAND,
            "bright",
            size=1.1,
            turn=5,
            patch=("M-30 -30 -2 -30 -3 -8 Q-18 -10 -30 2Z", _COCOA),
        ),
        fur(path("M33 11 48 19 44 27 33 21Z").paired(), shade),
        fur(rectangle(-33, 11, 66, 36), card),
        fur(ellipse(14, 11.5, 6.5, 5).paired(), CREAM),
        line(path("M12 13 12 16 M16 13 16 16").paired(), INK, 0.7),
        *(Shape(pad.path.placed(0, 31, 0.2, -12), _COCOA, _COCOA, 0.4) for pad in paw()),
    ]


def _curly_tail() -> list[Shape]:
    rings = "M-30 36 -32 48 M-39 31 -47 38 M-43 21 -53 22 M-41 8 -49 2 M-34 5 -34 -5 M-29 10 -20 8"
    curl = "M-14 41 C-34 44 -48 34 -48 16 C-48 -2 -26 -4 -25 10 C-24 20 -37 22 -37 13"
    return _shifted(
        [
            *striped(limb(curl, 6, WHITE), rings, _SLATE),
            *marked(fur(symmetric(_SITTING), WHITE), ellipse(26, 24, 12, 13), _SLATE),
            *_front_legs(WHITE),
            *head(
                0, -22, WHITE, "content", turn=8, patch=("M0 -26 30 -26 30 2 Q8 0 0 -14Z", _SLATE)
            ),
            fur(path("M0 1 Q5 -4 10 -3.6 Q12 1 10 6 Q5 6 0 1Z").paired().placed(-2, 1), "#58b0a6"),
            fur(ellipse(-2, 2, 2.4), "#58b0a6"),
        ],
        10,
    )


def paw() -> list[Shape]:
    """For the tiles above nine."""
    pad = symmetric("M0 -2 C14 -2 18 12 27 22 C35 36 20 44 10 40 Q5 38 0 38")
    toes = ellipse(0, 0, 10, 14)
    pairs = (toes.placed(14, -25, 1, 10) + toes.placed(35, -3, 0.9, 28)).paired()
    return [fur(pad, PINK), fur(pairs, PINK)]


@dataclass(frozen=True)
class Cat:
    name: str
    backdrop: str
    picture: Callable[[], list[Shape]]


CATS = (
    # Translators: this and the next eight are the names of the cats on the printed cards.
    Cat(N_("The Sitter"), "#fde9c4", _sitter),
    Cat(N_("The Tabby"), "#d8ecd3", _tabby),
    Cat(N_("The Sleeper"), "#e4e0f5", _sleeper),
    Cat(N_("The Black Cat"), "#d3e2f5", _black_cat),
    Cat(N_("The Stroller"), "#d2eeea", _stroller),
    Cat(N_("The Emperor"), "#fbe3a6", _emperor),
    Cat(N_("The Fright"), "#e8dcef", _fright),
    Cat(N_("The Boxed Cat"), "#d9ebf7", _boxed),
    Cat(N_("Curly Tail"), "#fbdcd8", _curly_tail),
)
