"""Takes the pictures in docs/images: `python -m tests.web.screenshots [FOLDER]`."""

import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect

from tests.support.live import LiveBox
from tests.support.player import Player
from tests.web.browser import LAPTOP, PHONE, TV, launched, new_page
from tests.web.serving import ServedSim, ServedSite

REGULARS = ("Ann", "Bob", "Cyrus", "Dee", "Eli", "Fran")


def save(page, path, part=None):
    page.evaluate("document.activeElement.blur()")
    page.wait_for_load_state("networkidle")
    picture = Image.open(BytesIO((part or page).screenshot(animations="disabled"))).convert("RGB")
    # Fewer levels halve the file, and the felt hides the steps.
    picture.point(lambda level: (level + 2) // 5 * 5).save(path, optimize=True)
    page.context.close()


def play(page, *steps):
    """Each step is a tile, or 0 for the main button."""
    for step in steps:
        page.keyboard.press(str(step or "r"))
        expect(page.locator("#play")).to_have_attribute("aria-busy", "false")
        expect(page.locator("#main")).not_to_contain_text("Rolling")


def virtual_box(browser, folder):
    sim = ServedSim([6, 3, 4, 4, 5, 2])
    for name in ("Ann", "Bob"):
        sim.post("/api/line-up", add=name)
    page = new_page(browser, sim.url, LAPTOP)
    expect(page.locator("#main")).to_be_visible()
    play(page, 0, 9, 0, 8, 0, 3, 4)
    save(page, folder / "web-sim.png")
    sim.stop()


def an_evening(data):
    with Player(data, players=3, seed=5) as box:
        for match in range(13):
            box.command("set_line_up", names=list(REGULARS[3 * (match % 2) :][:3]))
            box.play_a_step()
            if match < 12:
                box.play_to_the_end()
        while box.status.phase != "choosing" or len(box.state.match.progress.turns) < 1:
            box.play_a_step()
        box.play_a_step()
        return sorted(box.wires.down)


def real_box(browser, folder, data):
    down = an_evening(data)
    box = LiveBox(data, players=3)
    box.move(down, True)
    site = ServedSite(data).await_the_box()
    page = new_page(browser, f"{site.url}/tv?show=boards", TV)
    expect(page.locator(".odds")).to_have_count(3)
    expect(page.locator(".languages.idle")).to_have_count(1, timeout=30_000)
    save(page, folder / "web-tv.png")

    scanned = f"{site.url}/T/{site.tokens.current()}"
    page = new_page(browser, scanned, PHONE, device_scale_factor=2, has_touch=True, is_mobile=True)
    page.get_by_role("button", name="Cyrus").click()
    expect(page.get_by_role("button", pressed=True)).to_have_count(2)
    save(page, folder / "web-phone.png")

    site.stop()
    box.stop()


if __name__ == "__main__":
    target = Path(sys.argv[1] if sys.argv[1:] else "docs/images")
    with launched() as chromium, TemporaryDirectory() as scratch:
        virtual_box(chromium, target)
        real_box(chromium, target, Path(scratch))
