"""The avatar signing a text, as a picture for any moment.

>>> performance = Performance("Hello, my name is ANA.")
>>> picture = performance.picture(performance.words[1].start, size=(480, 360))
"""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

import cv2
import numpy as np

from edgesign.avatar.caption import Caption
from edgesign.avatar.expression import Expression, Span
from edgesign.avatar.face import Face
from edgesign.avatar.figure import AT_REST, DOWN, RESTING, Arm, Arms
from edgesign.avatar.repertoire import Moves, Repertoire
from edgesign.avatar.script import Cue, Kind, cues
from edgesign.avatar.spelling import LARGEST_SIDE
from edgesign.avatar.stage import Stage
from edgesign.avatar.timeline import Move, Timeline
from edgesign.errors import InputError
from edgesign.recognition.taught.signs import Sign

LONGEST_TEXT = 2000
"""Characters: about two minutes of speech."""
SLOWEST, FASTEST = 0.25, 3.0
SIZE = (640, 480)
SMALLEST_SIDE = 64
_STILL_SECONDS = 0.3
_AWAY_SECONDS = 0.7
_CAPTION_SHARE = 0.12

_stage = lru_cache(2)(Stage)


@dataclass(frozen=True)
class Word:
    """A word as written, or the few words of one sign, and the seconds in which it is signed."""

    text: str
    start: float
    end: float


class Performance:
    """Raises ``InputError`` for a text that is empty or too long, or a speed out of range.

    A ``Cue`` in place of the text is performed as it stands.
    ``left`` signs left-handed. ``taught`` signs come before the avatar's own; unless ``asl``,
    they belong to another sign language and are all that it uses.
    """

    def __init__(
        self,
        text: str | Cue,
        speed: float = 1.0,
        *,
        left: bool = False,
        taught: Iterable[Sign] = (),
        asl: bool = True,
    ) -> None:
        if not SLOWEST <= speed <= FASTEST:
            raise InputError(f"The speed must be from {SLOWEST} to {FASTEST:g}, not {speed:g}.")
        written = text if isinstance(text, str) else text.text
        if len(written) > LONGEST_TEXT:
            raise InputError(
                f"The avatar signs up to {LONGEST_TEXT} characters at a time, not {len(written)}."
            )
        self._speed, self._left = speed, left
        repertoire = Repertoire(written, taught, asl)
        self.cues = cues(text, repertoire.lexicon) if isinstance(text, str) else [text]
        self._arms, self._spans = _choreographed(self.cues, repertoire)
        self.seconds = self._arms.seconds / speed
        self.words = [
            Word(cue.text, start / speed, end / speed)
            for cue, (start, _, end) in zip(self.cues, self._spans, strict=True)
        ]
        self._caption = lru_cache(2)(partial(Caption, [cue.text for cue in self.cues]))

    def arms(self, t: float) -> Arms:
        return self._arms.at(t * self._speed)

    def face(self, t: float) -> Face:
        return self._expression.at(t * self._speed)

    def picture(self, t: float, size: tuple[int, int] = SIZE) -> np.ndarray:
        """A new BGR picture of ``size`` (width, height). Before and after, the figure rests."""
        width, height = size
        if not all(SMALLEST_SIDE <= side <= LARGEST_SIDE for side in size):
            raise InputError(
                f"Each side of the picture must be {SMALLEST_SIDE} to {LARGEST_SIDE} px, "
                f"not {width} by {height}."
            )
        t = min(max(t, 0.0), self.seconds)
        strip = width, round(_CAPTION_SHARE * min(height, width))
        figure = _stage((width, height - strip[1])).draw(self.arms(t), self.face(t))
        number = max(bisect_right(self.words, t, key=lambda word: word.start) - 1, 0)
        word = self.words[number]
        line = self._caption(strip).picture(number, (t - word.start) / (word.end - word.start))
        return cv2.vconcat([cv2.flip(figure, 1) if self._left else figure, line])

    @cached_property
    def _expression(self) -> Expression:
        return Expression(self.cues, self._spans)


def _choreographed(
    script: Sequence[Cue], repertoire: Repertoire
) -> tuple[Timeline[Arms], list[Span]]:
    """Joins each part's moves to the next one's, from rest to rest."""
    moves, spans = [Move(_STILL_SECONDS, AT_REST)], []
    t, was_spelling = _STILL_SECONDS, False
    for cue in script:
        start, formed = t, None
        for part in cue.parts:
            own, spelling = repertoire.moves(part), part.kind is Kind.SPELLED
            lead: list[Move[Arms]] = []
            if spelling and was_spelling and moves[-1].to is not AT_REST:
                lead += _gap(moves[-1].to, drop=formed is None and cue.text.isupper())
            lead.append(_travel((lead or moves)[-1].to, own[0].to))
            t += sum(move.seconds for move in lead)
            formed = formed or t
            t += sum(move.seconds for move in own)
            moves += [*lead, *own]
            was_spelling = spelling
        spans.append((start, formed or start, t))
    moves += [_travel(moves[-1].to, AT_REST), Move(_STILL_SECONDS, AT_REST)]
    return Timeline(moves), spans


def _gap(arms: Arms, drop: bool) -> Moves:
    """Parts two spelled words. The hand relaxes and dips, or for clarity leaves the picture."""
    if drop:
        return [_travel(arms, AT_REST), Move(_AWAY_SECONDS, AT_REST)]
    strong = arms.strong
    relaxed = Arm(RESTING.pose, strong.turn, strong.centre + 0.5 * DOWN)
    return [Move(0.2, Arms(relaxed, RESTING))]


def _travel(start: Arms, end: Arms) -> Move[Arms]:
    distance = max(
        math.dist(start.strong.centre, end.strong.centre),
        math.dist(start.weak.centre, end.weak.centre),
    )
    return Move(0.19 + 0.045 * distance, end)
