"""What a camera's driver offers, and how it fails."""

from typing import Protocol

from edgesign.capture.frame import Frame
from edgesign.errors import InputError

NO_CAMERA = "No camera"
STARTING = "Camera starting"
STALLED = "Camera stalled"
FAILED = "Camera failed"


class CameraError(InputError):
    """``fault`` fits a 16-column display. ``advice`` says what to do."""

    def __init__(self, fault: str, advice: str) -> None:
        super().__init__(fault, advice)
        self.fault, self.advice = fault, advice

    def __str__(self) -> str:
        return f"{self.fault}. {self.advice}"


class Camera(Protocol):
    """An open camera."""

    def read(self) -> Frame:
        """Wait for the next picture. Its ``t`` is ignored. May raise, or block for ever."""

    def close(self) -> None:
        """Called once, perhaps while ``read`` blocks on another thread, which it should free."""


def as_camera_error(error: Exception) -> CameraError:
    """Whatever a driver raised, in the form that is shown."""
    if isinstance(error, CameraError):
        return error
    return CameraError(
        FAILED,
        f"The driver said: {str(error) or type(error).__name__}. "
        "Check the cable, and that no other program is using the camera.",
    )
