"""Watches the pipeline's readings until an attempt is over."""

from collections import Counter
from dataclasses import replace
from typing import Protocol

from edgesign.capture.frame import Frame, Joints
from edgesign.recognition.reading import Reading
from edgesign.recognition.taught.signs import LONGEST_EXAMPLE, shows_a_hand
from edgesign.recognition.words.track import Track
from edgesign.tutor.grading.crowd import Crowd
from edgesign.tutor.grading.footage import DARK, Footage, Moment, moment_of, track_of
from edgesign.tutor.grading.grade import Grade, Verdict, unseen
from edgesign.tutor.grading.targets import Kind, Target

# Seconds.
WAIT = 12.0
"""With no hand of the learner's, after which an attempt is unseen."""
LONGEST, A_LETTER = 15.0, 4.0
"""From the first sight of a hand, and more for each letter of a spelled word."""
NO_HAND = "No hand was seen: hold it up in front of the camera"
ASIDE = "Move your hand to the middle of the picture"
NO_SIGN = "Raise your hand and make the sign, a little slower"


class Judge(Protocol):
    """Is shown only the learner's hands."""

    def see(self, moment: Moment) -> None: ...

    def over(self, t: float) -> bool:
        """Whether a learner at the camera has finished."""

    def grade(self) -> Grade | None:
        """None if no sign was tried."""


class Attempt:
    """Once it has given a grade, it gives that one again whatever it sees."""

    def __init__(self, target: Target, judge: Judge) -> None:
        self.target, self._judge = target, judge
        self._crowd = Crowd(target.two_handed)
        self._moments: list[Moment] = []
        self._anyone = False
        self._grade: Grade | None = None
        self._ends_at: float | None = None
        self._begun = False

    def see(self, reading: Reading, frame: Frame | Joints | None = None) -> Grade | None:
        """Take the next reading. Returns the grade once the attempt is over.

        Pass the reading's ``frame`` too: it tells where the picture ends, and how clear it is.
        """
        moment = None if self._grade else moment_of(reading, frame)
        return self.see_moment(moment) if moment else self._grade

    def see_moment(self, moment: Moment) -> Grade | None:
        if self._moments and moment.t <= self._moments[-1].t:  # The camera's clock began again.
            return self.finish()
        self._crowd.see(moment)
        self._take(moment)
        if self._ends_at is None:
            self._ends_at = moment.t + WAIT
        if self._moments[-1].glimpses and not self._begun:
            letters = len(self.target.sign) * (self.target.kind is Kind.SPELLED)
            self._begun, self._ends_at = True, moment.t + LONGEST + A_LETTER * letters
        return self.finish() if moment.t > self._ends_at or self._judge.over(moment.t) else None

    def see_all(self, footage: Footage) -> Grade:
        """A file is judged whole, so a neighbour is known from its first frame."""
        for moment in footage.moments:
            self._crowd.see(moment)
        for moment in footage.moments:
            self._take(moment)
        return self.finish()

    def finish(self) -> Grade:
        """Judge what has been seen so far."""
        self._grade = self._grade or replace(self._fairly(self._judge.grade()), track=self._track())
        return self._grade

    def _take(self, moment: Moment) -> None:
        self._anyone |= bool(moment.glimpses)
        self._moments.append(self._crowd.learners(moment))
        self._judge.see(self._moments[-1])

    def _fairly(self, grade: Grade | None) -> Grade:
        """What could not be seen well is not held against the learner."""
        if grade and grade.verdict is not Verdict.WRONG:
            return grade
        # Of two hands, the lower may be resting at the picture's edge.
        flaws = Counter(moment.upper.flaw for moment in self._moments if moment.glimpses)
        if flaws and flaws[""] < flaws.total() / 2:
            del flaws[""]
            return unseen(flaws.most_common(1)[0][0])
        if grade or flaws:
            return grade or unseen(NO_SIGN)
        if self._anyone:
            return unseen(ASIDE)
        return unseen(DARK if self._moments and self._moments[-1].dark else NO_HAND)

    def _track(self) -> Track | None:
        if not (track := track_of(self._moments)):
            return None
        track = track[track.t >= track.t[-1] - 4 * LONGEST_EXAMPLE]
        return track if shows_a_hand(track) else None
