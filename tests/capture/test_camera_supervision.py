import gc
import inspect
import os
import signal
import subprocess
import sys
import threading
import time
import weakref
from contextlib import closing

import numpy as np
import psutil
import pytest
from faulty_camera import PICTURE
from waiting import until

from edgesign.capture import live, process
from edgesign.capture.camera import FAILED, NO_CAMERA, STALLED, STARTING, CameraError
from edgesign.capture.frame import Frame
from edgesign.capture.live import LiveSource
from edgesign.capture.process import CameraProcess

DRIVER = "faulty_camera:FaultyCamera"


@pytest.fixture
def supervise():
    sources = []

    def start(open, **timing):
        sources.append(LiveSource(open, **{"stall_s": 0.3, "retry_s": 0.01, **timing}))
        return sources[-1]

    yield start
    for source in sources:
        source.close()


@pytest.fixture
def release():
    """An event for a driver to hang on until the test is over."""
    event = threading.Event()
    yield event
    event.set()


def drivers():
    return [
        child
        for child in psutil.Process().children()
        if "edgesign.capture.process" in _command(child)
    ]


def _command(child):
    try:
        return child.cmdline()
    except psutil.NoSuchProcess:
        return []


class Counting:
    """Gives ``frames`` pictures, each filled with its number, then blocks until closed."""

    def __init__(self, frames):
        self.left, self.given, self.closed = frames, 0, threading.Event()

    def read(self):
        if self.given == self.left:
            self.closed.wait()
            raise OSError("closed")
        self.given += 1
        return Frame(0.0, np.full((2, 2, 3), self.given, np.uint8))

    def close(self):
        self.closed.set()


def test_the_default_times_add_up_to_the_promised_ones():
    default = {n: p.default for n, p in inspect.signature(LiveSource).parameters.items()}
    assert default["stall_s"] * 1.1 < 2
    assert default["start_s"] + default["stall_s"] / 10 + 0.8 + default["retry_s"] < 5


def test_only_the_newest_frame_is_kept_and_given_once(supervise):
    stamps = []
    source = supervise(lambda: Counting(50), stall_s=60, clock=lambda: stamps.append(7) or 7.0)
    until(lambda: len(stamps) == 50)
    frame = source.next_frame(0)
    assert frame.image[0, 0, 0] == 50
    assert 7 < frame.t < 7.001, "time rises even where the clock is too coarse to"
    assert source.next_frame(0.01) is None


@pytest.mark.parametrize(
    ("trouble", "fault", "advice"),
    [
        ("absent", NO_CAMERA, "Plug it in"),
        ("raising", FAILED, "the bus is on fire"),
        ("crashing", FAILED, "crashed"),
        ("hung", STALLED, "cable"),
    ],
)
def test_a_camera_that_fails_is_shown_and_comes_back(supervise, tmp_path, trouble, fault, advice):
    state = tmp_path / "state"
    state.write_text("working")
    source = supervise(lambda: CameraProcess(DRIVER, str(state)), start_s=10)
    before = until(lambda: source.next_frame(0.1))
    assert np.array_equal(before.image, PICTURE)
    assert np.array_equal(before.depth, PICTURE[..., 0].astype(np.uint16) * 9)

    state.write_text(trouble)
    until(lambda: source.fault == fault and advice in source.advice)
    state.write_text("working")
    assert len(fault) <= 16
    assert until(lambda: source.next_frame(0.1)).t > before.t
    until(lambda: source.fault is source.advice is None)
    source.close()
    until(lambda: not drivers())


def test_a_camera_missing_at_start_is_logged_once_and_found_later(supervise, caplog):
    attempts = []

    def open():
        attempts.append(1)
        if len(attempts) < 10:
            raise CameraError(NO_CAMERA, "Plug it in.")
        return Counting(1)

    source = supervise(open, stall_s=60)
    until(lambda: source.next_frame(0.1))
    assert caplog.text.count("No camera. Plug it in.") == 1


