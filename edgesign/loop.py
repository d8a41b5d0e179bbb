"""The main loop: frames to readings, to the conversation, to the speaker and the displays."""

import time
from typing import Protocol

from edgesign.capture.frame import Frame, Joints
from edgesign.capture.photos import Photo
from edgesign.capture.sources import Source
from edgesign.conversation.conversation import Conversation
from edgesign.devices.rig import Rig
from edgesign.devices.screen import CAMERA, Fault, Screen
from edgesign.devices.speaker import MAX_WAITING
from edgesign.errors import InputError
from edgesign.recognition.reading import Action, Mode, Reading

POLL_S = 0.05
"""How long keys, buttons and faults can wait while no frame comes."""
DARK_LINGERS_S = 1.0
"""So that the notice does not flicker at dusk."""


class Reader(Protocol):
    """The part of the pipeline that the loop uses."""

    @property
    def mode(self) -> Mode: ...

    def read(self, frame: Frame | Joints) -> Reading: ...

    def read_photo(self, frame: Frame) -> Reading: ...

    def act(self, action: Action) -> Reading: ...

    def finish(self) -> Reading: ...


class Loop:
    def __init__(
        self, source: Source, pipeline: Reader, conversation: Conversation, rig: Rig
    ) -> None:
        self._source = source
        self._pipeline = pipeline
        self._conversation = conversation
        self._rig = rig
        self._notice = ""
        self._dark_at = 0.0
        self._streaming = False

    def run(self) -> None:
        """Until the source ends or the user quits. What a file said is spoken before returning."""
        try:
            while not self._rig.quit:
                self._turn()
        except EOFError:
            self._take(self._pipeline.finish())
            self._end()
            return
        except InputError:  # a file that breaks off, maybe in the middle of a word
            self._end()
            raise
        self._conversation.close()
        self._show()

    def _turn(self) -> None:
        if (frame := self._source.next_frame(POLL_S)) is not None:
            pipeline = self._pipeline
            reading = (
                pipeline.read_photo(frame) if isinstance(frame, Photo) else pipeline.read(frame)
            )
            self._streaming = True
            self._note_light(reading)
            self._take(reading)
        elif self._source.fault and self._streaming:
            self._streaming, self._notice = False, ""
            self._conversation.interrupt(self._pipeline.finish().word)
        for action in self._rig.actions():
            self._take(self._pipeline.act(action))
        self._show()
        if not self._source.live:  # a file can wait, so none of its words is dropped
            self._await_speech(at_most=MAX_WAITING // 2)

    def _note_light(self, reading: Reading) -> None:
        if reading.too_dark:
            self._notice, self._dark_at = "Too dark", reading.t
        elif abs(reading.t - self._dark_at) > DARK_LINGERS_S:
            self._notice = ""

    def _take(self, reading: Reading) -> None:
        if reading.action is Action.CLEAR:
            self._rig.speaker.forget()
        for text in self._conversation.take(reading):
            self._rig.speaker.say(text)

    def _show(self) -> None:
        fault = self._source.fault
        faults = (Fault(CAMERA, fault, self._source.advice or ""),) if fault else ()
        draft = self._conversation.draft
        self._rig.show(Screen(self._pipeline.mode, draft, faults=faults, notice=self._notice))

    def _end(self) -> None:
        self._conversation.close()
        self._await_speech(at_most=0)
        self._show()

    def _await_speech(self, at_most: int) -> None:
        while len(self._rig.speaker.waiting) > at_most and not self._rig.quit:
            self._show()
            time.sleep(POLL_S / 5)
            if not at_most:
                self._rig.actions()  # only Q still counts
