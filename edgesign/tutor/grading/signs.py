"""Judges an attempt at a word sign or a taught one, and the head movement that goes with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from edgesign.recognition.shapes import softmax
from edgesign.recognition.taught.knowledge import model_of
from edgesign.recognition.taught.signs import shows_a_hand
from edgesign.recognition.timing import TICK
from edgesign.recognition.words import network as words
from edgesign.recognition.words.features import features, travel, windows_of
from edgesign.recognition.words.lexicon import TAUGHT_FROM, UNKNOWN_ODDS, Lexicon
from edgesign.recognition.words.manner import NEGATIVE, UNAFFECTED, HeadMovements, Movement
from edgesign.recognition.words.track import Track
from edgesign.tutor.grading import motions
from edgesign.tutor.grading.descriptions import TWO_HANDED
from edgesign.tutor.grading.footage import Moment, track_of
from edgesign.tutor.grading.grade import RIGHT, Grade, Hint, Verdict, unseen, wrong
from edgesign.tutor.grading.motions import Motion
from edgesign.tutor.grading.stillness import Stillness
from edgesign.tutor.grading.targets import Kind, Target

ENOUGH = 0.02
"""The target's chance, among 1,934 signs, from which it passes."""
LIKELY = 0.5
GROSS = 1.6
"""A fault of this size refuses a taught sign, whose model is just what the teacher wants."""
MOTIONLESS = 0.1
"""Palm lengths of reach. A tremor has more than half of this."""
# Seconds.
TO_PASS, TO_FAIL = 0.7, 2.0
"""Of stillness after a sign, if the hands stay in view."""
_LENGTHS, _HOP = np.array([6, 10, 14, 20, 28, 38, 50]), 3
"""Ticks."""
_MOST_ENDS = 60
_A_SIGN = 0.25
_WITH_THE_HEAD = {
    Movement.SHAKE: Hint("Shake your head, there and back twice, as you sign"),
    Movement.NOD: Hint("Nod twice as you sign"),
}
NO_SHAKE = Hint("Keep your head still: a shake means 'not'")
NO_FACE = "Keep your face in the picture too"
BOTH_HANDS = Hint("Use both hands, and keep both in view")


