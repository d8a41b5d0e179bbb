import importlib.util
import sys
from functools import partial
from importlib import metadata
from unittest import mock

import cv2
import numpy as np
import pytest
from waiting import until

from edgesign.capture import discovery, sources
from edgesign.capture.camera import FAILED, NO_CAMERA, STALLED, CameraError
from edgesign.capture.picamera import PiCamera
from edgesign.capture.webcam import Webcam

# Width, height, bits, frames a second, and the width and height of the sensor that the mode sees.
V2 = [
    (640, 480, 10, 103, 1280, 960),
    (1640, 1232, 8, 83, 3280, 2464),
    (1640, 1232, 10, 41, 3280, 2464),
    (1920, 1080, 10, 47, 1920, 1080),
    (3280, 2464, 10, 21, 3280, 2464),
]
V3 = [
    (1536, 864, 10, 120, 3072, 1728),
    (2304, 1296, 10, 56, 4608, 2592),
    (4608, 2592, 10, 14, 4608, 2592),
]
PI_ONLY = """libcamera pykms kms videodev2 prctl av simplejpeg piexif pidng pidng.core pidng.camdefs
    OpenEXR Imath libarchive jsonschema"""


@pytest.fixture
def picamera2(monkeypatch):
    """A stand-in for the class. After `make test` has fetched that, it rejects what that would."""
    monkeypatch.syspath_prepend(f"{sys.prefix}/signatures")
    with mock.patch.dict(sys.modules, {name: mock.MagicMock() for name in PI_ONLY.split()}):
        kind = mock.MagicMock()
        if any(metadata.distributions(name="picamera2")):
            kind = mock.create_autospec(importlib.import_module("picamera2").Picamera2)
        sys.modules["picamera2"] = mock.Mock(Picamera2=kind)
        kind.global_camera_info.return_value = [
            {"Num": 0, "Id": "/base/axi/pcie/usb@200000-1:1.0"},
            {"Num": 1, "Id": "/base/soc/i2c0mux/i2c@1/imx219@10"},
        ]
        attach(kind, V2)
        yield kind


def attach(kind, modes, *controls):
    kind.return_value.camera_controls = dict.fromkeys(["AeExposureMode", *controls])
    kind.return_value.sensor_modes = [
        {"size": (w, h), "bit_depth": bits, "fps": fps, "crop_limits": (0, 0, *seen)}
        for w, h, bits, fps, *seen in modes
    ]


@pytest.mark.parametrize(
    ("modes", "focus", "sensor", "output"),
    [(V2, [], (1640, 1232), (640, 480)), (V3, ["AfMode"], (2304, 1296), (896, 504))],
)
def test_a_pi_camera_sees_its_whole_field_at_a_short_exposure(
    picamera2, modes, focus, sensor, output
):
    attach(picamera2, modes, *focus)
    PiCamera()
    picamera2.assert_called_once_with(1)
    asked = picamera2.return_value.create_video_configuration.call_args.kwargs
    assert asked["sensor"] == {"output_size": sensor, "bit_depth": 10}
    assert asked["main"]["size"] == output
    assert set(asked["controls"]) == {"FrameRate", "AeExposureMode", *focus}
    short = sys.modules["libcamera"].controls.AeExposureModeEnum.Short
    assert asked["controls"]["AeExposureMode"] is short


def test_a_pi_camera_gives_blue_green_red(picamera2):
    camera, device = PiCamera(), picamera2.return_value
    red = {"RGB888": (0, 0, 255), "BGR888": (255, 0, 0), "XBGR8888": (255, 0, 0, 255)}
    asked = device.create_video_configuration.call_args.kwargs["main"]["format"]
    device.capture_array.return_value = np.array([[red[asked]]], np.uint8)
    assert camera.read().image.tolist() == [[[0, 0, 255]]]


def test_a_pi_camera_times_out_and_is_flushed_before_it_stops(picamera2):
    camera, device = PiCamera(), picamera2.return_value
    device.capture_array.side_effect = TimeoutError
    with pytest.raises(CameraError, match=f"{STALLED}.*ribbon"):
        camera.read()
    camera.close()
    assert device.capture_array.call_args.kwargs == {"wait": 2.0}
    assert [call[0] for call in device.method_calls[-3:]] == [
        "cancel_all_and_flush",
        "stop",
        "close",
    ]


