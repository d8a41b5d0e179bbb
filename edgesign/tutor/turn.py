"""One sign's turn: when an attempt starts, and when it is time to move on."""

import math

from edgesign.capture.frame import Frame, Joints
from edgesign.recognition.reading import Reading
from edgesign.tutor.grading import Attempt, Grade, Grader, Target, Verdict
from edgesign.tutor.view import Phase
from edgesign.vision.hands import Hand

TRIES = 3
AWAY_S, AWAY_PALMS = 0.4, 2.0
"""A hand has been lowered once it has been out of sight, or this far off, for this long."""
RIGHT_S, LAST_HINT_S = 4.0, 10.0


class Turn:
    """A hand that is still up from before is never judged: an attempt starts once it has left.

    ``grade`` is the last one. It stays through the next attempt, so its hint can be followed.
    """

    def __init__(self, target: Target, grader: Grader, raised: Hand | None) -> None:
        self._target, self._grader = target, grader
        self.misses, self.passed, self.over = 0, False, False
        self.grade: Grade | None = None
        self.attempt: Attempt | None = None
        self._raised, self._hand_came = raised, False
        self._timer, self._closing_s = Timer(), 0.0
        self.again(raised)

    @property
    def phase(self) -> Phase:
        if self._closing_s:
            return Phase.CLOSING
        if self.attempt:
            return Phase.WATCHING if self._hand_came else Phase.READY
        return Phase.LOWER if self._raised else Phase.READY

    def again(self, raised: Hand | None) -> None:
        """Back to the start of the turn, though its misses stand."""
        self.grade = None
        self._wait(raised)
        if raised is None:
            self.arm()

    def arm(self) -> None:
        """Start an attempt now, dropping any that is under way."""
        self._wait(None)
        self.attempt = self._grader.attempt(self._target)

    def see(self, reading: Reading, frame: Frame | Joints, hand: Hand | None) -> Grade | None:
        """Gives each grade that is worth keeping. ``hand`` is the signer's, as last seen."""
        if self.attempt:
            self._hand_came |= reading.hand_seen
            grade = self.attempt.see(reading, frame)
            return grade and self._take(grade, hand)
        self._raised = self._raised or hand
        if self._closing_s:
            self.over = self._timer.at(reading.t) >= self._closing_s
        elif hand and self._raised and _near(hand, self._raised):
            self._timer = Timer()
        elif self._timer.at(reading.t) >= AWAY_S:
            self.arm()
        return None

    def finish(self, last: Reading) -> Grade | None:
        """The recording has ended."""
        if not self.attempt:
            return None
        return self._take(self.attempt.see(last) or self.attempt.finish(), None)

    def _take(self, grade: Grade, hand: Hand | None) -> Grade | None:
        if grade.verdict is Verdict.UNSEEN and not self._hand_came:  # nobody tried
            self.arm()
            return None
        self.grade = grade
        self.passed |= grade.verdict is Verdict.RIGHT
        self.misses += grade.verdict is Verdict.WRONG
        self._wait(hand)
        if grade.verdict is Verdict.RIGHT:
            self._closing_s = RIGHT_S
        elif grade.verdict is Verdict.WRONG and self.misses >= TRIES:
            self._closing_s = LAST_HINT_S
        return grade

    def _wait(self, raised: Hand | None) -> None:
        self.attempt, self._raised, self._hand_came = None, raised, False
        self._timer, self._closing_s = Timer(), 0.0


class Timer:
    """Seconds of frames since the first look. A camera that starts again may restart its clock."""

    def __init__(self) -> None:
        self._last, self._seconds = math.inf, 0.0

    def at(self, t: float) -> float:
        self._seconds += max(t - self._last, 0.0)
        self._last = t
        return self._seconds


def _near(hand: Hand, before: Hand) -> bool:
    return math.dist(hand.centre, before.centre) < AWAY_PALMS * before.size
