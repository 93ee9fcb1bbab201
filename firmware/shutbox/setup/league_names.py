"""A table's name in a league, which is also its user name at the broker."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from shutbox.errors import UserError
from shutbox.translation import _

LONGEST = 32  # as venue.messages.TABLE_NAME has it
# Latin letters that are not a plain letter with an accent. An apostrophe does not part words.
_SPELLINGS = str.maketrans({
    "ß": "ss", "æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L",
    "'": "", "’": "",
})  # fmt: skip


def user_name(typed: str) -> str:
    """ "Café corner" gives "Cafe-corner", which the TV shows as "Cafe corner". It may be empty."""
    letters = unicodedata.normalize("NFKD", typed.translate(_SPELLINGS))
    plain = "".join(each for each in letters if not unicodedata.combining(each))
    return "-".join(re.findall("[A-Za-z0-9]+", plain))[:LONGEST].rstrip("-")


def checked_user_name(typed: str) -> str:
    if not (name := user_name(typed)):
        raise UserError(_("give this table a name for the TV, with letters from A to Z or digits"))
    return name


def free_name(wanted: str, taken: Iterable[str]) -> str:
    """A second "Bar" becomes "Bar-2". Names that differ only in case would look alike on the TV."""
    used = {name.lower() for name in taken}
    endings = (f"-{number}" if number > 1 else "" for number in count(1))
    names = (wanted[: LONGEST - len(ending)].rstrip("-") + ending for ending in endings)
    return next(name for name in names if name.lower() not in used)
