"""Small phrases that the panel, the terminal and the pages all use."""

from collections.abc import Iterable

from shutbox.rules import Numerals, Progress, Rules
from shutbox.text.facts import Verdict
from shutbox.translation import N_, _, ngettext, pgettext

# The same thing said in fewer and fewer words. Whoever shows it takes the first that fits.
Wordings = tuple[str, ...]

_NUMERALS = {
    "roman": ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"),
    "kanji": (*"一二三四五六七八九十", "十一", "十二"),
}
_BANDS = {
    "perfect": N_("perfect"),
    "excellent": N_("excellent"),
    "good": N_("good"),
    "average": N_("average"),
    "poor": N_("poor"),
}
_PERIODS = {
    "tonight": N_("Tonight"),
    "week": N_("This week"),
    "all": N_("All time"),
    "switch-on": N_("Since switch-on"),
}
# A caption, and the sign under it. With no sign, the verdict's number goes there.
VERDICTS = {
    "right": (N_("Right"), "✓"),
    "thrown": (N_("Thrown"), ""),
    "not-allowed": (N_("Not allowed"), "✗"),
    "flipped": (N_("Flipped"), ""),
    "your-dice": (N_("Your dice"), "?"),
    "not-yet": (N_("Not yet"), "?"),
    "add-up": (N_("Add up"), "?"),
    "need": (N_("Need"), ""),
    "too-much": (N_("Too much"), ""),
    "still-open": (N_("Still open"), ""),
    "to-go": (N_("Still to go"), ""),
}


def sentence(words: str) -> str:
    """With a capital first. Unlike `capitalize`, it leaves the other capitals alone."""
    return words[:1].upper() + words[1:]


def listed(items: Iterable[object]) -> str:
    """As in a sentence: 1, 2 and 4."""
    *others, last = map(str, items)
    return _("{others} and {last}", others=", ".join(others), last=last) if others else last


def either(items: Iterable[object]) -> str:
    *others, last = map(str, items)
    return _("{others} or {last}", others=", ".join(others), last=last) if others else last


def numeral(number: int, numerals: Numerals) -> str:
    """1 to 12 in this style. Any other number is written in Arabic digits."""
    spellings = _NUMERALS.get(numerals, ())
    return spellings[number - 1] if 1 <= number <= len(spellings) else str(number)


def dice(count: int) -> str:
    return ngettext("{count} die", "{count} dice", count)


def decimal(figures: str) -> str:
    """With the language's own mark in place of each point."""
    # Translators: the decimal mark, as in 11.5.
    return figures.replace(".", pgettext("decimal mark", "."))


def mid_sentence(heading: str) -> str:
    # Translators: if this keeps its capital, as in German, so do headings inside a sentence.
    keeps_capitals = pgettext("a noun in mid-sentence", "round")[0].isupper()
    return heading if keeps_capitals else heading.lower()


def percent(chance: float) -> str:
    """Never 0% for what can happen, nor 100% for what may not."""
    figures = f"{100 * chance:.{int(1e-12 < chance < 0.0995)}f}"
    if 1e-12 < chance < 0.0005:
        figures = "<0.1"
    elif 0.995 <= chance < 1 - 1e-12:
        figures = ">99"
    # Translators: a percentage. Where a space comes before the sign, use a no-break space.
    return _("{number}%", number=decimal(figures))


def band(name: str) -> str:
    return _(_BANDS[name])


def period(name: str) -> str:
    return _(_PERIODS[name])


def verdict(fact: Verdict) -> tuple[str, str]:
    """A caption, and a large figure to go with it."""
    caption, sign = VERDICTS[fact.kind]
    return _(caption), sign or str(fact.number)


def round_of(now: Progress) -> str:
    """Nothing in a match of one round."""
    return "" if now.rules.match == "round" else round_named(now.rules, now.round)


def round_named(rules: Rules, number: int) -> str:
    if rules.match == "rounds":
        return _("Round {round}/{rounds}", round=number, rounds=rules.rounds)
    return _("Round {round}", round=number)
