"""The one definition of every setting: its name, kind, default and meaning."""

from typing import Any

from shutbox.frozen import field, frozen, metadata, replace
from shutbox.rules import HOUSE_RULES, Rules
from shutbox.rules.declaration import HouseRule
from shutbox.rules.house import MOST_PLAYERS
from shutbox.rules.tiles import MOST_TILES
from shutbox.settings.kinds import (
    ADDRESS,
    CODE,
    DATE,
    LANGUAGE,
    PIN,
    PRESET_NAME,
    SWITCH,
    Kind,
    either,
    list_of,
    optional,
    seconds,
    text,
    whole,
    words,
)
from shutbox.settings.presets import Preset, built_in
from shutbox.translation import N_

TILE_PINS = (17, 27, 22, 23, 5, 6, 12, 13, 16, 19, 20, 21)  # tiles 10 to 12 are optional
PANEL_DRIVERS = ("ssd1306", "sh1106", "ssd1309", "ssd1315")
_DAY = 86400
# A # or a run of spaces can't be part of a host's name, so it needn't be read letter for letter.
_OWN_HOST = replace(text(253), verbatim=False)
# It is secret so that an error doesn't repeat a URL, which may hold a password.
_BROKER = text(
    253,
    r"[\w.-]*|[0-9A-Fa-f]*(:[0-9A-Fa-f.]*){2,7}",
    N_('just a host name or address, such as "bar.local"; the port has its own setting'),
    secret=True,
)


@frozen
class Definition:
    default: Any
    kind: Kind
    meaning: str


def _setting(default: Any, kind: Kind, meaning: str) -> Any:
    return field(default=default, metadata={"definition": Definition(default, kind, meaning)})


@frozen
class Pins:
    tiles: tuple[int, ...] = _setting(
        TILE_PINS[:9], list_of(PIN, 1, MOST_TILES), "each tile's pin, tile 1 first"
    )
    roll: int = _setting(26, PIN, "the button's pin")
    buzzer: int | None = _setting(18, optional(PIN), "an active buzzer's pin")
    tile_down: str = _setting("low", words("low", "high"), "the level of a tile that is down")
    inverted_tiles: tuple[int, ...] = _setting(
        (),
        list_of(whole(1, MOST_TILES), 0, MOST_TILES, rising=True),
        "tiles whose switch works the other way round",
    )
    roll_pressed: str = _setting("low", words("low", "high"), "the level of a pressed button")
    buzzer_on: str = _setting("high", words("low", "high"), "the level that sounds the buzzer")
    pull: str = _setting("up", words("up", "down", "none"), "the inputs' internal resistor")
    backend: str = _setting(
        "auto", words("auto", "gpiod", "lgpio", "rpigpio"), "the library behind gpiozero"
    )


@frozen
class Panel:
    driver: str = _setting("ssd1306", words(*PANEL_DRIVERS), "the OLED's controller")
    bus: str = _setting("i2c", words("i2c", "spi"), "how it is connected")
    i2c_port: int = _setting(1, whole(0, 31), "the N of /dev/i2c-N")
    address: int = _setting(0x3C, ADDRESS, "its I2C address")
    spi_device: int = _setting(0, whole(0, 1), "its chip select on SPI0")
    dc: int = _setting(24, PIN, "an SPI panel's data/command pin")
    reset: int | None = _setting(25, optional(PIN), "the reset pin of an SPI panel, or an SSD1309")
    upside_down: bool = _setting(False, SWITCH, "turn the picture half a turn")
    contrast: int = _setting(207, whole(1, 255), "brightness during play")
    large_print: bool = _setting(False, SWITCH, "less on the screen, in letters twice as high")

    @property
    def reset_pin(self) -> int | None:
        """The small I2C modules reset themselves. An SSD1309 needs a pulse on either bus."""
        return self.reset if self.bus == "spi" or self.driver == "ssd1309" else None


@frozen
class Button:
    hold: float = _setting(0.6, seconds(0.2, 5), "a press this long is a hold")
    menu: float = _setting(2.0, seconds(0.5, 10), "a press this long opens the menu")
    pace: str = _setting(
        "normal", words("normal", "slow"), "slow: longer presses, and longer before anything closes"
    )

    @property
    def hold_after(self) -> float:
        return self.hold * (2 if self.pace == "slow" else 1)

    @property
    def menu_after(self) -> float:
        return self.menu * (2 if self.pace == "slow" else 1)

    @property
    def patience(self) -> int:
        """Whatever passes by itself stays this many times as long."""
        return 3 if self.pace == "slow" else 1


@frozen
class Debounce:
    seen: float = _setting(0.0025, seconds(0.0015, 0.05), "steady this long, a tile is drawn")
    settled: float = _setting(0.025, seconds(0.005, 0.25), "steady this long, a switch counts")


