"""Whether a language fits the panel: `python -m tools.fit de`."""
