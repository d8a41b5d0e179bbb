"""The page as a part of the device: a display that also sends requests to the loop."""

import errno
import ipaddress
import select
import socket
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from edgesign.capture.frame import Frame, Joints
from edgesign.devices.display import Display
from edgesign.devices.peripheral import DeviceError, Step
from edgesign.devices.terminal import tell
from edgesign.loop import Request
from edgesign.recognition.reading import Reading
from edgesign.settings import Settings
from edgesign.web.guard import mdns_name

if TYPE_CHECKING:
    from edgesign.web.server import Server

LOOPBACK = "127.0.0.1"
LOAD_S = 60.0


class Page(Display):
    """Until a browser connects, it is a listening socket and nothing more."""

    name = "Page"
    advice = "Check page.address and page.port."

    def __init__(self, settings: Settings, announces: bool = True) -> None:
        super().__init__()
        self.settings = settings
        self._address = LOOPBACK if settings.page.address == "auto" else settings.page.address
        self.on_network = not ipaddress.ip_address(self._address).is_loopback
        self.url = ""
        self.inbox: deque[Request] = deque()
        self._announces = announces
        self._server: Server | None = None

    def see(self, frame: Frame | Joints, reading: Reading) -> bool:
        server = self._server
        return server is not None and server.see(frame, reading)

    def requests(self) -> list[Request]:
        return [self.inbox.popleft() for _ in range(len(self.inbox))]

    @contextmanager
    def connect(self) -> Iterator[Step]:
        def step() -> None:
            if self._server:
                self._server.refresh()
            elif not self.stopping and select.select([listener], [], [], 0)[0]:
                self.allow(LOAD_S)
                from edgesign.web.server import Server

                self._server = stack.enter_context(Server(self, listener))
                stack.callback(setattr, self, "_server", None)

        with ExitStack() as stack:
            listener = stack.enter_context(self._listen())
            self._announce(*listener.getsockname())
            yield step

    def _listen(self) -> socket.socket:
        address, chosen = self._address, self.settings.page
        try:
            return socket.create_server((address, chosen.port))
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise
            if chosen == Settings().page:  # a second edgesign must not fail over a default
                return socket.create_server((address, 0))
            raise DeviceError("port in use", "Set page.port to another.") from error

    def _announce(self, address: str, port: int) -> None:
        host = mdns_name() if address == "0.0.0.0" else address
        before, self.url = self.url, f"http://{host}:{port}/"
        self.state = self.url + " (open to paired browsers on the network)" * self.on_network
        if self._announces and self.url != before:
            tell(f"The page is at {self.state}\n")
