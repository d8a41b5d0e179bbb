"""Runs a camera's driver in a process of its own.

V4L2, libcamera and libfreenect can each block for ever when a cable comes loose. Only ending
their process frees the device and the memory.
"""

import contextlib
import os
import pickle
import pkgutil
import socket
import subprocess
import sys
import threading
import time

from edgesign.capture.camera import FAILED, CameraError, as_camera_error
from edgesign.capture.frame import Frame

_GRACE_S = 0.3
_LENGTH_BYTES = 4
_MOST_STUCK = 2
_killed: set[subprocess.Popen[bytes]] = set()
"""Drivers that have yet to go. One that hangs inside the kernel stays, and keeps its memory."""


class CameraProcess:
    """A ``Camera`` made by calling ``driver``, given as ``module:name``, with ``arguments``."""

    def __init__(self, driver: str, *arguments: str) -> None:
        if len(_killed) >= _MOST_STUCK:
            raise CameraError(FAILED, "Its driver is stuck. Plug the camera in again, or reboot.")
        self._socket, theirs = socket.socketpair()
        with theirs:
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, driver, *arguments],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
                start_new_session=True,  # Ctrl-C is for the parent, which then closes this.
            )

    def read(self) -> Frame:
        length = int.from_bytes(self._receive(_LENGTH_BYTES))
        message: Frame | CameraError = pickle.loads(self._receive(length))
        if isinstance(message, CameraError):
            raise message
        return message

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        try:
            self._child.wait(_GRACE_S)
        except subprocess.TimeoutExpired:
            _killed.add(self._child)
            self._child.kill()
        self._socket.close()
        self._child.wait()
        _killed.discard(self._child)

    def _receive(self, length: int) -> bytes:
        content = b""
        while len(content) < length:
            # One call for a whole frame: each return has to win Python's lock from the pipeline.
            part = self._socket.recv(length - len(content), socket.MSG_WAITALL)
            if not part:
                raise CameraError(FAILED, "Its driver crashed. Check the cable and the power.")
            content += part
        return content


def _serve(driver: str, *arguments: str) -> None:
    parent = socket.socket(fileno=0)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    with contextlib.ExitStack() as cleanup:
        try:
            camera = pkgutil.resolve_name(driver)(*arguments)
            cleanup.callback(camera.close)
            while True:
                _send(parent, camera.read())
        except Exception as error:  # Sent before closing, which may hang.
            _send(parent, as_camera_error(error))


def _send(parent: socket.socket, message: Frame | CameraError) -> None:
    content = pickle.dumps(message, protocol=5)
    parent.sendall(len(content).to_bytes(_LENGTH_BYTES))
    parent.sendall(content)


def _end_with(parent: socket.socket) -> None:
    """A hung driver must not keep the camera after the parent has been killed."""
    with contextlib.suppress(OSError):
        parent.recv(1)
    time.sleep(_GRACE_S)
    os._exit(1)


if __name__ == "__main__":
    _serve(*sys.argv[1:])
