"""The games on offer: the built-in presets, and those of the house under [presets.NAME]."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from shutbox.frozen import field, frozen, replace
from shutbox.rules import PRESETS, Rules, check, playable
from shutbox.rules.house import MOST_PLAYERS

MOST_PRESETS = 30


@frozen
class Preset:
    """`text.rules.title(preset.rules)` is its title."""

    name: str
    values: Mapping[str, Any] = field(compare=False)  # by the name of a house rule
    rules: Rules

    @property
    def own_title(self) -> str | None:
        """None for a built-in preset."""
        return self.rules.house_title or None

    def titled(self, game: Rules) -> Rules:
        """A game bears the house's title until a rule that gives it another board is changed."""
        if not self.own_title:
            return game
        # Whose dice, and how many play, are for each group to choose.
        as_written = replace(game, dice=self.rules.dice, players=self.rules.players)
        same = as_written.key == self.rules.key
        return replace(game, house_title=self.own_title) if same else game


@cache
def built_in() -> tuple[Preset, ...]:
    return tuple(Preset(name, values, Rules(**values)) for name, values in PRESETS.items())


def house_preset(name: str, written: Mapping[str, Any]) -> Preset:
    """Raises RulesError if no number of players could play it."""
    values = dict(written)
    title = values.pop("title", name.replace("-", " ").strip().capitalize() or name)
    values = {**PRESETS[values.pop("preset", "classic")], **values}
    rules = Rules(**values)
    if "players" not in values and not playable(rules):
        # A shared row, an opponent, teams or a handicap need more than one.
        for players in range(2, MOST_PLAYERS + 1):
            if playable(replace(rules, players=players)):
                values["players"] = players
                break
    return Preset(name, values, check(Rules(**values, house_title=title)))
