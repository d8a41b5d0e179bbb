"""A ribbon-cable camera on a Raspberry Pi, through picamera2."""

import math
from typing import Any

from edgesign.capture.camera import FAILED, NO_CAMERA, STALLED, CameraError
from edgesign.capture.frame import Frame

_HEIGHT, _RATE = 480, 30
_TIMEOUT_S = 2.0
_UNPADDED_WIDTH = 128
_RESEAT = "Switch off, and reseat both ends of the ribbon cable."


class PiCamera:
    def __init__(self) -> None:
        try:
            from libcamera import controls
            from picamera2 import Picamera2
        except (ImportError, ValueError) as error:  # ValueError: built for another numpy.
            raise CameraError(
                FAILED,
                f"Cannot load picamera2 ({error}). Run `sudo apt install python3-picamera2`, and "
                "use a virtual environment with the system's packages and its numpy.",
            ) from error
        numbers = [c["Num"] for c in Picamera2.global_camera_info() if "/usb" not in c["Id"]]
        if not numbers:
            raise CameraError(NO_CAMERA, f"No Pi camera was found. {_RESEAT}")
        self._camera = camera = Picamera2(numbers[0])
        mode = _widest(camera.sensor_modes)
        settings = {
            "FrameRate": min(_RATE, mode["fps"]),
            "AeExposureMode": controls.AeExposureModeEnum.Short,  # Moving fingers blur otherwise.
            "AfMode": controls.AfModeEnum.Continuous,
        }
        offered = {"FrameRate", *camera.camera_controls}
        camera.configure(
            camera.create_video_configuration(
                # picamera2's format names read backwards: this one is B, G, R.
                main={"size": _output_size(*mode["size"]), "format": "RGB888"},
                sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
                controls={name: value for name, value in settings.items() if name in offered},
                buffer_count=4,
            )
        )
        camera.start()

    def read(self) -> Frame:
        try:
            return Frame(0.0, self._camera.capture_array("main", wait=_TIMEOUT_S))
        except TimeoutError as error:
            self._camera.cancel_all_and_flush()
            raise CameraError(STALLED, f"The Pi camera sends no pictures. {_RESEAT}") from error

    def close(self) -> None:
        self._camera.stop()
        self._camera.close()


def _widest(modes: list[dict[str, Any]]) -> dict[str, Any]:
    """The smallest mode that sees the whole sensor. Left to itself, libcamera picks a crop."""

    def view(mode: dict[str, Any]) -> int:
        return math.prod(mode["crop_limits"][2:])

    whole = [mode for mode in modes if view(mode) >= 0.99 * max(map(view, modes))]
    return min(whole, key=lambda mode: (math.prod(mode["size"]), -mode["bit_depth"]))


def _output_size(width: int, height: int) -> tuple[int, int]:
    """About 480 rows in the sensor's own shape, since any other shape is cut from it."""
    columns = round(_HEIGHT * width / height / _UNPADDED_WIDTH) * _UNPADDED_WIDTH
    return columns, round(columns * height / width / 2) * 2
