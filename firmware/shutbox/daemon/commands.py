"""What the box does for each command of `protocol.commands`."""

from collections.abc import Callable, Mapping
from typing import Any

from shutbox.box import events
from shutbox.box.choices import only_game, with_choices, with_preset, without_game
from shutbox.daemon import bug_report, record_commands
from shutbox.daemon.caller import Caller
from shutbox.daemon.snapshot import LoopSnapshot
from shutbox.errors import UserError, quoted
from shutbox.frozen import replace
from shutbox.json_input import field
from shutbox.protocol.commands import read_command
from shutbox.rules import clean_name
from shutbox.rules.codec import rules_from_json
from shutbox.rules.names import check_distinct
from shutbox.settings import Layer
from shutbox.settings.languages import languages
from shutbox.settings.layers import Values
from shutbox.settings.schema import PANEL_DRIVERS
from shutbox.text.house_language import in_language
from shutbox.translation import _

_LONGEST_SHOW = 600.0
_LARGEST_QR = 29
_LONGEST_CALL = 32


def answer(box: Caller, request: Mapping[str, Any]) -> Any:
    """Raises UserError if the request is refused, in its `language` if this box has that one."""
    language = field(request, "language", str) if "language" in request else None
    language = language if language in languages() else None
    with in_language(language or "en"):
        command, arguments = read_command(request)
        if command in ("status", "snapshot"):
            arguments["language"] = language
        return HANDLERS[command](box, **arguments)


def _seen(box: Caller, language: str | None) -> LoopSnapshot:
    return replace(box.loop.snapshot, language=language)


def _show_test(box: Caller, driver: str, seconds: float) -> None:
    if driver not in PANEL_DRIVERS:
        raise UserError(f"no panel {quoted(driver)}; use one of {', '.join(PANEL_DRIVERS)}")
    box.apply(events.TryPanel(driver, _checked(seconds)))


def _offer_link(box: Caller, modules: list[Any], lines: list[Any], seconds: float) -> None:
    if not modules:
        raise UserError("modules must hold a QR code")
    until = box.loop.parts.clock() + _checked(seconds)
    box.apply(
        events.OfferLink(_qr_code(modules), tuple(line[:64] for line in _lines(lines)[:4]), until)
    )


def _offer_match(box: Caller, call: str, names: list[Any], rules: Values, seconds: float) -> None:
    if not (0 < len(call) <= _LONGEST_CALL and call.isascii() and call.replace("-", "").isalnum()):
        raise UserError(f"call must be up to {_LONGEST_CALL} letters, digits and hyphens")
    try:
        game = rules_from_json({**rules, "players": len(names), "opponent": "none"})
    except (KeyError, TypeError, ValueError) as error:
        raise UserError(f"rules must be a game for these players: {quoted(str(error))}") from None
    cleaned = tuple(map(clean_name, names))
    check_distinct(cleaned)
    box.apply(events.OfferMatch(call, cleaned, game, box.loop.parts.clock() + _checked(seconds)))


def _qr_code(modules: list[Any]) -> tuple[str, ...]:
    square = all(
        type(row) is str and len(row) == len(modules) and not row.strip("01") for row in modules
    )
    if not square or len(modules) > _LARGEST_QR:
        raise UserError(f"modules must be a square of 0 and 1, {_LARGEST_QR} a side at most")
    return tuple(modules)


def _lines(lines: list[Any]) -> tuple[str, ...]:
    if not all(type(line) is str and line.isprintable() for line in lines):
        raise UserError("lines must be printable text")
    return tuple(line[:200] for line in lines[:7])


def _checked(seconds: float) -> float:
    if not 0 <= seconds <= _LONGEST_SHOW:
        raise UserError(f"seconds must be a number from 0 to {_LONGEST_SHOW:g}")
    return seconds


def _set_house(box: Caller, values: Values, expected: Values | None = None) -> None:
    """`expected` is the `house` that the sender last saw, so that it can't undo a later change."""
    seen = None if expected is None else Layer.checked("", expected).values

    def set_house() -> None:
        if seen is not None and seen != box.loop.state.latest.house:
            raise UserError(_("the rules were changed meanwhile; look at them, and save again"))
        box.loop.apply(events.SetHouse(values))

    box.on_loop(set_house)
    box.publish()


def _with_preset(box: Caller, values: Values, preset: str) -> dict[str, Any]:
    """It changes nothing: the operator's form asks it when another game is picked."""
    state, form = box.loop.snapshot.state, only_game(Layer.checked("", values).values)
    unlocked = {**without_game(state.saved.house), "operator.lock_rules": False}
    with_choices(state.config, unlocked, form)  # says why, if the form's values clash
    picked = with_preset(state.config, unlocked, form, preset, plain_if_same=False)
    if picked is None:
        raise UserError(_("this box can't play that game; pick another"))
    return {"values": dict(only_game(picked.table)), "dropped": list(picked.dropped)}


# `watch` is not here, as the socket itself answers it.
HANDLERS: Mapping[str, Callable[..., Any]] = {
    "status": lambda box, language: _seen(box, language).public_status().to_json(),
    "snapshot": lambda box, language: _seen(box, language).public().to_json(),
    "switches": lambda box: box.loop.snapshot.switches(),
    "report": lambda box: box.on_loop(lambda: bug_report.script(box.loop.recorder)),
    "show_test": _show_test,
    "offer_link": _offer_link,
    "offer_setup": lambda box, modules, lines: box.apply(
        events.OfferSetup(_qr_code(modules), _lines(lines))
    ),
    "offer_match": _offer_match,
    "withdraw_offer": lambda box: box.apply(events.WithdrawOffer()),
    "name_seat": lambda box, **seat: box.apply(events.NameSeat(**seat)),
    "name_player": lambda box, **seat: box.apply(events.NamePlayer(**seat)),
    "set_line_up": lambda box, names: box.apply(events.SetLineUp(tuple(names))),
    "set_house": _set_house,
    "with_preset": _with_preset,
    **record_commands.HANDLERS,
}
