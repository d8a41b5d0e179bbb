"""Judges an attempt at a word sign or a taught one."""

from functools import cached_property

from edgesign.recognition.taught.knowledge import model_of
from edgesign.recognition.taught.signs import shows_a_hand
from edgesign.recognition.words.lexicon import Lexicon
from edgesign.recognition.words.network import WordNetwork
from edgesign.recognition.words.track import Track
from edgesign.tutor.grading import motions
from edgesign.tutor.grading.descriptions import LOOK_ALIKES, NEEDS_BOTH
from edgesign.tutor.grading.footage import Moment, track_of
from edgesign.tutor.grading.grade import Grade, Hint, unseen, wrong
from edgesign.tutor.grading.heads import head_grade
from edgesign.tutor.grading.motions import Motion
from edgesign.tutor.grading.stillness import Stillness
from edgesign.tutor.grading.stretches import Stretches
from edgesign.tutor.grading.targets import Kind, Target

ENOUGH, LIKELY = 0.01, 0.5
"""A word's chance, among all 1,934 signs that the network learnt, from which it passes, and from
which it is named as what was signed instead."""
LEAD = 2.0
"""A look-alike that is this many times as likely refuses it, as father must for mother."""
ALIKE = 0.38
"""The likeness to a taught sign that passes. Reading asks more, but of the person who taught it."""
GROSS = 1.3
"""A fault of this size refuses a taught sign, whose model is just what the teacher wants."""
MOTIONLESS = 0.08
"""Palm lengths of reach."""
TO_PASS, TO_FAIL = 0.7, 2.0
"""Seconds of stillness after a sign, if the hands stay in view."""
BOTH_HANDS = Hint("Use both hands, and keep both in view")
LOST_ONE = "One hand was hidden: keep both in view, and a little apart"
ONE_SIGN = Hint("Make just the one sign, then lower your hands")
AS_THE_MODEL = "Watch the model again, and copy its shape and movement"


class WordSign:
    def __init__(self, target: Target, network: WordNetwork) -> None:
        self._target, self._network = target, network
        self._taught = target.taught[0].examples if target.kind is Kind.TAUGHT else ()
        self._how = Hint(target.description or AS_THE_MODEL)
        self._moments: list[Moment] = []
        self._stillness = Stillness()
        self._checked: tuple[float, bool, bool] | None = None
        self._judged: tuple[int, Grade | None, bool] = (0, None, False)

    def see(self, moment: Moment) -> None:
        if self._moments or moment.glimpses:
            self._moments.append(moment)
            self._stillness.see(moment.t, moment.joints)

    def over(self, t: float) -> bool:
        """A pause ends a right attempt. A wrong one must be a sign, and stay paused or drop."""
        still = self._stillness
        dropped, paused = still.dropped(t), still.seconds() > TO_FAIL
        state = (still.moved_at, dropped, paused)
        if not (dropped or still.seconds() > TO_PASS) or state == self._checked:
            return False
        self._checked = state
        grade, signed = self._judgement()
        if grade and (not grade.hints or ((dropped or paused) and signed)):
            return True
        if dropped and not (grade and t - self._moments[0].t > TO_FAIL):
            self._moments, self._judged = [], (0, None, False)  # The hand was only passing.
        return dropped and bool(self._moments)

    def grade(self) -> Grade | None:
        return self._judgement()[0]

    def _judgement(self) -> tuple[Grade | None, bool]:
        """With whether the movement was any sign at all. The network runs once for each length."""
        if self._judged[0] != len(self._moments):
            track, grade, signed = track_of(self._moments), None, False
            if track and shows_a_hand(track) and (found := Stretches.of(track, self._network)):
                grade, signed = self._graded(track, found), found.signed
            self._judged = len(self._moments), grade, signed
        return self._judged[1:]

    def _graded(self, track: Track, stretches: Stretches) -> Grade | None:
        sign, motion = self._target.sign, Motion.in_track(track)
        chances = stretches.chances(self._network.vocabulary)
        if self._taught:
            likeness, hands = stretches.likeness(self._lexicon)
            # The rise and the drop are cut off in two ways, and either may get it wrong.
            cut = Motion.of(hands, track.mouth_height)
            passes = likeness >= ALIKE and not all(map(self._gross, (motion, cut)))
        else:
            alike = {word for group in LOOK_ALIKES if sign in group for word in group}
            least = max([ENOUGH, *(chances.get(word, 0.0) / LEAD for word in alike)])
            passes = chances[sign] >= least and motion.reach > MOTIONLESS
        if stretches.idle and not passes:
            return None
        if stretches.several:
            return wrong([ONE_SIGN, self._how])
        if passes and self._lacks_a_hand(motion):  # Or the tracker took two hands for one.
            return unseen(BOTH_HANDS.text)
        if passes:
            return head_grade(self._target, self._moments)
        best = max(chances, key=chances.__getitem__)
        taken_for = best if chances[best] > LIKELY and best != sign and self._target.asl else ""
        # Hands that touch are often tracked as one, which the network makes nothing of.
        if not taken_for and sign in NEEDS_BOTH and not self._taught and 0 < motion.paired < 0.5:
            return unseen(LOST_ONE)
        return wrong(self._hints(motion, taken_for), taken_for)

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(self._network.vocabulary, [model_of("", self._taught, self._network)])

    @cached_property
    def _models(self) -> list[Motion]:
        if self._taught:
            return [Motion.in_track(example) for example in self._taught]
        return [motions.avatars(self._target.sign)] if self._target.has_model else []

    def _lacks_a_hand(self, motion: Motion) -> bool:
        if self._taught:
            return motion.paired < 0.15 and min(model.paired for model in self._models) > 0.6
        return motion.paired < 0.15 and self._target.sign in NEEDS_BOTH

    def _gross(self, motion: Motion) -> bool:
        return self._lacks_a_hand(motion) or motions.faults(motion, self._models)[0].size > GROSS

    def _hints(self, motion: Motion, taken_for: str) -> list[Hint]:
        fixes = [BOTH_HANDS] if self._lacks_a_hand(motion) else []
        if self._models:
            fixes += [f.hint for f in motions.faults(motion, self._models) if f.size > 1]
        elif motion.reach <= MOTIONLESS:
            fixes.append(motions.FURTHER)
        other = [Hint(f"That looked like '{taken_for}'")] if taken_for else []
        # Another sign altogether is not mended one finger at a time.
        if other and len(fixes) != 1 and motions.FURTHER not in fixes:
            return [self._how, *other, *fixes]
        return [*fixes[:2], self._how, *other]
