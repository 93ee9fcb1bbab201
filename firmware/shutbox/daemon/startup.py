"""What a box starts from: its settings, and what it had stored."""

from collections.abc import Iterable
from pathlib import Path

from shutbox.box.choices import usable_choices, with_choices
from shutbox.box.debounce import Reading
from shutbox.box.idle import EVENING_ENDS_AFTER
from shutbox.box.step import Step, hand_over, switch_on, usable
from shutbox.daemon import last_good, saved_state_codec
from shutbox.daemon.parts import Parts
from shutbox.errors import UserError
from shutbox.faults import Fault
from shutbox.frozen import replace
from shutbox.rules import Match
from shutbox.settings import Config, load_config
from shutbox.settings.files import assigned
from shutbox.store import Records


def installed_config(file: Path | None, assignments: Iterable[str], folder: Path) -> Config:
    """The settings of the box that this machine is, with the choices made at it."""
    return with_stored_choices(load_config(file, assignments, installed=True), folder)


def with_stored_choices(config: Config, folder: Path) -> Config:
    stored = _stored_notes(folder)
    house, table = (
        saved_state_codec.choices(stored, "house"),
        saved_state_codec.choices(stored, "table"),
    )
    return with_choices(config, *usable_choices(config, house, table))


def config_to_run(
    file: Path | None, assignments: Iterable[str], folder: Path, *, unattended: bool
) -> tuple[Config, Fault | None]:
    """A bad file must not close a table: the last good settings serve, and the screen says why.

    A box that never had any falls back on the defaults only if it is `unattended`.
    """
    overrides = assigned("--set", assignments)
    try:
        config = replace(load_config(file, installed=True), overrides=overrides)
        config.settings()
    except UserError as error:
        good = last_good.recall(folder)
        if good is None and not unattended:
            raise
        config = Config((good,) if good else (), overrides=overrides)
        config.settings()  # it still fails if `--set` is to blame
        kind = "bad-settings" if good else "bad-settings-defaults"
        return config, Fault.of(kind, problem=str(error))
    return config, None


class Startup:
    """Builds the first state from the store. `settings` comes first, as it names the pins."""

    def __init__(
        self, parts: Parts, config: Config, settings_fault: Fault | None, id_prefix: str
    ) -> None:
        saved = parts.store.load()
        self.notes = saved.notes
        self._parts = parts
        self._config = config
        self._settings_fault = settings_fault
        self._id_prefix = id_prefix
        match = saved.match or Match.new("", config.settings().game)
        stored = saved_state_codec.to_kept(saved.notes, match, saved.left)
        self._saved = usable(config, stored, id_prefix)
        self.settings = with_choices(config, self._saved.house, self._saved.table).settings()

    def switch_on(self, switches: Reading, buzzer_fault: Fault | None) -> Step:
        parts = self._parts
        saved_at = saved_state_codec.saved_at(self.notes)
        date = None if saved_at is None else parts.wall_clock()
        long_off = (
            saved_at is not None and date is not None and date - saved_at > EVENING_ENDS_AFTER
        )
        faults = {
            "settings": (self._settings_fault,) if self._settings_fault else (),
            "store": parts.store.faults,
            "buzzer": (buzzer_fault,) if buzzer_fault else (),
        }
        return hand_over(
            switch_on(
                self._config,
                self._saved,
                switches,
                parts.clock(),
                self._id_prefix,
                faults=faults,
                trial_dice=parts.dice.on_trial,
                evening_over=long_off,
            )
        )


def _stored_notes(folder: Path) -> saved_state_codec.Notes:
    try:
        return Records.open(folder).saved().notes
    except UserError:
        return {}
