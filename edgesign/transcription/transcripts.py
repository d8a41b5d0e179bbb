"""A recording's words: where a part of it may end, and how they become one result."""

import heapq
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from edgesign.recognition.decoder import MOST_ALTERNATIVES
from edgesign.recognition.reading import Reading, Word

# Seconds.
WARM_UP = 4.0
"""A part runs on at least this far into the next, which may have begun in the middle of a word."""
QUIET = 1.5
LONGEST_OVERLAP = 40.0


@dataclass(frozen=True)
class Fingertip:
    """``x`` and ``y`` are in the upright photo's pixels, from its top left corner."""

    finger: str
    x: float
    y: float


@dataclass(frozen=True)
class Result:
    """``text`` is empty if nothing was signed. ``confidence`` is the chance that it is all right.

    ``fingertips`` is None unless the file is a photo. ``drawing`` is the annotated copy, if any.
    """

    text: str
    confidence: float
    alternatives: tuple[str, ...] = ()
    fingertips: tuple[Fingertip, ...] | None = None
    drawing: Path | None = None


@dataclass(frozen=True)
class Part:
    """Words, each with the time at which it ended. The next part counts from ``until``."""

    words: list[tuple[float, Word]]
    until: float = math.inf

    @classmethod
    def of(cls, readings: Iterable[Reading], end: float = math.inf) -> "Part":
        """Take readings to a little after ``end``, and leave the word in hand to the next part.

        Two runs may end one word a little apart, so the parts meet where no word ends.
        """
        words: list[tuple[float, Word]] = []
        ended_at, next_has_it_whole = -math.inf, False
        for reading in readings:
            t = reading.t
            words += [(t, word) for word in reading.words]
            ended_at = t if reading.words else ended_at
            next_has_it_whole |= t > end + WARM_UP and not reading.spelling
            if next_has_it_whole and t - ended_at > QUIET:
                return cls(words, t - QUIET / 2)
            if t > end + LONGEST_OVERLAP and reading.words:
                return cls(words, t + QUIET / 5)
        return cls(words)


def stitched(parts: Iterable[Part]) -> list[Word]:
    words, since = [], -math.inf
    for part in parts:
        words += [word for t, word in part.words if t > since]
        since = max(since, part.until)
    return words


def joined(words: Sequence[Word]) -> Result:
    """Each alternative changes one word: the more doubtful that word, the sooner it comes."""
    texts = [word.text for word in words]
    changes = (
        (word.confidence / (1.001 - word.confidence) * 2**rank, place, other)
        for place, word in enumerate(words)
        for rank, other in enumerate(word.alternatives)
    )
    alternatives = (
        " ".join([*texts[:place], other, *texts[place + 1 :]])
        for _, place, other in heapq.nsmallest(MOST_ALTERNATIVES, changes)
    )
    confidence = math.prod(word.confidence for word in words) if words else 0.0
    return Result(" ".join(texts), float(confidence), tuple(alternatives))
