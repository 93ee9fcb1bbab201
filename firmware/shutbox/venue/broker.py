"""Where the broker is and how to trust it, and why it can't be reached."""

import hashlib
import re
import socket
import ssl
from pathlib import Path

from shutbox.errors import UserError
from shutbox.faults import Fault
from shutbox.frozen import field, frozen
from shutbox.settings.schema import Venue
from shutbox.textfile import read_text

PLAIN_PORT, TLS_PORT = 1883, 8883
_CA_LIMIT_MB = 1
_PEM = re.compile(r"-----BEGIN CERTIFICATE-----([A-Za-z0-9+/=\s]*)-----END CERTIFICATE-----")


@frozen
class Broker:
    host: str
    port: int
    username: str = ""
    password: str = field(default="", repr=False)
    tls: ssl.SSLContext | None = None

    @classmethod
    def of(cls, venue: Venue) -> "Broker":
        if not venue.broker:
            raise UserError("venue.broker is not set; give the MQTT broker's host in the settings")
        if venue.password and not venue.username:
            raise UserError("venue.password is set without venue.username; set both")
        for key in ("ca_file", "fingerprint"):
            if getattr(venue, key) and not venue.tls:
                # The user expects encryption, and the password would travel without it.
                raise UserError(f"venue.{key} is set but TLS is off; set venue.tls = true")
        if venue.ca_file and venue.fingerprint:
            raise UserError("venue.ca_file and venue.fingerprint are both set; keep one")
        for key, codec in (("broker", "idna"), ("username", "utf-8"), ("password", "utf-8")):
            try:
                getattr(venue, key).encode(codec)
            except UnicodeError:
                raise UserError(f"venue.{key} can't be sent as it is; type it again") from None
        port = venue.port or (TLS_PORT if venue.tls else PLAIN_PORT)
        tls: ssl.SSLContext | None
        if venue.fingerprint:
            tls = _pinned(bytes.fromhex(venue.fingerprint.replace(":", "")))
        else:
            tls = _trusting(venue.ca_file) if venue.tls else None
        return cls(venue.broker, port, venue.username, venue.password, tls)

    def __str__(self) -> str:
        return f"the broker at {self.host}, port {self.port}"

    def fault(self, kind: str, why: object = "") -> Fault:
        return Fault.of(kind, host=self.host, port=self.port, why=str(why))

    def unreachable(self, error: OSError) -> Fault:
        if isinstance(error, ssl.SSLCertVerificationError):
            return self.fault("broker-untrusted", error.verify_message.rstrip("."))
        if isinstance(error, socket.gaierror):
            return self.fault("broker-unknown")
        if self.tls and isinstance(error, ssl.SSLError | ConnectionResetError):
            return self.fault("broker-hung-up")
        return self.fault("broker-unreachable", error.strerror or error)


def _pinned(fingerprint: bytes) -> ssl.SSLContext:
    """Trusts one certificate at any address and on any date, so neither need be right."""

    class PinnedSocket(ssl.SSLSocket):
        def do_handshake(self, block: bool = False) -> None:
            # The handshake proves that the broker holds the key. No password is sent before this.
            super().do_handshake(block)
            if hashlib.sha256(self.getpeercert(binary_form=True) or b"").digest() != fingerprint:
                self.close()
                error = ssl.SSLCertVerificationError()
                error.verify_message = "its certificate is not the one in venue.fingerprint"
                raise error

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    context.sslsocket_class = PinnedSocket
    return context


def _trusting(ca_file: str) -> ssl.SSLContext:
    if not ca_file:
        return ssl.create_default_context()
    try:
        found = _PEM.findall(read_text(Path(ca_file), _CA_LIMIT_MB))
    except UserError as error:
        raise UserError(f"venue.ca_file: {error}") from None
    # Written out afresh, as OpenSSL refuses the marks and indents that an editor or an email adds.
    certificates = [
        "\n".join((ssl.PEM_HEADER, *body.split(), ssl.PEM_FOOTER, "")) for body in found
    ]
    try:
        # With nothing to load, Python would fall back on the system's certificates.
        return ssl.create_default_context(cadata="".join(certificates) or "none")
    except (ssl.SSLError, TypeError):
        raise UserError(
            f"venue.ca_file: {ca_file} holds no certificate; "
            "it must have one in PEM form, from BEGIN CERTIFICATE to END CERTIFICATE"
        ) from None
