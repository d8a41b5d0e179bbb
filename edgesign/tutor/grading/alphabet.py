"""Decides whether a hand makes a given letter or digit."""

from collections.abc import Mapping, Sequence

import numpy as np

from edgesign.recognition.reading import Mode
from edgesign.recognition.shapes import SHAPES, ShapeClassifier, softmax
from edgesign.recognition.signer import SignerChooser
from edgesign.recognition.speller import Sighting
from edgesign.tutor.grading.alignment import centred
from edgesign.tutor.grading.footage import Glimpse, Moment
from edgesign.tutor.grading.forms import Forms, forms_of, straightness, tilt
from edgesign.tutor.grading.grade import RIGHT, Grade, Hint, wrong
from edgesign.vision.hands import Hand

ENOUGH = 0.2
"""The target's chance from which it passes, unless a look-alike is over twice as likely."""
LOOK_ALIKES = ("AS", "SE", "MN", "NT", "UR", "VK", "DX", "GH", "IY", "CO")
LIKELY = 0.5
TWINS = {"0": "O", "2": "V", "6": "W", "9": "F"}
_NEAR_A_DIGIT = {"0": "C", "1": "LR", "2": "KRU", "3": "K"}
"""Letters that the network was never told are not these digits."""


class Alphabet:
    """The letters and digits as ``shapes`` scores them. ``taught`` holds the user's own forms."""

    def __init__(self, shapes: ShapeClassifier, taught: Mapping[str, np.ndarray]) -> None:
        self.shapes = shapes
        self._taught = {letter: Forms(poses) for letter, poses in taught.items()}

    def forms(self, shape: str) -> Forms:
        return self._taught.get(shape) or forms_of(shape)

    def hints(self, shape: str, points: np.ndarray, taken_for: str) -> list[Hint]:
        built_in = shape not in self._taught and taken_for not in self._taught
        return self.forms(shape).hints(points, taken_for if built_in else "")

    def grade(self, shape: str, sightings: Sequence[Sighting]) -> Grade:
        """``sightings`` show one held shape, and were scored in the target's alphabet."""
        mode, other = Mode.LETTERS, Mode.DIGITS
        if shape.isdigit():
            mode, other = other, mode
        points, chances = usual_pose(sightings), usual_scores(sightings)
        elsewhere = self.shapes.scores(points, None, other)
        chance = float(chances[SHAPES[mode].index(shape)])
        if shape not in self._taught:
            near = [SHAPES[other].index(letter) for letter in _NEAR_A_DIGIT.get(shape, "")]
            chance *= 1 - float(elsewhere[near].sum())
        alike = {letter for pair in LOOK_ALIKES if shape in pair for letter in pair} - {shape}
        least = max([ENOUGH, *(chances[SHAPES[mode].index(letter)] / 2 for letter in alike)])
        if chance >= least and not self.forms(shape).gross(points):
            return RIGHT
        readings = likeliest(chances, mode, ENOUGH), likeliest(elsewhere, other)
        own = TWINS.get(shape, shape)
        taken_for = next((each for each in readings if each and TWINS.get(each, each) != own), "")
        return wrong(self.hints(shape, points, taken_for), taken_for)


class Signer:
    """Follows the one of the learner's hands that is signing, as the pipeline does of all."""

    def __init__(self, shapes: ShapeClassifier, mode: Mode) -> None:
        self._shapes, self._mode = shapes, mode
        self._chooser = SignerChooser(self._scores)
        self._glimpses: dict[Hand, Glimpse] = {}

    def see(self, moment: Moment) -> Sighting:
        self._glimpses = {glimpse.hand: glimpse for glimpse in moment.glimpses if glimpse.trusted}
        if signer := self._chooser.choose(moment.t, list(self._glimpses)):
            return Sighting(moment.t, signer.hand.points, signer.scores)
        return Sighting.of_nothing(moment.t, self._mode)

    def _scores(self, hand: Hand, signing: bool) -> np.ndarray:
        return self._shapes.scores(hand.points, self._glimpses[hand].outline, self._mode)


def likeliest(chances: np.ndarray, mode: Mode, least: float = LIKELY) -> str:
    """Empty if the hand more likely makes no sign, or no shape has the ``least`` chance."""
    best = int(chances.argmax())
    return SHAPES[mode][best : best + 1] if chances[best] >= least else ""


def usual_scores(sightings: Sequence[Sighting]) -> np.ndarray:
    return softmax(np.log([sighting.scores + 1e-9 for sighting in sightings]).mean(axis=0))


def usual_pose(sightings: Sequence[Sighting]) -> np.ndarray:
    return np.median(centred(np.array([sighting.points for sighting in sightings])), axis=0)


def resting(sightings: Sequence[Sighting]) -> bool:
    """Whether the hand makes no sign, and lies or hangs loosely open."""
    points = usual_pose(sightings)
    loose = tilt(points) > 55 and straightness(points).min() > 0.2
    return bool(loose and usual_scores(sightings)[-1] > LIKELY)
