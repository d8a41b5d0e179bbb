"""A pipeline and a camera that do as a test says. Run as a program, it is edgesign with them."""

import queue
import sys
import threading
import time
import types
from contextlib import contextmanager

from edgesign import settings
from edgesign.conversation.conversation import Conversation
from edgesign.devices.rig import Rig
from edgesign.loop import Loop
from edgesign.recognition.reading import Mode, Reading, Word


class ScriptedPipeline:
    """A frame is the spelling so far, a finished Word, or a whole Reading."""

    def __init__(self, mode=Mode.LETTERS, words=(), knowledge=None):
        self.mode, self.spelling, self.frames = mode, "", 0

    def read(self, frame):
        self.frames += 1
        if isinstance(frame, Reading):
            return frame
        if isinstance(frame, Word):
            self.spelling = ""
            return Reading(0.0, self.mode, word=frame)
        self.spelling += frame
        return Reading(0.0, self.mode, self.spelling)

    def act(self, action):
        return Reading(0.0, self.mode, word=self.finish().word, action=action)

    def switch_to(self, mode):
        self.mode = mode

    def finish(self):
        text, self.spelling = self.spelling, ""
        return Reading(0.0, self.mode, word=Word(text, 0.9) if text else None)


class ScriptedSource:
    """Gives what is put in ``frames``, and raises it if it is an exception."""

    fault = advice = None

    def __init__(self, *frames, live=True):
        self.live, self.frames = live, queue.SimpleQueue()
        for frame in frames:
            self.frames.put(frame)

    def next_frame(self, timeout):
        try:
            frame = self.frames.get(timeout=0.005)
        except queue.Empty:
            if not self.live:
                raise EOFError from None
            return None if self.fault else ""
        if isinstance(frame, Exception):
            raise frame
        return frame

    def close(self):
        pass


@contextmanager
def appliance(source=None, **flags):
    """The real loop and parts, running beside the test."""
    chosen = settings.override(settings.Settings(), {"speech": {"output": "off"}, **flags})
    source, pipeline = source or ScriptedSource(), ScriptedPipeline()
    with Rig(chosen) as rig:
        thread = threading.Thread(target=Loop(source, pipeline, Conversation(), rig).run)
        thread.start()
        try:
            yield types.SimpleNamespace(
                source=source, pipeline=pipeline, rig=rig, screen=lambda: rig.displays[-1].screen
            )
        finally:
            rig.quit = True
            thread.join()


class _Secretive(ScriptedSource):
    """Spells SECRET. As "file" it then ends; as "stuck" it then holds up the loop."""

    def __init__(self, name):
        super().__init__(*"SECRET", Word("SECRET", 0.9), live=name != "file")
        self._sticks = name == "stuck"

    def next_frame(self, timeout):
        if self._sticks and self.frames.empty():
            print("stuck", file=sys.stderr, flush=True)
            time.sleep(600)
        return super().next_frame(timeout)


if __name__ == "__main__":
    from edgesign.capture import sources
    from edgesign.cli import main

    sys.modules["edgesign.pipeline"] = types.SimpleNamespace(Pipeline=ScriptedPipeline)
    sources.open_source = _Secretive
    sys.exit(main([*sys.argv[1:], "--page", "off", "--microphone", "off"]))
