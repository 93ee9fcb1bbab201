import re
from pathlib import Path

import pytest

from shutbox.web.server import STATIC

PROJECT = Path(__file__).parents[2]


@pytest.mark.parametrize("number", range(1, 10))
def test_the_cats_are_those_of_the_paper_kit(number):
    drawn = PROJECT / "hw" / "out" / "paper" / f"cat-{number}.svg"
    assert (STATIC / "cats" / drawn.name).read_text() == drawn.read_text(), f"copy {drawn} again"


def test_the_manual_lists_every_route_and_no_other(make_sim, make_site):
    served = {route for server in (make_sim(), make_site()) for route in server.routes}
    pages = (PROJECT / "docs" / f"{name}.md" for name in ("web", "routes"))
    manual = "".join(page.read_text("utf-8") for page in pages)
    manual = re.sub(r"(?s)## The league\n.*?\n## ", "", manual)  # those are another server's
    listed = set(re.findall(r"`(GET|POST) (/[^`?]*)", manual))
    assert listed == {route for route in served if not route[1].startswith(("/static/", "/t/"))}