def test_an_open_that_hangs_is_left_behind_and_closed_if_it_returns(
    supervise, release, monkeypatch
):
    monkeypatch.setattr(live, "_CLOSE_S", 0.05)
    late, attempts = Counting(1), []

    def open():
        attempts.append(1)
        return late if len(attempts) == 1 and release.wait() else Counting(1)

    source = supervise(open, stall_s=0.05, start_s=0.6)
    until(lambda: source.fault == STARTING)
    until(lambda: len(attempts) > 1)
    release.set()
    until(late.closed.is_set)
    assert late.given == 0


def test_a_camera_that_once_started_quickly_is_not_waited_for_long(supervise, monkeypatch):
    monkeypatch.setattr(live, "_QUICK_START_S", 0.1)
    opened = []

    def open():
        opened.append(Counting(frames=0 if opened else 1))
        return opened[-1]

    supervise(open, stall_s=0.05, start_s=3600)
    assert until(lambda: len(opened) > 2)


def test_closing_returns_though_the_driver_never_does(supervise, release, monkeypatch):
    monkeypatch.setattr(live, "_CLOSE_S", 0.05)
    camera = Counting(1)
    camera.close, camera.closed = release.wait, release
    source = supervise(lambda: camera, stall_s=60)
    until(lambda: source.next_frame(0.1))
    source.close()
    assert source.next_frame(3600) is None


def test_many_reconnects_leave_no_threads_or_cameras_behind(supervise):
    threads, alive, opened = threading.active_count(), weakref.WeakSet(), []

    def open():
        alive.add(camera := Counting(2))
        opened.append(camera.closed)
        return camera

    source = supervise(open, stall_s=0.002, retry_s=0)
    until(lambda: len(opened) > 150)
    gc.collect()
    assert threading.active_count() <= threads + 4
    assert len(alive) <= 3
    source.close()
    until(lambda: all(closed.is_set() for closed in opened))


def test_hung_processes_leave_nothing_behind(tmp_path):
    me = psutil.Process()
    state, before = tmp_path / "state", (me.num_fds(), me.children())
    for _ in range(2):
        state.write_text("working")
        camera = CameraProcess(DRIVER, str(state))
        camera.read()
        state.write_text("hung")
        time.sleep(0.05)
        camera.close()
    assert me.num_fds() <= before[0]
    assert set(me.children()) <= set(before[1])


def test_drivers_that_cannot_be_killed_do_not_pile_up(supervise, tmp_path, monkeypatch):
    (state := tmp_path / "state").write_text("working")
    monkeypatch.setattr(live, "_CLOSE_S", 0.1)
    monkeypatch.setattr(process, "_GRACE_S", 0.01)
    monkeypatch.setattr(subprocess.Popen, "kill", lambda _: None)

    def open():  # a stopped process stands in for one that hangs inside the kernel
        camera = CameraProcess(DRIVER, str(state))
        camera._child.send_signal(signal.SIGSTOP)
        return camera

    source = supervise(open, stall_s=0.02, start_s=0.02)
    try:
        until(lambda: "stuck" in (source.advice or ""))
        assert len(drivers()) < 5
    finally:
        source.close()
        monkeypatch.undo()
        for driver in drivers():
            driver.kill()
    until(lambda: not process._killed)
    with closing(CameraProcess(DRIVER, str(state))) as camera:
        assert np.array_equal(camera.read().image, PICTURE)


def test_a_hung_driver_ends_when_its_parent_is_killed(tmp_path):
    (tmp_path / "state").write_text("hung")
    program = (
        "import sys; from edgesign.capture.process import CameraProcess\n"
        "camera = CameraProcess(*sys.argv[1:]); print(flush=True); camera.read()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", program, DRIVER, tmp_path / "state"],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        stdout=subprocess.PIPE,
    ) as parent:
        parent.stdout.readline()
        (driver,) = psutil.Process(parent.pid).children()
        parent.kill()
    until(lambda: not _command(driver))
