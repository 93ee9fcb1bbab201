"""Running a league night: storing its log, calling tables and taking their results."""

from shutbox.evening.host import Evening, Offer, TableState

__all__ = ["Evening", "Offer", "TableState"]
