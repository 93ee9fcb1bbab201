import asyncio
import json
import socket

import aiohttp
import pytest
from aiohttp import web

from shutbox.web.broadcaster import Broadcaster
from shutbox.web.guards import own_names, read_json
from shutbox.web.limits import Allowance, Limits, Rate, Refusal
from shutbox.web.listener import why_too_many
from shutbox.web.server import make_app
from tests.support.live import until
from tests.web.serving import HOST, Served

UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "c2h1dCB0aGUgYm94IDEyMw==",
}


@pytest.fixture
def make_server(keep):
    def make(**limits):
        app, heard = make_app(own_names("Table.Example"), Limits(**limits)), []

        async def change(request):
            heard.append(await read_json(request))
            return web.json_response({})

        app.router.add_post("/change", change)
        latest = [0]
        audience = Broadcaster(app, "/live", lambda: latest[0])

        def publish(value):
            latest[0] = value
            audience.changed()

        server = keep(Served(app))
        server.heard, server.audience = heard, audience
        server.publish = lambda value: server.loop.call_soon_threadsafe(publish, value)
        return server

    return make


@pytest.fixture
def server(make_server):
    return make_server()


def connect(server, says=""):
    connection = socket.create_connection((HOST, server.port), timeout=60)
    connection.sendall(says.encode())
    return connection


def watcher_that_never_reads(server):
    headers = "".join(f"{name}: {value}\r\n" for name, value in {"Host": HOST, **UPGRADE}.items())
    return connect(server, f"GET /live HTTP/1.1\r\n{headers}\r\n")


@pytest.mark.parametrize(
    "host",
    ["localhost:80", "[::1]:8080", "TABLE.example.", f"{socket.gethostname()}".split(".")[0]],
)
def test_it_answers_to_its_own_names(server, host):
    assert server.ask("POST", "/change", {}, Host=host, Origin=f"http://{host}").status == 200


@pytest.mark.parametrize("host", ["other.example", "localhost.other.example", "", "a@localhost"])
def test_a_strange_host_is_refused_even_for_reading(server, host):
    reply = server.ask("GET", "/static/base.css", Host=host)
    assert reply.status == 403
    assert "web.name" in reply.json["error"]


@pytest.mark.parametrize("origin", ["http://other.example", "null", f"http://{HOST}:1", ""])
def test_another_origin_can_neither_change_nor_watch(server, origin):
    assert server.ask("POST", "/change", {}, Origin=origin).status == 403
    assert server.ask("GET", "/live", Origin=origin, **UPGRADE).status == 403
    assert server.heard == []
    assert server.ask("GET", "/live", Origin=server.url, **UPGRADE).status == 101


@pytest.mark.parametrize(
    ("body", "kind", "status"),
    [
        (b"{}", "text/plain", 415),
        (b"[]", "application/json", 400),
        (b"{", "application/json", 400),
        (b"\xff\xfe\xfd", "application/json", 400),
        (b"[" * 4000, "application/json", 400),
        (b"{}".ljust(4096), "application/json", 200),
        (b"{}".ljust(4097), "application/json", 413),
        ([b"{}".ljust(3000)] * 2, "application/json", 413),  # in chunks, with no length given
    ],
    ids=range(8),
)
def test_a_body_is_one_small_json_object(server, body, kind, status):
    reply = server.ask("POST", "/change", body, Content_Type=kind)
    assert reply.status == status
    assert ("error" in reply.json) == (status != 200)


def test_a_huge_body_is_refused_unread(server):
    head = f"POST /change HTTP/1.1\r\nHost: {HOST}\r\nContent-Length: {10**10}\r\n\r\n"
    with connect(server, head) as connection:
        assert b" 413 " in connection.recv(100)


def test_changes_have_a_rate_of_their_own(make_server):
    server = make_server(changes=Rate(3, 3600))
    replies = [server.post("/change") for _ in range(4)]
    assert [reply.status for reply in replies] == [200, 200, 200, 429]
    assert 3500 < int(replies[-1].headers["Retry-After"]) <= 3600
    assert server.ask("GET", "/static/base.css").status == 200


def test_an_allowance_refills_and_is_each_addresss_own():
    now = 1e6
    allowance = Allowance(Rate(2, 10.0), "too many tries; try again in {seconds} s", lambda: now)
    for address in "aabb":
        allowance.spend(address)
    with pytest.raises(Refusal, match="too many tries; try again in 10 s"):
        allowance.spend("a")
    now += 10
    allowance.spend("a")
    with pytest.raises(Refusal):
        allowance.spend("a")


def test_connections_past_the_limit_are_told_why(make_server):
    server = make_server(connections=2, patience=600)
    with connect(server), connect(server):
        reply = server.ask("GET", "/static/base.css")
        assert reply.status == 503
        assert "2 connections" in reply.json["error"]
    until(lambda: server.ask("GET", "/static/base.css").status == 200)


def test_one_address_cannot_take_every_connection():
    limits = Limits(connections_each=2)
    assert "2 connections" in why_too_many("192.0.2.1", ["192.0.2.1"] * 2, limits)
    assert why_too_many("192.0.2.2", ["192.0.2.1"] * 2, limits) is None
    assert why_too_many(HOST, [HOST] * 2, limits) is None


@pytest.mark.parametrize("says", ["", "GET / HTTP/1.1\r\nHo"])
def test_a_request_that_never_ends_is_dropped(make_server, says):
    with connect(make_server(patience=0.2), says) as connection:
        assert connection.recv(100) == b""


def test_viewers_past_the_limit_are_refused_until_one_leaves(make_server):
    server = make_server(viewers=1)
    with watcher_that_never_reads(server):
        until(lambda: len(server.audience) == 1)
        assert server.ask("GET", "/live", **UPGRADE).status == 503
    until(lambda: len(server.audience) == 0)
    assert server.ask("GET", "/live", **UPGRADE).status == 101


def test_a_viewer_that_never_reads_is_dropped_and_holds_up_nobody(make_server):
    server = make_server(patience=2)

    async def watch():
        async with aiohttp.ClientSession() as client, client.ws_connect(f"{server.url}/live") as ws:
            assert await ws.receive_json() == 0
            for serial in range(3000):
                server.publish([serial, "x" * 100_000 * (serial < 300)])
                while (await ws.receive_json())[0] != serial:
                    pass
                if len(server.audience) == 1:
                    return True
                await asyncio.sleep(0.01 * (serial >= 300))
        return False

    with watcher_that_never_reads(server):
        until(lambda: len(server.audience) == 1)
        assert asyncio.run(watch())


def test_a_viewer_that_talks_is_closed(server):
    async def talk():
        async with aiohttp.ClientSession() as client, client.ws_connect(f"{server.url}/live") as ws:
            await ws.receive()
            await ws.send_str(json.dumps({"do": "main"}))
            return (await ws.receive()).data

    assert asyncio.run(talk()) == aiohttp.WSCloseCode.POLICY_VIOLATION


@pytest.mark.parametrize("path", ["/static/../guards.py", "/static/%2e%2e/guards.py", "/static/"])
def test_only_the_pages_own_files_are_served(server, path):
    assert server.ask("GET", path).status == 404


def test_files_are_typed_cached_and_under_a_content_policy(server):
    reply = server.ask("GET", "/static/dom.js")
    assert reply.headers.get_content_type() == "text/javascript"
    assert "default-src 'none'" in reply.headers["Content-Security-Policy"]
    assert server.ask("GET", "/static/dom.js", If_None_Match=reply.headers["ETag"]).status == 304
