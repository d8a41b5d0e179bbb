"""One connection to the broker, driven by the thread that uses it.

paho's own loop is left out: its select() fails past 1,024 descriptors, and it backs off for up to
two minutes. Nothing is queued or sent again here, since the two ends do that.
"""

import hashlib
import math
import select
import socket
import ssl
import time
from functools import cache
from typing import Any, Self

from paho.mqtt import client as mqtt
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties
from paho.mqtt.reasoncodes import ReasonCode
from paho.mqtt.subscribeoptions import SubscribeOptions

from edgesign.classroom.errors import BrokerError
from edgesign.classroom.messages import DESK, FROM, LARGEST_PACKET, LARGEST_REPORT
from edgesign.settings import Classroom

CONNECT_S = 4.0
KEEPALIVE_S = 10
REFUSED_S = 10.0
MOST_AT_ONCE = 50
_COPY_AGAIN = "Copy the file that `edgesign classroom --set-up` wrote again."


class Wire:
    """A context manager. Whatever goes wrong with the connection raises BrokerError.

    When a desk's ends, however it ends, the teacher gets an empty message from its mailbox.
    """

    def __init__(self, settings: Classroom, user: str, client_id: str) -> None:
        self._settings, self._user = settings, user
        self._place = f"{settings.broker}:{settings.port}"
        self._inbox: list[tuple[str, bytes]] = []
        self._moved_at = time.monotonic()
        self._verdict: ReasonCode | None = None
        self._client = mqtt.Client(CallbackAPIVersion.VERSION2, client_id, protocol=mqtt.MQTTv5)
        self._client.connect_timeout = CONNECT_S
        self._client.username_pw_set(user, settings.password)
        if user == DESK:
            self._client.will_set(FROM + client_id, b"")
        self._client.tls_set_context(_pinned(settings.fingerprint))

    def __enter__(self) -> Self:
        self._client.on_message = self._on_message
        self._client.on_connect = self._on_connect
        self._client.on_socket_open = _without_delay
        try:
            self._connect()
            self._log_in()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._client.on_message = self._client.on_connect = None
        self._client.disconnect(ReasonCode(PacketTypes.DISCONNECT, "Disconnect with will message"))
        if connection := self._client.socket():  # the goodbye could not be sent
            connection.close()

    @property
    def idle(self) -> bool:
        """Whether all that was sent has left."""
        return not self._client.want_write()

    def subscribe(self, topic: str, retained: bool = False) -> None:
        self._client.subscribe(topic, options=SubscribeOptions(retainHandling=0 if retained else 2))

    def unsubscribe(self, topic: str) -> None:
        self._client.unsubscribe(topic)

    def send(self, topic: str, payload: bytes, retain: bool = False) -> None:
        self._client.publish(topic, payload, retain=retain)

    def receive(self, wait_s: float) -> list[tuple[str, bytes]]:
        """The topics and payloads that have come, or the first to come within ``wait_s``."""
        for _ in range(MOST_AT_ONCE):
            if not self._turn(wait_s) or not self._client.socket():
                break
            wait_s = 0
        received, self._inbox = self._inbox, []
        return received

    def _turn(self, wait_s: float) -> bool:
        """Reads a packet and writes what it can. False if there was nothing to do."""
        client = self._client
        if not (connection := client.socket()):
            raise BrokerError(f"the broker at {self._place} hung up", "Check that it is running.")
        poll = select.poll()
        poll.register(connection, select.POLLIN | select.POLLOUT * client.want_write())
        decrypted = isinstance(connection, ssl.SSLSocket) and connection.pending()
        if decrypted or poll.poll(math.ceil(wait_s * 1000)):
            self._moved_at = time.monotonic()
            client.loop_read()
            client.loop_write()
            return True
        # On a slow network a ping's answer waits behind a lesson, and paho 2.1 would hang up.
        if time.monotonic() > self._moved_at + KEEPALIVE_S / 2:
            client.loop_misc()
        return False

    def _connect(self) -> None:
        host, port = self._settings.broker, self._settings.port
        limits = Properties(PacketTypes.CONNECT)
        limits.MaximumPacketSize = LARGEST_PACKET if self._user == DESK else LARGEST_REPORT
        try:
            self._client.connect(host, port, KEEPALIVE_S, clean_start=True, properties=limits)
        except (socket.gaierror, UnicodeError) as error:
            fix = "Check the network, or set classroom.broker to the broker's IP address."
            raise BrokerError(f"no computer is named {host}", fix) from error
        except ConnectionRefusedError as error:
            fix = "Start Mosquitto there, and check classroom.port."
            raise BrokerError(f"no broker is running at {self._place}", fix) from error
        except (ssl.SSLError, ConnectionResetError) as error:
            raise self._no_broker() from error
        except OSError as error:
            fix = "Check the network, classroom.broker and that computer's firewall."
            raise BrokerError(f"cannot reach {self._place}", fix) from error

    def _log_in(self) -> None:
        deadline = time.monotonic() + CONNECT_S
        while self._verdict is None:
            if not self._client.socket() or time.monotonic() > deadline:
                raise self._no_broker()
            self._turn(0.1)
        if self._verdict.is_failure:
            problem = f"the broker refused the {self._user}'s password ({self._verdict})"
            raise BrokerError(
                problem, f"This computer needs {self._user}.toml. {_COPY_AGAIN}", True
            )

    def _no_broker(self) -> BrokerError:
        fix = "Check classroom.port, and start Mosquitto with the classroom's mosquitto.conf."
        return BrokerError(f"what answers at {self._place} is not the classroom's broker", fix)

    def _on_message(self, _: mqtt.Client, __: object, message: mqtt.MQTTMessage) -> None:
        self._inbox.append((message.topic, bytes(message.payload)))

    def _on_connect(self, *details: Any) -> None:
        self._verdict = details[3]


def _without_delay(_: mqtt.Client, __: object, connection: Any) -> None:
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def pause_after(error: Exception, usual_s: float) -> float:
    """It does not grow with an outage, so that all is current soon after any."""
    return usual_s if isinstance(error, BrokerError) and not error.refused else REFUSED_S


def fingerprint_of(certificate: bytes) -> str:
    return hashlib.sha256(certificate).hexdigest()


@cache
def _pinned(fingerprint: str) -> ssl.SSLContext:
    """Trusts one certificate whatever its dates say, since an offline Pi's clock is wrong."""

    class Pinned(ssl.SSLSocket):
        def do_handshake(self, block: bool = False) -> None:
            try:
                super().do_handshake(block)
                if fingerprint_of(self.getpeercert(binary_form=True) or b"") != fingerprint:
                    raise BrokerError("the broker is not this classroom's", _COPY_AGAIN, True)
            except BaseException:
                self.close()  # paho has not kept it yet
                raise

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.sslsocket_class = Pinned
    return context
