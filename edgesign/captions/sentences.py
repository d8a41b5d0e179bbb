"""Cuts a stream of sound into sentences, at the pauses."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

RATE = 16_000
FRAME = 512
FRAMES_PER_S = RATE / FRAME

STARTS, GOES_ON = 0.5, 0.3
LEAD_S, TAIL_S = 0.35, 0.25
LEAST_VOICE_S = 0.12
PAUSE_S = 0.6
LONG_S, LONG_PAUSE_S = 6.0, 0.2
"""Once a sentence is this long, a breath ends it, so that the reader is not kept waiting."""
LONGEST_S = 14.0


@dataclass(frozen=True, eq=False)
class Sentence:
    """``start`` is in seconds since the stream began."""

    start: float
    sound: np.ndarray


class Cutter:
    """Holds at most ``LONGEST_S`` of sound. ``detector`` gives a frame's chance of speech."""

    def __init__(self, detector: Callable[[np.ndarray], float]) -> None:
        self._detector = detector
        self._rest = np.empty(0, np.float32)
        self._lead: deque[np.ndarray] = deque(maxlen=_frames(LEAD_S))
        self._frames: list[np.ndarray] = []
        self._count = self._voiced = self._quiet = 0

    @property
    def hearing(self) -> bool:
        return bool(self._frames)

    def feed(self, samples: np.ndarray) -> Iterator[Sentence]:
        """Takes float32 samples at ``RATE``, in pieces of any length."""
        samples = np.concatenate([self._rest, samples])
        whole = len(samples) - len(samples) % FRAME
        self._rest = samples[whole:]
        for frame in samples[:whole].reshape(-1, FRAME):
            yield from self._take(frame)

    def finish(self) -> Iterator[Sentence]:
        """Ends the sentence that is under way."""
        spoken = len(self._frames) - max(0, self._quiet - _frames(TAIL_S))
        if self._voiced >= _frames(LEAST_VOICE_S):
            yield self._sentence(spoken)
        self._lead.extend(self._frames[len(self._frames) - self._quiet :])
        self._frames, self._voiced, self._quiet = [], 0, 0

    def _take(self, frame: np.ndarray) -> Iterator[Sentence]:
        self._count += 1
        chance = self._detector(frame)
        if not self._frames:
            if chance < STARTS:
                self._lead.append(frame)
                return
            self._frames = list(self._lead)
            self._lead.clear()
        self._frames.append(frame)
        self._voiced += chance >= STARTS
        self._quiet = 0 if chance >= GOES_ON else self._quiet + 1
        length_s = len(self._frames) / FRAMES_PER_S
        if self._quiet >= _frames(PAUSE_S if length_s < LONG_S else LONG_PAUSE_S):
            yield from self.finish()
        elif length_s >= LONGEST_S:
            yield self._cut_short()

    def _cut_short(self) -> Sentence:
        """Someone who never pauses is cut at their quietest moment, likely between two words."""
        first, last = _frames(LONG_S), len(self._frames) - _frames(1.0)
        power = np.convolve(np.square(self._frames).mean(axis=1), np.ones(3), "same")
        cut = first + int(power[first:last].argmin())
        sentence = self._sentence(cut)
        del self._frames[:cut]
        return sentence

    def _sentence(self, frames: int) -> Sentence:
        start = (self._count - len(self._frames)) / FRAMES_PER_S
        return Sentence(start, np.concatenate(self._frames[:frames]))


def _frames(seconds: float) -> int:
    return round(seconds * FRAMES_PER_S)
