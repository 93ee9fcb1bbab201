"""Results as JSON and CSV, for people and for other programs."""

import csv
import io
import json
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any

from shutbox.rules import BadMatch, Rules, match_from_json, match_to_json
from shutbox.store.clock import is_a_time, local_time
from shutbox.store.records.results import Result, is_text
from shutbox.text.rules import title
from shutbox.translation import translated_by

LONGEST_ORIGIN = 64
LAST_REVISION = 2**31
HIGHEST_COST = 1e18
CSV_COLUMNS = (
    "number", "id", "finished", "table", "game", "rule_set", "seat", "name", "score", "winner",
    "shut_boxes", "cost", "ranked", "marks", "seat_ranked", "seat_marks",
)  # fmt: skip


def result_to_json(result: Result) -> dict[str, Any]:
    match, progress = result.match, result.match.progress
    return {
        "number": result.number,
        "finished": result.finished,
        "game": _english_title(progress.rules),
        "rule_set": progress.rules.key,
        "scores": list(progress.scores),
        "totals": list(progress.totals),
        "winners": list(progress.winners),
        "ranked": match.ranked,
        "seats_ranked": [match.seat_ranks(seat) for seat in range(1, len(match.names) + 1)],
        "costs": None if result.costs is None else list(result.costs),
        "origin": result.origin,
        "revision": result.revision,
        **match_to_json(match),
    }


def _english_title(rules: Rules) -> str:
    """Programs read it, so it doesn't follow the language of a page."""
    with translated_by(None):
        return title(rules)


def result_from_json(data: Any) -> Result:
    """Raises `BadMatch`. Scores and winners are worked out from the log, never believed."""
    match = match_from_json(data)
    try:
        costs = None if data["costs"] is None else tuple(data["costs"])
        result = Result(match, 0, data["finished"], costs, data["origin"], data["revision"])
    except (KeyError, TypeError) as error:
        raise BadMatch(f"not a result: {error}") from error
    _check(result)
    return result


def _check(result: Result) -> None:
    origin, finished, costs = result.origin, result.finished, result.costs
    sound = {
        "match": result.match.over and is_text(result.match.id),
        "origin": isinstance(origin, str) and len(origin) <= LONGEST_ORIGIN and _is_plain(origin),
        "revision": type(result.revision) is int and 0 < result.revision < LAST_REVISION,
        "time": finished is None or (type(finished) in (int, float) and is_a_time(finished)),
        "costs": costs is None
        or (len(costs) == result.match.rules.players and all(map(_is_a_cost, costs))),
    }
    for part, good in sound.items():
        if not good:
            raise BadMatch(f"not a result: bad {part}")


def _is_plain(text: str) -> bool:
    return not any(unicodedata.category(character) in ("Cc", "Cs") for character in text)


def _is_a_cost(cost: Any) -> bool:
    return cost is None or (type(cost) in (int, float) and abs(cost) < HIGHEST_COST)


def json_lines(results: Iterable[Result]) -> Iterator[str]:
    """Pieces that join into one JSON list, with a result on each line."""
    before = "["
    for result in results:
        yield f"{before}\n{json.dumps(result_to_json(result))}"
        before = ","
    yield "[]\n" if before == "[" else "\n]\n"


def csv_lines(results: Iterable[Result], excel: bool = False) -> Iterator[str]:
    """A heading, then a row for each seat of each match.

    Excel needs a byte order mark to read UTF-8, and takes a time with a zone for text.
    """
    yield "\ufeff" * excel + csv_line(CSV_COLUMNS)
    for result in results:
        match, progress, finished = result.match, result.match.progress, ""
        if result.finished is not None:
            time = local_time(result.finished)
            finished = f"{time:%Y-%m-%d %H:%M:%S}" if excel else time.isoformat()
        game = (result.origin, _english_title(progress.rules), progress.rules.key)
        for seat, score in enumerate(progress.totals, 1):
            name = "Box" if seat == match.rules.box_seat else match.names[seat - 1]
            cost = result.costs[seat - 1] if result.costs else None
            yield csv_line((
                result.number, match.id, finished, *game, seat, name, score,
                int(seat in progress.winners), match.shut_boxes(seat),
                None if cost is None else round(cost, 3), int(match.ranked),
                " ".join(sorted(match.marks)), int(match.seat_ranks(seat)),
                " ".join(sorted(match.marks_of(seat))),
            ))  # fmt: skip


def count_of_matches(count: int) -> str:
    return "1 match" if count == 1 else f"{count:,} matches"


def csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(_inert(cell) if isinstance(cell, str) else cell for cell in cells)
    return line.getvalue()


def _inert(text: str) -> str:
    """Puts an apostrophe wherever a spreadsheet might begin a formula.

    That is after a semicolon too: in much of Europe, Excel splits its cells there.
    """
    return ";".join(f"'{part}" if _starts_formula(part) else part for part in text.split(";"))


def _starts_formula(text: str) -> bool:
    plain = unicodedata.normalize("NFKC", text)  # full-width signs count in East Asian editions
    return plain[:1] in ("\t", "\r", "\n") or plain.lstrip(' "').startswith(("=", "+", "-", "@"))
