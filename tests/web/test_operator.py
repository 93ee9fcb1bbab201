import http.client
import json
import threading
from contextlib import closing

import pytest
from aiohttp import web

from shutbox.errors import UserError
from shutbox.settings import DEFINITIONS, Layer
from shutbox.store import Records, stage_restore
from shutbox.web.login import SIGNED_IN_FOR, Login
from shutbox.web.server import make_app
from tests.support.live import until
from tests.web.serving import HASH, HOST, PASSWORD, Served

LOGIN, HOUSE = "/api/operator/login", "/api/operator/house"


@pytest.fixture
def desk(played, live_box, make_site):
    """Signed in, at a running box with one result."""
    box, site = live_box(), make_site().await_the_box()
    site.sign_in()
    site.box = box
    return site


@pytest.fixture
def login(keep):
    """A login on a clock that the test moves."""

    async def inside(_):
        return web.json_response({})

    app = make_app()
    guard = Login(HASH, lambda: server.now)
    guard.add_routes(app)
    app.router.add_get("/inside", guard.required(inside))
    server = keep(Served(app))
    server.now = 0.0
    return server


def test_every_operators_route_needs_the_password(make_site):
    site = make_site()
    site.cookie = "shutbox_operator=made-up"
    guarded = [
        (method, path.replace("{file}", "backup.db"))
        for method, path in site.routes
        if path.startswith("/api/operator/") and "/log" not in path
    ]
    assert len(guarded) >= 11
    assert {site.ask(method, path, {}).status for method, path in guarded} == {401}


@pytest.mark.parametrize("setting", ["", PASSWORD])
def test_with_no_hash_no_password_opens_it(make_site, setting):
    site = make_site(password_hash=setting)
    for guess in ("", PASSWORD):
        reply = site.post(LOGIN, password=guess)
        assert reply.status == 403
        assert "shutbox password" in reply.json["error"]


def test_after_five_wrong_guesses_even_the_right_one_waits(login):
    assert [login.post(LOGIN, password="guess").status for _ in range(6)] == [401] * 5 + [429]
    assert login.post(LOGIN, password=PASSWORD).status == 429
    login.now += 60
    reply = login.post(LOGIN, password=PASSWORD)
    assert "HttpOnly" in reply.headers["Set-Cookie"]
    assert "SameSite=Strict" in reply.headers["Set-Cookie"]
    assert login.post(LOGIN, password=PASSWORD).status == 200, "a right one is no guess"


def test_a_sign_in_ends_with_time_or_by_signing_out(login):
    login.sign_in()
    assert login.ask("GET", "/inside").status == 200
    login.now += SIGNED_IN_FOR
    assert login.ask("GET", "/inside").status == 401
    login.sign_in()
    login.post("/api/operator/logout")
    assert login.ask("GET", "/inside").status == 401


def test_health_counts_each_switchs_work(desk):
    before = desk.get("/api/operator/health")["switches"][3]
    desk.box.move([3], True)
    health = desk.get("/api/operator/health")
    assert health["switches"][3] == {**before, "down": True, "operations": before["operations"] + 1}
    assert (health["faults"], len(health["switches"])) == ([], 10)


def test_house_rules_reach_the_box_and_bad_ones_change_nothing(desk):
    values = {"game.preset": "pub", "game.tiles": "1, 2 3", "operator.lock_rules": True}
    assert desk.post(HOUSE, values=values).json["locked"]
    for bad, words in (
        ({"game.preset": "full-house"}, "wired"),
        ({"web.password_hash": "x"}, "not a house rule"),
        (
            {"game.players": 3, "game.teams": 2},
            "Teams: 2 teams need a multiple of 2 players, not 3.",
        ),
        ({"game.players": 3, "game.handicap": "0 5"}, "Handicap: a handicap needs one number"),
        ({"game.tiles": "one two"}, "Tiles: "),
    ):
        reply = desk.post(HOUSE, values=bad)
        assert reply.status == 400
        assert words in reply.json["error"]
        assert "game." not in reply.json["error"]
    rules = desk.box.state.settings.game
    assert (rules.one_die, rules.tiles) == ("high-shut", (1, 2, 3))


def test_a_save_from_an_old_form_is_refused_but_one_with_no_revision_is_taken(desk):
    old = desk.get(HOUSE)["revision"]
    chosen = {"game.preset": "pub", "operator.lock_rules": True, "operator.ranked": True}
    new = desk.post(HOUSE, values=chosen, revision=old).json["revision"]
    assert desk.get("/api/operator/health")["house_revision"] == new != old
    assert desk.post(HOUSE, values={"operator.lock_rules": False}, revision=old).status == 409
    assert desk.get(HOUSE)["values"] == chosen

    house = desk.post(HOUSE, values={"game.preset": "thai", "operator.lock_rules": False}).json
    assert (house["values"]["game.preset"], house["locked"], house["ranked"]) == (
        "thai",
        False,
        True,
    )


def test_the_form_has_every_house_rule_and_only_values_that_a_setting_takes(desk):
    fields = {each["key"]: each["options"] for each in desk.get(HOUSE)["fields"]}
    assert set(fields) == {key for key in DEFINITIONS if key.startswith("game.")}
    for key, options in fields.items():
        for option in options:
            Layer.checked("the form", {key: option["value"]})
    assert [option["value"] for option in fields["game.teams"]] == [None, 2, 3, 4]
    assert [key for key, options in fields.items() if not options] == [
        "game.handicap",
        "game.tiles",
    ]


