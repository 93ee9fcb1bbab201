"""Chromium for the tests of any page. Import the fixtures `chromium` and `open_page`."""

import os
import shutil
from contextlib import contextmanager

import pytest

from tests.support.live import WONT_BE_KEPT

PHONE, LAPTOP, TV = (390, 844), (1366, 768), (1920, 1080)
PATIENCE = 60_000  # ms; it only keeps a failure from hanging
_NAMES = ("chromium", "chromium-browser", "google-chrome")
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
]
_ALL_WORDS = """() => {
  const copy = document.documentElement.cloneNode(true);
  for (const each of copy.querySelectorAll("kbd, code, time, noscript, .languages")) each.remove();
  const walker = document.createTreeWalker(copy, NodeFilter.SHOW_TEXT);
  const words = [];
  while (walker.nextNode()) words.push(walker.currentNode.data);
  for (const name of ["aria-label", "title", "placeholder", "alt"])
    copy.querySelectorAll(`[${name}]`).forEach((each) => words.push(each.getAttribute(name)));
  return words;
}"""


@contextmanager
def launched():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=_program(), args=_QUIET)


def _program():
    return next(filter(None, map(shutil.which, _NAMES)), None)


def new_page(browser, url, size=LAPTOP, **options):
    """`page.errors` gathers console errors, and any request that leaves the page's own server."""
    viewport = {"width": size[0], "height": size[1]}
    page = browser.new_context(viewport=viewport, **options).new_page()
    page.set_default_timeout(PATIENCE)
    page.errors = errors = []
    home = "/".join(url.split("/")[:3])
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("request", lambda request: home in request.url or errors.append(request.url))
    page.goto(url)
    return page


def expect_no_trouble(page):
    """But for the warning about /tmp."""
    from playwright.sync_api import expect

    trouble = page.locator("#trouble:visible").filter(has_not_text=WONT_BE_KEPT)
    expect(trouble).to_have_count(0)


def expect_refusals(page, *statuses):
    """Chromium logs each refused request as an error. These ones were meant."""
    page.errors[:] = [e for e in page.errors if not any(f"status of {n}" in e for n in statuses)]


def serious_findings(page):
    """What axe-core holds against the page as it stands."""
    from axe_playwright_python.sync_playwright import Axe

    return [
        (violation["id"], [node["target"] for node in violation["nodes"]])
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
    ]


def english_left(page, allowed=()):
    """The English words on a page that is served in the pseudo-language, hidden ones included.

    `allowed` are names and other words that are never translated. So are <kbd>, <code> and <time>.
    """
    from tests.text.pseudo import escaped

    return escaped(page.evaluate(_ALL_WORDS), allowed)


# Not for the whole run: while Playwright is open, this thread can start no event loop.
@pytest.fixture(scope="module")
def chromium():
    if _program() is None:
        why = "the browser tests need Chromium on PATH (apt install chromium)"
        pytest.fail(why) if os.environ.get("SHUTBOX_TEST_ALL") else pytest.skip(why)
    with launched() as browser:
        yield browser


@pytest.fixture
def open_page(chromium):
    """A test fails if its pages leave an error; it takes out those that it expects."""
    pages = []

    def open_one(url, size=LAPTOP, **options):
        # Without a graphics card, animation costs far more than the tests do.
        pages.append(new_page(chromium, url, size, **{"reduced_motion": "reduce", **options}))
        return pages[-1]

    yield open_one
    errors = [error for page in pages for error in page.errors]
    for page in pages:
        page.context.close()
    assert not errors, errors
