import ast

import pytest

from shutbox.errors import UserError
from shutbox.rules import Rules
from shutbox.settings import languages as known
from shutbox.text import languages
from shutbox.text.rules import board_name
from shutbox.translation import _, ngettext, pgettext, translated_by
from tests.support.caches import forget_words_and_pictures
from tests.text.pseudo import escaped, pseudo
from tools.catalogue import PACKAGE, TEMPLATE, template

POLISH = r"""# A translator's note.
#, fuzzy
msgid ""
msgstr ""
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && "
"(n%100<10 || n%100>=20) ? 1 : 2);\n"

#: text/turn.py
msgid "Lift tile {tile}"
msgstr "Podnieś "
"\"{tile}\""

msgid "{count} die"
msgid_plural "{count} dice"
msgstr[0] "kostka"
msgstr[1] "{count} kostki"
msgstr[2] "{count} kostek"
msgctxt "verdict"
msgid "Right"
msgstr "Dobrze"

#, fuzzy, python-brace-format
msgid "Need"
msgstr "A guess"

#, fuzzy
#~ msgid "Gone"
#~ msgstr "Brak"

msgid "Score"
msgstr "Wynik"

msgid "Total"
msgstr ""
"""


@pytest.fixture
def locales(tmp_path, monkeypatch):
    monkeypatch.setattr(languages, "LOCALES", tmp_path)
    monkeypatch.setattr(known, "LOCALES", tmp_path)
    forget_words_and_pictures()
    yield tmp_path
    forget_words_and_pictures()


def test_the_template_is_current():
    assert TEMPLATE.read_text("utf-8") == template(), "run `python -m tools.catalogue`"


def test_the_template_is_a_language_with_nothing_translated_yet():
    assert languages.read(TEMPLATE).phrases == {}
    english, *others = map(languages.catalogue, languages.languages())
    assert english is None and all(other.phrases for other in others)


@pytest.mark.parametrize("as_saved", [POLISH, "\ufeff" + POLISH.replace("\n", " \r\n")])
def test_a_language_is_one_file(locales, as_saved):
    (locales / "pl.po").write_bytes(as_saved.encode())
    assert languages.languages() == ("en", "pl")
    with translated_by(languages.catalogue("pl")):
        assert _("Lift tile {tile}", tile=3) == 'Podnieś "3"'
        dice = [ngettext("{count} die", "{count} dice", count) for count in (1, 2, 5, 22)]
        assert dice == ["kostka", "2 kostki", "5 kostek", "22 kostki"]
        assert (pgettext("verdict", "Right"), _("Right"), _("Score")) == (
            "Dobrze",
            "Right",
            "Wynik",
        )
        assert (_("Need"), _("Total"), _("Gone")) == ("Need", "Total", "Gone")
        assert ngettext("{count} cat", "{count} cats", 2) == "2 cats"
    assert _("Score") == "Score"


@pytest.mark.parametrize(
    ("saved", "complaint"),
    [
        (POLISH.replace('"\\"{tile}', '"\\"{plytka}').encode(), "line 9: .* has no {plytka}"),
        (POLISH.replace('"\\"{tile}', '"\\"{tile.real}').encode(), "has no {tile.real}"),
        (POLISH.replace("Wynik", "Wynik {").encode(), "'Score' has no {"),
        (POLISH.replace('"Wynik"', "„Wynik”").encode(), "line 31: .* double quotes"),
        (POLISH.replace("n==1", "import").encode(), "Plural-Forms"),
        (POLISH.encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_language_that_would_fail_in_a_game_is_refused_when_it_loads(locales, saved, complaint):
    (locales / "pl.po").write_bytes(saved)
    with pytest.raises(UserError, match=complaint):
        languages.catalogue("pl")


def test_an_unknown_language_is_told_which_there_are():
    with pytest.raises(UserError, match="there is en"):
        languages.catalogue("../shutbox")


def test_the_pseudo_language_finds_a_phrase_that_the_template_would_lack():
    with translated_by(pseudo()):
        shown = {"known": _("Too much"), "lines": ["Ann", _("Never marked"), 7]}
    assert escaped(shown, allowed=["Ann"]) == ["Never", "marked"]


def test_no_phrase_is_built_before_it_is_looked_up_or_translated_on_import():
    def calls(node, in_function=False):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "ngettext"):
            yield node, in_function
        for child in ast.iter_child_nodes(node):
            yield from calls(
                child,
                in_function
                or isinstance(node, ast.FunctionDef | ast.Lambda | ast.AsyncFunctionDef),
            )

    wrong = [
        f"{path.name}:{call.lineno}"
        for path in PACKAGE.rglob("*.py")
        if "shutbox.translation" in (source := path.read_text("utf-8"))
        for call, in_function in calls(ast.parse(source))
        if not in_function or isinstance(call.args[0], ast.JoinedStr | ast.BinOp)
    ]
    assert wrong == []


@pytest.mark.parametrize(
    ("language", "named"),
    [("de", "Klassisch (Würfel: eigene)"), ("es", "Clásico (dados: propios)")],
)
def test_a_heading_inside_a_sentence_keeps_its_capital_only_in_german(language, named):
    with translated_by(languages.catalogue(language)):
        assert board_name(Rules(dice="own")) == named