def test_picking_a_game_keeps_what_fits_names_the_rest_and_saves_nothing(desk):
    locked = {"operator.lock_rules": True}
    desk.post(HOUSE, values=locked)  # the lock binds players, and not the operator
    values = {"game.dice": "wooden", "game.scoring": "digits", "game.show_sum": False}
    picked = desk.post("/api/operator/preset", preset="roman-cats", values=values).json
    assert picked == {
        "values": {"game.preset": "roman-cats", "game.dice": "wooden", "game.show_sum": False},
        "dropped": ["Scoring"],
    }
    assert desk.post("/api/operator/preset", preset="classic", values=values).json["dropped"] == []
    clashing = desk.post("/api/operator/preset", preset="pub", values={"game.teams": 2})
    assert "Teams: " in clashing.json["error"]
    for preset in ("no-such-game", "full-house"):
        assert desk.post("/api/operator/preset", preset=preset, values=values).status == 400
    assert desk.get(HOUSE)["values"] == locked


def test_players_are_added_renamed_and_merged_and_a_mistake_changes_nothing(desk):
    def roster():
        return {each["name"]: each["matches"] for each in desk.get("/api/players")["players"]}

    def do(route, **names):
        return desk.post(f"/api/operator/{route}", **names)

    assert do("add-player", name="Ann").status == 200
    assert do("rename-player", name="=<I>ŁOŚ</I>", to="Bob").json == {"results": 1}
    assert roster() == {"Bob": 1, "Ann": 0}
    for refused in (
        do("rename-player", name="Bob", to="ANN"),
        do("rename-player", name="Bob", to=" "),
        do("rename-player", name="Bob", to="x" * 17),
        do("rename-player", name="Nobody", to="Cy"),
        do("merge-players", name="Bob", into="Nobody"),
        do("merge-players", name="Bob", into="bob"),
        do("remove-name", name="Nobody"),
    ):
        assert refused.status == 400, refused.json
    assert roster() == {"Bob": 1, "Ann": 0}
    assert do("merge-players", name="Bob", into="ann").status == 200
    assert roster() == {"Ann": 1}


def test_with_the_game_stopped_every_change_is_refused_in_a_landlords_words(desk, played):
    desk.box.stop()
    body = {"values": {}, "preset": "pub", "name": "A", "to": "B", "into": "B", "match_id": played}
    posts = [path for method, path in desk.routes if method == "POST" and "/operator/" in path]
    night = {"action": "open", "format": "groups", "game": "classic", "minutes": 120}
    replies = [
        desk.post(path, **(night if path.endswith("/night") else body))
        for path in posts
        if "/log" not in path
    ]
    assert {(reply.status, reply.json["error"].partition(";")[0]) for reply in replies} == {
        (503, "the game is not answering")
    }


def test_a_name_and_then_its_result_are_removed(desk, played):
    (name,) = desk.get("/api/operator/records")["names"]
    assert desk.post("/api/operator/remove-name", name=" ").status == 400
    assert desk.post("/api/operator/remove-name", name=name).status == 200
    assert [match["labels"] for match in desk.get("/api/matches")] == [["Player 1"]]
    until(lambda: name not in json.dumps(desk.get("/api/table"), ensure_ascii=False))
    assert desk.post("/api/operator/remove-result", match_id=played).status == 200
    assert desk.get("/api/matches") == []
    assert desk.post("/api/operator/remove-result", match_id=played).status == 404


def test_the_backup_can_be_restored_and_the_exports_keep_names_as_text(desk, played, tmp_path):
    backup = tmp_path / "backup.db"
    backup.write_bytes(desk.ask("GET", "/api/operator/backup.db").body)
    assert stage_restore(backup, tmp_path / "elsewhere") == 1
    assert ",'=<i>Łoś</i>,18," in desk.ask("GET", "/api/operator/history.csv").body.decode()
    exported = json.loads(desk.ask("GET", "/api/operator/history.json").body)
    assert [each["id"] for each in exported] == [played]
    assert Records.open(desk.box.folder).result(played)


def test_an_export_begins_before_the_results_are_read_and_is_cut_if_they_fail(
    make_site, played, monkeypatch
):
    site, go_on = make_site(), threading.Event()
    site.sign_in()

    def results(records):
        go_on.wait(60)
        raise UserError("the card has failed")
        yield

    monkeypatch.setattr(Records, "results", results)
    with closing(http.client.HTTPConnection(HOST, site.port, timeout=30)) as connection:
        connection.request("GET", "/api/operator/history.csv", headers={"Cookie": site.cookie})
        reply = connection.getresponse()
        assert reply.read(10) == b"\xef\xbb\xbfnumber,"
        assert site.ask("GET", "/api/operator/history.json?check").status == 503
        go_on.set()
        with pytest.raises((http.client.IncompleteRead, ConnectionError)):
            reply.read()
    until(lambda: site.ask("GET", "/api/operator/history.json?check").status == 200)