def test_an_absent_pi_camera_or_library_names_the_fix(picamera2):
    picamera2.global_camera_info.return_value.pop()
    with pytest.raises(CameraError, match=f"{NO_CAMERA}.*ribbon"):
        PiCamera()
    sys.modules["picamera2"] = None
    with pytest.raises(CameraError, match="apt install python3-picamera2"):
        PiCamera()


def test_a_webcam_gives_blue_green_red_until_it_is_unplugged(tmp_path, monkeypatch):
    """There is no V4L2 device to be had, so OpenCV captures from a picture in its place."""
    (tmp_path / "red.ppm").write_bytes(b"P6 2 2 255\n" + b"\xff\0\0" * 4)
    capture = mock.Mock(return_value=cv2.VideoCapture(str(tmp_path / "red.ppm")))
    monkeypatch.setattr(cv2, "VideoCapture", capture)
    monkeypatch.setenv("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "")
    webcam = Webcam("/dev/video3")
    capture.assert_called_once_with("/dev/video3", cv2.CAP_V4L2)
    assert webcam.read().image[0, 0].tolist() == [0, 0, 255]
    with pytest.raises(CameraError, match=NO_CAMERA):
        webcam.read()


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """An empty /sys and /dev, and a function that adds a video node to them."""
    monkeypatch.setattr(discovery, "SYSTEM", tmp_path / "sys")
    monkeypatch.setattr(discovery, "DEVICES", tmp_path / "dev")
    (tmp_path / "dev/v4l/by-id").mkdir(parents=True)

    def add(name, bus, index=0):
        node = tmp_path / "sys/class/video4linux" / name
        (node / "device").mkdir(parents=True)
        (node / "device/subsystem").symlink_to(tmp_path / "sys/bus" / bus)
        (node / "index").write_text(f"{index}\n")
        (tmp_path / "dev" / name).touch()

    return add


def test_auto_passes_over_codecs_and_prefers_the_pi_camera(machine, tmp_path, monkeypatch):
    machine("video0", "platform")
    machine("v4l-subdev0", "platform")
    assert discovery.find_camera() is None
    machine("video10", "usb")
    machine("video2", "usb", index=1)
    machine("video3", "usb")
    assert discovery.find_camera() == str(tmp_path / "dev/video3")
    (usb := tmp_path / "sys/bus/usb/devices/1-1.2").mkdir(parents=True)
    (usb / "idVendor").write_text("045e\n")
    (usb / "idProduct").write_text("02ae\n")
    assert discovery.find_camera() == "kinect"
    machine("v4l-subdev2", "i2c")
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: name == "picamera2")
    assert discovery.find_camera() == "picamera"


@pytest.mark.parametrize("name", ["auto", "0"])
def test_a_webcam_is_followed_to_its_new_number(machine, tmp_path, monkeypatch, name):
    opened = mock.Mock(side_effect=OSError)
    monkeypatch.setattr(sources, "CameraProcess", opened)
    monkeypatch.setattr(sources, "LiveSource", partial(sources.LiveSource, retry_s=0.02))
    link = tmp_path / "dev/v4l/by-id/usb-Maker_Webcam-video-index0"
    source = sources.open_source(name)
    until(lambda: source.fault == NO_CAMERA)
    for node in ("video0", "video2"):
        link.unlink(missing_ok=True)
        link.symlink_to(f"../../{node}")
        machine(node, "usb")
        until(lambda node=node: opened.called and opened.call_args.args[1].endswith(node))
        (tmp_path / "sys/class/video4linux" / node / "index").unlink()
        (tmp_path / "dev" / node).unlink()
    source.close()


def test_a_device_that_is_no_camera_is_a_quiet_fault(machine, tmp_path, capfd):
    machine("video0", "usb")
    source = sources.open_source("0")
    until(lambda: source.fault == FAILED and "Cannot open" in source.advice)
    source.close()
    assert "OpenCV" not in capfd.readouterr().err
