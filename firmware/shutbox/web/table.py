"""A snapshot of the box as a page draws it, so that no page needs to know a rule."""

from operator import countOf
from typing import Any

from shutbox.faults import Fault
from shutbox.protocol.snapshot import Snapshot
from shutbox.rules import Progress, Roll, score
from shutbox.text import facts, faults, page, words
from shutbox.text.rules import title
from shutbox.translation import _
from shutbox.web import line_up

Json = dict[str, Any]


def table_json(snapshot: Snapshot, chances: tuple[float, ...] | None = None) -> Json:
    status, match = snapshot.status, snapshot.match
    now, rules = match.progress, match.progress.rules
    faces = now.dice or dict(now.roll_off).get(now.seat, ())  # the throw that won the roll-off
    if now.whose_dice != "box" and status.phase == "choosing":
        faces = ()  # an opponent's roll must not pass for the player's throw
    pips = rules.numerals == "arabic"
    return {
        "connected": True,
        "status": status.to_json(),
        "trouble": [words.sentence(fault) for fault in _faults(snapshot)],
        "match_id": match.id,
        "game": title(rules),
        "title": " · ".join(filter(None, (title(rules), words.round_of(now)))),
        "cats": rules.kind.cats,
        "scored": rules.kind.scored,
        "tiles": _tiles(snapshot),
        "dice": [
            {"face": face, "label": None if pips else words.numeral(face, rules.numerals)}
            for face in faces
        ],
        "own_dice": rules.dice != "box",
        "rolls": countOf(map(type, match.log), Roll),
        "tumbling": snapshot.tumbling,
        "tally": _tally(snapshot),
        "headline": _headline(snapshot),
        "spoken": _spoken(snapshot, faces),
        "steps": page.first_steps(rules),
        "seats": _seats(snapshot, chances),
        "teams": _teams(snapshot),
        "ranking": _ranking(snapshot),
        **line_up.to_json(snapshot),
        "screen": {key: getattr(snapshot, key) for key in ("picture", "brightness", "private")},
    }


def _faults(snapshot: Snapshot) -> list[str]:
    """In the language in use, as the status has them in the house's."""
    if not snapshot.fault_facts:
        return snapshot.status.faults
    known = zip(snapshot.fault_kinds, snapshot.fault_facts, strict=True)
    return [faults.line(Fault(kind, tuple(about.items()))) for kind, about in known]


def _verdict(snapshot: Snapshot) -> facts.Verdict:
    return facts.verdict(snapshot.match.progress, snapshot.status.verdict, snapshot.status.flipped)


def _headline(snapshot: Snapshot) -> str:
    status, match = snapshot.status, snapshot.match
    if status.phase == "menu":
        return page.menu_is_open()
    if question := page.question(snapshot.mode, match, snapshot.next_names):
        return question
    if status.phase == "choosing":
        return page.while_choosing(match, _verdict(snapshot), status.hint or ())
    return page.between_turns(match)


def _spoken(snapshot: Snapshot, faces: tuple[int, ...]) -> dict[str, str]:
    """The table for someone who can't see it. A page says each part when it changes."""
    status, now = snapshot.status, snapshot.match.progress
    if status.phase == "menu":
        return {"headline": _headline(snapshot), "menu": ". ".join(status.text)}
    parts = {"dice": "", "headline": _headline(snapshot)}
    if faces[1:]:
        parts["dice"] = _("Dice: {first} and {second}", first=faces[0], second=faces[1])
    elif faces:
        parts["dice"] = _("Die: {first}", first=faces[0])
    if status.phase == "choosing":
        parts["open"] = page.open_tiles(now.row)
        if status.flipped:
            caption, figure = words.verdict(_verdict(snapshot))
            flipped = " + ".join(map(str, status.flipped))
            parts["sum"] = f"{flipped}. {caption} {figure if figure.isdigit() else ''}".strip()
    return parts


