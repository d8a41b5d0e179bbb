"""The one way in which every part is opened, watched and opened again."""

import math
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager

from edgesign.devices.screen import Fault
from edgesign.errors import EdgesignError

TICK_S = 0.25
RETRY_S = 2.0
CONNECT_S = 4.0
STEP_S = 2.0
ABANDON_S = 0.5
MAX_ABANDONED = 4

Step = Callable[[], None]


class DeviceError(EdgesignError):
    """A part cannot be used. The message is short enough for an LCD."""

    def __init__(self, problem: str, advice: str = "") -> None:
        super().__init__(problem)
        self.advice = advice


class Peripheral(ABC):
    """A part that works in a thread of its own, so that no frame waits for it.

    After an exception it is closed and opened again. A thread that hangs cannot be ended, so it
    is left behind and a new one opens the part. A part that only one thread may hold, such as a
    pin or a terminal, unsets ``reopen_when_hung`` and goes on when the call returns.
    """

    name: str
    advice = ""
    state = "ready"
    """For ``doctor`` and the page, while there is no fault."""
    reopen_when_hung = True

    def __init__(self) -> None:
        self.stopping = False
        self.tried = threading.Event()
        self._wake = threading.Event()
        self._fault: Fault | None = None
        self._deadline = math.inf
        self._thread: threading.Thread | None = None
        self._abandoned: list[threading.Thread] = []

    @abstractmethod
    def connect(self) -> AbstractContextManager[Step]:
        """Open the part. The step is called on each ``wake``, and a few times a second."""

    def start(self) -> None:
        self._deadline = math.inf
        self._thread = threading.Thread(target=self._work, name=self.name, daemon=True)
        self._thread.start()

    def wake(self) -> None:
        self._wake.set()

    def allow(self, seconds: float) -> None:
        """For a step: it counts as hung unless it ends, or calls this again, within ``seconds``."""
        if self._is_current():
            self._deadline = time.monotonic() + seconds

    def report(self, error: Exception) -> None:
        """For a step that must have its fault on show before it raises."""
        if self._is_current():
            self._fault = self._explain(error)
            self.tried.set()

    def check(self) -> Fault | None:
        """What is wrong, if anything. Call it often: this is what notices a hang."""
        late_s = time.monotonic() - self._deadline
        if late_s > 0:
            self._fault = Fault(self.name, "not answering", self.advice)
            self.tried.set()
        if late_s > ABANDON_S and self.reopen_when_hung and self._thread and not self.stopping:
            self._abandoned = [thread for thread in self._abandoned if thread.is_alive()]
            if len(self._abandoned) < MAX_ABANDONED:
                self._abandoned.append(self._thread)
                self.start()
        return self._fault

    def stop(self) -> None:
        """Ask for one last step, which flushes, and then for closing. Does not wait."""
        self.stopping = True
        self.wake()

    def join(self, timeout_s: float) -> None:
        if self._thread:
            self._thread.join(max(timeout_s, 0.0))

    def _is_current(self) -> bool:
        return threading.current_thread() is self._thread

    def _work(self) -> None:
        while self._is_current():
            last_try = self.stopping
            self._wake.clear()
            try:
                self._serve()
                return
            except Exception as error:  # drivers raise anything, and none may end the run
                self.report(error)
            self.allow(math.inf)
            if last_try or not self._is_current():
                return
            if not self.stopping:
                self._wake.wait(RETRY_S)

    def _serve(self) -> None:
        self.allow(CONNECT_S)
        with self.connect() as step:
            while self._is_current():
                self._wake.clear()
                last_step = self.stopping
                self.allow(STEP_S)
                step()
                if last_step or not self._is_current():
                    return
                self.allow(math.inf)
                self._fault = None
                self.tried.set()
                self._wake.wait(TICK_S)

    def _explain(self, error: Exception) -> Fault:
        match error:
            case DeviceError():
                return Fault(self.name, str(error), error.advice or self.advice)
            case ImportError():
                advice = (
                    f"{error}. Run the installer again, or in the checkout: pip install '.[pi]'"
                )
                return Fault(self.name, "no driver", advice)
        refused = any(isinstance(e, PermissionError) for e in (error, error.__context__))
        problem = "not allowed" if refused else "not found"
        return Fault(self.name, problem, f"{self.advice} ({error})")
