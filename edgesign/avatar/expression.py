"""Moves the lips, brows and head in time with the hands."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from edgesign.avatar.face import Face
from edgesign.avatar.lips import SHUT, Mouth, mouths
from edgesign.avatar.script import Brows, Cue, Head
from edgesign.avatar.timeline import Move, Timeline

Span = tuple[float, float, float]
"""When the hands set out for a word, when they have formed its opening, and when it ends."""

_SETTLING_SECONDS = 0.2
_SOUND_SECONDS = 0.13
_SLOWEST_SOUND_SECONDS = 0.4
_SHAKES_A_SECOND, _NODS_A_SECOND = 2.0, 2.4
_BLINK_EVERY, _BLINK_SECONDS = 3.7, 0.16
_BROWS = {Brows.LEVEL: 0.0, Brows.RAISED: 1.0, Brows.LOWERED: -1.0}


class _Manner(NamedTuple):
    brows: float = 0.0
    shaking: float = 0.0
    nodding: float = 0.0

    def blend(self, other: "_Manner", share: float) -> "_Manner":
        return _Manner(*(a + share * (b - a) for a, b in zip(self, other, strict=True)))


class Expression:
    def __init__(self, cues: Sequence[Cue], spans: Sequence[Span]) -> None:
        self._manner = Timeline(_manners(cues, spans))
        self._lips = Timeline(_lips(mouths([cue.spoken for cue in cues]), spans))

    def at(self, t: float) -> Face:
        brows, shaking, nodding = self._manner.at(t)
        nod = nodding * (0.4 + 0.6 * math.sin(math.tau * _NODS_A_SECOND * t))
        to_blink = abs(t % _BLINK_EVERY - _BLINK_EVERY + _BLINK_SECONDS) / (_BLINK_SECONDS / 2)
        return Face(
            turn=0.24 * shaking * math.sin(math.tau * _SHAKES_A_SECOND * t),
            tip=0.2 * nod + 0.05 * abs(brows),
            brows=brows,
            denying=shaking,
            blink=max(1 - to_blink, 0.0) if self._manner.lasts_past(t) else 0.0,
            mouth=self._lips.at(t),
        )


def _manners(cues: Sequence[Cue], spans: Sequence[Span]) -> Iterator[Move[_Manner]]:
    yield Move(spans[0][0], _Manner())
    for cue, (start, _, end) in zip(cues, spans, strict=True):
        manner = _Manner(_BROWS[cue.brows], cue.head is Head.SHAKE, cue.head is Head.NOD)
        yield Move(_SETTLING_SECONDS, manner)
        yield Move(end - start - _SETTLING_SECONDS, manner)
    yield Move(2 * _SETTLING_SECONDS, _Manner())


def _lips(words: Sequence[Sequence[Mouth]], spans: Sequence[Span]) -> Iterator[Move[Mouth]]:
    """A word's sounds are spread over its sign or its letters, and the lips shut between words."""
    t = 0.0
    for shapes, (start, formed, end) in zip(words, spans, strict=True):
        steps = len(shapes) + 1
        begin = max(min(formed - _SOUND_SECONDS, end - steps * _SOUND_SECONDS), start)
        each = min((end - begin) / steps, _SLOWEST_SOUND_SECONDS)
        yield Move(max(begin - t, 0.0), SHUT)
        yield from (Move(each, shape) for shape in (*shapes, SHUT))
        t = begin + steps * each
