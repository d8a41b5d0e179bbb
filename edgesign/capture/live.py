"""Keeps a camera running, and holds only its newest frame."""

import contextlib
import dataclasses
import logging
import threading
import time
from collections.abc import Callable

from edgesign.capture.camera import STALLED, STARTING, Camera, CameraError, as_camera_error
from edgesign.capture.frame import Frame

log = logging.getLogger(__name__)

_CLOSE_S = 0.8
_QUICK_START_S = 3.0
_CHECK_CABLE = "It sends no pictures. Check its cable and its power supply."


class LiveSource:
    """Calls ``open`` for a camera, and again whenever that one fails or falls silent.

        source = LiveSource(MyCamera)
        frame = source.next_frame(timeout=0.1)  # None while source.fault is set

    A silence of ``stall_s`` is a fault. A camera has ``start_s`` to give its first picture, or
    less once it has shown how long it needs. Attempts are ``retry_s`` apart. ``clock`` stamps
    the frames.
    """

    live = True

    def __init__(
        self,
        open: Callable[[], Camera],
        *,
        stall_s: float = 1.5,
        start_s: float = _QUICK_START_S,
        retry_s: float = 0.5,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._open, self._clock = open, clock
        self._stall_s, self._start_s, self._retry_s = stall_s, start_s, retry_s
        self._patience_s = start_s
        self._problem: CameraError | None = None
        self._newest: Frame | None = None
        self._stamp = float("-inf")
        self._arrived = threading.Condition()
        self._closed = threading.Event()
        self._attempt = _Attempt(open, self._deliver)
        self._supervisor = threading.Thread(target=self._supervise, name="camera", daemon=True)
        self._supervisor.start()

    @property
    def fault(self) -> str | None:
        problem = self._problem
        return problem.fault if problem else None

    @property
    def advice(self) -> str | None:
        problem = self._problem
        return problem.advice if problem else None

    def next_frame(self, timeout: float) -> Frame | None:
        with self._arrived:
            self._arrived.wait_for(lambda: self._newest or self._closed.is_set(), timeout)
            frame, self._newest = self._newest, None
        return frame

    def close(self) -> None:
        with self._arrived:
            self._closed.set()
            self._attempt.over.set()
            self._arrived.notify_all()
        self._supervisor.join(_CLOSE_S)

    def _supervise(self) -> None:
        while True:
            problem = self._watch(self._attempt)
            if problem and not self._closed.is_set():
                self._report(problem)
            self._attempt.end()
            self._closed.wait(self._retry_s)
            with self._arrived:
                if self._closed.is_set():
                    return
                self._attempt = _Attempt(self._open, self._deliver)

    def _watch(self, attempt: "_Attempt") -> CameraError | None:
        """Wait for the attempt to go wrong, and say how."""
        while not attempt.over.wait(self._stall_s / 10):
            with self._arrived:
                silence = time.monotonic() - attempt.heard
                if silence > (self._stall_s if attempt.started else self._patience_s):
                    attempt.over.set()
                    return CameraError(STALLED, _CHECK_CABLE)
                if silence > self._stall_s and not self._problem:
                    self._problem = CameraError(STARTING, "It has not sent a picture yet.")
        if not attempt.started:  # It is gone, and a slower one may take its place.
            self._patience_s = self._start_s
        return attempt.problem

    def _report(self, problem: CameraError) -> None:
        with self._arrived:
            before, self._problem, self._newest = self._problem, CameraError(*problem.args), None
        if not before or before.args != problem.args:
            log.warning("%s", problem)

    def _deliver(self, attempt: "_Attempt", frame: Frame) -> None:
        with self._arrived:
            if attempt.over.is_set():
                return
            if not attempt.started:
                took = time.monotonic() - attempt.heard
                self._patience_s = min(self._start_s, max(_QUICK_START_S, 2 * took))
            attempt.heard, attempt.started = time.monotonic(), True
            self._stamp = max(self._clock(), self._stamp + 1e-6)
            self._newest = dataclasses.replace(frame, t=self._stamp)
            before, self._problem = self._problem, None
            self._arrived.notify_all()
        if before:
            log.info("The camera is working")


class _Attempt:
    """One opening of the camera, on a thread that can be left behind if the driver hangs."""

    def __init__(
        self, open: Callable[[], Camera], deliver: Callable[["_Attempt", Frame], None]
    ) -> None:
        self.heard, self.started = time.monotonic(), False
        self.over = threading.Event()
        self.problem: CameraError | None = None
        self._unclosed: list[Camera] = []
        self._reader = threading.Thread(target=self._read, args=(open, deliver), daemon=True)
        self._reader.start()

    def end(self) -> None:
        """Close the camera, on a thread of its own because closing can hang as well."""
        closer = threading.Thread(target=self._close, daemon=True)
        closer.start()
        deadline = time.monotonic() + _CLOSE_S
        for thread in (closer, self._reader):
            thread.join(max(0, deadline - time.monotonic()))

    def _read(
        self, open: Callable[[], Camera], deliver: Callable[["_Attempt", Frame], None]
    ) -> None:
        try:
            camera = open()
            self._unclosed.append(camera)
            while not self.over.is_set():
                deliver(self, camera.read())
        except Exception as error:  # No driver's fault may end the supervision.
            # A copy, since the traceback would keep the driver's frames alive.
            self.problem = CameraError(*as_camera_error(error).args)
        self.over.set()
        self._close()

    def _close(self) -> None:
        # Whichever thread pops the camera closes it, and a broken one may fail to close.
        with contextlib.suppress(Exception):
            self._unclosed.pop().close()
