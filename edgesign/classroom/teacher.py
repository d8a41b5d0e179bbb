"""Runs the teacher's end: the gradebook, the hub and the page."""

import ipaddress
import socket
import time
from pathlib import Path

from edgesign import paths
from edgesign.classroom.api import LARGEST_REQUEST, TeacherSite
from edgesign.classroom.errors import ClassroomError
from edgesign.classroom.gradebook import Gradebook
from edgesign.classroom.hub import Hub
from edgesign.classroom.identity import alone
from edgesign.devices.terminal import tell
from edgesign.settings import Classroom
from edgesign.web.guard import mdns_name
from edgesign.web.server import STATIC, Server

REFRESH_S = 0.2
LOCK = "classroom-teacher.lock"
FILES = (*STATIC.iterdir(), *Path(__file__).with_name("static").iterdir())


def serve(settings: Classroom, address: str, port: int) -> None:
    """Until it is interrupted."""
    gradebook = Gradebook()
    gradebook.catalogue()  # a file that cannot be used ends it here
    on_network = not ipaddress.ip_address(address).is_loopback
    with (
        alone(paths.home() / LOCK, "The teacher's page is already running on this computer."),
        _listen(address, port) as listener,
        Hub(settings, gradebook) as hub,
        Server(TeacherSite(gradebook, hub, on_network), listener, FILES, LARGEST_REQUEST) as server,
    ):
        host = mdns_name() if address == "0.0.0.0" else address
        tell(f"The page is at http://{host}:{listener.getsockname()[1]}/\n")
        while True:
            time.sleep(REFRESH_S)
            server.refresh()


def _listen(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port))
    except OSError as error:
        raise ClassroomError(
            f"Cannot serve the page at {address}, port {port}: {error.strerror}. "
            "Change --port or --page."
        ) from error
