"""The words for what a scene says: its phrase, in the language in use, with the facts filled in."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from shutbox.box.notices import Notice
from shutbox.text import faults, notices, words
from shutbox.text.facts import Player, Said, Say, Side, say
from shutbox.text.play import BRIEF_NOTICES, PLAY
from shutbox.text.rules import title
from shutbox.translation import _

Shorten = Callable[[str], str]

# How a fact is spelt, by the name of its placeholder. Any other is a number, a name or a phrase.
_SPELLINGS: Mapping[str, Callable[[Any], str]] = {
    "band": words.band,
    "chance": words.percent,
    "choices": words.either,
    "dice": words.dice,
    "hold_dice": words.dice,
    "tap_dice": words.dice,
    "round": lambda fact: words.round_named(*fact),
    "round_in_lower_case": lambda fact: words.mid_sentence(words.round_named(*fact)),
    "game": title,
}


def wordings(said: Said, shorten: Shorten = str) -> Iterator[str]:
    """Longest first. `shorten` is given each player's name."""
    if isinstance(said, str):
        return iter((said,))
    facts = dict(said.facts)
    if build := _BUILT.get(said.kind):
        return iter(build(shorten, **facts))
    entry: Any = PLAY.get(said.kind)
    if entry is None:
        from shutbox.text.reading import READING  # not needed for the first picture

        entry = READING[said.kind]
    if callable(entry):
        built: Iterable[str] = entry(**facts)
        return iter(built)
    values = {name: _spelt(name, fact, shorten) for name, fact in facts.items()}
    if who := facts.get("who"):
        values["seat"] = _seat_number(who)
    return (_(phrase, **values) for phrase in ((entry,) if isinstance(entry, str) else entry))


def in_full(said: Said) -> str:
    return next(wordings(said))


def label(player: Player) -> str:
    """What the panel calls whoever sits there."""
    return player.name or (_("Box") if player.is_box else _seat_number(player))


def _seat_number(player: Player) -> str:
    # Translators: short for "Player 2".
    return _("P{seat}", seat=player.seat)


def _spelt(name: str, fact: object, shorten: Shorten) -> object:
    if isinstance(fact, Player):
        return shorten(label(fact))
    if isinstance(fact, Say):
        return next(wordings(fact, shorten))
    return _SPELLINGS[name](fact) if name in _SPELLINGS else fact


def _instruction(shorten: Shorten, task: Say, who: Player | None = None) -> Iterator[str]:
    if who is None:
        yield from map(words.sentence, wordings(task, shorten))
        return
    for name in (shorten(label(who)), _seat_number(who)):
        yield from (_("{who}: {task}", who=name, task=each) for each in wordings(task, shorten))


def _names(side: Side, name: Callable[[Player], str]) -> str:
    return "+".join(map(name, side.players))


def handicap(side: Side) -> str:
    return f"({side.handicap:+})" if side.handicap else ""


def _each_way(shorten: Shorten) -> tuple[Callable[[Player], str], ...]:
    return label, lambda player: shorten(label(player)), _seat_number


def _side(shorten: Shorten, side: Side) -> Iterator[str]:
    yield _names(side, label)
    if side.team:
        yield _("Team {team}", team=side.team)


def _line_up(shorten: Shorten, sides: Sequence[Side]) -> Iterator[str]:
    for name in _each_way(shorten)[:2]:
        names = [f"{_names(side, name)} {handicap(side)}".strip() for side in sides]
        # Translators: "v" is short for "versus".
        yield (
            _("{one} v {other}", one=names[0], other=names[1])
            if len(names) == 2
            else ", ".join(names)
        )
    yield _(
        "{names} and {more} more",
        names=shorten(label(sides[0].player)),
        more=sum(len(side.players) for side in sides) - 1,
    )


def _scores(shorten: Shorten, sides: Sequence[Side]) -> Iterator[str]:
    points = [
        f"{side.score}{side.handicap:+}" if side.handicap else str(side.score) for side in sides
    ]
    for name, gap in zip(_each_way(shorten)[1:], ("  ", " "), strict=True):
        yield gap.join(f"{_names(side, name)}:{n}" for side, n in zip(sides, points, strict=True))
    yield "-".join(str((side.score or 0) + side.handicap) for side in sides)


def _about_people(shorten: Shorten, phrase: str, players: Sequence[Player]) -> Iterator[str]:
    """A phrase with `{names}`, which lists them all or else counts the others."""
    names = [label(player) for player in players]
    short = [shorten(name) for name in names]
    others = _("{names} and {more} more", names=short[0], more=len(names) - 1)
    for listed in (words.listed(names), words.listed(short), others if names[1:] else short[0]):
        yield from wordings(say(phrase, names=listed))
    yield from wordings(say(f"{phrase}-briefly"))


def _notice(shorten: Shorten, notice: Notice) -> Iterator[str]:
    yield notices.notice(notice)
    if not notice.objection and (briefly := BRIEF_NOTICES.get(notice.kind)):
        yield _(briefly)


def _first_of(shorten: Shorten, each: Iterable[Said]) -> Iterator[str]:
    return (wording for said in each for wording in wordings(said, shorten))


# What is built from other phrases, or from a list of players.
_BUILT: Mapping[str, Callable[..., Iterable[str]]] = {
    "instruction": _instruction,
    "scores": _scores,
    "first-of": _first_of,
    "side": _side,
    "line-up": _line_up,
    "about-people": _about_people,
    "notice": _notice,
    "figures": lambda shorten, text: [words.decimal(text)],
    "fault": lambda shorten, fault: [faults.brief(fault)],
}
