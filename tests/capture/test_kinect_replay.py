"""Replays recordings through the real libfreenect_sync and its fakenect library."""

import ctypes
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from waiting import until

from edgesign.capture import kinect, sources
from edgesign.capture.camera import NO_CAMERA, STALLED, CameraError
from edgesign.capture.sources import LiveSource, open_source

FAKENECT = next(Path("/usr/lib").glob("*/fakenect/libfreenect.so.0.5"), None)


@pytest.fixture
def replay(tmp_path, monkeypatch):
    """Half a second of an orange square at 0.8 m before a blue wall at 2 m, then silence."""
    if not FAKENECT:
        pytest.skip("libfreenect is not installed")
    picture = np.full((480, 640, 3), (10, 40, 200), np.uint8)
    picture[200:280, 280:360] = (250, 120, 0)
    raw = np.full((480, 640), 922, "<u2")
    raw[196:284, 258:346] = 678  # The depth lens is narrower, and looks from the side.
    raw[:50] = 2047
    (tmp_path / "picture").write_bytes(b"P6 640 480 255\n" + picture.tobytes())
    (tmp_path / "raw").write_bytes(b"P5 640 480 65535\n" + raw.tobytes())
    names = []
    for tick in range(15):
        for kind, suffix, target in (("d", "pgm", "raw"), ("r", "ppm", "picture")):
            names.append(f"{kind}-{1 + tick / 30:.6f}-{tick + 1}.{suffix}")
            (tmp_path / names[-1]).symlink_to(target)
    (tmp_path / "INDEX.txt").write_text("\n".join(names) + "\n")
    monkeypatch.setenv("FAKENECT_PATH", str(tmp_path))
    monkeypatch.setenv("LD_PRELOAD", f"{FAKENECT} {FAKENECT.parent.with_name(FAKENECT.name)}")


def test_a_replay_gives_aligned_millimetres_then_hangs_and_is_restarted(replay, monkeypatch):
    monkeypatch.setattr(sources, "LiveSource", partial(LiveSource, stall_s=0.5, retry_s=0.01))
    source = open_source("kinect")
    try:
        frame = until(lambda: source.next_frame(0.1))
        until(lambda: source.fault == STALLED)
        assert until(lambda: source.next_frame(0.1)).t > frame.t
    finally:
        source.close()
    assert frame.image[240, 320].tolist() == [0, 120, 250]
    assert frame.depth.dtype == np.uint16
    assert int(frame.depth[240, 320]) == pytest.approx(800, abs=5)
    assert int(frame.depth[400, 320]) == pytest.approx(2000, abs=10)
    assert not frame.depth[:60].any()
    orange, near = frame.image[..., 2] == 250, (frame.depth > 0) & (frame.depth < 1000)
    assert (orange & near).sum() / (orange | near).sum() > 0.95


def test_raw_depth_rises_with_distance_and_has_no_reading_past_the_end():
    distances = kinect.millimetres(np.arange(2048, dtype=np.uint16))
    assert (np.diff(distances[:1050].astype(int)) >= 0).all()
    assert not distances[1050:].any()


class Library:
    """Stands in for a plugged-in Kinect, since fakenect cannot replay registered depth."""

    def __init__(self, status=0):
        self.status, self.formats = status, []
        self.buffer = np.full(480 * 640 * 2, 900, np.uint16)
        call = ctypes.CFUNCTYPE(
            ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int, ctypes.c_int
        )
        self.freenect_sync_get_video = self.freenect_sync_get_depth = call(self._get)

    def _get(self, pixels, stamp, index, format):
        self.formats.append(format)
        ctypes.c_void_p.from_address(pixels).value = self.buffer.ctypes.data
        return self.status


def test_a_real_kinect_is_asked_for_registered_depth_and_its_buffers_are_copied(monkeypatch):
    library = Library()
    monkeypatch.setattr(ctypes, "CDLL", lambda name: library)
    frame = kinect.Kinect().read()
    library.buffer[:] = 0
    assert library.formats == [0, 4]
    assert (frame.depth == 900).all()
    assert frame.image.all()


def test_an_absent_kinect_or_library_names_the_fix(monkeypatch):
    monkeypatch.setattr(kinect, "LIBRARY", "libnothing.so")
    with pytest.raises(CameraError, match="apt install libfreenect"):
        kinect.Kinect()
    monkeypatch.setattr(ctypes, "CDLL", lambda name: Library(status=-1))
    with pytest.raises(CameraError, match=f"{NO_CAMERA}.*12 V"):
        kinect.Kinect().read()
