"""Turning a short code into a table's password, by SRP-6a (RFC 5054). Nothing here does I/O.

The code is SRP's password, and the host's offer is its user name. So the proofs agree only if both
sides have the same code and the same offer, with its certificate. A listener learns nothing that
would test a guess, and the password is never sent: each side derives it from the session key.
"""

import hmac
import json
import re
import secrets
import time
import unicodedata
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

from shutbox.errors import UserError
from shutbox.frozen import frozen
from shutbox.json_input import field
from shutbox.setup.league_names import user_name
from shutbox.translation import _

DIGITS = 6
LASTS = 600.0  # seconds, by a clock that is never set
TRIES = 5


class Refused(UserError):
    """The host says no. The joining table words the reason, in its own operator's language."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


@frozen
class Offer:
    league: str
    table: str
    fingerprint: str
    port: int
    tv_port: int

    @classmethod
    def read(cls, sent: Mapping[str, Any]) -> "Offer":
        league, table, fingerprint = (field(sent, key, str) for key in _TEXTS)
        ports = field(sent, "port", int), field(sent, "tv_port", int)
        is_sound = (
            0 < len(league) <= 200
            and table == (user_name(table) or None)
            and re.fullmatch("[0-9a-f]{64}", fingerprint)
            and all(0 < port < 65536 for port in ports)
        )
        if not is_sound:
            raise UserError("that is not a league's offer")
        return cls(league, table, fingerprint, *ports)

    def identity(self, box: str) -> str:
        return json.dumps(["shutbox pairing 1", box, vars(self)], sort_keys=True)


_TEXTS = ("league", "table", "fingerprint")


class Invitation:
    """The host's side: one code, for one table."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.code = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
        self.joined = ""  # the table that used it
        self._clock = clock
        self._ends = clock() + LASTS
        self._tries_left = TRIES
        self._open: dict[str, tuple[Any, Offer, str]] = {}

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._ends - self._clock())

    @property
    def ended(self) -> str | None:
        """Why no other table can begin."""
        if self.joined:
            return "used"
        if not self._tries_left:
            return "guessed"
        return None if self.seconds_left else "expired"

    def challenge(self, offer: Offer, box: str) -> dict[str, Any]:
        """Each costs a try, whether or not it is answered."""
        if self.ended:
            raise Refused(self.ended)
        self._tries_left -= 1
        srp, identity, attempt = _srp(), offer.identity(box), secrets.token_hex(16)
        salt, key = srp.create_salted_verification_key(identity, self.code, srp.SHA256, salt_len=16)
        verifier = srp.Verifier(identity, salt, key, hash_alg=srp.SHA256)
        self._open[attempt] = verifier, offer, box
        public = verifier.get_challenge()[1]
        return {"offer": vars(offer), "attempt": attempt, "salt": salt.hex(), "B": public.hex()}

    def check(self, answer: Mapping[str, Any]) -> tuple[dict[str, str], str]:
        """The table's login, and the host's own proof. Each challenge is good for one answer."""
        proof, public = _number(answer, "proof"), _number(answer, "A")
        opened = self._open.pop(field(answer, "attempt", str), None)
        if self.joined or not self.seconds_left or not opened:
            raise Refused("used" if self.joined else "expired")
        verifier, offer, box = opened
        if not (own_proof := verifier.verify_session(proof, public)):
            raise Refused("wrong" if self._tries_left else "guessed")
        self.joined = offer.table
        return {"table": offer.table, "box": box, "password": _password(verifier)}, own_proof.hex()


class Applicant:
    """The joining table's side, once it has the host's challenge."""

    def __init__(self, code: str, box: str, challenge: Mapping[str, Any]) -> None:
        self.offer = Offer.read(field(challenge, "offer", dict))
        srp = _srp()
        self._user = srp.User(self.offer.identity(box), code, srp.SHA256)
        proof = self._user.process_challenge(_number(challenge, "salt"), _number(challenge, "B"))
        if not proof:
            raise UserError("B is not a challenge")
        self.answer = {
            "attempt": field(challenge, "attempt", str),
            "A": self._user.start_authentication()[1].hex(),
            "proof": proof.hex(),
        }

    def password(self, reply: Mapping[str, Any]) -> str:
        """Only if the host has proved that it knows the code too."""
        self._user.verify_session(_number(reply, "proof"))
        if not self._user.authenticated():
            raise Refused("impostor")
        return _password(self._user)


def read_code(typed: str) -> str:
    """With any spaces or dashes, and in any keyboard's digits. A slip here costs no try."""
    marks = [each for each in typed if unicodedata.category(each)[0] not in "ZPC"]
    if len(marks) != DIGITS or not all(each.isdecimal() for each in marks):
        raise UserError(_("the code has six digits; it is on the host's page, under “Add a table”"))
    return "".join(str(int(each)) for each in marks)


def _srp() -> ModuleType:
    # The pure Python one: the package's default binds to whichever libssl it finds, by ctypes.
    from srp import _pysrp

    _pysrp.rfc5054_enable()
    module: ModuleType = _pysrp
    return module


def _number(sent: Mapping[str, Any], key: str) -> bytes:
    if not re.fullmatch("(?:[0-9a-f]{2}){1,256}", written := field(sent, key, str)):
        raise UserError(f"{key} must be up to 256 bytes, in hex")
    return bytes.fromhex(written)


def _password(side: Any) -> str:
    return hmac.digest(side.get_session_key(), b"shutbox table password", "sha256").hex()
