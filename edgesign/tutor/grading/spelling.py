"""Judges an attempt at a fingerspelled word or a number, and finds the letters at fault."""

import difflib
from collections.abc import Iterator

from edgesign.recognition.beam import TRACED_FROM
from edgesign.tutor.grading import traces
from edgesign.tutor.grading.alphabet import Alphabet, likeliest, usual_pose
from edgesign.tutor.grading.footage import Moment
from edgesign.tutor.grading.grade import RIGHT, Grade, Hint, wrong
from edgesign.tutor.grading.letters import Letters
from edgesign.tutor.grading.targets import Target
from edgesign.tutor.grading.verifying import verified

SETTLED, GIVEN_UP = 1.2, 3.0
"""Seconds with no new letter that end an attempt: when it is right so far, and when it is not."""
_LONGEST_SHOWN = 20


class SpelledWord:
    def __init__(self, target: Target, alphabet: Alphabet, letters: Letters) -> None:
        self._target, self._sign = target, target.sign
        self._alphabet, self._letters = alphabet, letters

    def see(self, moment: Moment) -> None:
        self._letters.see(moment)

    def over(self, t: float) -> bool:
        letters = self._letters
        text, quiet = letters.text, t - letters.changed_at
        if len(text) >= len(self._sign):
            return not letters.spelling or quiet > (SETTLED if text == self._sign else GIVEN_UP)
        return bool(text) and quiet > GIVEN_UP * (1 if letters.stillness.dropped(t) else 2)

    def grade(self) -> Grade | None:
        wanted, made = self._sign, self._letters.finish()
        if not made:
            return None
        if made == wanted or verified(self._target, self._letters, self._alphabet):
            return RIGHT
        matcher = difflib.SequenceMatcher(None, wanted, made, autojunk=False)
        slips = list(self._slips(matcher, made))
        hints = [hint for _, hint in slips]
        if matcher.ratio() < 0.4:
            hints.insert(0, Hint(f"That read as {made[:_LONGEST_SHOWN]}. Spell {'-'.join(wanted)}"))
        return wrong(hints, made, sorted({place for place, _ in slips if place is not None}))

    def _slips(
        self, matcher: difflib.SequenceMatcher[str], made: str
    ) -> Iterator[tuple[int | None, Hint]]:
        """Each with its place in the target, unless it is a letter too many."""
        wanted = self._sign
        for change, start, end, made_start, made_end in matcher.get_opcodes():
            if change == "equal":
                continue
            instead = made[made_start:made_end]
            for place, taken_for in zip(range(start, end), instead, strict=False):
                fix = self._fix(wanted[place], taken_for)
                text = f"For {wanted[place]}, {fix.text[0].lower()}{fix.text[1:]}"
                yield place, Hint(text, fix.fingers)
            for place in range(start + len(instead), end):
                letter = wanted[place]
                if letter * 2 in wanted[max(place - 1, 0) : place + 2] and letter in made:
                    yield place, Hint(f"Double the {letter}: slide your hand a little to the side")
                else:
                    yield place, Hint(f"The {letter} was missing: hold it for a moment")
            extra = instead[end - start :][:_LONGEST_SHOWN]
            if len(extra) == 1 and extra in wanted[max(end - 1, 0) : end + 1]:
                yield None, Hint(f"Keep the {extra} still: moving it doubles it")
            elif extra:
                where = f"after the {wanted[end - 1]}" if end else f"before the {wanted[0]}"
                yield None, Hint(f"Leave out the {extra} {where}")

    def _fix(self, letter: str, taken_for: str) -> Hint:
        if taken_for in TRACED_FROM.get(letter, ""):
            return traces.hint(letter, None)
        if letter in TRACED_FROM.get(taken_for, ""):
            return Hint("Keep your hand still")
        mode = self._target.mode
        shown = [s for s in self._letters.sightings if likeliest(s.scores, mode) == taken_for]
        points = usual_pose(shown) if shown else self._alphabet.forms(taken_for).usual
        return self._alphabet.hints(letter, points, taken_for)[0]
