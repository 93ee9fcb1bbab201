"""The roster, a player's figures, and renaming, merging and removing a player."""

import json

import pytest

from shutbox.errors import UserError
from shutbox.store import Records, Saved, stage_restore
from shutbox.store.recovery import database
from tests.rules.playing import turns
from tests.store.keeping import (
    CLASSIC,
    FRIDAY_NIGHT,
    after_a_cut,
    board,
    briefs,
    duel,
    failing_writes,
    fill,
    finish,
    fresh,
    matches_in,
    mentions,
    overwrite,
    solo,
)


def names_in(records):
    return [match.names for match in matches_in(records)]


def test_the_roster_has_regulars_first_and_those_who_have_yet_to_play(store):
    store.add_player("Newcomer")
    finish(store, solo("Ann"), solo("Bob"), solo("ann"), solo("Cy").marked("hinted"))
    store.add_player("BOB")
    night, records = FRIDAY_NIGHT, store.records
    expected = (("ann", 2, night), ("Cy", 1, night), ("Bob", 1, night), ("Newcomer", 0, None))
    assert (records.roster(), records.roster_size()) == (expected, 4)
    assert (records.roster(1, 2), records.roster(search="W C")) == (expected[1:3], expected[3:])
    assert store.summary(CLASSIC).roster == ("ann", "Cy", "Bob", "Newcomer")


def test_a_typing_mistake_that_is_corrected_leaves_the_roster(store):
    (match,) = finish(store, solo("Anm"))
    finish(store, match.named(1, "Ann"))
    assert store.records.names() == ("Ann",)


def test_the_box_offers_forty_and_a_newcomer_is_among_them(open_store):
    store = open_store(None)
    finish(store, *(solo(f"N{number}") for number in [*range(45), 0]))
    store.add_player("Newcomer")
    offered = store.summary(CLASSIC).roster
    assert (len(offered), offered[0], offered[-1]) == (40, "N0", "Newcomer")


def test_a_full_roster_refuses_a_newcomer_but_never_a_result(open_store):
    store = open_store(None)
    rows = [(f"n{number}",) * 2 for number in range(4999)]
    store.write_to_disk(
        lambda db, _: db.executemany("INSERT INTO players VALUES (?,?,0,0,1)", rows)
    )
    assert not store.summary(CLASSIC).roster_full
    store.add_player("Last")
    store.add_player("LAST")
    with pytest.raises(UserError, match="roster is full, at 5000 players"):
        store.add_player("One more")
    assert (store.records.roster_size(), store.summary(CLASSIC).roster_full) == (5000, True)
    assert finish(store, solo("Guest")) == matches_in(store.records)


def test_a_players_figures_form_and_matches(store):
    won, lost = ((2,), (1, 4)), ((1, 4), (2,))
    played = finish(store, *(duel("Ann", "Bob", how) for how in (won, lost, won, [()])))
    played += finish(store, duel("ann", "Bob", won).marked("hinted", 1), solo("Cy"))
    store.rate(played[0].id, (0.5, 1.0))
    records, ann = store.records, store.records.player("ANN")
    assert ann[:6] == ("ann", 5, 4, 1, 3, FRIDAY_NIGHT)
    assert [(rules, each.matches, each.average) for rules, each in ann.games] == [
        (CLASSIC, 4, 2.25)
    ]
    form = [(each.points, each.cost, each.won) for each in records.form("Ann", CLASSIC)]
    assert form == [(2, 0.5, True), (5, None, False), (2, None, True), (0, None, True)]
    assert [each.id for each in records.form("Ann", CLASSIC, 1, before=3)] == [played[1].id]
    assert [each.match for each in records.player_results("Ann", 5, 2)] == played[3:1:-1]
    assert records.head_to_head("Bob") == (("ann", 5, 1, 4, 0),)
    assert [records.player(name) for name in ("Di", "", "\ud800")] == [None] * 3


def test_team_mates_are_one_side_and_no_rivals(store):
    match = turns(fresh(players=4, teams=2), (1, 2), (1, 4), (2,), (4,))
    for seat, name in enumerate("ABCD", 1):
        match = match.named(seat, name)
    finish(store, match)
    assert store.records.head_to_head("A") == (("B", 1, 1, 0, 0), ("D", 1, 1, 0, 0))
    found = [each[1:4] for each in store.records.placings(0, 1)]
    assert found == [("a", 1, 1), ("b", 2, 2), ("c", 1, 1), ("d", 2, 2)]


