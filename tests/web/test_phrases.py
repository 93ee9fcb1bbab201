"""How static pages and scripts get their phrases."""

import gettext

from shutbox.translation import translated_by
from shutbox.web import server
from shutbox.web.phrases import phrases_in
from tests.web.serving import Served

PAGE = """<!doctype html><html lang="en"><title>{{Tiles &amp; dice}}</title>
<link rel="icon" href="/static/icon.svg"><p aria-label="{{Say
   hello}}">{{Say hello}}</p><script type="module" src="/own/page.js"></script>"""
SCRIPT = r"""import { _, ngettext, pgettext, rich } from "/static/words.js";
const tiles = (count) => ngettext("{count} tile",
  "{count} tiles", count);
const name = Object.assign(document.createElement("b"), { textContent: "{count}" });
document.body.append(...rich("\"{name}\" wins", { name }), pgettext("verb", "Roll"));
window.said = [...[1, 2, 5, 22, 112, 1022].map(tiles), _("Lift {tile}", { tile: 3 }), my_("x")];
function my_(text) { return text; }
"""


class Polish(gettext.NullTranslations):
    language = "pl_PL"

    def gettext(self, message):
        known = {"Say hello": 'Powiedz "<cześć>"', '"{name}" wins': "Wygrywa {name}. "}
        return known.get(message, message)

    def pgettext(self, context, message):
        return {("verb", "Roll"): "Rzuć"}.get((context, message), message)

    def ngettext(self, singular, plural, count):
        few = 2 <= count % 10 <= 4 and not 12 <= count % 100 <= 14
        return "{count} " + ("płytka" if count == 1 else "płytki" if few else "płytek")


def written(folder):
    for name, source in (("page.html", PAGE), ("page.js", SCRIPT)):
        (folder / name).write_text(source, "utf-8")
    return folder / "page.html", folder / "page.js"


def test_phrases_are_found_with_their_lines(tmp_path):
    assert [tuple(phrase) for path in written(tmp_path) for phrase in phrases_in(path)] == [
        (1, None, "Tiles & dice", None),
        (2, None, "Say hello", None),
        (3, None, "Say hello", None),
        (2, None, "{count} tile", "{count} tiles"),
        (5, None, '"{name}" wins', None),
        (5, "verb", "Roll", None),
        (6, None, "Lift {tile}", None),
    ]


def test_a_page_and_its_script_speak_the_servers_language(tmp_path, keep, open_page):
    app = server.make_app()
    app.router.add_get("/", server.file(written(tmp_path)[0]))
    server.add_files(app, tmp_path, "/own")
    with translated_by(Polish()):
        page = open_page(keep(Served(app)).url, locale="pl")
    assert page.evaluate("said") == [
        *("1 płytka", "2 płytki", "5 płytek", "22 płytki", "112 płytek", "1022 płytki"),
        *("Lift 3", "x"),
    ]
    assert page.locator("p").get_attribute("aria-label") == 'Powiedz "<cześć>"'
    assert page.text_content("body") == 'Powiedz "<cześć>"Wygrywa {count}. Rzuć'
    assert (page.title(), page.get_attribute("html", "lang")) == ("Tiles & dice", "pl-PL")
