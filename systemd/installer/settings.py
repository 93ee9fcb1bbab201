"""The installer's way to read and write settings. It runs with the release being installed."""

import secrets
import socket
import sys
import time
from pathlib import Path

from shutbox.errors import UserError
from shutbox.settings import Config, Settings, load_config
from shutbox.setup.settings_file import change_file

CODE_DIGITS = 6
WEB_PATIENCE = 180.0  # seconds; a Pi Zero is slow to import aiohttp


def facts(file: Path) -> dict[str, object]:
    config, settings, problem = Config(), Settings(), ""
    try:
        config = load_config(file, installed=True)
        settings = config.settings()
    except UserError as error:
        problem = str(error)
    origins = {key: origin for key, (value, origin) in config.given().items() if value}
    panel, pins = settings.panel, settings.pins
    device = f"i2c-{panel.i2c_port}" if panel.bus == "i2c" else f"spidev0.{panel.spi_device}"
    return {
        "problem": problem,
        "bus": panel.bus,
        "device": f"/dev/{device}",
        "quiet_pin": pins.buzzer if pins.buzzer is not None and pins.buzzer_on == "low" else "",
        "port": settings.web.port,
        "broker": "yes" if settings.venue.broker else "",
        "code_from": origins.get("operator.code", ""),
        "password_from": origins.get("web.password_hash", ""),
    }


def new_code() -> str:
    # No digit twice, so that the code can be entered by flipping tiles down alone.
    return "".join(secrets.SystemRandom().sample("123456789", CODE_DIGITS))


def wait_for_web(file: Path, process: int) -> bool:
    web = load_config(file, installed=True).settings().web
    host = {"": "localhost", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(web.host, web.host)
    deadline = time.monotonic() + WEB_PATIENCE
    while web.port and time.monotonic() < deadline and Path(f"/proc/{process}").exists():
        try:
            socket.create_connection((host, web.port), timeout=5).close()
            return True
        except OSError:
            time.sleep(0.5)
    return not web.port


def main(command: str, path: str, *more: str) -> int:
    file = Path(path)
    if command == "facts":
        print("\n".join(f"{name}={value}" for name, value in facts(file).items()))
    elif command == "new-code":
        change_file(file, {"operator.code": (code := new_code())})
        print(code)
    elif command == "new-box":
        change_file(file, {"box.first_check": True})
    elif command == "set-password":
        change_file(file, {"web.password_hash": input().strip()})
    else:
        return 0 if wait_for_web(file, int(more[0])) else 1
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except UserError as error:
        print(f"install.sh: {error}", file=sys.stderr)
        sys.exit(2)
