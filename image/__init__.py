"""Builds the card image and the update bundle. See docs/image.md."""
