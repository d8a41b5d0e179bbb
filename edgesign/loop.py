"""The main loop: frames to readings, to the conversation or the tutor, and on to the outputs."""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Protocol

from edgesign.capture.frame import Frame, Joints
from edgesign.capture.photos import Photo
from edgesign.capture.sources import Source
from edgesign.conversation.conversation import Conversation
from edgesign.devices.keys import Press, Switch
from edgesign.devices.rig import Rig
from edgesign.devices.screen import CAMERA, TOO_DARK, Fault, Screen
from edgesign.devices.speaker import MAX_WAITING
from edgesign.errors import InputError
from edgesign.recognition.reading import Action, Mode, Origin, Reading

if TYPE_CHECKING:
    from edgesign.tutor.session import Session

POLL_S = 0.05
"""How long keys, buttons and faults can wait while no frame comes."""
DARK_LINGERS_S = 1.0
"""So that the notice does not flicker at dusk."""
REFRESH_S = 0.25
"""How soon the tutor learns of a new lesson or learner."""


class Reader(Protocol):
    """The part of the pipeline that the loop uses."""

    @property
    def mode(self) -> Mode: ...

    def read(self, frame: Frame | Joints) -> Reading: ...

    def read_photo(self, frame: Frame) -> Reading: ...

    def act(self, action: Action) -> Reading: ...

    def switch_to(self, mode: Mode) -> None: ...

    def finish(self) -> Reading: ...


Request = Callable[["Loop"], object]


class Remote(Protocol):
    """Watches and drives the loop from another thread, as the page does. No method may wait."""

    def see(self, frame: Frame | Joints, reading: Reading) -> bool:
        """True keeps the reading out of the conversation, as while a sign is being taught."""

    def requests(self) -> Iterable[Request]:
        """What to do between two frames."""


class Loop:
    def __init__(
        self,
        source: Source,
        pipeline: Reader,
        conversation: Conversation,
        rig: Rig,
        remote: Remote | None = None,
        new_tutor: "Callable[[], Session] | None" = None,
    ) -> None:
        self.tutor: Session | None = None
        self._new_tutor = new_tutor
        self._own_mode = pipeline.mode
        self._attempt: object = None
        self._refresh_at = 0.0
        self._remote = remote
        self._source = source
        self.pipeline = pipeline
        self.conversation = conversation
        self.rig = rig
        self._notice = ""
        self._dark_at = 0.0
        self._streaming = False

    def run(self) -> None:
        """Until the source ends or the user quits. What a file said is spoken before returning."""
        try:
            while not self.rig.quit:
                self._turn()
        except EOFError:
            take_last = self.tutor.finish if self.tutor else self._take
            take_last(self.pipeline.finish())
            self._end()
            return
        except InputError:  # a file that breaks off, maybe in the middle of a word
            self._end()
            raise
        self.conversation.close()
        self._show()

    def act(self, action: Action) -> None:
        self._take(self.pipeline.act(action))

    def switch_to(self, mode: Mode) -> None:
        """As the Mode action does, it ends the word."""
        if mode is not self.pipeline.mode:
            self._take(self.pipeline.finish())
            self.pipeline.switch_to(mode)

    def _restart(self, mode: Mode) -> None:
        """Read afresh in ``mode``, dropping whatever was half signed."""
        self.pipeline.finish()
        self.pipeline.switch_to(mode)

    def set_tutoring(self, on: bool) -> None:
        """The conversation waits as it is, and goes on afterwards in the mode that it had."""
        if on and not self.tutor and self._new_tutor:
            self._break_off()
            self._own_mode, self.tutor = self.pipeline.mode, self._new_tutor()
        elif self.tutor and not on:
            self.tutor = None
            self._restart(self._own_mode)
        self.rig.microphone.paused = self.tutor is not None  # nobody would read its captions

    def speak(self, texts: Iterable[str]) -> None:
        for text in texts:
            self.rig.speaker.say(text)

    def _turn(self) -> None:
        if (frame := self._source.next_frame(POLL_S)) is not None:
            self._see(frame)
        elif self._source.fault and self._streaming:
            self._streaming, self._notice = False, ""
            self._break_off()
        for press in self.rig.actions():
            self._press(press)
        for request in self._remote.requests() if self._remote else ():
            request(self)
        if self.tutor:
            self._follow(self.tutor)
        self._show()
        if not self._source.live:  # a file can wait, so none of its words is dropped
            self._await_speech(at_most=MAX_WAITING // 2)

    def _see(self, frame: Frame | Joints) -> None:
        pipeline = self.pipeline
        reading = pipeline.read_photo(frame) if isinstance(frame, Photo) else pipeline.read(frame)
        self._streaming = True
        self._note_light(reading)
        if self._remote and self._remote.see(frame, reading):
            return
        if self.tutor:
            self.tutor.see(reading, frame)
        else:
            self._take(reading)

    def _press(self, press: Press) -> None:
        if isinstance(press, Switch):
            self.set_tutoring(not self.tutor)
        elif self.tutor:
            self.tutor.press(press)
        else:
            self.act(press)

    def _follow(self, tutor: "Session") -> None:
        if time.monotonic() >= self._refresh_at:
            self._refresh_at = time.monotonic() + REFRESH_S
            tutor.refresh()
        if tutor.closed:
            self.set_tutoring(False)
        elif tutor.mode is not self.pipeline.mode or tutor.attempt not in (None, self._attempt):
            self._attempt = tutor.attempt
            self._restart(tutor.mode)

    def _break_off(self) -> None:
        """Whole signs stand. Only spelling can be left half done."""
        last = self.pipeline.finish()
        if self.tutor:
            self.tutor.interrupt()
            return
        half = last.word if last.word and last.word.origin is Origin.SPELLED else None
        for word in last.earlier if half else last.words:
            self._take(Reading(last.t, last.mode, word=word))
        self.conversation.interrupt(half)

    def _note_light(self, reading: Reading) -> None:
        if reading.too_dark:
            self._notice, self._dark_at = TOO_DARK, reading.t
        elif abs(reading.t - self._dark_at) > DARK_LINGERS_S:
            self._notice = ""

    def _take(self, reading: Reading) -> None:
        if reading.action is Action.MODE:
            modes = list(Mode)
            self.pipeline.switch_to(modes[(modes.index(self.pipeline.mode) + 1) % len(modes)])
        elif reading.action is Action.CLEAR:
            self.rig.speaker.forget()
            self.rig.microphone.forget()
        self.speak(self.conversation.take(reading))

    def _show(self) -> None:
        fault = self._source.fault
        faults = (Fault(CAMERA, fault, self._source.advice or ""),) if fault else ()
        draft, choices = self.conversation.draft, self.conversation.choices
        mode = self._own_mode if self.tutor else self.pipeline.mode
        screen = Screen(mode, draft, faults=faults, notice=self._notice, choices=choices)
        self.rig.show(replace(screen, tutor=self.tutor.view) if self.tutor else screen)

    def _end(self) -> None:
        self.conversation.close()
        self._await_speech(at_most=0)
        self._show()

    def _await_speech(self, at_most: int) -> None:
        while len(self.rig.speaker.waiting) > at_most and not self.rig.quit:
            self._show()
            time.sleep(POLL_S / 5)
            if not at_most:
                self.rig.actions()  # only Q still counts
