"""The set-up form's answers, all checked before anything is changed."""

import re
import time
import unicodedata
from collections.abc import Mapping
from typing import Any

from shutbox.errors import UserError
from shutbox.frozen import frozen, replace
from shutbox.json_input import field
from shutbox.protocol.snapshot import Snapshot
from shutbox.rules import playable
from shutbox.rules.tiles import MOST_TILES
from shutbox.settings import DEFINITIONS, Config, Layer
from shutbox.settings.pinmap import pin_uses
from shutbox.settings.schema import TILE_PINS
from shutbox.setup import place
from shutbox.setup.box_settings import LANGUAGE, language_of
from shutbox.setup.networks import LONGEST_SSID, Network, guests_hotspot
from shutbox.setup.system import System
from shutbox.translation import _
from shutbox.web import passwords

LONGEST_NAME = 32
FEWEST_TILES = 9
CODE, PASSWORD = "operator.code", "web.password_hash"


@frozen(repr=False)
class Answers:
    name: str
    country: str
    wifi: str  # "keep", "join", "hotspot" or "none"
    network: Network | None
    game: str
    changes: Mapping[str, Any]  # to the settings file
    zone: str
    phones_time: float
    heard_at: float


def read_answers(
    form: Mapping[str, Any],
    system: System,
    config: Config,
    box: Snapshot,
    in_range: list[Network],
    earlier: Mapping[str, Any],
) -> Answers:
    """`earlier` holds the code and the password of a try that failed. Raises UserError."""
    heard_at, name = time.monotonic(), _name(field(form, "name", str))
    country, wifi = field(form, "country", str), field(form, "wifi", str)
    if country not in place.countries(system):
        raise UserError(_("choose the country, as it decides which Wi-Fi channels are allowed"))
    if wifi not in ("keep", "join", "hotspot", "none"):
        raise UserError("wifi must be keep, join, hotspot or none")
    network = _to_join(form, in_range) if wifi == "join" else None
    if wifi == "hotspot":
        network = guests_hotspot(name, _wifi_password(field(form, "wifi_password", str)))
    changes = {**earlier, **_game(form, config, box), **_operator(form)}
    if form.get("language") not in (None, language_of(config, box.house)):
        changes[LANGUAGE] = field(form, "language", str)
    _check_together(config, changes)
    return Answers(
        name, country, wifi, network, form["game"], changes,
        place.known_zone(system, field(form, "zone", str)), field(form, "now", int), heard_at,
    )  # fmt: skip


def _name(typed: str) -> str:
    name = " ".join(typed.split())
    if not 1 <= len(name) <= LONGEST_NAME or not _is_text(name):
        raise UserError(_("give the table a name of 1 to {most} characters", most=LONGEST_NAME))
    return name


def _is_text(typed: str) -> bool:
    return not any(unicodedata.category(each) in ("Cc", "Cs") for each in typed)


def _to_join(form: Mapping[str, Any], in_range: list[Network]) -> Network:
    """One from the list, by the hex of its name; or else one whose name was typed."""
    picked, typed = field(form, "ssid", str), field(form, "network", str)
    password = field(form, "wifi_password", str)
    ssid = typed.encode() if _is_text(typed) else b""
    if re.fullmatch("([0-9a-f]{2})+", picked):
        ssid = bytes.fromhex(picked)
    if not 1 <= len(ssid) <= LONGEST_SSID:
        raise UserError(_("give the Wi-Fi's name, which has 32 characters at most"))
    unseen = Network(ssid, "wpa-psk" if password else "open", hidden=True)
    network = next((each for each in in_range if each.ssid == ssid), unseen)
    if network.security == "unsupported":
        raise UserError(_("the box can't sign in to that kind of Wi-Fi; choose another"))
    if network.security == "open":
        return network
    return replace(network, password=_wifi_password(password))


def _wifi_password(typed: str) -> str:
    """Letter for letter: spaces at its ends are part of it."""
    if _is_text(typed) and (
        8 <= len(typed.encode()) <= 63 or re.fullmatch(r"(?ai)[\da-f]{64}", typed)
    ):
        return typed
    raise UserError(_("a Wi-Fi password has 8 to 63 characters; check it"))


def _game(form: Mapping[str, Any], config: Config, box: Snapshot) -> dict[str, Any]:
    tiles, game = field(form, "tiles", int), field(form, "game", str)
    if tiles != box.wired and not FEWEST_TILES <= tiles <= MOST_TILES:
        raise UserError(f"tiles must be from {FEWEST_TILES} to {MOST_TILES}")
    if game not in config.presets or not playable(config.presets[game].rules, tiles):
        raise UserError(_("this box can't play that game; pick another"))
    changes: dict[str, Any] = {} if game == house_game(config, box) else {"game.preset": game}
    if tiles != box.wired:
        # The wiring that the box has learnt is kept, as far as it goes.
        settings = config.settings()
        pins = list(box.house.get("pins.tiles", settings.pins.tiles))
        taken = {use.bcm for use in pin_uses(settings) if use.key != "pins.tiles"} | set(pins)
        pins += [pin for pin in TILE_PINS if pin not in taken]
        if len(pins) < tiles:
            raise UserError(_("the pins for more tiles are in use; set pins.tiles in shutbox.toml"))
        inverted = box.house.get("pins.inverted_tiles", settings.pins.inverted_tiles)
        changes["pins.tiles"] = pins[:tiles]
        changes["pins.inverted_tiles"] = [tile for tile in inverted if tile <= tiles] or None
    return changes


def house_game(config: Config, box: Snapshot) -> str:
    """Whatever the players have picked for themselves."""
    return str(box.house.get("game.preset", config.settings().preset))


def _operator(form: Mapping[str, Any]) -> dict[str, Any]:
    """One that is left empty stays as it is."""
    changes = {}
    if code := "".join(unicodedata.normalize("NFKC", field(form, "code", str)).split()):
        if not DEFINITIONS[CODE].kind.accepts(code):
            raise UserError(
                _("the code has 4 to 8 digits from 1 to 9, as it is given on the tiles")
            )
        changes[CODE] = code
    if password := field(form, "password", str):
        try:
            changes[PASSWORD] = passwords.hash_password(password)
        except UserError:
            sizes = {"fewest": passwords.SHORTEST, "most": passwords.LONGEST}
            problem = _("the operator's password has {fewest} to {most} characters", **sizes)
            raise UserError(problem) from None
    return changes


def _check_together(config: Config, changes: Mapping[str, Any]) -> None:
    own, *on_the_card = config.files
    for key in changes:
        if any(key in layer.values for layer in on_the_card):
            raise UserError(
                _("shutbox.toml on the SD card sets {key}; take that line out first", key=key)
            )
    values = {key: each for key, each in {**own.values, **changes}.items() if each is not None}
    settings = replace(config, files=(Layer.checked("", values), *on_the_card)).settings()
    if not (settings.operator.code and settings.web.password_hash):
        raise UserError(_("choose both a code and a password for the operator"))
