"""The faults of the store: a brief form of up to 14 characters, and the cause with its fix."""

from shutbox.translation import N_

FAULTS = {
    "card-full": (N_("Card full"), N_("can't save in {place}: no room is left; free some space")),
    "card-read-only": (
        N_("Card read-only"),
        N_("can't save in {place}: it is read-only; check its owner, the mount and the card"),
    ),
    "card-stalled": (
        N_("Card stalled"),
        N_("games are not being saved: the SD card has stopped answering"),
    ),
    "not-saving": (N_("Not saving"), N_("can't save in {place} ({reason}); check it and the card")),
    "not-a-folder": (N_("Not saving"), N_("{place} is not a folder; move it, or use --data")),
    "store-unreadable": (
        N_("Can't read"),
        N_("can't read {place} ({reason}); check the path, or try with sudo"),
    ),
    "store-newer": (
        N_("Newer records"),
        N_("{place} is from a newer shutbox ({reason}) and is left alone; update shutbox"),
    ),
    "store-older": (
        N_("Older records"),
        N_("{place} could not be upgraded ({reason}); go back to the earlier shutbox"),
    ),
    "store-in-use": (
        N_("Records in use"),
        N_("another shutbox is using {place}; stop it, or give this one its own --data folder"),
    ),
    "store-damaged": (
        N_("Store damaged"),
        N_("the records in {place} are damaged ({reason}); restart the box to mend them"),
    ),
    "store-repaired": (
        N_("Store repaired"),
        N_(
            "the store in {place} was damaged or missing; the records came back from {backup}"
            " (later results rescued: {rescued}); if it happens again, replace the card"
        ),
    ),
    "store-begun-again": (
        N_("Store repaired"),
        N_(
            "the store in {place} was damaged or missing, and there was no good backup"
            " (results rescued: {rescued}); if it happens again, replace the card"
        ),
    ),
    "store-was-damaged": (
        N_("Was damaged"),
        N_("a damaged store was set aside as {place}; check the card, then delete that file"),
    ),
    "no-backup": (
        N_("No backup"),
        N_("the automatic backup in {place} failed ({reason}); free some space, or check the card"),
    ),
    "no-room-for-backup": (
        N_("Card full"),
        N_("{place} has too little room for a backup; free some space"),
    ),
    "bad-backup": (N_("Bad backup"), N_("{place} is damaged ({reason}); delete it")),
    "name-not-erased": (
        N_("Name not gone"),
        N_(
            "a removed name is still in some files in {place} ({reason});"
            " free some space, or check the card"
        ),
    ),
    "on-overlay": (
        N_("Won't be kept"),
        N_(
            "{place} is on an overlay, so records may vanish at each boot;"
            " turn the overlay off, or move it with --data"
        ),
    ),
    "in-memory": (
        N_("Won't be kept"),
        N_("{place} is on {system}, so records vanish at each boot; move it with --data"),
    ),
}
