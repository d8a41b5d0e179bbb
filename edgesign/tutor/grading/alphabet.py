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
from edgesign.vision.hands import KNUCKLES, TIPS, Hand
from edgesign.vision.outline import Outline

ENOUGH = 0.2
"""The target's chance from which it passes, unless a look-alike is over twice as likely."""
LOOK_ALIKES = ("AS", "SE", "MN", "NT", "UR", "VK", "DX", "GH", "IY", "CO")
LIKELY = 0.5
TWINS = {"0": "O", "2": "V", "6": "W", "9": "F"}
_NEAR_A_DIGIT = {"0": "C", "1": "LR", "2": "KRU", "3": "K"}
"""Letters that the network was never told are not these digits."""
_E = SHAPES[Mode.LETTERS].index("E")
_TOUCHING, _ARCHED = 0.27, 0.3
"""In palm lengths, as most training Os keep within, and in straightness, as their Cs exceed."""


class Alphabet:
    """The letters and digits as ``shapes`` scores them. ``taught`` holds the user's own forms."""

    def __init__(self, shapes: ShapeClassifier, taught: Mapping[str, np.ndarray]) -> None:
        self._shapes = shapes
        self._taught = {letter: Forms(poses) for letter, poses in taught.items()}

    def forms(self, shape: str) -> Forms:
        return self._taught.get(shape) or forms_of(shape)

    def hints(self, shape: str, points: np.ndarray, taken_for: str) -> list[Hint]:
        built_in = shape not in self._taught and taken_for not in self._taught
        return self.forms(shape).hints(points, taken_for if built_in else "")

    def scores(self, points: np.ndarray, outline: Outline | None, mode: Mode) -> np.ndarray:
        """The network reads a C or an O that faces the camera as E, so it shares E's chance."""
        scores = self._shapes.scores(points, outline, mode)
        built_in = mode is Mode.LETTERS and self._taught.keys().isdisjoint("CEO")
        if built_in and scores[_E] > ENOUGH and (letter := _seen_end_on(points)):
            scores[_E] /= 2
            scores[SHAPES[mode].index(letter)] += scores[_E]
        return scores

    def passes(self, shape: str, sightings: Sequence[Sighting], enough: float = ENOUGH) -> bool:
        """``sightings`` show one held shape, and were scored in the target's alphabet."""
        points, shapes = usual_pose(sightings), SHAPES[_alphabets(shape)[0]]
        chances = dict(zip(shapes, usual_scores(sightings).tolist(), strict=False))
        if shape in _NEAR_A_DIGIT and shape not in self._taught:
            as_letter = self.scores(points, None, Mode.LETTERS)
            near = [*map(SHAPES[Mode.LETTERS].index, _NEAR_A_DIGIT[shape])]
            chances[shape] *= 1 - float(as_letter[near].sum())
        alike = (chances[letter] for pair in LOOK_ALIKES if shape in pair for letter in pair)
        least = max(enough, max(alike, default=0.0) / 2)
        return chances[shape] >= least and not self.forms(shape).gross(points)

    def grade(self, shape: str, sightings: Sequence[Sighting]) -> Grade:
        if self.passes(shape, sightings):
            return RIGHT
        points, (mode, other) = usual_pose(sightings), _alphabets(shape)
        readings = (
            likeliest(usual_scores(sightings), mode, ENOUGH),
            likeliest(self.scores(points, None, other), other),
        )
        own = TWINS.get(shape, shape)
        taken_for = next((each for each in readings if each and TWINS.get(each, each) != own), "")
        return wrong(self.hints(shape, points, taken_for), taken_for)


def _alphabets(shape: str) -> tuple[Mode, Mode]:
    """Its own, then the other."""
    return (Mode.DIGITS, Mode.LETTERS) if shape.isdigit() else (Mode.LETTERS, Mode.DIGITS)


def _seen_end_on(points: np.ndarray) -> str:
    """E's thumb lies across the palm. O's meets the index's tip, and C's stands off beside it."""
    hand = centred(points)
    knuckles, thumb = hand[KNUCKLES[-1]] - hand[KNUCKLES[0]], hand[TIPS[0]]
    across = (thumb - hand[KNUCKLES[0]]) @ knuckles / (knuckles @ knuckles)
    if np.linalg.norm(thumb - hand[TIPS[1]]) < _TOUCHING:
        return "O" if across < 0.5 else ""
    return "C" if across < 0 and straightness(hand).mean() > _ARCHED else ""


class Signer:
    """Follows the one of the learner's hands that is signing, as the pipeline does of all."""

    def __init__(self, alphabet: Alphabet, mode: Mode) -> None:
        self._alphabet, self._mode = alphabet, mode
        self._chooser = SignerChooser(self._scores)
        self._glimpses: dict[Hand, Glimpse] = {}

    def see(self, moment: Moment) -> Sighting:
        self._glimpses = {glimpse.hand: glimpse for glimpse in moment.glimpses if glimpse.trusted}
        if signer := self._chooser.choose(moment.t, list(self._glimpses)):
            return Sighting(moment.t, signer.hand.points, signer.scores)
        return Sighting.of_nothing(moment.t, self._mode)

    def _scores(self, hand: Hand, signing: bool) -> np.ndarray:
        return self._alphabet.scores(hand.points, self._glimpses[hand].outline, self._mode)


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
