"""Running work on the loop's thread or the store's, from another thread, and waiting for it."""

from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import TypeVar

from shutbox.box.events import Event
from shutbox.daemon.loop import Loop
from shutbox.daemon.parts import Job
from shutbox.errors import UserError
from shutbox.translation import _, catalogue_in_use, translated_by

T = TypeVar("T")

_LONGEST_WAIT = 120.0  # a restore copies the whole store


class Caller:
    def __init__(self, loop: Loop, run_loop: Job = lambda: None) -> None:
        """A virtual box has no threads, so it gives `run_loop` to do their work in place."""
        self.loop = loop
        self._run_loop = run_loop

    def apply(self, event: Event) -> None:
        """Returns once the event has been taken, and whatever it saves is on the disk."""
        self.on_loop(lambda: self.loop.apply(event))
        self.publish()

    def publish(self) -> None:
        """Returns once the saves that were waiting are done, and the snapshot shows them."""
        self.on(self.loop.parts.on_store_thread, lambda: None)
        with translated_by(None):  # it writes the log
            self.on_loop(self.loop.publish)

    def on_loop(self, work: Callable[[], T]) -> T:
        return self.on(self.loop.post, work)

    def on(self, submit: Callable[[Job], None], work: Callable[[], T]) -> T:
        """An exception is raised here, and not on the other thread, where it would end the game."""
        outcome: SimpleQueue[tuple[T] | Exception] = SimpleQueue()
        language = catalogue_in_use()  # a refusal is in the language of whoever asked

        def job() -> None:
            try:
                with translated_by(language):
                    outcome.put((work(),))
            except Exception as error:
                outcome.put(error)

        submit(job)
        self._run_loop()
        try:
            result = outcome.get(timeout=_LONGEST_WAIT)
        except Empty:
            raise UserError(_("the box did not answer in time; try again")) from None
        if isinstance(result, Exception):
            raise result
        return result[0]
