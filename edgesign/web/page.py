"""The page as a part of the device: a display that also sends requests to the loop."""

import errno
import ipaddress
import select
import socket
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from edgesign.capture.frame import Frame, Joints
from edgesign.devices.display import Display
from edgesign.devices.peripheral import DeviceError, Step
from edgesign.devices.terminal import tell
from edgesign.loop import Request
from edgesign.recognition.reading import Reading
from edgesign.settings import Settings
from edgesign.web.guard import mdns_name

LOOPBACK = "127.0.0.1"
LOAD_S = 60.0


class Page(Display):
    """Until a browser connects, it is a listening socket and nothing more."""

    name = "Page"
    advice = "Check page.address and page.port."

    def __init__(self, settings: Settings, announces: bool = True) -> None:
        super().__init__()
        self._chosen = settings.page
        self._address = LOOPBACK if settings.page.address == "auto" else settings.page.address
        self.on_network = not ipaddress.ip_address(self._address).is_loopback
        self.url = ""
        self.inbox: deque[Request] = deque()
        self._announces = announces
        self._see: Callable[[Frame | Joints, Reading], bool] | None = None

    def see(self, frame: Frame | Joints, reading: Reading) -> bool:
        see = self._see
        return see is not None and see(frame, reading)

    def requests(self) -> list[Request]:
        return [self.inbox.popleft() for _ in range(len(self.inbox))]

    @contextmanager
    def connect(self) -> Iterator[Step]:
        refresh: Step | None = None

        def step() -> None:
            nonlocal refresh
            if refresh:
                refresh()
            elif not self.stopping and select.select([listener], [], [], 0)[0]:
                self.allow(LOAD_S)
                refresh = stack.enter_context(self._serving(listener))

        with ExitStack() as stack:
            listener = stack.enter_context(self._listen())
            self._announce(*listener.getsockname())
            yield step

    @contextmanager
    def _serving(self, listener: socket.socket) -> Iterator[Step]:
        from edgesign.web.api import Api
        from edgesign.web.link import Link
        from edgesign.web.server import STATIC, Server

        api = Api(Link(self, self.inbox), self.on_network)
        with Server(api, listener, STATIC.iterdir()) as server:
            self._see = api.see
            try:
                yield server.refresh
            finally:
                self._see = None

    def _listen(self) -> socket.socket:
        address, chosen = self._address, self._chosen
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
