"""Teaches a sign from the loop's own frames, with the recorder that `edgesign teach` uses."""

import queue
import time
from contextlib import suppress

from edgesign.capture.frame import Frame, Joints
from edgesign.errors import EdgesignError
from edgesign.recognition.taught import collisions, signs
from edgesign.recognition.taught.knowledge import Knowledge
from edgesign.recognition.taught.store import Store
from edgesign.recording import Recorder
from edgesign.web.errors import PageError

NO_FRAMES_S = 5.0


class Examples:
    """Those of one new sign, until it is saved. To the recorder, it is a source."""

    live = True
    advice = None

    def __init__(self, name: str, phrase: str) -> None:
        """Whatever can be refused is refused here, before anyone signs."""
        self._name, self._phrase = signs.checked_texts(name, phrase.strip() or None)
        if Store().has(self._name):
            raise PageError(f"{self._name} is taught already. Forget it first.", 409)
        self.prompt = "Get ready."
        self.sign: signs.Sign | None = None
        self._closed = False
        self._frames: queue.Queue[Frame | Joints] = queue.Queue(maxsize=4)
        self._frame_at = time.monotonic()

    @property
    def fault(self) -> str | None:
        stopped = time.monotonic() - self._frame_at > NO_FRAMES_S
        return "The camera gives no picture" if stopped else None

    def see(self, frame: Frame | Joints) -> None:
        """From the loop's thread."""
        self._frame_at = time.monotonic()
        with suppress(queue.Full):
            self._frames.put_nowait(frame)

    def next_frame(self, timeout: float) -> Frame | Joints | None:
        if self._closed:
            raise EOFError
        with suppress(queue.Empty):
            return self._frames.get(timeout=timeout)
        return None

    def close(self) -> None:
        self._closed = True

    def record(self) -> None:
        """Takes as long as the signer does. Then ``prompt`` says how it went."""
        try:
            recorder = Recorder()
            if frame := self.next_frame(1.0):
                recorder.see(frame)  # or loading the networks would eat into the first example
            examples = recorder.from_camera(
                self, signs.FEWEST_EXAMPLES, lambda prompt: setattr(self, "prompt", prompt)
            )
            sign = signs.Sign.checked(self._name, self._phrase, examples)
            warnings = collisions.warnings(sign, Knowledge(Store()))
            self.prompt = " ".join([f"{sign.name} is recorded.", *warnings, "Save it to use it."])
            self.sign = sign
        except (EdgesignError, EOFError) as error:
            self.prompt = str(error)
        finally:
            self._frames = queue.Queue(maxsize=1)
