"""The closed set of commands that the control socket takes. None moves a tile or rolls."""

from collections.abc import Mapping
from typing import Any

from shutbox.errors import UserError, quoted
from shutbox.json_input import field

# Each command's arguments, and their types. `float` is any number.
COMMANDS: Mapping[str, Mapping[str, type]] = {
    # Looking at the box
    "watch": {},  # a snapshot now and after each change, and a heartbeat
    "status": {},
    "snapshot": {},
    "switches": {},  # levels and counts, for the doctor
    "report": {},  # the latest match as a replay script
    # The panel
    "show_test": {"driver": str, "seconds": float},
    "offer_link": {"modules": list, "lines": list, "seconds": float},
    "offer_setup": {"modules": list, "lines": list},  # what the page "Set up by phone" shows
    # A league night. Only a tap at the table accepts an offer
    "offer_match": {"call": str, "names": list, "rules": dict, "seconds": float},
    "withdraw_offer": {},
    "log_night": {"night": int, "entries": list},  # stores the next entries of a night's log
    # Who is playing
    "name_seat": {"match_id": str, "seat": int, "name": str},  # names or corrects that match
    "name_player": {"seat": int, "name": str},  # in the match under way, or else the next
    "set_line_up": {"names": list},  # the people who play the next match, and so their number
    # The house's rules
    "set_house": {"values": dict, "expected": dict},
    "with_preset": {"values": dict, "preset": str},  # what `values` become in another game
    # The records
    "add_player": {"name": str},
    "rename_player": {"name": str, "to": str},  # this and the next two answer {"results": count}
    "merge_players": {"name": str, "into": str},
    "remove_name": {"name": str},
    "remove_result": {"match_id": str},
    "restore": {},
    "delivered": {"receipts": list},
}
_OPTIONAL = ("expected",)


def read_command(request: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    """A request's command and arguments. Raises UserError unless they fit the table."""
    command = field(request, "command", str)
    if command not in COMMANDS:
        raise UserError(f"no command {quoted(command)}; use {', '.join(COMMANDS)}")
    return command, {
        name: _argument(request, name, kind)
        for name, kind in COMMANDS[command].items()
        if name in request or name not in _OPTIONAL
    }


def _argument(request: Mapping[str, Any], name: str, kind: type) -> Any:
    if kind is not float:
        return field(request, name, kind)
    if type(request.get(name)) not in (int, float):
        raise UserError(f"{name} must be a number")
    return request[name]
