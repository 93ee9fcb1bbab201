"""Set-up by phone on the image, over simulated radios. Each check goes on from the last."""

import random
import time

import pytest
import zxingcpp
from PIL import ImageOps

from image import bundle
from image.host import sha256
from shutbox.setup.requests import SOCKET
from tests.arm.visitors import PUB, PUB_PASSWORD, Visitor, add_radios
from tests.rig import player
from tests.rig.machine import wait_until

HOTSPOT = "http://192.0.2.1"
API = "/api/operator/box"
PROBE = "http://connectivitycheck.example/generate_204"
NOW = int(time.time()) + 40 * 86400
ANSWERS = {
    "name": "Ann's Snug", "country": "GB", "wifi": "join", "ssid": PUB.encode().hex(),
    "network": "", "wifi_password": PUB_PASSWORD, "tiles": 9, "game": "pub", "code": "4213",
    "password": "mine's a pint", "zone": "Asia/Calcutta", "now": NOW,
}  # fmt: skip
KEPT = {**ANSWERS, "code": "", "password": ""}


@pytest.fixture(scope="module")
def box(new_box, keys):
    """The first check would try other panels while the code is read, so the card turns it off."""
    (settings := new_box.machine.folder / "shutbox.toml").write_text("box.first_check = false\n")
    new_box.machine.copy_in(settings, "shutbox.toml")
    # A small stand-in for a system, as a whole one would take long over the simulated air.
    (slot := settings.with_name("slot.img")).write_bytes(random.Random(1).randbytes(1 << 20))
    bundle.make(slot, "9.9", keys, made := settings.with_name("small.raucb"))
    new_box.machine.copy_in(made, "small.raucb")
    switch_on(new_box)
    return new_box


@pytest.fixture(scope="module")
def phone(box):
    return Visitor(box.machine, "phone")


@pytest.fixture(scope="module")
def in_the_pub(box):
    return Visitor(box.machine, "pub")


def switch_on(box, *options):
    box.plug(*options)
    box.expect()
    box.machine.run("systemctl is-system-running --wait || true")
    add_radios(box.machine)


def code_on_the_panel(box):
    box.machine.let_pass(1)
    picture = box.look().picture().convert("L").resize((512, 256), 0)
    found = zxingcpp.read_barcode(ImageOps.expand(picture, 20, 255))
    return found and found.text


def outcome(box):
    """Asked of the service itself, as the box may be on no network."""

    def ended():
        box.machine.let_pass(1)
        now = box.machine.ask(SOCKET, {"request": "progress", "arguments": {}})["result"]
        return not now["busy"] and now

    return wait_until(ended, "the box has done saving")


def signed_in(box, visitor):
    """Gives the box's address on the pub's Wi-Fi."""

    def sign_in():
        box.machine.let_pass(2)
        own = box.machine.run("ip -4 -o address show wlan0 | grep -oP 'inet \\K10.9.8.\\d+'")
        reply = visitor.fetch(f"http://{own}/api/operator/login", password=ANSWERS["password"])
        return reply.status == 200 and f"http://{own}"

    return wait_until(sign_in, "the operator has signed in from the pub's Wi-Fi")


def test_a_phone_joins_by_the_code_and_is_sent_to_the_page(box, phone):
    player.open_menu(box)
    player.choose(box, "Set up by phone")
    box.lay([])
    phone.scan(wait_until(lambda: code_on_the_panel(box), "the panel shows a code"))
    probe = wait_until(lambda: phone.fetch(PROBE), "the pages answer")
    assert (probe.status, probe.headers["Location"]) == (302, f"{HOTSPOT}/setup")
    assert "<h1>Set-up</h1>" in phone.fetch(f"{HOTSPOT}/setup").text
    form = phone.fetch(f"{HOTSPOT}{API}/form?zone=Europe/London").json
    assert [(each["name"], each["security"]) for each in form["networks"]] == [(PUB, "wpa-psk")]
    assert form["values"]["country"] == "GB"


def test_a_wrong_password_brings_the_hotspot_back_with_the_reason(box, phone):
    code = code_on_the_panel(box)
    reply = phone.fetch(f"{HOTSPOT}{API}/form", **{**ANSWERS, "wifi_password": "not the one"})
    assert reply.status == 200, reply.text
    assert "refused that password" in outcome(box)["problem"]
    assert wait_until(lambda: code_on_the_panel(box), "the code is back") == code
    phone.come_back()
    form = phone.fetch(f"{HOTSPOT}{API}/form").json
    assert "refused that password" in form["problem"]
    assert (form["values"]["name"], form["has_code"]) == ("Ann's Snug", True)


