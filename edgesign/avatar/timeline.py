"""Anything that can be blended, moved from key to key and read at any moment."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import Generic, Protocol, Self, TypeVar

_ROUNDING = 1e-9


class Blendable(Protocol):
    def blend(self, other: Self, share: float) -> Self: ...


State = TypeVar("State", bound=Blendable)


@dataclass(frozen=True)
class Move(Generic[State]):
    """Reaches ``to`` in ``seconds``; if ``eased``, from rest to rest."""

    seconds: float
    to: State
    eased: bool = True


class Timeline(Generic[State]):
    """Starts where its first move ends. While nothing moves, ``at`` gives one same object."""

    def __init__(self, moves: Iterable[Move[State]]) -> None:
        self._moves = list(moves)
        self._times = [0.0, *accumulate(move.seconds for move in self._moves)]
        self.seconds = self._times[-1]

    def lasts_past(self, t: float) -> bool:
        return t < self.seconds - _ROUNDING

    def at(self, t: float) -> State:
        index = bisect_right(self._times, t + _ROUNDING) - 1
        if index >= len(self._moves):
            return self._moves[-1].to
        if index < 1:
            return self._moves[0].to
        before, move = self._moves[index - 1].to, self._moves[index]
        if move.to is before:
            return before
        share = (t - self._times[index]) / move.seconds
        return before.blend(move.to, share * share * (3 - 2 * share) if move.eased else share)
