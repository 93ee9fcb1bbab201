"""Large print: four lines, with capitals 12 pixels high. What does not fit takes turns."""

from shutbox.screen.layouts.large.screens import lay_out

__all__ = ["lay_out"]
