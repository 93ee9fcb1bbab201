import socket
import subprocess
import sys

import pytest

from shutbox import cli
from shutbox.protocol.client import SOCKET_NAME, Watcher, request
from tests.support.live import until
from tests.web.serving import HOST, Command

ON_LOOPBACK = ("--set", f"web.host={HOST}")


def test_sim_keeps_nothing_unless_given_a_folder(keep, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    sim = keep(
        Command("sim", "--port", 0, "--no-browser", "--dice", "3,5", "--set", "game.preset=ten")
    )
    table = sim.post("/api/sim", do="main").json
    assert (table["status"]["dice"], len(table["tiles"])) == ([3, 5], 10)
    assert sim.stop() == ""
    assert sim.process.returncode == 0
    assert list(tmp_path.iterdir()) == []


def test_a_sim_with_a_folder_answers_on_the_control_socket(keep, data, capsys):
    sim = keep(Command("sim", "--port", 0, "--no-browser", "--data", data, "--dice", "3,5"))
    sim.await_the_box().post("/api/sim", do="main")
    assert cli.main(["report", "--data", str(data)]) == 0
    assert "dice 3 5" in capsys.readouterr().out
    request(data, "name_player", seat=1, name="Ann")
    assert sim.get("/api/status")["names"] == ["Ann"]
    before = sim.get("/api/table")["records"]
    for command in ("backup", "restore"):
        assert cli.main([command, str(data.parent / "copy.db"), "--data", str(data)]) == 0
    until(lambda: sim.get("/api/table")["records"] != before)
    watcher = iter(Watcher(data))
    next(watcher)
    assert sim.stop() == ""
    assert not (data / SOCKET_NAME).exists()


def test_the_pages_start_on_the_last_good_settings_and_say_so(live_box, data, tmp_path):
    live_box(web__host=HOST, web__port=0).stop()
    (broken := tmp_path / "shutbox.toml").write_text("[web]\nport = many\n")
    process = subprocess.Popen(
        [sys.executable, "-m", "shutbox", "web", "--data", data, "--config", broken, *ON_LOOPBACK],
        stderr=subprocess.PIPE,
        text=True,
    )
    with process:
        said = [process.stderr.readline() for _ in range(2)]
        process.terminate()
    assert "web.port" in said[0] and f"http://{HOST}:" in said[1], said


def test_killing_the_pages_never_touches_the_game(keep, live_box, data):
    box = live_box(dice=(3, 5))
    pages = keep(Command("web", "--data", data, *ON_LOOPBACK, "--set", "web.port=0"))
    pages.await_the_box()
    pages.process.kill()
    box.tap()
    box.move([8], True)
    until(lambda: box.request("status")["verdict"] == "exact")
    assert box.request("status")["faults"] == []


@pytest.mark.parametrize("command", ["sim", "web"])
def test_a_taken_port_gets_one_line(command, data, capsys):
    with socket.create_server((HOST, 0)) as taken:
        port = taken.getsockname()[1]
        option = ["--port", str(port)] if command == "sim" else ["--set", f"web.port={port}"]
        assert cli.main([command, "--data", str(data), *ON_LOOPBACK, *option]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert f"port {port} is taken" in line


@pytest.mark.parametrize("port", ["-1", "65536", "http"])
def test_a_port_that_is_none_is_refused(port, capsys):
    assert cli.main(["sim", "--port", port]) == 2
    assert "is no port" in capsys.readouterr().err
