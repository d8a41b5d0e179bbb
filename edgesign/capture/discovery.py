"""Finds cameras in the kernel's device tree, which opens none of them and cannot block."""

import importlib.util
import re
from pathlib import Path

SYSTEM = Path("/sys")
DEVICES = Path("/dev")
_KINECT_CAMERA = ("045e", "02ae")


def find_camera() -> str | None:
    """A name for ``open_source``: a Pi camera, or else a Kinect, or else the first webcam."""
    video = SYSTEM / "class/video4linux"
    sensors = [node for node in video.glob("v4l-subdev*") if _bus(node) == "i2c"]
    if sensors and importlib.util.find_spec("picamera2"):
        return "picamera"
    for device in SYSTEM.glob("bus/usb/devices/*"):
        if (_fact(device / "idVendor"), _fact(device / "idProduct")) == _KINECT_CAMERA:
            return "kinect"
    # A Pi lists its codecs as video devices, and a webcam has a second node for metadata.
    for node in sorted(video.glob("video*"), key=lambda node: int(re.sub(r"\D", "", node.name))):
        if _bus(node) == "usb" and _fact(node / "index") == "0":
            return str(lasting_name(DEVICES / node.name))
    return None


def lasting_name(device: Path) -> Path:
    """The link that finds this camera again if it comes back under another number."""
    links = sorted(DEVICES.glob("v4l/by-id/*"))
    return next((link for link in links if link.resolve() == device.resolve()), device)


def _bus(node: Path) -> str:
    return (node / "device/subsystem").resolve().name


def _fact(path: Path) -> str:
    try:
        return path.read_text().strip()
    except OSError:
        return ""
