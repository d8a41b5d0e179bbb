"""Speaks texts in order, and keeps account of how each one fared."""

import itertools
import math
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from edgesign.devices import sound
from edgesign.devices.peripheral import Peripheral, Step
from edgesign.devices.screen import Outcome, Utterance
from edgesign.settings import Speech

MAX_WAITING = 64
MAX_REMEMBERED = 2 * MAX_WAITING


class Speaker(Peripheral):
    """An utterance gets one try: spoken late, it would land in the wrong part of the talk."""

    name = "Speaker"

    def __init__(self, speech: Speech) -> None:
        super().__init__()
        self.utterances: tuple[Utterance, ...] = ()
        self._speech = speech
        self._output = speech.output
        self.numbers = itertools.count()
        self.audible_until = -math.inf
        self._lock = threading.Lock()
        self.advice = f"Check that the folder {speech.output} can be written."
        if self._output == "auto":
            self.advice = (
                "Plug in a speaker, set speech.device to its name from `aplay -L`, "
                "and check that the user is in the audio group."
            )

    @property
    def waiting(self) -> list[Utterance]:
        return [u for u in self.utterances if u.outcome is Outcome.SAYING]

    def say(self, text: str) -> None:
        outcome = Outcome.SAYING if len(self.waiting) < MAX_WAITING else Outcome.FAILED
        utterance = Utterance(
            next(self.numbers), text, Outcome.SILENT if self._output == "off" else outcome
        )
        with self._lock:
            self.utterances = (*self.utterances, utterance)[-MAX_REMEMBERED:]
        self.wake()

    def forget(self) -> None:
        """Drop what was said and what is still to be said."""
        with self._lock:
            self.utterances = ()

    def stop(self) -> None:
        super().stop()
        for utterance in self.waiting:
            self._settle(utterance, Outcome.FAILED)

    @contextmanager
    def connect(self) -> Iterator[Step]:
        if self._output == "off":
            yield lambda: None
            return
        output = (
            sound.Player(self._speech.device, lambda: self.stopping)
            if self._output == "auto"
            else sound.Folder(Path(self._output).expanduser())
        )
        proven = False

        def step() -> None:
            nonlocal proven
            self.allow(2 * sound.RENDER_S + sound.PLAY_GRACE_S)
            if waiting := self.waiting:
                self._speak(waiting[0], voice, output)
            elif not proven and not self.stopping:
                output.prepare()
                voice.start()
            proven = True

        with closing(sound.Voice(self._speech, lambda: self.stopping)) as voice:
            yield step

    def _speak(
        self, utterance: Utterance, voice: sound.Voice, output: sound.Player | sound.Folder
    ) -> None:
        outcome = Outcome.FAILED
        try:
            wav = voice.render(utterance.text)
            self.allow(sound.duration_s(wav) + 2 * sound.PLAY_GRACE_S)
            if isinstance(output, sound.Player):
                self.audible_until = math.inf
            output.put(wav)
            outcome = Outcome.SAID
        except Exception as error:
            self.report(error)  # a file's run ends as soon as its last utterance is settled
            raise
        finally:
            self.audible_until = min(self.audible_until, time.monotonic())
            self._settle(utterance, outcome)
            if self.waiting:
                self.wake()

    def _settle(self, utterance: Utterance, outcome: Outcome) -> None:
        settled = replace(utterance, outcome=outcome)
        with self._lock:
            self.utterances = tuple(settled if u == utterance else u for u in self.utterances)
