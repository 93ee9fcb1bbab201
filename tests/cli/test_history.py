import csv
import io
import json
import os
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from datetime import datetime

import pytest

from shutbox.cli import main
from shutbox.store import Result, Store, csv_lines
from shutbox.store.records import results
from tests.rules.playing import roll, turns
from tests.store.keeping import FRIDAY_NIGHT, Clock, duel, finish, fresh, played_in, solo

NAMES = ["Zoë", "Жанна", "猫と犬", "محمد", "می‌خواهم", "अनु", "🎲", 'a,"b"', "O'Neil", "Jo-Ann"]
FORMULAS = ["=1+1", "+1", "-2+3", "@SUM(A1)", "＝1+1", "a;=1", "a; +1", '"=1"', "=cmd|'x'!A0"]


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path, Clock())) as store:
        yield store


@pytest.fixture
def history(tmp_path, capsys):
    def run(*words):
        assert main(["history", "--data", str(tmp_path), *words]) == 0
        return capsys.readouterr().out

    return run


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_finished_matches_come_oldest_first_in_each_form(store, history):
    two = turns(fresh(players=2), (1, 4), (2,)).named(1, "AB")
    finish(store, solo("CD").marked("hinted"), two, roll(fresh(), 3, 5))
    assert history().splitlines() == [
        "    1  2025-06-06 21:00  Classic        CD 3  [hinted]",
        "    2  2025-06-06 21:00  Classic        AB 5, P2 2 (won)",
    ]
    found = json.loads(history("--json"))
    assert [(each["scores"], each["winners"]) for each in found] == [([3], [1]), ([5, 2], [2])]
    assert [(r["number"], r["name"], r["score"], r["winner"]) for r in rows(history("--csv"))] == [
        ("1", "CD", "3", "1"),
        ("2", "AB", "5", "0"),
        ("2", "", "2", "1"),
    ]
    assert json.loads(history("--json", "--last", "1")) == found[1:]


def test_excel_gets_its_mark_and_dates_that_it_reads(store, history):
    finish(store, solo("Zoë"))
    excel, (plain,) = history("--excel"), rows(history("--csv"))
    assert datetime.fromisoformat(plain["finished"]).timestamp() == FRIDAY_NIGHT
    assert (excel[0], rows(excel[1:])) == ("\ufeff", [plain | {"finished": "2025-06-06 21:00:00"}])


def test_a_seat_that_never_had_a_turn_has_no_score(store, history):
    finish(store, duel("AB", "CD", [()]))
    assert history().endswith("AB 0 (won), CD -\n")
    assert [row["score"] for row in rows(history("--csv"))] == ["0", ""]
    (found,) = json.loads(history("--json"))
    assert (found["scores"], found["totals"]) == ([0, 0], [0, None])


def test_each_form_says_which_seats_rank(store, history):
    finish(store, duel("AB", "CD").marked("hinted", 1))
    assert history().endswith("AB 5 (unranked), CD 2 (won)  [hinted]\n")
    found = [(r["ranked"], r["seat_ranked"], r["seat_marks"]) for r in rows(history("--csv"))]
    assert found == [("0", "0", "hinted"), ("0", "1", "")]
    (found,) = json.loads(history("--json"))
    assert (found["ranked"], found["seats_ranked"]) == (False, [False, True])


def test_the_csv_begins_before_any_result_is_read():
    never = (pytest.fail("a result was read") for _ in range(1))
    assert next(csv_lines(never)).startswith("number,id,")


def test_with_no_matches_each_form_is_still_whole(history, tmp_path):
    assert (json.loads(history("--json")), rows(history("--csv"))) == ([], [])
    assert history("--csv").startswith("number,id,")
    assert history() == f"No match has been finished in {tmp_path}.\n"
    assert list(tmp_path.iterdir()) == []


def test_names_in_any_script_come_out_as_they_went_in(store, history):
    finish(store, *map(solo, NAMES))
    assert [row["name"] for row in rows(history("--csv"))] == NAMES
    assert [each["names"][0] for each in json.loads(history("--json"))] == NAMES


@pytest.mark.parametrize("delimiter", ",;")
def test_no_name_table_or_id_becomes_a_formula(store, history, delimiter):
    found = [Result(replace(solo(text), id=text), origin=text) for text in FORMULAS]
    store.write_to_disk(lambda db, _: [results.put(db, each, ["all"]) for each in found])
    text = history("--csv")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
    assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))] == []
    assert rows(text)[0]["name"] == "'=1+1"
    assert [each["names"][0] for each in json.loads(history("--json"))] == FORMULAS


def command(folder, *words):
    return [sys.executable, "-m", "shutbox", "history", "--data", folder, *words]


def test_a_terminal_that_lacks_a_script_spoils_no_export(store, tmp_path):
    finish(store, solo("猫"))
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert b"? 3" in subprocess.check_output(command(tmp_path), env=env)
    assert ",猫,".encode() in subprocess.check_output(command(tmp_path, "--csv"), env=env)


def test_a_reader_that_stops_early_gets_no_traceback(tmp_path):
    played_in(tmp_path, 3)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command(tmp_path, "--json"), **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_mistakes_get_one_line_and_status_2(tmp_path, capsys):
    (tmp_path / "shutbox.db").write_text("ruined")
    for words, cause in ((["--last", "0"], "1 or more"), (["--json"], "damaged")):
        assert main(["history", "--data", str(tmp_path), *words]) == 2
        out, error = capsys.readouterr()
        assert (out, error.count("\n"), cause in error) == ("", 1, True)
