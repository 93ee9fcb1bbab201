"""The words of the league's page, and of what goes wrong between a table and its league."""

from datetime import datetime
from typing import Any

from shutbox.faults import Fault
from shutbox.text import faults
from shutbox.translation import N_, _, ngettext

_FAULTS = {
    "broker-untrusted": N_(
        "the broker at {host}, port {port} is not trusted ({why}); "
        "check venue.ca_file, venue.broker and the date"
    ),
    "broker-unknown": N_("there is no host {host}; check venue.broker and the network"),
    "broker-unreachable": N_(
        "can't reach the broker at {host}, port {port} ({why}); check that it runs, and the network"
    ),
    "broker-hung-up": N_(
        "the broker at {host}, port {port} hung up before the login; "
        "check venue.port and venue.tls, and that it speaks MQTT 5"
    ),
    "broker-too-old": N_(
        "the broker at {host}, port {port} does not speak MQTT 5; "
        "turn that on, or use Mosquitto 2 or later"
    ),
    "broker-busy": N_(
        "the broker at {host}, port {port} refused the connection ({why}); see its own log"
    ),
    "broker-lost": N_("lost the broker at {host}, port {port}; trying again"),
    "login-refused": N_(
        "the broker at {host}, port {port} refused the login ({why}); "
        "check venue.username and venue.password"
    ),
    "table-denied": N_(
        "the broker at {host}, port {port} refuses our topics ({why}); "
        "venue.table must be empty, or the same as venue.username"
    ),
    "league-denied": N_(
        "the broker at {host}, port {port} refuses our topics ({why}); "
        "venue.username must be the one that the broker's ACL has for the league"
    ),
    "game-stopped": N_("The game is not running"),
    "name-shared": N_("Two boxes use this name: give each its own venue.username"),
}


def line(fault: Fault) -> str:
    """The cause and the fix, for the league's own faults and for the store's."""
    facts: dict[str, Any] = dict(fault.facts)
    if fault.kind == "league-too-old":
        return ngettext(
            "Update the league: it can't read {count} result from here ({why})",
            "Update the league: it can't read {count} results from here ({why})",
            facts.pop("count"),
            **facts,
        )
    if fault.kind == "results-refused":
        return ngettext(
            "The league can't take {count} result from here: {why}",
            "The league can't take {count} results from here: {why}",
            facts.pop("count"),
            **facts,
        )
    return _(_FAULTS[fault.kind], **facts) if fault.kind in _FAULTS else faults.line(fault)


def season(start: datetime | None) -> str:
    if start is None:
        return _("Season")
    phrases = (
        N_("Season from {day} January {year}"), N_("Season from {day} February {year}"),
        N_("Season from {day} March {year}"), N_("Season from {day} April {year}"),
        N_("Season from {day} May {year}"), N_("Season from {day} June {year}"),
        N_("Season from {day} July {year}"), N_("Season from {day} August {year}"),
        N_("Season from {day} September {year}"), N_("Season from {day} October {year}"),
        N_("Season from {day} November {year}"), N_("Season from {day} December {year}"),
    )  # fmt: skip
    return _(phrases[start.month - 1], day=start.day, year=start.year)
