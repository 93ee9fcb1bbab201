"""What helps someone else to find a fault: the doctor's findings, and a bundle without secrets."""

import re
import sys
from pathlib import Path

from shutbox import __version__
from shutbox.errors import UserError
from shutbox.settings import DEFINITIONS, Config
from shutbox.setup import box_settings
from shutbox.setup.profile import load_profile
from shutbox.setup.system import System
from shutbox.setup.wifi import LASTING, SETUP

HIDDEN = "(hidden)"

_LOG = ("journalctl", "--quiet", "--no-pager", "--no-hostname", "--lines=3000")
_COMMANDS = {
    "log.txt": (*_LOG, "--unit=shutbox*", "--unit=rauc"),
    "kernel.txt": (*_LOG, "--dmesg", "--priority=warning"),
    "network.txt": ("nmcli", "--fields", "DEVICE,TYPE,STATE", "device"),
    "services.txt": ("systemctl", "--no-pager", "--all", "list-units", "shutbox*", "mosquitto*"),
    "card.txt": ("df", "--human-readable"),
}
_FINDING = re.compile(r"^(ok|warn|FAIL|skip) +(.+?)  +(.*)(?:\n +fix:  (.*))?", re.MULTILINE)


async def findings(system: System) -> list[dict[str, str]]:
    told = await _doctor(system)
    keys = ("level", "topic", "detail", "fix")
    found = [dict(zip(keys, each, strict=True)) for each in _FINDING.findall(told)]
    return found or [dict(zip(keys, ("FAIL", "doctor", told.strip(), ""), strict=True))]


async def bundle(system: System, folder: Path) -> dict[str, str]:
    """Each file's text, by its name."""
    config = box_settings.in_force(system, folder)
    model = system.read("/proc/device-tree/model").rstrip("\0")
    files = {
        "about.txt": f"shutbox {__version__}\n{model}\n{system.read('/usr/lib/os-release')}",
        "doctor.txt": await _doctor(system),
        "settings.txt": _settings(system, config),
    }
    for name, command in _COMMANDS.items():
        files[name] = await system.attempt(*command)
    # Nothing is meant to log a secret. This is in case something has.
    secrets = sorted(filter(None, _secrets(system, config)), key=len, reverse=True)
    for secret in secrets:
        pattern = rf"(?<!\d){secret}(?!\d)" if secret.isdecimal() else re.escape(secret)
        files = {name: re.sub(pattern, HIDDEN, text) for name, text in files.items()}
    return files


async def _doctor(system: System) -> str:
    """In a unit of its own, as this service sees the devices and the card differently."""
    alone = ("systemd-run", "--quiet", "--pipe", "--wait", "--collect", "--nice=10", "--")
    return await system.attempt(*alone, sys.executable, "-m", "shutbox", "doctor", "--no-questions")


def _settings(system: System, config: Config) -> str:
    lines = [
        f"{key} = {HIDDEN if _is_secret(key) and value else repr(value)}  # {origin}"
        for key, (value, origin) in config.given().items()
    ]
    try:
        box_settings.from_files(system)
    except UserError as error:
        lines.append(f"# {error}")
    return "\n".join([*lines, ""])


def _is_secret(key: str) -> bool:
    return DEFINITIONS[key].kind.secret


def _secrets(system: System, config: Config) -> list[str]:
    settings = [
        str(value)
        for layer in config.files
        for key, value in layer.values.items()
        if key in DEFINITIONS and _is_secret(key)
    ]
    written = re.findall("(?m)^psk=(.*)", system.read(LASTING) + system.read(SETUP))
    typed = [re.sub(r"\\(.)", lambda found: found[1].replace("s", " "), each) for each in written]
    return [*settings, *written, *typed, load_profile(system).guest_password]