@dataclass(frozen=True, eq=False)
class _Windows:
    """Every stretch of a track that could be the sign, as the word network describes it."""

    hands: np.ndarray
    seconds: np.ndarray
    travel: np.ndarray
    descriptions: np.ndarray
    kinds: np.ndarray

    @classmethod
    def of(cls, track: Track, network: words.WordNetwork) -> "_Windows | None":
        ticks = track.ticks()
        ends = np.arange(len(ticks) - 1, 3, -max(_HOP, len(ticks) // _MOST_ENDS))
        spans = np.array(sorted({(max(end - n, 0), end) for end in ends for n in _LENGTHS}), float)
        hands = windows_of(ticks, *spans.T)
        shown = np.isfinite(hands[..., 0, 0]).any(axis=2).mean(axis=1) >= 0.6
        if not shown.any():
            return None
        hands, seconds = hands[shown], np.ptp(spans[shown], axis=1) * TICK
        table = features(hands, seconds, np.full(len(hands), track.mouth_height))
        return cls(hands, seconds, travel(table), *network.describe(table))


class WordSign:
    def __init__(self, target: Target, network: words.WordNetwork) -> None:
        self._target, self._network = target, network
        self._moments: list[Moment] = []
        self._stillness = Stillness()
        self._checked = (0.0, False)
        self._signed = False
        """Whether the movement last judged was more than raising a hand, or fidgeting."""

    def see(self, moment: Moment) -> None:
        if self._moments or moment.glimpses:
            self._moments.append(moment)
            self._stillness.see(moment.t, moment.joints)

    def over(self, t: float) -> bool:
        still = self._stillness
        final = still.dropped(t) or still.seconds() > TO_FAIL
        if not (final or still.seconds() > TO_PASS) or self._checked == (still.moved_at, final):
            return False
        self._checked = (still.moved_at, final)
        grade = self.grade()
        if grade and (grade.verdict is Verdict.RIGHT or (final and self._signed)):
            return True
        if grade and still.dropped(t) and self._moments[-1].t - self._moments[0].t > TO_FAIL:
            return True
        if still.dropped(t):
            self._moments.clear()
        return False

    def grade(self) -> Grade | None:
        track = track_of(self._moments)
        if not (track and shows_a_hand(track) and (windows := _Windows.of(track, self._network))):
            return None
        target, lexicon = self._target, Lexicon(self._network.vocabulary)
        quality = windows.kinds[:, words.Kind.SIGN] * lexicon.familiarity(windows.descriptions)
        weights = np.maximum(quality, 1e-6) * windows.seconds
        chances = self._chances(words.unit(weights @ windows.descriptions))
        self._signed = bool(quality.max() > _A_SIGN)
        named = self._network.vocabulary.words
        taken_for = named[chances.argmax()] if chances.max() > LIKELY and target.asl else ""
        whole = Motion.in_track(track)
        if target.kind is Kind.TAUGHT:
            fits = self._taught.likeness(windows.descriptions, windows.seconds, windows.travel)[
                :, 0
            ]
            passes, best = fits.max() >= TAUGHT_FROM, fits.argmax()
        else:
            passes = chances[named.index(target.sign)] >= ENOUGH and whole.reach > MOTIONLESS
            best = weights.argmax()
        if passes:
            cut = Motion.of(windows.hands[best], track.mouth_height)
            if target.kind is not Kind.TAUGHT or not all(map(self._gross, (whole, cut))):
                return self._with_head()
        elif np.median(windows.kinds[:, words.Kind.IDLE]) > 0.9 and not self._signed:
            return None
        return wrong(self._hints(whole, taken_for), "" if taken_for == target.sign else taken_for)

    @cached_property
    def _taught(self) -> Lexicon:
        model = model_of("", self._target.taught[0].examples, self._network)
        return Lexicon(self._network.vocabulary, [model])

    @cached_property
    def _models(self) -> Sequence[Motion]:
        if self._target.kind is Kind.TAUGHT:
            return [Motion.in_track(example) for example in self._target.taught[0].examples]
        return [motions.avatars(self._target.sign)] if self._target.has_model else []

    def _chances(self, description: np.ndarray) -> np.ndarray:
        vocabulary = self._network.vocabulary
        named = np.arange(len(vocabulary.signs)) < len(vocabulary.words)
        bias = np.where(named, 0, np.log(UNKNOWN_ODDS))
        return softmax(words.SHARPNESS * vocabulary.signs @ description + bias)[named]

    def _lacks_a_hand(self, motion: Motion) -> bool:
        if self._target.kind is Kind.TAUGHT:
            return motion.paired < 0.15 and min(model.paired for model in self._models) > 0.6
        return motion.paired < 0.15 and self._target.sign in TWO_HANDED

    def _gross(self, motion: Motion) -> bool:
        faults = motions.faults(motion, self._models)
        return self._lacks_a_hand(motion) or any(fault.size > GROSS for fault in faults)

    def _hints(self, motion: Motion, taken_for: str) -> list[Hint]:
        target = self._target
        faults = motions.faults(motion, self._models) if self._models else []
        fixes = [BOTH_HANDS] * self._lacks_a_hand(motion) + [f.hint for f in faults if f.size > 1]
        if not self._models and motion.reach <= MOTIONLESS:
            fixes.append(motions.FURTHER)
        how = Hint(target.description or "Watch the model again, and copy its shape and movement")
        if taken_for in ("", target.sign):
            return [*fixes[:2], how]
        # Another sign altogether is not mended one finger at a time.
        return [how, Hint(f"That looked like '{taken_for}'"), *fixes]

    def _with_head(self) -> Grade:
        target, moments = self._target, self._moments
        handed = [moment for moment in moments if moment.glimpses]
        if np.mean([moment.head is not None for moment in handed]) < 0.5:
            if target.head and handed[0].width:
                return unseen(NO_FACE)
            return RIGHT
        made = _head_movements(moments)
        if target.head and target.head not in made:
            return wrong([_WITH_THE_HEAD[target.head]], target.sign)
        if Movement.SHAKE in made - {target.head} and target.sign not in NEGATIVE | UNAFFECTED:
            return wrong([NO_SHAKE], f"{target.sign} (shake)")
        return RIGHT


def _head_movements(moments: Sequence[Moment]) -> set[Movement | None]:
    movements, found = HeadMovements(), set()
    for number, moment in enumerate(moments, 1):
        if moment.head:
            movements.see(moment.t, moment.head.step)
        if number % 40 == 0 or number == len(moments):
            found.add(movements.during(moment.t - 5, moment.t))
    return found