@frozen
class Idle:
    ask: float = _setting(120.0, seconds(10, _DAY), "idle this long, a match asks whether to go on")
    attract: float = _setting(
        120.0, seconds(10, _DAY), "idle this long between matches, the attract loop starts"
    )
    dim: float = _setting(300.0, seconds(10, _DAY), "idle this long, the screen dims")
    dark: float = _setting(900.0, seconds(10, _DAY), "idle this long, it goes dark")


@frozen
class Box:
    sound: bool = _setting(True, SWITCH, "use the buzzer")
    review: bool = _setting(False, SWITCH, "split each turn into luck and skill")
    first_check: bool = _setting(False, SWITCH, "until it has played, check the panel and tiles")
    language: str = _setting("en", LANGUAGE, "the language of the panel")


@frozen
class Operator:
    code: str = _setting("", CODE, "opens the operator's menu at the box")
    lock_rules: bool = _setting(False, SWITCH, "players can't change the game or house rules")
    ranked: bool = _setting(False, SWITCH, "no hints and no take-back, so every match ranks")


@frozen
class Web:
    host: str = _setting("0.0.0.0", _OWN_HOST, "the address that `shutbox web` listens on")
    port: int = _setting(8080, whole(0, 65535), "its port")
    name: str = _setting("", _OWN_HOST, "a host name that phones reach it by, if not its own")
    password_hash: str = _setting(
        "", text(300, secret=True), "the operator's page's password, from `shutbox password`"
    )


@frozen(repr=False)
class Venue:
    broker: str = _setting(
        "",
        Kind(_BROKER.expects, _BROKER.read, verbatim=True),
        "the MQTT broker's host; empty for a box on its own",
    )
    port: int | None = _setting(None, optional(whole(1, 65535)), "its port: 1883, 8883 with TLS")
    table: str = _setting(
        "",
        text(32, "[A-Za-z0-9_-]*", N_("up to 32 letters, digits, - and _")),
        "this table's name in the league; its user name if empty",
    )
    username: str = _setting("", text(128), "the user name at the broker")
    password: str = _setting("", text(256, secret=True), "the password at the broker")
    tls: bool = _setting(False, SWITCH, "connect with TLS")
    ca_file: str = _setting("", text(1024), "the certificate to trust, if not the system's")
    fingerprint: str = _setting(
        "",
        text(
            95,
            "(?:[0-9A-Fa-f]{2}(?::?[0-9A-Fa-f]{2}){31})?",
            N_("a SHA-256 fingerprint: 64 hex digits"),
        ),
        "trust only the certificate with this SHA-256, whatever its names and dates",
    )
    home_assistant: bool = _setting(
        False, SWITCH, "announce this table to Home Assistant, by its MQTT discovery"
    )
    season_start: str = _setting(
        "", DATE, "the first day of the league's season; all time if empty"
    )


@frozen
class Settings:
    game: Rules = field(default_factory=Rules)
    preset: str = "classic"
    pins: Pins = field(default_factory=Pins)
    panel: Panel = field(default_factory=Panel)
    button: Button = field(default_factory=Button)
    debounce: Debounce = field(default_factory=Debounce)
    idle: Idle = field(default_factory=Idle)
    box: Box = field(default_factory=Box)
    operator: Operator = field(default_factory=Operator, repr=False)
    web: Web = field(default_factory=Web, repr=False)
    venue: Venue = field(default_factory=Venue, repr=False)
    presets: tuple[Preset, ...] = field(default_factory=built_in, repr=False)  # the house's last

    def value(self, key: str) -> Any:
        section, name = key.split(".")
        return self.preset if key == "game.preset" else getattr(getattr(self, section), name)


SECTIONS: dict[str, Any] = {
    "pins": Pins, "panel": Panel, "button": Button, "debounce": Debounce, "idle": Idle,
    "box": Box, "operator": Operator, "web": Web, "venue": Venue,
}  # fmt: skip


def _rule_kind(rule: HouseRule) -> Kind:
    if isinstance(rule.default, bool):
        return SWITCH
    if rule.bounds is None:
        return words(*rule.words)
    number = whole(*rule.bounds)
    if rule.list_of == "tiles":
        return list_of(number, 1, MOST_TILES, rising=True)
    if rule.list_of == "seats":
        return list_of(number, 0, MOST_PLAYERS)
    if rule.words:
        return either(words(*rule.words), number)
    return optional(number) if rule.default is None else number


DEFINITIONS: dict[str, Definition] = {
    "game.preset": Definition("classic", PRESET_NAME, "fills in the rules that are not set"),
    **{
        f"game.{name}": Definition(rule.default, _rule_kind(rule), rule.meaning)
        for name, rule in HOUSE_RULES.items()
    },
    **{
        f"{section}.{name}": about["definition"]
        for section, holder in SECTIONS.items()
        for name, about in metadata(holder).items()
    },
}
