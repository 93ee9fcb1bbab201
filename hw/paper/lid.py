"""The card for the inside of the lid: the button's gestures, the rules, and the warnings."""

from hw.art.dice import die
from hw.box.lid import CARD, CARD_HOLES, RAIL
from hw.draw.page import BOLD, GREY, INK, SERIF, WHITE, Page, Shape, Text, printable
from hw.draw.path import ellipse, path, rectangle
from hw.paper.prose import ACCENT, columns, help_on
from shutbox.frozen import replace
from shutbox.rules import Rules
from shutbox.settings import Settings
from shutbox.text.rules import title
from shutbox.translation import _

_MIDDLE, _LEFT = CARD[0] / 2, RAIL + 2  # the lid's rails cover the card's sides
_WIDTH = CARD[0] - 2 * _LEFT
_HEADING_WIDTH = 102  # between the dice


def lid_card(settings: Settings) -> Page:
    page, rules, ranked = Page(*CARD), settings.game, settings.operator.ranked
    if not printable(rules.house_title):
        rules = replace(rules, house_title="")
    page.add(Shape(rectangle(0.2, 0.2, CARD[0] - 0.4, CARD[1] - 0.4), None, GREY, 0.2))
    page.add(*(Shape(ellipse(*at, 1.3), None, GREY, 0.2) for at in CARD_HOLES))
    _heading(page, rules)
    _gestures(page, settings)
    play, rule, score = (
        help_on(rules, slug, ranked=ranked) for slug in ("play", "rules", "scoring")
    )
    playing, in_force = [(_("How to play"), play)], [(_("The rules"), rule)]
    if len("".join(play)) < len("".join(rule)):  # the scoring goes in the shorter column
        playing.append((_("Scoring"), score))
    else:
        in_force = [(_("The rules"), rule + score)]
    page.place(columns([playing, in_force], _WIDTH, 95, 4.2).items, _LEFT, 54)
    _warning(page, CARD[1] - 20)
    return page


def _heading(page: Page, rules: Rules) -> None:
    plain = rules.kind.fresh_row and not rules.house_title
    heading = _("Shut the Box") if plain else title(rules)
    page.fitted(Text(_MIDDLE, 16.5, heading, 14, "middle", SERIF, ACCENT), _HEADING_WIDTH)
    page.place(die(3), _MIDDLE - 61, 12, 1.2)
    page.place(die(5), _MIDDLE + 61, 12, 1.2)


def _tap_and_hold(settings: Settings) -> tuple[str, str]:
    rules, in_the_menu = settings.game, _("Choose, in the menu")
    if rules.dice == "own":
        return _("Confirm"), _("No move")
    if rules.dice == "wooden" and rules.kind.one_throw:
        return _("End your turn"), in_the_menu
    if rules.dice == "wooden":
        return _("Next, in the menu"), _("End your turn")
    hints = rules.hints and not settings.operator.ranked
    return _("Roll, or confirm"), _("A hint") if hints else in_the_menu


def _gestures(page: Page, settings: Settings) -> None:
    times, (tap, hold) = settings.button, _tap_and_hold(settings)
    gestures = (
        # Translators: on the lid card, the three ways to press the button.
        (_("Tap"), _("press and let go"), 0.1, tap),
        (_("Hold"), _("let go after {seconds} s", seconds=f"{times.hold:g}"), 0.5, hold),
        (_("Keep holding"), _("for {seconds} s", seconds=f"{times.menu:g}"), 1, _("The menu")),
    )
    for index, (name, how, share, result) in enumerate(gestures):
        x = _MIDDLE + 56 * (index - 1)
        page.add(Shape(rectangle(x - 26, 22, 52, 29.5, 3), "#fdf3dc", None))
        page.fitted(Text(x, 29.5, name, 5.6, "middle", BOLD), 49)
        page.add(Shape(rectangle(x - 20, 32, 40, 3.4, 1.7), WHITE, INK, 0.25))
        page.add(Shape(rectangle(x - 20, 32, 40 * share, 3.4, 1.7), ACCENT, None))
        page.fitted(Text(x, 39.8, how, 3.5, "middle", colour=GREY), 49)
        page.fitted(Text(x, 47.6, result, 4.8, "middle", BOLD, ACCENT), 49, 9)


def _warning(page: Page, top: float) -> None:
    words = _(
        "Warning: this box holds strong magnets and a coin cell. Swallowing either can kill. "
        "If you think that one was swallowed, get emergency help at once. Stop using the box if a "
        "tile is cracked or a screw is loose. Not for children under 3: small parts."
    )
    page.add(Shape(rectangle(_LEFT, top, _WIDTH, 17, 2), None, ACCENT, 0.5))
    sign = path("M0 -5 5.6 4.6 -5.6 4.6Z").placed(_LEFT + 8.5, top + 8.5)
    page.add(Shape(sign, "#f4c542", INK, 0.6))
    page.text(_LEFT + 8.5, top + 12, "!", 7, "middle", BOLD)
    page.fitted(Text(_LEFT + 17, top + 9.7, words, 3.4, font=BOLD), _WIDTH - 20, 14.5)
