"""Firmware that makes a wooden Shut the Box game referee itself."""

__version__ = "1.1.0"
