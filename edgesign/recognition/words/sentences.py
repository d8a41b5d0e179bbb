"""Turns a stream into words: signs, refined by the head, and the spelled names between them."""

import math
from collections import deque
from collections.abc import Callable

import numpy as np

from edgesign.recognition.gestures import Gestures
from edgesign.recognition.reading import Action, Word
from edgesign.recognition.speller import Sighting, Speller
from edgesign.recognition.words.commands import Commands
from edgesign.recognition.words.manner import HeadMovements, refined
from edgesign.recognition.words.spotter import Spotted, Spotter
from edgesign.recognition.words.track import Row
from edgesign.vision.head import Head

LONE_LETTER = 0.55
"""Seconds of spelling that a word of one letter needs. Any hand passes through letters."""


class Sentences:
    """With no ``new_speller``, spelling gives nothing.

    The speller runs behind the spotter, and is shown only what was not taken for a sign.
    """

    def __init__(
        self, spotter: Spotter, gestures: Gestures, new_speller: Callable[[], Speller] | None
    ) -> None:
        self._spotter, self._new_speller = spotter, new_speller
        self._speller = new_speller() if new_speller else None
        self._commands, self._head = Commands(gestures), HeadMovements()
        self._sightings: deque[Sighting] = deque()
        self._spotted: deque[Spotted] = deque()
        self._spelled, self._in_place = 0.0, False

    @property
    def spelling(self) -> str:
        return self._speller.spelling if self._speller and self._spelled else ""

    @property
    def at_rest(self) -> bool:
        return self._spotter.idle and not (self._spotted or self.spelling)

    def see(
        self, sighting: Sighting, hands: np.ndarray, head: Head | None
    ) -> tuple[list[Word], Action | None]:
        """``sighting`` is the signing hand, and ``hands`` is ``(count, 21, 3)``."""
        t, row, commands = sighting.t, Row.of(sighting.t, hands, head), self._commands
        if head:
            self._head.see(t, head.step)
        action = commands.see(t, sighting.points if sighting.seen else None, row.hands)
        if action:
            self._spotted += self._spotter.finish()
            self._spotted = deque(s for s in self._spotted if s.end <= commands.began)
            return self.end(commands.began), action
        if commands.acted:
            return [], None
        self._sightings.append(sighting)
        self._spotted += self._spotter.see(row)
        # What overlaps the shape of a gesture waits, to see whether that is what it was.
        words = []
        while self._spotted and self._spotted[0].end <= commands.began:
            words += self._take(self._spotted.popleft())
        waiting = self._spotted[0].start if self._spotted else math.inf
        return words + self._spell(min(waiting, commands.began, self._spotter.settled_until)), None

    def end(self, t: float = math.inf) -> list[Word]:
        """Give out whatever was signed up to ``t``, and start afresh."""
        spotted = [*self._spotted, *self._spotter.finish()]
        self._spotted.clear()
        words = [word for found in spotted for word in self._take(found)]
        words += self._spell(t) + self._end_spelling()
        self._sightings.clear()
        return words

    def _take(self, found: Spotted) -> list[Word]:
        if not found.word:
            words = self._spell(found.start)
            self._spelled += found.spelling * (found.end - found.start)
            self._in_place |= found.in_place
            return words
        words = self._spell(found.start) + self._end_spelling()
        while self._sightings and self._sightings[0].t <= found.end:
            self._sightings.popleft()
        return [*words, refined(found.word, self._head.during(found.start, found.end))]

    def _spell(self, until: float) -> list[Word]:
        words = []
        while self._sightings and self._sightings[0].t < until:
            sighting = self._sightings.popleft()
            if self._speller:
                words += self._if_spelled(self._speller.see(sighting))
        return words

    def _end_spelling(self) -> list[Word]:
        if not (self._speller and self._new_speller):
            return []
        words = self._if_spelled(self._speller.finish())
        self._speller, self._spelled, self._in_place = self._new_speller(), 0.0, False
        return words

    def _if_spelled(self, word: Word | None) -> list[Word]:
        """The speller finds letters in any movement, so the spotter must have seen spelling."""
        if word is None:
            return []
        seen = self._spelled > (LONE_LETTER if len(word.text) == 1 else 0)
        # A short word, spelled smoothly, can pass for one unknown sign.
        likely = self._in_place and len(word.text) > 2
        self._spelled, self._in_place = 0.0, False
        return [word] if seen or likely else []