def test_a_digest_follows_every_change_to_its_results(store):
    first, _ = finish(store, solo("Ann"), solo("Bob"))
    seen = [store.records.digests()]
    for change in (store.remove_name, "Bob"), (store.remove_result, first.id):
        change[0](change[1])
        assert store.records.digests() not in seen
        seen.append(store.records.digests())


def test_a_rename_reaches_every_result_and_the_league(store, monkeypatch):
    monkeypatch.setattr("shutbox.store.records.changes._RENAMED_AT_ONCE", 2)
    finish(store, solo("Sam"), solo("sam"), duel("Ann", "SAM"))
    store.rename_player("sAm", "Samuel")
    store.rename_player("Ann", "ANN")
    assert names_in(store.records) == [("Samuel",), ("Samuel",), ("ANN", "Samuel")]
    assert [result.revision for result in store.records.results()] == [2, 2, 3]
    assert store.records.names() == ("ANN", "Samuel")


def test_a_player_with_no_match_can_be_renamed_and_removed(store):
    store.add_player("Anm")
    store.rename_player("Anm", "Ann")
    store.rename_player("Ann", "ANN")
    assert store.records.names() == ("ANN",)
    store.remove_name("ann")
    assert store.records.names() == ()


def test_where_two_who_are_merged_met_the_merged_seat_goes_unsigned(store):
    finish(store, solo("Bob"), duel("Bob", "Robert"), solo("Robert"))
    store.rename_player("Bob", "Robert")
    assert names_in(store.records) == [("Robert",), ("", "Robert"), ("Robert",)]
    assert {name: each.matches for name, each in board(store.records).items()} == {
        "Robert": 3,
        "": 1,
    }


@pytest.mark.parametrize("name", ["Rudeword", "Грубиян"])
def test_a_removed_name_is_in_no_file(folder, open_store, tmp_path, monkeypatch, name):
    def leaving_deleted_bytes(target, connect=database.connect):
        db = connect(target)
        db.execute("PRAGMA secure_delete = OFF")  # as SQLite is built outside Debian
        return db

    monkeypatch.setattr(database, "connect", leaving_deleted_bytes)
    store = open_store()
    for _ in range(3):
        finish(store, solo(name), duel("Ann", name))
        store.save(Saved(fresh().named(1, name), notes={"line_up": [name], "ignored": [4]}))
        store.maintain()
    store.records.backup_to(tmp_path / "backup.db")
    stage_restore(tmp_path / "backup.db", folder)
    store.restore_incoming()
    store.close()
    overwrite(folder / "shutbox.db", 0, b"ruined")
    store = open_store()
    (folder / "report.play").write_text(f"# The match now: {json.dumps({'names': ['', name]})}")
    fill(store, 5)
    store.save(Saved(notes={"ignored": [4]}))
    assert {"replaced-1.db", "damaged-1.db", "auto-3.db"} < set(mentions(folder, name))
    store.remove_name(name.upper())
    assert mentions(folder, name) == []
    assert names_in(store.records)[:6] == [("",), ("Ann", "")] * 3
    assert Records.open(folder).saved().notes == {"ignored": [4]}
    assert stage_restore(folder / "replaced-1.db", tmp_path / "other") == 6
    assert stage_restore(folder / "backups/auto-3.db", tmp_path / "other") == 6


def test_a_removal_that_a_cut_interrupts_is_finished_at_the_next_start(
    store, folder, open_store, monkeypatch
):
    finish(store, solo("Rudeword"), solo("Ann"))
    store.maintain()
    cuts = []
    with monkeypatch.context() as patch:
        patch.setattr(
            "shutbox.store.recovery.jobs.Jobs._pause",
            lambda _: cuts.append(after_a_cut(folder, f"cut{len(cuts)}")),
        )
        store.remove_name("Rudeword")
    assert len(cuts) > 4
    for cut in cuts:
        assert names_in(open_store(cut).records) == [("",), ("Ann",)]
        assert mentions(cut, "Rudeword") == []


def test_a_name_removed_while_the_card_fails_is_erased_once_it_works(store, folder):
    finish(store, solo("Rudeword"), solo("Ann"))
    store.maintain()
    with failing_writes():
        store.remove_name("Rudeword")
    store.maintain()
    assert (briefs(store), mentions(folder, "Rudeword")) == ([], [])


def test_a_name_that_left_with_its_results_can_be_erased_from_the_backups(store, folder):
    rude, _ = finish(store, solo("Rudeword"), solo("Ann"))
    store.maintain()
    store.remove_result(rude.id)
    store.erase_from_backups(["Rudeword"])
    store.maintain()
    assert (names_in(store.records), mentions(folder, "Rudeword")) == ([("Ann",)], [])
