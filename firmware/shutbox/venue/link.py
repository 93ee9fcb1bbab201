"""A connection to the broker that keeps coming back, on a thread of its own.

Nothing is queued while it is down: whoever sends is told of each new connection, and sends again.
"""

import logging
import os
import random
import socket
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from paho.mqtt.client import Client, MQTTMessage, MQTTv5
from paho.mqtt.enums import CallbackAPIVersion, MQTTErrorCode
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties
from paho.mqtt.reasoncodes import ReasonCode

from shutbox.faults import Fault
from shutbox.frozen import replace
from shutbox.text.league import line
from shutbox.venue.broker import Broker
from shutbox.venue.route import Route
from shutbox.venue.status import FORGOTTEN_AFTER

KEEPALIVE = 20
FIRST_RETRY, SLOWEST_RETRY = 0.25, 10.0
LARGEST_PACKET = 1024 * 1024  # the broker is asked to hold back anything larger
_LEAVE_WITHIN = 2.0
# By MQTT 5's reason code. paho gives the first for an MQTT 3 broker's "unacceptable version" too.
_REFUSALS = {0x84: "broker-too-old", 0x86: "login-refused", 0x87: "login-refused"}

log = logging.getLogger(__name__)


class Link:
    def __init__(
        self,
        broker: Broker,
        topics: Sequence[str],
        on_ready: Callable[[], None],
        on_message: Callable[[str, bytes], None],
        *,
        if_denied: str,
        will: tuple[str, bytes] | None = None,
        route: Route | None = None,
        on_retained: Callable[[str, bytes], None] | None = None,
    ) -> None:
        """The callbacks run on its thread. `if_denied` is the fault for a refused topic.

        `on_retained` gets, in place of `on_message`, what the broker had kept from earlier.
        """
        self.problem: Fault | None = None
        self._broker = broker
        self._topics = topics
        self._on_ready = on_ready
        self._on_message = on_message
        self._on_retained = on_retained or on_message
        self._if_denied = if_denied
        self._will = will
        self._route = route
        # Boxes cloned from one card share all else, and equal ids would evict each other.
        self._client_id = f"shutbox{os.urandom(8).hex()}"
        self._client: Client | None = None  # while it is logged in and subscribed
        self._retry_in = FIRST_RETRY
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._stay_connected, name="mqtt", daemon=True)

    def start(self) -> None:
        self._thread.start()

    @property
    def connected(self) -> bool:
        return self._client is not None

    def check(self) -> None:
        if not self._thread.is_alive():
            raise RuntimeError("the MQTT thread has died")

    def send(self, topic: str, payload: bytes, *, retain: bool = False) -> None:
        """At most once. Receipts, not the broker, are what make a result safe."""
        if client := self._client:
            client.publish(topic, payload, retain=retain)

    def announce(self, topic: str, payload: bytes, *, retain: bool = False) -> None:
        """The broker acknowledges these, so a missing permission is noticed."""
        if client := self._client:
            client.publish(topic, payload, 1, retain, _expiring(PacketTypes.PUBLISH))

    def close(self) -> None:
        self._closed.set()
        if client := self._client:
            client.disconnect(ReasonCode(PacketTypes.DISCONNECT, "Disconnect with will message"))
            self._thread.join(_LEAVE_WITHIN)

    def _stay_connected(self) -> None:
        while not self._closed.is_set():
            problem = self._run_connection()
            self._client = None
            if not self._closed.is_set():
                self._report(problem)
                if self._route:
                    self._broker = replace(self._broker, host=self._route.failed(problem))
            # Spread out, so that a room of tables doesn't reconnect all at once.
            self._closed.wait(self._retry_in * random.uniform(0.5, 1))
            self._retry_in = min(2 * self._retry_in, SLOWEST_RETRY)

    def _run_connection(self) -> Fault:
        """One connection from start to end. Returns what ended it."""
        broker, client = self._broker, self._new_client()
        ending = broker.fault("broker-hung-up")

        def logged_in(session: Client, _: Any, __: Any, reason: ReasonCode, ___: Any) -> None:
            nonlocal ending
            if reason.is_failure:
                ending = broker.fault(_REFUSALS.get(reason.value, "broker-busy"), reason)
            else:
                ending = broker.fault("broker-lost")
                session.subscribe([(topic, 0) for topic in self._topics])

        client.on_connect = logged_in
        limits = _properties(PacketTypes.CONNECT, MaximumPacketSize=LARGEST_PACKET)
        try:
            client.connect(broker.host, broker.port, KEEPALIVE, clean_start=True, properties=limits)
            while client.loop(1.0) == MQTTErrorCode.MQTT_ERR_SUCCESS:
                if self._closed.is_set() and not client.want_write():
                    break
        except OSError as error:
            return broker.unreachable(error)
        finally:
            if connection := client.socket():
                connection.close()
        return ending

    def _new_client(self) -> Client:
        """A new one each time, so that nothing stale is sent after an outage."""
        broker = self._broker
        client = Client(CallbackAPIVersion.VERSION2, self._client_id, protocol=MQTTv5)
        if broker.username:
            client.username_pw_set(broker.username, broker.password or None)
        if broker.tls:
            client.tls_set_context(broker.tls)
        if self._will:
            client.will_set(*self._will, 1, True, _expiring(PacketTypes.WILLMESSAGE))
        # With this hook set, only `loop` writes to the socket, whichever thread publishes.
        client.on_socket_register_write = lambda *_: None
        client.on_socket_open = _send_without_delay
        client.on_subscribe = self._subscribed
        client.on_publish = self._published
        client.on_message = self._received
        return client

    def _subscribed(
        self, client: Client, _: Any, __: int, reasons: list[ReasonCode], ___: Any
    ) -> None:
        self._client, self._retry_in, self.problem = client, FIRST_RETRY, None
        log.info("connected to %s", self._broker)
        if self._route:
            self._route.connected()
        self._report_refusals(*reasons)
        self._on_ready()

    def _published(self, _: Client, __: Any, ___: int, reason: ReasonCode, ____: Any) -> None:
        self._report_refusals(reason)

    def _received(self, _: Client, __: Any, message: MQTTMessage) -> None:
        with suppress(UnicodeDecodeError):  # a topic that is not UTF-8, from a faulty broker
            handler = self._on_retained if message.retain else self._on_message
            handler(message.topic, bytes(message.payload))

    def _report_refusals(self, *reasons: ReasonCode) -> None:
        for reason in reasons:
            if reason.is_failure:
                self._report(self._broker.fault(self._if_denied, reason))

    def _report(self, problem: Fault) -> None:
        if problem != self.problem:
            log.warning("%s", line(problem))
        self.problem = problem


def _send_without_delay(_: Client, __: Any, connection: Any) -> None:
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def _expiring(packet: int) -> Properties:
    return _properties(packet, MessageExpiryInterval=FORGOTTEN_AFTER)


def _properties(packet: int, **values: int) -> Properties:
    properties = Properties(packet)  # type: ignore[no-untyped-call]
    for name, value in values.items():
        setattr(properties, name, value)
    return properties
