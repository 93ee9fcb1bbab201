"""What the pages say about a finished match."""

from shutbox.rules import Match
from shutbox.text.rules import why_unranked
from shutbox.translation import _


def off_the_boards(match: Match, seat: int) -> str | None:
    if match.seat_ranks(seat):
        return None
    return _("Not on the boards: {reasons}", reasons=why_unranked(match.marks_of(seat)))


def why_no_review(match: Match) -> str:
    """For a match of which some part, or all, can't be reviewed."""
    if match.rules.kind.reviewed is None:
        return _("This game has no points, and so no review.")
    if match.rules.dice == "wooden":
        return _("A turn with wooden dice has no review, as the box does not see the throws.")
    if match.progress.rules != match.rules:
        return _("A turn that lost a tile can't be reviewed.")
    return _("What was left unfinished has no review.")
