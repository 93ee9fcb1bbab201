"""`shutbox history`: the finished matches, oldest first, as text, JSON or CSV."""

import argparse
import sys
from collections.abc import Iterable, Iterator

from shutbox.errors import UserError
from shutbox.rules import Match
from shutbox.settings import data_folder
from shutbox.store import Records, Result, csv_lines, json_lines
from shutbox.store.clock import local_time
from shutbox.text.rules import seat_label, title


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--last", type=int, metavar="N", help="only the latest N matches")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help="print one JSON list, with every roll and move")
    add("--csv", action="store_true", help="print CSV in UTF-8, a row for each seat")
    add("--excel", action="store_true", help="the same CSV, with names and dates for Excel")


def main(args: argparse.Namespace) -> int:
    if args.last is not None and args.last < 1:
        raise UserError("--last takes a count of matches, 1 or more")
    folder = data_folder(args.data)
    results = Records.open(folder).results(latest=args.last)
    if args.json:
        _write(json_lines(results), "utf-8")
    elif args.csv or args.excel:
        _write(csv_lines(results, args.excel), "utf-8")
    elif not _write(_text_lines(results), sys.stdout.encoding):
        _write([f"No match has been finished in {folder}.\n"], sys.stdout.encoding)
    return 0


def _write(pieces: Iterable[str], encoding: str) -> int:
    """As bytes, or Windows would double CSV's line ends and refuse names outside its code page."""
    sys.stdout.flush()
    written = 0
    for piece in pieces:
        sys.stdout.buffer.write(piece.encode(encoding, "replace"))
        written += 1
        if written == 1:  # the heading goes out before anything is read
            sys.stdout.buffer.flush()
    sys.stdout.buffer.flush()
    return written


def _text_lines(results: Iterable[Result]) -> Iterator[str]:
    for result in results:
        match, game = result.match, title(result.match.progress.rules)
        when = f"{local_time(result.finished):%Y-%m-%d %H:%M}" if result.finished else "(no date)"
        seats = ", ".join(_seat(match, seat) for seat in range(1, match.rules.players + 1))
        table = f"  at {result.origin}" if result.origin else ""
        marks = f"  [{', '.join(sorted(match.marks))}]" if match.marks else ""
        yield f"{result.number:>5}  {when:<16}  {game:<13}  {seats}{table}{marks}\n"


def _seat(match: Match, seat: int) -> str:
    score = match.progress.totals[seat - 1]
    notes = ["won"] if match.rules.players > 1 and seat in match.progress.winners else []
    if match.seat_marks and not match.seat_ranks(seat):
        notes.append("unranked")
    shown = f" {'-' if score is None else score}" if match.rules.kind.scored else ""
    return seat_label(match, seat) + shown + (f" ({', '.join(notes)})" if notes else "")
