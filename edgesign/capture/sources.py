"""One interface to every camera and file."""

import os
import sys
from pathlib import Path
from typing import Protocol

from edgesign.capture import discovery
from edgesign.capture.camera import NO_CAMERA, Camera, CameraError
from edgesign.capture.discovery import find_camera
from edgesign.capture.files import AnyPath, open_recording
from edgesign.capture.frame import Frame, Joints
from edgesign.capture.live import LiveSource
from edgesign.capture.process import CameraProcess

__all__ = ["FileSource", "LiveSource", "Source", "find_camera", "is_camera", "open_source"]

_DRIVERS = {
    "picamera": "edgesign.capture.picamera:PiCamera",
    "kinect": "edgesign.capture.kinect:Kinect",
}
_WEBCAM = "edgesign.capture.webcam:Webcam"
_START_S = 20.0
"""Ample for a Pi Zero to load picamera2. A driver that knows it has failed says so sooner."""


class Source(Protocol):
    @property
    def live(self) -> bool:
        """Whether frames come by themselves. A file gives them as fast as they are asked for."""

    @property
    def fault(self) -> str | None:
        """What is wrong now, in at most 16 characters."""

    @property
    def advice(self) -> str | None:
        """What to do about ``fault``."""

    def next_frame(self, timeout: float) -> Frame | Joints | None:
        """None if nothing new came in ``timeout`` seconds. Raises EOFError when a file ends."""

    def close(self) -> None:
        """Returns within about a second, whatever the driver does."""


def open_source(name: str) -> Source:
    """``auto``, ``picamera``, ``kinect``, a camera's number or device, or a file.

    A file that cannot be read raises InputError. A camera never raises: it sets ``fault``, and
    keeps trying.
    """
    return LiveSource(_Opener(name), start_s=_START_S) if is_camera(name) else FileSource(name)


def is_camera(name: str) -> bool:
    device = name.startswith(f"{discovery.DEVICES}/") and not name.startswith("/dev/shm/")
    return name in ("auto", *_DRIVERS) or name.isdecimal() or device


class FileSource:
    live = False
    fault = advice = None

    def __init__(self, path: AnyPath) -> None:
        self._recording = open_recording(path)

    def next_frame(self, timeout: float) -> Frame | Joints:
        frame = next(self._recording, None)
        if frame is None:
            raise EOFError
        return frame

    def close(self) -> None:
        self._recording.close()


class _Opener:
    """Opens the named camera afresh on each call."""

    def __init__(self, name: str) -> None:
        if name.isdecimal() and sys.platform == "linux":
            name = str(discovery.DEVICES / f"video{int(name)}")
        self._name = name

    def __call__(self) -> Camera:
        name = find_camera() if self._name == "auto" else self._name
        if name is None:
            raise CameraError(
                NO_CAMERA,
                "Plug one in, or name it with `--source`. A Pi camera needs python3-picamera2. "
                "`edgesign demo` runs without a camera.",
            )
        if name in _DRIVERS:
            return CameraProcess(_DRIVERS[name])
        return CameraProcess(_WEBCAM, name if name.isdecimal() else self._usable(Path(name)))

    def _usable(self, device: Path) -> str:
        if not device.exists():
            raise CameraError(NO_CAMERA, f"There is no {device}. Check the camera's cable.")
        if not os.access(device, os.R_OK | os.W_OK):
            raise CameraError(
                "Camera denied",
                f"This user may not open {device}. Run `sudo adduser $USER video`, then log in "
                "again.",
            )
        if self._name != "auto":
            self._name = str(discovery.lasting_name(device))
        return str(device.resolve())
