"""The avatar signing a text, as a picture for any moment.

>>> performance = Performance("Hello, my name is ANA.")
>>> picture = performance.picture(performance.words[1].start, size=(480, 360))
"""

import math
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import cv2
import numpy as np

from edgesign.avatar import script
from edgesign.avatar.caption import Caption
from edgesign.avatar.expression import Expression
from edgesign.avatar.face import Face
from edgesign.avatar.figure import AT_REST, DOWN, RESTING, Arm, Arms
from edgesign.avatar.movement import CHANGE_SHARE, holds, spelled
from edgesign.avatar.script import Kind, Part
from edgesign.avatar.spelling import LARGEST_SIDE
from edgesign.avatar.stage import Stage
from edgesign.avatar.timeline import Move, Timeline
from edgesign.avatar.vocabulary import ONLY_AFTER, VOCABULARY
from edgesign.errors import InputError

SLOWEST, FASTEST = 0.25, 3.0
SIZE = (640, 480)
SMALLEST_SIDE = 64
LETTER_SECONDS = 0.5
_STILL_SECONDS = 0.3
_AWAY_SECONDS = 0.7
_READING_SECONDS = (0.9, 0.08)
"""For what is only shown: to begin with, and for each character."""
_CAPTION_SHARE = 0.12

Moves = Sequence[Move[Arms]]
_stage = lru_cache(2)(Stage)


@dataclass(frozen=True)
class Word:
    """A word as written, or the few words of one sign, and the seconds in which it is signed."""

    text: str
    start: float
    end: float


class Performance:
    """Raises ``InputError`` for a text that is empty or too long, or a speed out of range."""

    def __init__(
        self,
        text: str,
        speed: float = 1.0,
        *,
        left: bool = False,
    ) -> None:
        if not SLOWEST <= speed <= FASTEST:
            raise InputError(f"The speed must be from {SLOWEST} to {FASTEST:g}, not {speed:g}.")
        self._speed, self._left = speed, left
        self._cues = script.cues(text, VOCABULARY, ONLY_AFTER)
        moves, self._spans = [Move(_STILL_SECONDS, AT_REST)], []
        t, last, last_cue = _STILL_SECONDS, None, None
        for cue in self._cues:
            start, formed = t, None
            for part in cue.parts:
                own = self._moves(part)
                lead = []
                if part.kind is Kind.SPELLED and last is Kind.SPELLED:
                    in_capitals = last_cue is not cue and cue.text.isupper()
                    lead += _gap(moves[-1].to, in_capitals)
                lead.append(_travel((lead or moves)[-1].to, own[0].to))
                t += sum(move.seconds for move in lead)
                formed = formed or t
                t += sum(move.seconds for move in own)
                moves += [*lead, *own]
                last, last_cue = part.kind, cue
            self._spans.append((start, formed or start, t))
        moves += [_travel(moves[-1].to, AT_REST), Move(_STILL_SECONDS, AT_REST)]
        self._arms = Timeline(moves)
        self.seconds = self._arms.seconds / speed
        self.words = [
            Word(cue.text, start / speed, end / speed)
            for cue, (start, _, end) in zip(self._cues, self._spans, strict=True)
        ]
        self._caption: tuple[tuple[int, int], Caption] | None = None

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
        caption = self._caption
        if caption is None or caption[0] != strip:
            caption = self._caption = strip, Caption([word.text for word in self.words], strip)
        number = max(bisect_right(self.words, t, key=lambda word: word.start) - 1, 0)
        word = self.words[number]
        line = caption[1].picture(number, (t - word.start) / (word.end - word.start))
        return cv2.vconcat([cv2.flip(figure, 1) if self._left else figure, line])

    @cached_property
    def _expression(self) -> Expression:
        return Expression(self._cues, self._spans)

    def _moves(self, part: Part) -> Moves:
        """The first holds the opening stance."""
        if part.kind is Kind.SIGNED:
            return VOCABULARY[part.text].moves
        if part.kind is Kind.SPELLED:
            return _spelling(part.text)
        return [Move(_READING_SECONDS[0] + _READING_SECONDS[1] * len(part.text), AT_REST)]


def _spelling(letters: str) -> Moves:
    word = holds(letters, (1 - CHANGE_SHARE) * LETTER_SECONDS)
    moves, last = [], None
    for move in spelled(word, CHANGE_SHARE * LETTER_SECONDS):
        if move.to is not last:
            last, arms = move.to, Arms(Arm.spelling(move.to), RESTING)
        moves.append(Move(move.seconds, arms, move.eased))
    return [*moves, Move(0.1, arms)]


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
    return Move(0.2 + 0.035 * distance, end)
