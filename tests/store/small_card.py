"""Stories on a 6 MB tmpfs. Each is run in a mount namespace of its own."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from shutbox.store import Records, Saved, Store, inspect_folder
from shutbox.text.faults import brief
from tests.store.keeping import CLASSIC, briefs, fill, matches_in, played_in, solo


def use_up(card):
    with suppress(OSError):
        (card / "filler").write_bytes(bytes(7_000_000))


def catches_up(store, folder, played):
    assert store.maintain()
    assert [brief(fault) for fault in store.faults] == ["Won't be kept"], store.faults
    assert [match.id for match in matches_in(Records.open(folder))] == [m.id for m in played]
    assert store.save(Saved(solo()))


def fills_in_play(card, folder):
    store = Store(folder)
    played = fill(store, 3)
    use_up(card)
    store.maintain()
    assert briefs(store) == ["No backup"], store.faults
    for _ in range(30):
        played += fill(store, 2)
        store.maintain()
    played += fill(store, 20)
    assert briefs(store) == ["Card full"], store.faults
    assert store.summary(CLASSIC).matches >= 3
    assert brief(inspect_folder(folder)[0]) == "Card full"
    (card / "filler").unlink()
    catches_up(store, folder, played)


def full_at_start(card, folder):
    played = played_in(folder, 3)
    use_up(card)
    store = Store(folder)
    assert store.load().match == played[-1]
    played += fill(store, 2)
    assert not store.maintain()
    assert briefs(store) == ["Card full"], store.faults
    assert store.summary(CLASSIC).matches == 3
    (card / "filler").unlink()
    catches_up(store, folder, played)


def mounted_read_only(card, folder):
    played = played_in(folder, 3)
    subprocess.run(["mount", "-o", "remount,ro", "card", card], check=True)
    store = Store(folder)
    played += fill(store, 2)
    assert briefs(store) == ["Card read-only"], store.faults
    assert store.summary(CLASSIC).matches == 3
    subprocess.run(["mount", "-o", "remount,rw", "card", card], check=True)
    catches_up(store, folder, played)


if __name__ == "__main__":
    story, card = sys.argv[1], Path(sys.argv[2])
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=6m", "card", card], check=True)
    globals()[story](card, card / "data")
