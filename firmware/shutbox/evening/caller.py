"""Giving free tables their next matches, and keeping each offer up until a tap accepts it.

A call is never moved because its table is silent: they may be playing it. The organiser decides.
"""

import secrets
from collections.abc import Mapping

from shutbox.evening.host import Evening, TableState
from shutbox.night import steps
from shutbox.night.state import Night
from shutbox.rules.codec import rules_to_json

OFFER_FOR = 12.0  # so a table that is cut off soon stops showing its call
OFFER_EVERY = 2.0


class Caller:
    """All that it remembers may be lost at no cost."""

    def __init__(self, host: Evening) -> None:
        self._host = host
        self._began = host.clock()
        self._rests_until: dict[str, float] = {}  # by table
        self._sent: dict[str, tuple[str, float]] = {}  # by table: the call or "", and when
        self._offered_at: dict[str, float] = {}  # by call

    def result_is_shown(self, table: str, until: float) -> None:
        self._rests_until[table] = until

    def with_calls(self, night: Night, tables: Mapping[str, TableState], now: float) -> Night:
        facts = night.facts
        for match, call in facts.calls.items():
            if not call.begun and call.table in tables and tables[call.table].call == call.id:
                night = night.then("begun", match=match, call=call.id)
        working = {
            name: table
            for name, table in tables.items()
            if table.state in ("free", "busy") and name not in facts.closed_tables
        }
        taken = {call.table for call in facts.calls.values()}
        for name, table in working.items():
            # A casual match is waited for only where there is no other table to wait for.
            wanted = name not in taken and (table.state == "free" or len(working) == 1)
            if wanted and (fixture := steps.next_to_call(night, self._held(night, tables, now))):
                night = steps.called(night, fixture, name, secrets.token_hex(6))
        return night

    def offer(self, night: Night, tables: Mapping[str, TableState], now: float) -> None:
        facts = night.facts
        calls = {call.table: call for call in facts.calls.values()}
        for name, table in tables.items():
            call = calls.get(name)
            if call and (table.call == call.id or now < self._rests_until.get(name, now)):
                call = None
            if table.state == "off" or not (call or _is_ours(night, table.offered)):
                continue
            sent, at = self._sent.get(name, (None, now))
            if sent == (call.id if call else "") and now < at + OFFER_EVERY:
                continue
            self._sent[name] = (call.id if call else "", now)
            if call is None:
                self._host.offer(name, None)
                continue
            self._offered_at[call.id] = now
            names = [facts.players[player].name for player in call.players]
            rules = rules_to_json(facts.rules)
            self._host.offer(
                name, {"call": call.id, "names": names, "rules": rules, "seconds": OFFER_FOR}
            )

    def _held(self, night: Night, tables: Mapping[str, TableState], now: float) -> set[str]:
        """The matches whose last offer a table may still be showing."""
        held = set()
        for entry in night.log:
            if entry.kind == "call":
                call, table = entry.facts["call"], tables.get(entry.facts["table"])
                if table and table.state != "off":
                    shown = table.offered == call
                else:
                    shown = now < self._offered_at.get(call, self._began) + OFFER_FOR
                if shown:
                    held.add(entry.facts["match"])
        return held


def _is_ours(night: Night, call: str) -> bool:
    """A box in a league may be called by its own night or by the league's."""
    return bool(call) and any(entry.facts.get("call") == call for entry in night.log)
