"""How much one visitor, and all of them together, may ask of a server."""

import math
import time
from collections.abc import Callable

from shutbox.errors import UserError
from shutbox.frozen import frozen
from shutbox.translation import _

_ADDRESSES_KEPT = 4096


class Refusal(UserError):
    """A request that is turned down. Any other UserError is answered with 400."""

    def __init__(self, status: int, why: str, retry_after: int | None = None) -> None:
        super().__init__(why)
        self.status = status
        self.retry_after = retry_after


@frozen
class Rate:
    burst: int  # this many at once
    every: float  # and then one in so many seconds


@frozen
class Limits:
    connections: int = 400
    connections_each: int = 40  # loopback is exempt: all visitors come from there behind a proxy
    viewers: int = 200
    body: int = 4096  # bytes
    patience: float = 10.0  # seconds to send a request, or to take a message
    requests: Rate = Rate(300, 0.05)
    changes: Rate = Rate(30, 1.0)


class Allowance:
    """A token bucket for each address."""

    def __init__(
        self, rate: Rate, refusal: str, clock: Callable[[], float] = time.monotonic
    ) -> None:
        """`refusal` is an untranslated phrase, with the wait as `{seconds}`."""
        self._rate = rate
        self._refusal = refusal
        self._clock = clock
        self._full_at: dict[str, float] = {}  # when each is full again; the oldest visitor first

    def spend(self, address: str) -> None:
        now, rate = self._clock(), self._rate
        full_at = max(self._full_at.pop(address, now), now)
        wait = full_at - now - (rate.burst - 1) * rate.every
        refused = wait > rate.every / 1000  # a shorter wait is only a rounding error
        self._full_at[address] = full_at if refused else full_at + rate.every
        if len(self._full_at) > _ADDRESSES_KEPT:
            del self._full_at[next(iter(self._full_at))]
        if refused:
            seconds = math.ceil(wait)
            raise Refusal(429, _(self._refusal, seconds=seconds), seconds)

    def refund(self, address: str) -> None:
        if address in self._full_at:
            self._full_at[address] -= self._rate.every
