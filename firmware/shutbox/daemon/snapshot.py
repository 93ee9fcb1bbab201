"""The loop at one instant. It never changes, so any thread may read it."""

from base64 import b64encode
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

from shutbox.bitmap import Bitmap
from shutbox.box import health, mode, seating, tiles
from shutbox.box.debounce import BUTTON
from shutbox.box.matches import rematch
from shutbox.box.menu.navigation import is_reading
from shutbox.box.state import State
from shutbox.frozen import frozen, replace
from shutbox.protocol.status import GameEvent, Status
from shutbox.screen.content import Content
from shutbox.text import faults, notices
from shutbox.text.house_language import in_language
from shutbox.translation import _

if TYPE_CHECKING:
    from shutbox.protocol.snapshot import Snapshot


@frozen
class LoopSnapshot:
    state: State
    scene: Content
    image: Bitmap  # as drawn; what the panel shows may lag, or be dark
    backend: str
    events: tuple[GameEvent, ...]  # since the last snapshot
    records_version: int
    language: str | None = None  # for faults and notices, if it is not the house's

    @property
    def status(self) -> Status:
        state = self.state
        now, reading, phase = state.match.progress, tiles.settled(state), mode.phase(state.saved)
        choosing = phase == "choosing" and not state.menu
        advice = state.coaching.advice
        hint = advice and not mode.box_is_next(state.saved) and advice.move
        with self._in_language():
            fault_lines = [faults.line(fault) for fault in health.faults(state)]
        return Status(
            phase="menu" if state.menu else phase,
            player=rematch(state, "").progress.seat if now.over else now.seat,
            open=list(now.standing if phase == "choosing" else now.open),
            dice=list(now.dice),
            flipped=list(reading.flipped) if choosing else [],
            verdict=reading.verdict if choosing else None,
            misplaced=list(reading.misplaced),
            hint=list(hint) if hint else None,
            scores=list(now.scores),
            winners=list(now.winners),
            faults=fault_lines,
            text=list(self.scene.view.text),
            names=[name or None for name in state.match.names],
        )

    def public_status(self) -> Status:
        """Without the cursor and the tiles, while they would give the operator's code away."""
        status = self.status
        if self.state.operator.private:
            with self._in_language():
                return replace(status, text=[_("Operator")], misplaced=[])
        return status

    def public(self) -> "Snapshot":
        """What other programs may see."""
        from shutbox.protocol.snapshot import Snapshot  # the first picture doesn't need it

        state = self.state
        # The QR code's token is for those at the table.
        private = state.operator.private or bool(getattr(self.scene.view, "modules", ()))
        picture, feedback = self.image.tobytes(), state.feedback
        down = () if state.operator.private else state.input.switches.seen - {BUTTON}
        with self._in_language():
            notice = notices.notice(feedback.notice) if feedback.notice and not private else None
        return Snapshot(
            status=self.public_status(),
            mode=mode.mode(state),
            notice=notice,
            match=state.match,
            wins=state.saved.wins,
            records_version=f"{state.saving.id_prefix}-{self.records_version}",
            next_rules=tiles.next_rules(state),
            next_names=seating.next_names(state),
            preset=state.settings.preset,
            presets=tuple((each.name, each.rules) for each in state.settings.presets),
            house=state.saved.house,
            rules_locked=state.settings.operator.lock_rules,
            ranked=state.settings.operator.ranked,
            wired=state.wired,
            down=tuple(sorted(down)),
            ignored=tuple(sorted(tiles.dead_tiles(state))),
            fault_kinds=tuple(fault.kind for fault in health.faults(state)),
            fault_facts=tuple(
                {name: str(fact) for name, fact in each.facts} for each in health.faults(state)
            ),
            language=state.settings.box.language,
            setup_wanted=is_reading(state, "setup"),
            offered_call=state.call.offer.call if state.call else "",
            tumbling=bool(feedback.animation and feedback.animation.kind == "tumble"),
            idle=state.idle.asking or state.idle.attracting,
            picture=b64encode(bytes(len(picture)) if private else picture).decode(),
            private=private,
            brightness=self.scene.brightness,
            backend=self.backend,
            panel_driver=state.settings.panel.driver,
        )

    def _in_language(self) -> AbstractContextManager[None]:
        return in_language(self.language or self.state.settings.box.language)

    def switches(self) -> dict[str, Any]:
        state = self.state
        down = state.input.switches.seen
        return {
            "tiles": [tile in down for tile in range(1, state.wired + 1)],
            "button": BUTTON in down,
            "counts": {
                str(switch): {"operations": count.operations, "bounces": count.bounces}
                for switch, count in state.input.switches.counts.items()
            },
            "test_presses": state.operator.test_presses,
        }
