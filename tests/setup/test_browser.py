"""The set-up page in Chromium, at the size of the smallest phone."""

import io
import os
from pathlib import Path

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from shutbox.setup import updates
from shutbox.setup.system import Failed
from shutbox.translation import translated_by
from tests.setup.stand_ins import ANSWERS, PUB, PUB_PASSWORD
from tests.support.live import until
from tests.text.pseudo import pseudo
from tests.web.browser import english_left, expect_refusals, serious_findings
from tests.web.serving import PASSWORD

SMALL_PHONE = (375, 553)
DOCTOR = """ok    board        Raspberry Pi Zero 2 W
FAIL  switches     tile 4 reads as down
             fix:  lift it, or check its wire
skip  clock        there is none, so the date needs a network
"""


def looks_right(page, name):
    """With SHUTBOX_PICTURES set to a folder, it also leaves a picture there."""
    if folder := os.environ.get("SHUTBOX_PICTURES"):
        page.screenshot(path=Path(folder, f"setup-{name}.png"), full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth") <= SMALL_PHONE[0]
    assert serious_findings(page) == []


def signed_in(open_page, table, path="/setup"):
    page = open_page(table.site.url + path, SMALL_PHONE, timezone_id="Europe/London")
    page.fill("#password", PASSWORD)
    page.click("#login button")
    return page


def test_a_phone_sets_a_new_box_up_after_one_wrong_password(table, open_page):
    table.open_setup()
    page = open_page(f"{table.site.url}/setup", SMALL_PHONE, timezone_id="Europe/London")
    expect(page.get_by_label("Country")).to_have_value("GB")
    expect(page.locator("#upkeep")).to_be_hidden()
    page.get_by_label("Its name").fill("<b>Snug</b>")
    expect(page.locator("[name=game] [value=full-house]")).to_have_count(0)
    page.get_by_label("Number of tiles").select_option("12")
    page.select_option("[name=game]", "full-house")
    page.select_option("[name=ssid]", label=PUB)
    page.get_by_label("The Wi-Fi's password").fill("not the one")
    page.get_by_label("Code for the box's menu").fill("4220")
    page.get_by_label("Password for these pages").fill(ANSWERS["password"])
    page.click("#save")
    expect(page.locator("#house-outcome")).to_contain_text("digits from 1 to 9")
    page.get_by_label("Code for the box's menu").fill("4227")
    looks_right(page, "form")
    page.click("#save")
    expect(page.locator("#form-problem")).to_contain_text(f"{PUB} refused that password")

    page.reload()  # the phone has left the hotspot and come back
    expect(page.locator("#form-problem")).to_contain_text("refused that password")
    expect(page.get_by_label("Its name")).to_have_value("<b>Snug</b>")
    looks_right(page, "wrong-password")
    page.get_by_label("The Wi-Fi's password").fill(PUB_PASSWORD)
    page.click("#save")
    expect(page.locator("#waiting")).to_contain_text("http://b-snug-b.local:8080/")
    looks_right(page, "waiting")
    assert table.outcome()["saved"] and table.radio.on["psk"] == PUB_PASSWORD
    assert (table.settings.operator.code, table.settings.preset) == ("4227", "full-house")
    page.goto("about:blank")
    expect_refusals(page, 400, 401)
    page.errors[:] = [each for each in page.errors if "ERR_CONNECTION" not in each]


def test_the_operator_looks_after_the_box(owned, open_page):
    system = owned.system
    system.write(updates.RAUC_SETTINGS, "[system]\ncompatible=shutbox-arm64\n")
    system.replies["rauc", "info"] = '{"compatible": "shutbox-arm64", "version": "2.0"}'
    system.replies["systemd-run",] = Failed("systemd-run", DOCTOR)
    backup = owned.site.ask("GET", "/api/operator/backup.db").body
    page = signed_in(open_page, owned, "/operator")
    page.get_by_role("link", name="Set-up and Wi-Fi").click()

    page.get_by_label("Make its own Wi-Fi").check()
    page.get_by_label("A password for guests").fill("dé; jà vu")
    page.click("#save")
    expect(page.locator("#login")).to_be_visible()  # the new time zone has restarted the pages
    page.fill("#password", PASSWORD)
    page.click("#login button")
    expect(page.locator("#form-problem")).to_have_text("Saved.")
    expect(page.locator("#guests img")).to_have_js_property("complete", True)
    card = Image.open(io.BytesIO(page.locator("#guests").screenshot()))
    assert zxingcpp.read_barcode(card).text == r"WIFI:T:WPA;S:shutbox;P:dé\; jà vu;;"

    def choose(field, name, content):
        page.set_input_files(field, {"name": name, "mimeType": "text/plain", "buffer": content})

    choose("#update-file", "photo.jpg", b"\xff\xd8 a photo")
    expect(page.locator("#update-outcome")).to_contain_text("That is not an update")
    choose("#update-file", "shutbox-2.0.raucb", b"hsqs" + bytes(300_000))
    expect(page.get_by_text("Version 2.0 is installed")).to_be_visible()
    choose("#backup-file", "backup.db", backup)
    page.get_by_role("button", name="Put it back").click()
    expect(page.locator("#restore-outcome")).to_have_text("The backup is back, with 0 matches.")
    with page.expect_download() as download:
        page.click("#support")
    assert download.value.suggested_filename.endswith("support.zip")
    page.click("#doctor")
    expect(page.locator("#findings li").first).to_contain_text("tile 4 reads as down")
    looks_right(page, "upkeep")

    page.click("#reset")
    looks_right(page, "reset")
    page.get_by_role("button", name="Close").click()
    page.click("#restart")
    page.locator("#sheet").get_by_role("button", name="Restart").click()
    expect(page.locator("#waiting")).to_contain_text("Restarting")
    until(lambda: system.ran("systemctl", "reboot"))
    assert not system.ran("journalctl", "--rotate")
    expect_refusals(page, 400, 401, 503)
    page.errors[:] = [each for each in page.errors if "ERR_CONNECTION" not in each]


def test_no_english_is_left_in_another_language(owned, open_page, monkeypatch):
    monkeypatch.setattr("shutbox.setup.service.catalogue_for", lambda _language: pseudo())
    with translated_by(pseudo()):
        owned.start_site()
    page = signed_in(open_page, owned)
    expect(page.locator("#by-installer")).to_be_visible()
    page.locator("[name=country], [name=language]").evaluate_all(
        "all => all.forEach(e => e.remove())"
    )
    assert english_left(page, ["Europe/London"]) == []
