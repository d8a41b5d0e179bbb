"""Frames in, readings out: the one way through, for cameras, files and the tools alike."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

import numpy as np

from edgesign.capture.frame import Frame, Joints
from edgesign.recognition.gestures import Gestures
from edgesign.recognition.prior import English, Prior
from edgesign.recognition.reading import Action, Mode, Reading, Word
from edgesign.recognition.shapes import ShapeClassifier
from edgesign.recognition.signer import SignerChooser
from edgesign.recognition.speller import Sighting, Speller
from edgesign.recognition.stills import read_still
from edgesign.recognition.timing import TICK, Timing
from edgesign.vision.hands import Hand
from edgesign.vision.light import TOO_DARK, brightness
from edgesign.vision.outline import Outline, outline_of
from edgesign.vision.search import HandSearch
from edgesign.vision.tracker import HandTracker


class Pipeline:
    """Reads one stream at a time. ``words`` are the user's own words and names."""

    def __init__(self, mode: Mode = Mode.LETTERS, words: Iterable[str] = ()) -> None:
        self.mode = Mode(mode)
        self.shapes, self.timing = ShapeClassifier(), Timing()
        self.priors = {Mode.LETTERS: English(words), Mode.DIGITS: Prior()}
        self._start_stream()

    @cached_property
    def search(self) -> HandSearch:
        """Loaded on first use, because track files need no third-party network."""
        return HandSearch()

    def read(self, frame: Frame | Joints) -> Reading:
        """Take the next frame of the stream."""
        # Frames that come faster than the decoder's ticks would add cost and nothing else.
        if frame.t < self._due - TICK / 5:
            return replace(self._reading, t=frame.t)
        self._due = max(self._due + TICK, frame.t)
        self._frame = frame
        signer = self._chooser.choose(frame.t, self._hands(frame))
        sighting = Sighting.of_nothing(frame.t, self.mode)
        action = self._gestures.see(frame.t, signer.hand.points if signer else None)
        if signer is None:
            self._outline = None
        elif self._gestures.forming in (None, Action.CLEAR):
            sighting = Sighting(frame.t, signer.hand.points, signer.scores)
        word = self._speller.see(sighting)
        self._reading = Reading(
            frame.t,
            self.mode,
            self._speller.spelling,
            hand_seen=signer is not None,
            too_dark=signer is None and _too_dark(frame),
            outline=self._outline,
        )
        return self._acted(action, word) if action else replace(self._reading, word=word)

    def act(self, action: Action) -> Reading:
        """Take a key or a button, which ends whatever was being spelled."""
        return self._acted(action, None)

    def finish(self) -> Reading:
        """End the stream, and get ready for another."""
        reading = Reading(self._reading.t, self.mode, word=self._speller.finish())
        self._start_stream()
        return reading

    def read_photo(self, frame: Frame) -> Reading:
        """Read a single picture, apart from any stream."""
        word, outline = read_still(frame, self.search, self.shapes, self.mode)
        seen = outline is not None
        dark = not seen and _too_dark(frame)
        return Reading(
            frame.t, self.mode, word=word, hand_seen=seen, too_dark=dark, outline=outline
        )

    def _start_stream(self) -> None:
        self._tracker: HandTracker | None = None
        self._gestures = Gestures()
        self._frame: Frame | Joints | None = None
        self._outline: Outline | None = None
        self._reading = Reading(0.0, self.mode)
        self._due = -math.inf
        self._start_mode()

    def _start_mode(self) -> None:
        self._chooser = SignerChooser(self._scores)
        self._speller = Speller(self.mode, self.timing, self.priors[self.mode])

    def _hands(self, frame: Frame | Joints) -> list[Hand]:
        if isinstance(frame, Joints):
            return [Hand(points) for points in frame.hands]
        self._tracker = self._tracker or HandTracker(self.search)
        return self._tracker.track(frame)

    def _scores(self, hand: Hand, signing: bool) -> np.ndarray:
        if not (signing and isinstance(self._frame, Frame)):
            return self.shapes.scores(hand.points, None, self.mode)
        self._outline = outline_of(self._frame, hand)
        return self.shapes.scores(hand.points, self._outline, self.mode)

    def _acted(self, action: Action, ended: Word | None) -> Reading:
        word = ended or self._speller.end_word()
        if action == Action.MODE:
            modes = list(Mode)
            self.mode = modes[(modes.index(self.mode) + 1) % len(modes)]
            self._start_mode()
        self._reading = replace(self._reading, mode=self.mode, spelling="")
        return replace(self._reading, word=word, action=action)


def _too_dark(frame: Frame | Joints) -> bool:
    return isinstance(frame, Frame) and brightness(frame.image) < TOO_DARK
