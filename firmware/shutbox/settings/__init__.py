"""Every setting, defined once; read from TOML files, the box's menu and `--set`."""

from shutbox.settings.files import data_folder, load_config
from shutbox.settings.keys import SettingsError
from shutbox.settings.layers import Config, Layer
from shutbox.settings.presets import Preset
from shutbox.settings.schema import DEFINITIONS, Settings

__all__ = [
    "DEFINITIONS", "Config", "Layer", "Preset", "Settings", "SettingsError", "data_folder",
    "load_config",
]  # fmt: skip
