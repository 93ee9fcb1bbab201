"""Which names are accepted, and when two are one player."""

import random

import pytest

from shutbox.errors import UserError
from shutbox.rules import BadMatch, clean_name, match_from_json, match_to_json, name_key
from tests.rules.playing import new


def flag(region):
    return "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in region) + "\U000e007f"


FAMILY = "👨\u200d👩\u200d👧\u200d👦"


@pytest.mark.parametrize(
    "name",
    [
        *(each * 16 for each in (flag("gbsct"), FAMILY, "🇩🇪", "👍🏽", "कि", "1\ufe0f\u20e3")),
        "\u200fשרה\u200e",
        "علی\u200cرضا",
        "\u061cمحمد",
        "\U0001fae9",  # an emoji newer than Python's tables
        "=1+1",
    ],
)
def test_whatever_a_phone_can_type_is_kept(name):
    assert clean_name(name) == name


def test_a_name_is_tidied():
    assert clean_name("  Zoe\u0308 \n 猫 ") == "Zoë 猫"
    assert clean_name("\u202bשרה") == clean_name("\u2067שרה\u2069") == "שרה"
    assert clean_name(" \u3000") == ""


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((name, "16 characters") for name in ("x" * 17, FAMILY * 17, "x" * 10**6)),
        ("x" + "\u0301" * 200, "16 characters"),
        *((name, "can be seen") for name in ("\u200d", "\u3164", "\u2800 \u200b", "\u0301")),
        ("\u2067\u2069", "can be seen"),
        *((name, "control") for name in ("a\x1b[2J", "a\u202eb", "\ud800")),
        (7, "text"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_other_names_are_refused_with_the_cause(name, cause):
    with pytest.raises(UserError, match=cause):
        clean_name(name)


@pytest.mark.parametrize(
    "spellings",
    [
        ("Sam", "sam", "SAM", "Ｓａｍ", "S\u00adam\u200b", "\u200eSam"),
        ("René", "RENE\u0301"),
        ("Jo Ann", "JoAnn", "jo\u00a0 ann"),
        ("O'Neil", "O’Neil", "O‘Neil", "O´Neil", "Oʼneil"),
        ("Ann-Li", "Ann–Li", "Ann--Li", "Ann — Li"),
        ('"Al"...', "“Al”…", "„Al“...", "« Al »…"),
        ("Strauß", "STRAUSS", "STRAUẞ"),
        ("Işık İz", "IŞIK İZ", "ışık iz"),
        ("❤", "❤\ufe0f"),
        ("ガク", "ｶﾞｸ"),
    ],
)
def test_spellings_of_one_player(spellings):
    assert len({name_key(name) for name in spellings}) == 1


def test_what_looks_different_is_different():
    names = ["", "Rene", "René", "Renè", flag("gbsct"), flag("gbeng"), "🏴", FAMILY, "👨👩👧👦"]
    assert len({name_key(name) for name in names}) == len(names)


def test_cleaning_twice_changes_nothing_and_keeps_the_player():
    rng = random.Random(1)
    for _ in range(2000):
        typed = "x" + "".join(rng.choices("aAeİıß \u0301\u0323\u200d\u202a\ufe0f’-—👩ｶﾞ", k=6))
        name = clean_name(typed)
        assert (clean_name(name), name_key(name)) == (name, name_key(typed))


def test_two_seats_are_never_one_player():
    match = new(players=3).named(1, "Sam").named(2, "Ann")
    assert match.named(1, "SAM").names == ("SAM", "Ann", "")
    with pytest.raises(UserError, match="sam already has a seat"):
        match.named(3, "sam")
    with pytest.raises(UserError, match="already has a seat"):
        match.renamed("ann", "Sam")


def test_renaming_and_removing_go_by_player():
    match = new(players=3).named(1, "Sam").named(2, "Ann")
    assert match.renamed("ANN", "Anne").unsigned("sam").names == ("", "Anne", "")
    assert match.renamed("", "Bob") == match.unsigned("Bob") == match


@pytest.mark.parametrize(
    ("stored", "opened"),
    [
        (["Sam", "sam", "Sam 2"], ("Sam", "sam 3", "Sam 2")),
        (["x" * 16] * 3, ("x" * 16, "x" * 14 + " 2", "x" * 14 + " 3")),
        (["\u200d", "", ""], ("?\u200d", "", "")),
    ],
)
def test_names_that_format_1_allowed_still_open(stored, opened):
    match = match_from_json(match_to_json(new(players=3)) | {"names": stored})
    assert match.names == opened == match_from_json(match_to_json(match)).names


def test_a_name_that_no_format_allowed_is_no_match():
    with pytest.raises(BadMatch):
        match_from_json(match_to_json(new()) | {"names": ["a\x00"]})
