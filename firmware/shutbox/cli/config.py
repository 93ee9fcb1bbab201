"""`shutbox config`: the settings in force, and where each came from."""

import argparse
import json
from typing import Any

from shutbox.daemon.startup import installed_config
from shutbox.settings import DEFINITIONS, data_folder
from shutbox.settings.layers import DEFAULT

HIDDEN = "(hidden)"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="just the values, by section")


def main(args: argparse.Namespace) -> int:
    config = installed_config(args.config, args.set, data_folder(args.data))
    settings, given = config.settings(), config.given()
    sections: dict[str, dict[str, Any]] = {}
    for key, definition in DEFINITIONS.items():
        section, name = key.split(".")
        value = settings.value(key)
        sections.setdefault(section, {})[name] = (
            HIDDEN if value and definition.kind.secret else value
        )
    presets = {
        preset.name: {"title": preset.own_title, **preset.values}
        for preset in settings.presets
        if preset.own_title
    }
    if args.json:
        print(json.dumps(sections | ({"presets": presets} if presets else {}), indent=2))
        return 0
    for section, values in sections.items():
        print(f"[{section}]")
        for name, value in values.items():
            origin = given.get(f"{section}.{name}", (value, DEFAULT))[1]
            hidden = "# " if value == HIDDEN else ""
            print(f"{hidden + _line(name, value):<44} # {origin}")
        print()
    for preset, values in presets.items():
        heading = preset if preset.isascii() else f'"{preset}"'
        print(f"[presets.{heading}]", *map(_line, values, values.values()), "", sep="\n")
    return 0


def _line(name: str, value: Any) -> str:
    if name == "address":
        return f"{name} = 0x{value:02X}"
    return f"{name} = {json.dumps('none' if value is None else value, ensure_ascii=False)}"