def _tally(snapshot: Snapshot) -> Json | None:
    """The large figure beside the dice: the running sum, or what a turn scored."""
    status, match = snapshot.status, snapshot.match
    if status.phase == "choosing":
        verdict = _verdict(snapshot)
        caption, figure = words.verdict(verdict)
        working = page.running_sum(match, verdict, status.flipped)
        return {
            "caption": caption,
            "figure": figure,
            "working": working,
            "tone": status.verdict or "",
        }
    last = facts.outcome(match)
    if not last or not match.rules.kind.fresh_row or status.phase == "menu":
        return None
    band = words.sentence(words.band(last.band)) if last.band else ""
    tone = "shut" if last.kind == "shut" else "score"
    return {"caption": _("Score"), "figure": str(last.points), "working": band, "tone": tone}


def _shows_the_boxs_row(now: Progress) -> bool:
    """The box plays a row of its own, whatever the tiles do. It stays until the next roll."""
    between_turns = now.fresh_row and now.stage != "move"
    last_mover = (now.turns[-1].seat if now.turns else 0) if between_turns else now.seat
    return bool(last_mover) and last_mover == now.rules.box_seat and now.rules.kind.fresh_row


def _tiles(snapshot: Snapshot) -> list[Json]:
    status, now = snapshot.status, snapshot.match.progress
    numbers = range(1, snapshot.wired + 1)
    down = set(snapshot.down)
    if _shows_the_boxs_row(now):
        down = set(numbers) - set(now.open) | set(status.flipped)
    # After a turn every shut tile is misplaced, which is no mistake of anyone's.
    misplaced = set(status.misplaced) - set(snapshot.down if now.fresh_row and now.turns else ())
    taken_by = now.taken_by
    return [
        {
            "number": tile,
            "label": words.numeral(tile, now.rules.numerals),
            "down": tile in down,
            "open": tile in (now.standing if now.lifting else status.open),
            "flipped": tile in status.flipped,
            "to_lift": now.lifting and status.phase == "choosing" and tile in now.row,
            "misplaced": tile in misplaced,
            "hinted": tile in (status.hint or ()),
            "taken_by": None if tile in status.open else taken_by.get(tile),
        }
        for tile in numbers
    ]


def _seats(snapshot: Snapshot, chances: tuple[float, ...] | None) -> list[Json]:
    match, now = snapshot.match, snapshot.match.progress
    mid_turn = not now.fresh_row and now.rules.kind.fresh_row and not now.rules.high_wins

    def described(seat: facts.Seat) -> Json:
        player, number = seat.player, seat.player.seat
        still_open = score(now.rules, now.open) if number == now.seat and mid_turn else None
        chance = chances[number - 1] if chances else None
        return {
            "seat": number,
            "label": page.label(player),
            "name": None if player.is_box else player.name,
            "score": seat.score,
            "wins": seat.wins,
            "mark": seat.mark,
            "notes": page.seat_notes(seat, still_open),
            "team": seat.team,
            "unranked": page.cost_to(match, number),
            "chance": chance,
            "chance_text": page.chance_to_win(now, chances, number)
            if chances and not now.over
            else None,
            "cats": sorted(tile for tile, taker in now.taken_by.items() if taker == number),
        }

    return [described(seat) for seat in facts.seats(snapshot.match, snapshot.wins)]


def _teams(snapshot: Snapshot) -> list[Json]:
    return [
        {
            "team": side.team,
            "label": _("Team {number}", number=side.team),
            "score": None if side.score is None else side.score + side.handicap,
            "mark": side.mark,
        }
        for side in facts.sides(snapshot.match)
        if side.team
    ]


def _ranking(snapshot: Snapshot) -> Json | None:
    """Whether the match counts, where the house says that it must or nobody's result will."""
    if why := page.cost_to_all(snapshot.match):
        return {"counts": False, "words": why}
    return {"counts": True, "words": page.match_counts()} if snapshot.ranked else None
