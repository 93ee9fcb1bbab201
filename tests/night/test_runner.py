"""Calls to tables, and the stored log."""

from contextlib import closing

import pytest

from shutbox.errors import UserError
from shutbox.evening import TableState
from shutbox.evening.caller import OFFER_FOR
from shutbox.rules import Abandon
from shutbox.store import Store, stage_restore
from shutbox.store.records import nights
from shutbox.translation import translated_by
from shutbox.venue.messages import BadMessage, Receipt, encode
from tests.night.evenings import NAMES, Pub, match_of
from tests.text.pseudo import escaped, pseudo

SCORED = "SELECT count(*) FROM night_log WHERE kind = 'scored'"


@pytest.fixture
def pub():
    return Pub(Store(None))


def states(pub):
    return [each["state"] for each in pub.view()["matches"]]


def test_free_tables_are_called_and_their_results_count_by_themselves(pub):
    pub.begin(8)
    assert states(pub) == ["called", "called", "waiting", "waiting"]
    names = pub.shown["bar"]["names"]
    pub.accept("bar")
    assert states(pub)[0] == "playing"
    pub.play("bar")
    top = [(row["name"], row["points"]) for row in pub.view()["standings"][:4]]
    assert top == list(zip(names, [7, 5, 3, 1], strict=True))
    pub.play_on()
    assert {row["played"] for row in pub.view()["standings"]} == {2}
    assert pub.view()["winners"] and pub.view()["corrections"] == []


def test_a_result_stays_on_the_panel_before_the_next_call(pub):
    pub.begin(12).play("bar")
    pub.wait(7)
    assert pub.match_at("bar") and "bar" not in pub.shown
    pub.wait(1)
    assert pub.shown["bar"]


def test_a_casual_match_or_another_tables_answer_does_not_count(pub):
    offer = pub.begin(4).shown["bar"]
    pub.record("bar", match_of("", offer["names"], [[9]] * 4))
    pub.record("snug", match_of(offer["call"], offer["names"], [[9]] * 4))
    assert states(pub) == ["called", "waiting"]


def test_those_who_lose_to_a_shut_box_without_a_turn_share_their_place_with_the_rest(pub):
    offer = pub.begin(4).shown["bar"]
    pub.record("bar", match_of(offer["call"], offer["names"], [[9], range(1, 10)]))
    seats = pub.view()["matches"][0]["players"]
    assert [(each["score"], each["points"]) for each in seats] == [
        (36, 3), (0, 7), (None, 3), (None, 3),
    ]  # fmt: skip


def test_a_match_that_was_left_is_listed_and_called_again(pub):
    offer, match = pub.begin(4).shown["bar"], pub.match_at("bar")
    pub.record("bar", match_of(offer["call"], offer["names"], [[9]]).then(Abandon()))
    pub.wait(10)
    assert pub.match_at("bar") == match and pub.shown["bar"]["call"] != offer["call"]
    assert "left unfinished" in pub.view()["corrections"][0]["text"]


@pytest.mark.parametrize(
    "table", [TableState("free"), TableState("off"), TableState("busy", 9), TableState("free", 6)]
)
def test_a_table_that_is_old_off_busy_or_too_small_is_not_called(pub, table):
    pub.states["bar"] = table
    assert set(pub.begin(8).shown) == {"snug"}


def test_a_dead_tables_match_moves_only_when_told_and_when_its_offer_has_lapsed(pub):
    pub.begin(4)
    match, first = pub.match_at("bar"), pub.shown["bar"]
    pub.wait(600)
    pub.states["bar"] = TableState("off")
    pub.wait(1)
    assert pub.match_at("bar") == match
    pub.do("replay", match=match)
    assert pub.match_at("snug") != match
    pub.do("games", games=1)
    pub.wait(OFFER_FOR)
    pub.record("bar", match_of(first["call"], first["names"], [[9]] * 4))
    assert "done" not in states(pub)


def test_a_table_that_was_only_cut_off_keeps_its_result_after_an_undo(pub):
    pub.begin(4, games=1).accept("bar")
    pub.states["bar"] = TableState("off")
    pub.do("replay", match=pub.match_at("bar"))
    pub.wait(OFFER_FOR)
    assert pub.shown["snug"]
    pub.play("bar")
    pub.do("undo", number=pub.view()["corrections"][0]["number"])
    assert states(pub) == ["done"] and pub.shown["snug"] is None


def test_it_goes_on_where_it_was_whichever_write_is_the_last(tmp_path):
    """Every write is followed by a crash, before its answer has come back."""

    class Dying(Pub):
        def append(self, night, entries):
            super().append(night, entries)
            raise SystemExit

    with closing(Store(tmp_path)) as store:
        pub, offered = Pub(store).begin(8, "groups-knockout"), {}
        assert Pub(store).view()["matches"] == pub.view()["matches"]
        while pub.read(lambda db: db.execute(SCORED).fetchone()[0]) < 4 + 3:
            last, pub = pub, Dying(store)
            pub.states, pub.shown = last.states, last.shown
            with pytest.raises(SystemExit):
                pub.step()
                for table, offer in list(pub.shown.items()):
                    assert offered.setdefault(pub.match_at(table), offer) == offer
                    pub.play(table)
                raise SystemExit
        assert len(offered) == len(Pub(store).view()["matches"]) == 4 + 3
        assert Pub(store).view()["phase"] == "over"


