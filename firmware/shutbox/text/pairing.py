"""Why a table could not join a league, or is cut off. A host sends only a reason's name."""

from shutbox.translation import N_, _

_REFUSALS = {
    "silent": N_(
        "no league answers at {address}; check the address, and that both tables are on one Wi-Fi"
    ),
    "not-hosting": N_("the table at {address} does not host a league"),
    "no-code": N_("the host shows no code; choose “Add a table” on its page"),
    "wrong": N_("that is not the code; check it on the host's page"),
    "guessed": N_(
        "too many wrong codes were tried; choose “Add a table” on the host for a new one"
    ),
    "expired": N_("that code has run out; choose “Add a table” on the host for a new one"),
    "used": N_("that code has been used; choose “Add a table” on the host for a new one"),
    "impostor": N_(
        "the box at {address} does not know that code, so it is not your host; it was told nothing"
    ),
    "failed": N_("the host could not add this table; its own page says why"),
    "garbled": N_("the answer from {address} makes no sense; update both tables, and try again"),
}
_LINK_FAULTS = {
    "removed": N_("The league's host has removed this table: see “League”"),
    "unreachable": N_("The league's host does not answer: results wait here until it does"),
}


def link_faults(state: str) -> list[str]:
    return [_(_LINK_FAULTS[state])] if state in _LINK_FAULTS else []


def refusal(reason: str, address: str) -> str:
    return _(_REFUSALS.get(reason, _REFUSALS["garbled"]), address=address)
