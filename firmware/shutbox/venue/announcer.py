"""What a table tells the rest of the house: its game's events, and Home Assistant's discovery."""

from collections.abc import Iterator
from typing import Any, Protocol, get_args

from shutbox import __version__
from shutbox.protocol.snapshot import Snapshot
from shutbox.protocol.status import EventKind, GameEvent
from shutbox.settings.schema import Venue
from shutbox.translation import _
from shutbox.venue.messages import encode, topic


class Send(Protocol):
    def __call__(self, topic: str, payload: bytes, *, retain: bool = False) -> None: ...


def events_topic(table: str) -> str:
    return f"shutbox/tables/{table}/events"


class Announcer:
    """All goes at most once: a late bell is worse than none, and an older ACL drops it quietly."""

    def __init__(self, table: str, venue: Venue, send: Send) -> None:
        self._table = table
        self._discovery = venue.home_assistant
        self._send = send
        self._held: list[dict[str, Any]] = []

    def connected(self) -> None:
        """A broker that restarts may have lost what it retained."""
        for name, config in discovery(self._table) if self._discovery else ():
            self._send(name, encode(config), retain=True)

    def follow(self, snapshot: Snapshot) -> None:
        self._held += (self._message(event, snapshot) for event in snapshot.events)
        if not snapshot.tumbling:  # the room hears of no roll before the players see it
            for message in self._held:
                self._send(events_topic(self._table), encode(message))
            self._held.clear()

    def _message(self, event: GameEvent, snapshot: Snapshot) -> dict[str, Any]:
        match = snapshot.match
        names = {"names": match.names} if event.match_id == match.id and any(match.names) else {}
        return {"table": self._table, **event.to_json(), **names}


def discovery(table: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each entity's topic and configuration. Together they are one device."""
    status = topic(table, "status")
    entities: dict[tuple[str, str], dict[str, Any]] = {
        ("sensor", "state"): {
            "name": _("State"),
            "state_topic": status,
            "value_template": "{{ value_json.state }}",
        },
        ("binary_sensor", "fault"): {
            "name": _("Fault"),
            "device_class": "problem",
            "state_topic": status,
            "value_template": "{{ 'ON' if value_json.get('faults') else 'OFF' }}",
        },
        ("event", "game"): {
            "name": _("Game"),
            "state_topic": events_topic(table),
            "event_types": get_args(EventKind),
            "value_template": "{{ dict(value_json, event_type=value_json.kind) | tojson }}",
        },
    }
    shared = {
        "availability_topic": status,
        "availability_template": "{{ 'offline' if value_json.state == 'offline' else 'online' }}",
        "device": {
            "identifiers": [f"shutbox_{table}"],
            "name": _("Shut the Box: {table}", table=table),
            "model": "shutbox",
            "sw_version": __version__,
        },
    }
    for (component, name), config in entities.items():
        identity = {"unique_id": f"shutbox_{table}_{name}"}
        yield f"homeassistant/{component}/{table}/shutbox_{name}/config", config | shared | identity