def test_the_box_joins_the_pubs_wifi_and_takes_the_rest(box, phone, in_the_pub):
    assert phone.fetch(f"{HOTSPOT}{API}/form", **KEPT).status == 200
    assert outcome(box) == {"busy": False, "saved": True, "problem": None}
    address = signed_in(box, in_the_pub)
    assert Visitor(box.machine, "pub").fetch(f"{address}{API}/form").status == 401
    assert box.machine.run("uname -n; date +%Z").split() == ["anns-snug", "IST"]
    assert 0 <= int(box.machine.run("date +%s")) - NOW < 3600
    assert "country GB" in box.machine.run("iw reg get")
    before = box.service("InvocationID")
    box.press(player.HOLD)
    wait_until(lambda: box.service("InvocationID") != before, "the game starts with its settings")
    box.expect(faults=[])
    assert box.ask("snapshot")["preset"] == "pub"


def test_it_is_all_still_there_after_a_pulled_plug(box, in_the_pub):
    box.machine.unplug()
    (cut := box.machine.folder / "cut").write_bytes(b"hsqs" + bytes(range(256)) * 99)
    switch_on(box, *box.machine.stick(cut, "shutbox-2.raucb"))
    form = in_the_pub.fetch(f"{signed_in(box, in_the_pub)}{API}/form").json
    assert (form["values"]["name"], form["wifi"]["network"]) == ("Ann's Snug", PUB)
    assert "country GB" in box.machine.run("iw reg get")


def test_the_operators_page_reads_a_stick_and_runs_the_doctor(box, in_the_pub):
    api = signed_in(box, in_the_pub) + API
    assert in_the_pub.fetch(f"{api}/stick").json == ["shutbox-2.raucb"]
    assert "cut short" in in_the_pub.fetch(f"{api}/stick", name="shutbox-2.raucb").json["error"]
    assert "shutbox-sticks" not in box.machine.run("cat /proc/mounts")
    findings = in_the_pub.fetch(f"{api}/doctor").json
    assert {each["topic"]: each["level"] for each in findings}["panel"] == "ok"


def test_an_uploaded_update_goes_to_the_other_slot(box, in_the_pub):
    update, before = f"{signed_in(box, in_the_pub)}{API}/update", box.service("InvocationID")
    reply = in_the_pub.fetch(update, "/boot/firmware/small.raucb")
    assert reply.status == 200, reply.text
    state = wait_until(
        lambda: (now := in_the_pub.fetch(update).json)["stage"] != "installing" and now,
        "the install has ended",
    )
    assert (state["stage"], state["version"], state["percent"]) == ("ready", "9.9", 100), state
    written = box.machine.run("head -c 1M /dev/mmcblk0p3 | sha256sum")
    assert written.startswith(sha256(box.machine.folder / "slot.img"))
    assert box.service("InvocationID") == before
    box.machine.run("rauc status mark-active booted")  # check_update.py starts a real one


def test_its_own_hotspot_sends_guests_to_the_game_and_not_to_set_up(box, phone, in_the_pub):
    api = signed_in(box, in_the_pub) + API
    answers = {**KEPT, "wifi": "hotspot", "wifi_password": "last; orders"}
    assert in_the_pub.fetch(f"{api}/form", **answers).status == 200
    assert outcome(box)["saved"]
    phone.scan(r"WIFI:T:WPA;S:Ann's Snug;P:last\; orders;;")
    assert phone.fetch(PROBE).headers["Location"] == "http://198.51.100.1/"
    assert phone.fetch("http://198.51.100.1/api/table").json["connected"]
    assert phone.fetch(f"http://198.51.100.1{API}/form").status == 401


def test_phones_are_sent_on_from_port_80_where_the_pages_are_on_another(box, phone):
    """As on an installer's box."""
    box.machine.run("sed -i 's/port = 80$/port = 8080/' /etc/shutbox/shutbox.toml")
    box.machine.run("systemctl restart shutbox-web")
    probe = wait_until(lambda: phone.fetch(PROBE), "the pages answer")
    assert probe.headers["Location"] == "http://198.51.100.1:8080/"


def test_a_factory_reset_leaves_a_new_box(box, phone):
    home = "http://198.51.100.1:8080"
    assert phone.fetch(f"{home}/api/operator/login", password=ANSWERS["password"]).status == 200
    box.machine.run("touch /var/lib/shutbox/left-over")
    assert phone.fetch(f"{home}{API}/reset", erase=True).status == 200
    box.machine.wait_for_power_off()
    box.plug()
    box.expect(faults=[])
    assert box.machine.run("uname -n; ls /etc/NetworkManager/system-connections") == "shutbox"
    assert "left-over" not in box.machine.run("ls /var/lib/shutbox")
    assert "operator" not in box.machine.run("cat /etc/shutbox/shutbox.toml")