def test_a_failing_disk_refuses_an_action_and_shows_why(pub, monkeypatch):
    def fail(*_):
        raise UserError("the card is full")

    pub.begin(12)
    with monkeypatch.context() as patch:
        patch.setattr(pub, "append", fail)
        with pytest.raises(UserError, match="full"):
            pub.do("join", name="Zoe")
        pub.play("bar")
        assert pub.view()["problem"] == "the card is full" and len(pub.view()["players"]) == 12
    pub.wait(2)
    assert (pub.view()["problem"], states(pub)[0]) == (None, "done")


def test_a_player_joins_with_the_code_and_only_once(pub):
    pub.do("open", format="groups", game="pub", minutes=60)
    with pytest.raises(UserError, match="not tonight's"):
        pub.join("Ann", "nope")
    code = pub.view()["code"]
    assert pub.join("Ann", code.lower()) == pub.join("ANN", code)
    assert "2 to 64 players" in pub.view()["problem"]


def test_the_season_seeds_a_knockout_and_begins_when_it_is_set_to(pub):
    pub.begin(4, "round-robin", 3).play_on()
    season = pub.season()
    pub.begin(4, "knockout")
    ties = pub.view()["bracket"][0]["ties"]
    seeds = {seat["seed"]: seat["name"] for tie in ties for seat in tie["players"]}
    assert [seeds[seed] for seed in (1, 2, 3, 4)] == [row["name"] for row in season["standings"]]
    assert pub.season() == season and len(season["nights"]) == 1
    assert Pub(pub.store, season_start=4e9).season()["standings"] == []


def test_a_backup_holds_the_nights(tmp_path):
    with closing(Store(tmp_path / "old")) as old, closing(Store(tmp_path / "new")) as new:
        (pub := Pub(old).begin(5)).play_on()
        old.records.backup_to(tmp_path / "backup.db")
        stage_restore(tmp_path / "backup.db", tmp_path / "new")
        new.restore_incoming()
        assert Pub(new).season() == pub.season() and pub.season()["standings"]


def test_a_removed_name_leaves_the_night_and_every_file(tmp_path):
    with closing(Store(tmp_path)) as store:
        pub = Pub(store).begin(4)
        pub.do("join", name="Rudeword")
        store.maintain()
        assert any(b"Rudeword" in path.read_bytes() for path in (tmp_path / "backups").iterdir())
        store.remove_name("rudeword")
        store.rename_player("Bob", "Ann")
        store.maintain()
        pub.step()
        names = [each["name"] for each in pub.view()["players"]]
        assert names == ["Ann", "Player 2", "Cy", "Di", "Player 5"]
        files = [path for path in tmp_path.rglob("*") if path.is_file()]
        assert [path for path in files if b"udeword" in path.read_bytes()] == []
        store.clear_records()
        pub.step()
        assert pub.view() == {"phase": "none"}


def test_a_repair_keeps_the_entries_that_are_newer_than_the_backup(tmp_path):
    with closing(Store(tmp_path)) as store:
        pub = Pub(store).begin(4)
        store.maintain()
        pub.play_on()
        season = pub.season()
        store.write_to_disk(lambda db, _: db.execute("UPDATE results SET checksum = 1"))
    with closing(Store(tmp_path)) as store:
        list(store.records.results())
        assert "store-repaired" in [fault.kind for fault in store.faults]
        assert Pub(store).season() == season


def test_two_writers_cannot_both_add_the_next_entry(pub):
    pub.begin(4)
    with pytest.raises(UserError, match="changed meanwhile"):
        pub.append(1, [[2, "finish", {}, ""]])


def test_a_store_that_never_ran_a_night_has_no_table_and_no_thread(pub):
    pub.start()
    pub._thread.join()
    assert pub.view() == {"phase": "none"} and not pub.read(nights.exist)


def test_an_offer_travels_with_a_receipt_and_is_checked():
    offer = {"call": "c1", "names": ("Ann", ""), "rules": {}, "seconds": 12}
    for sent in (offer, {}, None):
        assert Receipt.decode(Receipt(offer=sent).encode()).offer == sent
    for bad in (3, {"call": "a~b"}, offer | {"names": [1]}):
        with pytest.raises(BadMessage):
            Receipt.decode(encode({"stored": [], "offer": bad}))


def test_every_phrase_is_translated(pub):
    pub.begin(6, "groups-knockout")
    match, player = pub.match_at("bar"), pub.view()["matches"][0]["players"][0]["id"]
    pub.do("absent", match=match, player=player)
    pub.do("result", match=match, places=[1, 2])
    pub.do("replay", match=match)
    pub.do("table", table="snug", use=False)
    pub.do("leave", player=player)
    pub.play_on()
    with translated_by(pseudo()):
        view, choices = pub.view(), pub.choices()
    listed = (*view["matches"], *view["bracket"], *view["corrections"])
    listed += (*choices["formats"], *choices["games"], *choices["dice"])
    words = [each.get(key) for each in (view, *listed) for key in ("title", "text", "help")]
    assert escaped([words, view["tie_breaks"], view["game"]], allowed=[*NAMES, "snug"]) == []


def test_a_leaver_cannot_reopen_a_night_with_its_code(pub):
    pub.begin(4, "round-robin", 3).play("bar")
    gone = pub.view()["matches"][0]["players"][0]
    pub.do("leave", player=gone["id"])
    pub.play_on()
    with pytest.raises(UserError, match="too late"):
        pub.join(gone["name"], pub.view()["code"])
