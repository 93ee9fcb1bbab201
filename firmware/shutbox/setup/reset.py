"""The factory reset. Once begun it is finished, even across a power cut."""

import shutil
from pathlib import Path

from shutbox.errors import UserError
from shutbox.settings.files import read_layer
from shutbox.setup import pairing
from shutbox.setup.profile import PROFILE, load_profile, set_host_name
from shutbox.setup.settings_file import SETTINGS, as_toml
from shutbox.setup.system import GROUP, System
from shutbox.setup.wifi import Wifi

BEGUN = "/etc/shutbox/reset-begun"

# How this box is built, and where its pages listen. A new owner needs these as much as the last.
_KEPT = ("pins.", "panel.", "debounce.", "web.host", "web.port")


def begin(system: System) -> None:
    system.write(BEGUN, "")


async def finish(system: System, wifi: Wifi, folder: Path) -> None:
    """Does nothing unless one was begun. Each step can be done twice."""
    if not system.path(BEGUN).exists():
        return
    await system.attempt("systemctl", "stop", "shutbox", "shutbox-web", "shutbox-venue")
    _reset_settings(system)  # first, as a mistake in the old file would stop the next step
    await pairing.forget(system)
    await system.attempt("systemctl", "disable", "shutbox-venue")
    for each in folder.iterdir() if folder.exists() else ():
        if each.is_symlink() or not each.is_dir():
            each.unlink()
        elif each.name != "lost+found":
            shutil.rmtree(each)
    await wifi.forget()
    await set_host_name(system, load_profile(system).first_host)
    system.remove(PROFILE)
    await system.attempt("journalctl", "--rotate", "--vacuum-time=1s")  # it names players
    await system.run("sync")
    system.remove(BEGUN)
    await system.run("systemctl", "reboot")


def _reset_settings(system: System) -> None:
    try:
        values = read_layer(system.path(SETTINGS)).values
    except UserError:
        values = {}
    # A new file, as a comment in the old one may hold a password.
    kept = {key: value for key, value in values.items() if key.startswith(_KEPT)}
    lines = [f"{key} = {as_toml(value)}\n" for key, value in kept.items()]
    system.write(SETTINGS, "".join(["box.first_check = true\n", *lines]), 0o640, GROUP)
