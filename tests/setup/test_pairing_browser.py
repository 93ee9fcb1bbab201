"""The "League" card on two phones. SHUTBOX_PICTURES=FOLDER keeps a picture of each step."""

import os
import re
from contextlib import nullcontext
from pathlib import Path

import pytest

from shutbox.setup import league_state as files
from shutbox.translation import translated_by
from tests.setup.league_tables import new_table  # noqa: F401 (a fixture)
from tests.text.pseudo import escaped, pseudo
from tests.web.browser import expect_refusals, serious_findings
from tests.web.serving import PASSWORD

SMALL_PHONE = (375, 553)
NAME = "<b>7 & 11"


@pytest.mark.parametrize("english", [True, False])
def test_a_league_in_two_steps(new_table, open_page, english):  # noqa: F811
    with nullcontext() if english else translated_by(pseudo()):
        host, snug = new_table("Bar"), new_table("Snug")
    host.system.write("/etc/hostname", "Bar" if english else NAME)

    def phone(table):
        page = open_page(f"{table.site.url}/setup#league", SMALL_PHONE)
        page.fill("#password", PASSWORD)
        page.click("#login button")
        return page

    def check(page, step, wait_for):
        page.wait_for_selector(wait_for)
        part = page.locator("#sheet" if "#sheet" in wait_for else "#league")
        assert page.evaluate("document.documentElement.scrollWidth") <= SMALL_PHONE[0]
        assert not part.locator("b").count()
        if not english:
            words = re.sub(r"http\S+|\w{20,}|\w+\.local", "", part.inner_text())
            assert escaped([words], ["Bar", "Snug", "watcher", "B", "b"]) == []
        elif step in ("code", "join", "removed"):
            assert serious_findings(page) == []
        if english and (folder := os.environ.get("SHUTBOX_PICTURES")):
            part.screenshot(path=Path(folder, f"league-{step}.png"))

    bar = phone(host)
    check(bar, "alone", "#league .ways")
    bar.click("#league .ways button")
    check(bar, "host", "#league form")
    bar.click("#league .brass")
    check(bar, "hosting", "#league .lines")
    bar.click("#league .brass")
    check(bar, "code", "#league .code")
    code = bar.inner_text("#league .code")

    announced = re.findall("<txt-record>(.*)</", host.system.read(files.SERVICE_FILE))
    facts = " ".join(f'"{fact}"' for fact in announced)
    snug.system.replies["avahi-browse",] = (
        f"=;wlan0;IPv4;x;_shutbox-league._tcp;local;bar.local;192.0.2.10;80;{facts}"
    )
    other = phone(snug)
    other.click("#league .ways button:last-child")
    check(other, "join", "#league .hosts [aria-pressed=true]")
    assert other.input_value("#league [name=address]") == "192.0.2.10"
    other.fill("#league [name=address]", host.address)  # where the host is in this test
    other.fill("#league [name=league_code]", f"{(int(code[0]) + 1) % 10}{code[1:]}")
    other.click("#league .brass")
    check(other, "wrong", "#league .failed")
    expect_refusals(other, 400)
    other.fill("#league [name=league_code]", code)
    other.click("#league .brass")
    check(other, "joined", "#league a")
    check(bar, "two", "#league .news")

    bar.click("#league .lines button")
    check(bar, "remove", "#sheet .brass")
    bar.click("#sheet .brass")
    check(other, "removed", "#league .notice")

    bar.wait_for_selector("#league .lines button", state="detached")
    bar.click("#league summary")
    bar.click("#league details button")
    check(bar, "watcher", "#sheet .to-copy")
