"""The game's settings, as the root service reads them."""

from pathlib import Path

from shutbox.errors import UserError
from shutbox.settings import Config, files
from shutbox.settings.layers import Values
from shutbox.setup.settings_file import SETTINGS
from shutbox.setup.system import System
from shutbox.text.languages import catalogue
from shutbox.translation import Catalogue

LANGUAGE = "box.language"


def from_files(system: System) -> Config:
    """Raises UserError if they hold a mistake."""
    config = files.load_config(system.path(SETTINGS), installed=True)
    config.settings()
    return config


def in_force(system: System, folder: Path) -> Config:
    """What the game runs on: after a mistake in the files, their last good settings."""
    from shutbox.daemon import last_good

    try:
        return from_files(system)
    except UserError:
        good = last_good.recall(folder)
        return Config((good,) if good else ())


def language_of(config: Config, house: Values) -> str:
    """One that was chosen at the box, among the `house`'s choices, outweighs the files."""
    return str(house.get(LANGUAGE, config.settings().box.language))


def catalogue_for(language: object) -> Catalogue | None:
    try:
        return catalogue(str(language))
    except UserError:
        return None
