"""A USB camera, through OpenCV."""

import os
import sys

import cv2

from edgesign.capture.camera import FAILED, NO_CAMERA, CameraError
from edgesign.capture.frame import Frame

_WANTED = {cv2.CAP_PROP_FRAME_WIDTH: 640, cv2.CAP_PROP_FRAME_HEIGHT: 480, cv2.CAP_PROP_FPS: 30}


class Webcam:
    """``device`` is a path such as ``/dev/video0``, or a camera's number."""

    def __init__(self, device: str) -> None:
        os.environ["OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT"] = "4"
        backend = cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY
        self._device = device
        self._capture = cv2.VideoCapture(int(device) if device.isdecimal() else device, backend)
        if not self._capture.isOpened():
            raise CameraError(
                FAILED,
                f"Cannot open {device} as a camera. Close other programs that use it, or try "
                "`--source auto`. A ribbon-cable camera needs `--source picamera`.",
            )
        for setting, value in _WANTED.items():
            self._capture.set(setting, value)

    def read(self) -> Frame:
        _, image = self._capture.read()
        if image is None:
            raise CameraError(
                NO_CAMERA,
                f"{self._device} sends no pictures. Check its cable, and close other programs "
                "that use it.",
            )
        return Frame(0.0, image)

    def close(self) -> None:
        self._capture.release()
