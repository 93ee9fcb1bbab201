"""The commands that change the records. Each tells the box first, so that its next save agrees."""

from collections.abc import Callable, Mapping
from typing import Any

from shutbox.box import events
from shutbox.daemon import saved_state_codec
from shutbox.daemon.caller import Caller
from shutbox.errors import UserError
from shutbox.json_input import are_rows
from shutbox.rules import clean_name, name_key
from shutbox.translation import _

# A small store's jobs are done by then. A large one's go on, and the pages follow them.
_WAIT_FOR_JOBS = 3.0


def _add_player(box: Caller, name: str) -> None:
    box.loop.parts.store.add_player(_given(name))
    _publish(box)


def _rename_player(box: Caller, name: str, to: str) -> dict[str, int]:
    to = _given(to)
    if name_key(to) != name_key(_given(name)) and (other := _shown(box, to)):
        raise UserError(_("{name} is another player; merge the two instead", name=other))
    return _rename(box, name, to)


def _merge_players(box: Caller, name: str, into: str) -> dict[str, int]:
    if name_key(_given(name)) == name_key(_given(into)):
        raise UserError(_("those are one player already; choose two"))
    return _rename(box, name, _known(box, into))


def _rename(box: Caller, name: str, to: str = "") -> dict[str, int]:
    """With no `to`, it removes the name. The answer counts the results that had it."""
    store, name = box.loop.parts.store, _known(box, name)
    player = store.records.player(name)
    box.apply(events.RenamePlayer(name, to))
    store.rename_player(name, to)
    _publish(box)
    return {"results": player.matches if player else 0}


def _remove_result(box: Caller, match_id: str) -> None:
    box.apply(events.ForgetResult(match_id))
    box.loop.parts.store.remove_result(match_id)
    _publish(box)


def _restore(box: Caller) -> None:
    store = box.loop.parts.store
    notes = {**store.load().notes, **store.restore_incoming()}
    house, table = (saved_state_codec.choices(notes, whose) for whose in ("house", "table"))
    box.apply(events.Restored(house, table))
    _publish(box)


def _delivered(box: Caller, receipts: list[Any]) -> None:
    if not are_rows(receipts, [str, int]):
        raise UserError("receipts must be a list of [match id, revision] pairs")
    box.loop.parts.store.delivered(map(tuple, receipts))


def _log_night(box: Caller, night: int, entries: list[Any]) -> None:
    """Whoever joins goes on the roster, where the operator can correct or remove their name."""
    from shutbox.store.records import nights

    sound = are_rows(entries, [int, str, dict, str]) and all(e[1].isidentifier() for e in entries)
    if not sound:
        raise UserError("entries must be a list of [number, kind, facts, name]")
    store, names = box.loop.parts.store, [_given(name) for *_, name in entries if name]
    for name in names:
        store.add_player(name)
    store.write_to_disk(lambda db, now: nights.append(db, night, entries, now.time))
    if names:
        box.on_loop(box.loop.store_client.catch_up)
        box.publish()


def _publish(box: Caller) -> None:
    box.loop.parts.store.maintain(wait=_WAIT_FOR_JOBS)
    box.on_loop(box.loop.store_client.catch_up)
    box.publish()


def _given(name: str) -> str:
    if cleaned := clean_name(name):
        return cleaned
    raise UserError(_("give the player's name"))


def _shown(box: Caller, name: str) -> str | None:
    """How a player is spelt on the roster, or at the box if they have yet to finish a match."""
    key, saved = name_key(name), box.loop.state.latest
    at_the_box = (*saved.match.names, *(saved.left.names if saved.left else ()))
    at_the_box += (*(saved.line_up or ()),)
    spellings = {name_key(each): each for each in at_the_box}
    return (spellings | box.loop.parts.store.records.spellings([key])).get(key)


def _known(box: Caller, name: str) -> str:
    if shown := _shown(box, _given(name)):
        return shown
    raise UserError(_("nobody is called {name}; check the spelling", name=_given(name)))


HANDLERS: Mapping[str, Callable[..., Any]] = {
    "add_player": _add_player,
    "rename_player": _rename_player,
    "merge_players": _merge_players,
    "remove_name": _rename,
    "remove_result": _remove_result,
    "restore": _restore,
    "delivered": _delivered,
    "log_night": _log_night,
}
