"""Scripts are as forgiving as settings files. tests/cli/test_replay.py plays them."""

import pytest

from shutbox.errors import UserError
from shutbox.virtual.script import parse_script


def values(text):
    return [(step.word, step.value) for step in parse_script(text).steps]


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Ann Lee", "Ann Lee"),
        ("Ann Lee  # the landlady", "Ann Lee"),
        ("Ann#2", "Ann#2"),
        ('"Team #1" # a team', "Team #1"),
        ("“Team #1”", "Team #1"),
        ('Ann "Ace" Lee', 'Ann "Ace" Lee'),
        ('"Ace" Lee', '"Ace" Lee'),
        ("O’Brien", "O’Brien"),
        ('""', ""),
    ],
)
def test_a_name_is_read_as_it_was_typed(written, name):
    assert values(f"NAME 2 {written}") == [("name", (2, name))]


def test_expect_keeps_text_whole_and_forgives_curly_quotes_around_it():
    assert values('expect names=["O’B #1",null] # x\nexpect phase=“ready”#y') == [
        ("expect", (("names", ["O’B #1", None]),)),
        ("expect", (("phase", "ready"),)),
    ]


def test_a_block_from_the_manual_with_its_fences():
    assert values("```play\ntap#go\nwait 1,5 s\nwait 2 min\n```") == [
        ("tap", None), ("wait", 1.5), ("wait", 120),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("name 2 Team #1", "may begin a comment"),
        ("name 2 # nobody", "a seat and a name"),
        ("name Ann Lee", "no seat"),
        ("name 9 Ann", "no seat"),
        ("name 1 " + "x" * 40, "16"),
        ("wait 1,500", "1500 or 1.500"),
        ("expect # nothing", "FIELD=VALUE"),
        ("expect open=" + "[" * 900 + "]" * 900, "no JSON value"),
        ("expect " + "player=1 " * 2000, "at most"),
    ],
    ids=range(9),
)
def test_a_mistake_is_named_with_its_line(line, cause):
    with pytest.raises(UserError, match=f"line 2: .*{cause}"):
        parse_script(f"tap\n{line}")
