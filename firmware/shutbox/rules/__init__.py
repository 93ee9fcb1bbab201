"""The games: pure, immutable, and the only place where a rule is written."""

from shutbox.rules.check import Clash, RulesError, check, first_clash, playable
from shutbox.rules.codec import BadMatch, match_from_json, match_to_json
from shutbox.rules.declaration import HouseRule
from shutbox.rules.house import HOUSE_RULES, PRESETS, Numerals, Rules, preset
from shutbox.rules.log import Abandon, Comeback, Drop, Entry, Move, Roll, Seen, Starts
from shutbox.rules.match import Match
from shutbox.rules.names import clean_name, name_key
from shutbox.rules.progress import Play, Progress, Turn
from shutbox.rules.referee import IllegalPlay
from shutbox.rules.tiles import Faces, Tiles
from shutbox.rules.turn import Verdict, band, dice_choices, judge, moves, score
from shutbox.rules.wooden import Objection, objection

__all__ = [
    "HOUSE_RULES", "PRESETS", "Abandon", "BadMatch", "Clash", "Comeback", "Drop", "Entry", "Faces",
    "HouseRule", "IllegalPlay", "Match", "Move", "Numerals", "Objection", "Play", "Progress",
    "Roll", "Rules", "RulesError", "Seen", "Starts", "Tiles", "Turn", "Verdict", "band", "check",
    "clean_name", "dice_choices", "first_clash", "judge", "match_from_json", "match_to_json",
    "moves", "name_key", "objection", "playable", "preset", "score",
]  # fmt: skip
