"""Judges a photo, which shows a shape and no movement."""

import numpy as np

from edgesign.recognition.beam import TRACED_FROM
from edgesign.recognition.speller import Sighting
from edgesign.tutor.grading.alphabet import Alphabet, resting
from edgesign.tutor.grading.drawn import misshapen
from edgesign.tutor.grading.footage import Moment
from edgesign.tutor.grading.grade import Grade, unseen
from edgesign.tutor.grading.targets import Kind, Target
from edgesign.vision.hands import hand_size, palm_centre

NEEDS_VIDEO = "A photo cannot show this sign's movement: use a video"


class Still:
    def __init__(self, target: Target, alphabet: Alphabet) -> None:
        self._target, self._alphabet = target, alphabet
        self._looks: list[Moment] = []

    def see(self, moment: Moment) -> None:
        count = len(moment.glimpses)
        if count and count == len((self._looks or [moment])[0].glimpses):
            self._looks.append(moment)

    def over(self, t: float) -> bool:
        return True

    def grade(self) -> Grade | None:
        sign = self._target.sign
        if self._target.kind not in (Kind.LETTER, Kind.DIGIT):
            return unseen(NEEDS_VIDEO)
        if not self._looks:
            return None
        # The most prominent hand signs, unless the other is held clearly higher.
        joints = self._looks[0].joints
        heights = palm_centre(joints)[:, 1] / hand_size(joints[0])
        which = int((heights + 0.8 * np.arange(len(joints))).argmin())
        sightings = []
        for look in self._looks:
            points, outline = look.joints[which], look.glimpses[which].outline
            scores = self._alphabet.scores(points, outline, self._target.mode)
            sightings.append(Sighting(look.t, points, scores))
        if resting(sightings):
            return None
        if sign in TRACED_FROM:
            return misshapen(sign, sightings, self._alphabet) or unseen(NEEDS_VIDEO)
        return self._alphabet.grade(sign, sightings)
