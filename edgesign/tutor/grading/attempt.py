"""Watches the pipeline's readings until an attempt is over."""

from dataclasses import replace

import numpy as np

from edgesign.capture.frame import Frame, Joints
from edgesign.recognition.reading import Reading
from edgesign.recognition.taught.signs import shows_a_hand
from edgesign.recognition.words.track import Track, two_slots
from edgesign.tutor.grading.grade import RIGHT, Grade, Hint, unseen, wrong
from edgesign.tutor.grading.targets import Target

WAIT = 12.0
"""Seconds with no hand, after which an attempt is unseen."""


class Attempt:
    def __init__(self, target: Target) -> None:
        self.target = target
        self._frames: list[tuple[float, np.ndarray]] = []
        self._texts: list[str] = []
        self._spelling, self._dark = "", False
        self._seen_at: float | None = None

    def see(self, reading: Reading, frame: Frame | Joints | None = None) -> Grade | None:
        """Take the next reading. Returns the grade once the attempt is over.

        Pass the reading's ``frame`` too: it tells where the picture ends, and how sharp it is.
        """
        if self._seen_at is None or reading.hand_seen:
            self._seen_at = reading.t
        if reading.scene:
            self._frames.append((reading.t, two_slots(reading.scene.joints)))
        self._texts += [word.text for word in reading.words]
        self._spelling, self._dark = reading.spelling, reading.too_dark
        return self.finish() if self._texts or reading.t - self._seen_at > WAIT else None

    def finish(self) -> Grade:
        """Judge what has been seen so far."""
        text = " ".join(self._texts) or self._spelling
        if not text:
            return unseen("Too dark: add light" if self._dark else "Show your hand to the camera")
        grade = (
            RIGHT if text == self.target.sign else wrong([Hint(f"That looked like {text}")], text)
        )
        track = Track.faceless(*map(np.array, zip(*self._frames))) if self._frames else None
        return replace(grade, track=track if track and shows_a_hand(track) else None)
