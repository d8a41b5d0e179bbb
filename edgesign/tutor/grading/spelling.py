"""Judges an attempt at a fingerspelled word, a number, a J or a Z."""

import difflib
from collections.abc import Iterator

from edgesign.recognition.beam import TRACED_FROM
from edgesign.recognition.prior import OWN_WORD_ODDS, Prior
from edgesign.recognition.reading import Mode, Word
from edgesign.recognition.speller import Sighting, Speller
from edgesign.recognition.timing import Timing
from edgesign.tutor.grading import traces
from edgesign.tutor.grading.alphabet import (
    Alphabet,
    Signer,
    likeliest,
    resting,
    usual_pose,
    usual_scores,
)
from edgesign.tutor.grading.footage import Moment
from edgesign.tutor.grading.grade import RIGHT, Grade, Hint, Verdict, wrong
from edgesign.tutor.grading.holds import ONE_SIGN
from edgesign.tutor.grading.stillness import Stillness
from edgesign.tutor.grading.targets import Target

# Seconds.
TO_PASS, TO_FAIL = 0.5, 3.0
"""Of stillness after a J or a Z, or in place of one."""
SETTLED, GIVEN_UP = 1.2, 3.0
"""With the whole word spelled and nothing added, and with part of it and nothing more."""
_LONGEST_SHOWN = 20


class _Expected(Prior):
    """Settles close calls in the target's favour, and has no taste for English."""

    def __init__(self, text: str) -> None:
        self._text, self.so_far = text, ""

    def word(self, text: str) -> float:
        return OWN_WORD_ODDS if text and self._text.startswith(self.so_far + text) else 1.0


class _Letters:
    """Reads the learner's letters. A pause to think ends no word here."""

    def __init__(self, target: Target, alphabet: Alphabet, timing: Timing) -> None:
        self._sign, self._mode, self._alphabet = target.sign, target.mode, alphabet
        self._signer, self._expected = Signer(alphabet.shapes, target.mode), _Expected(target.sign)
        self._speller = Speller(target.mode, timing, self._expected)
        self._stillness = Stillness()
        self._sightings: list[Sighting] = []
        self._spelled_at = 0.0

    @property
    def _text(self) -> str:
        return self._expected.so_far + self._speller.spelling

    def see(self, moment: Moment) -> None:
        sighting, before = self._signer.see(moment), len(self._text)
        self._add(self._speller.see(sighting))
        if sighting.seen:
            self._sightings.append(sighting)
            self._stillness.see(moment.t, sighting.points[None])
        if len(self._text) != before:
            self._spelled_at = moment.t

    def _add(self, word: Word | None) -> None:
        self._expected.so_far += word.text if word else ""


class SpelledWord(_Letters):
    def over(self, t: float) -> bool:
        quiet = t - self._spelled_at
        if len(self._text) >= len(self._sign):
            ended = not self._speller.spelling
            return ended or quiet > (SETTLED if self._text == self._sign else GIVEN_UP)
        return bool(self._text) and quiet > GIVEN_UP * (1 if self._stillness.dropped(t) else 2)

    def grade(self) -> Grade | None:
        self._add(self._speller.finish())
        wanted, made = self._sign, self._text
        if made == wanted or not made:
            return RIGHT if made else None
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
            if extra := instead[end - start :][:_LONGEST_SHOWN]:
                where = f"after the {wanted[end - 1]}" if end else f"before the {wanted[0]}"
                yield None, Hint(f"Leave out the {extra} {where}")

    def _fix(self, letter: str, taken_for: str) -> Hint:
        if taken_for in TRACED_FROM.get(letter, ""):
            return traces.hint(letter, None)
        if letter in TRACED_FROM.get(taken_for, ""):
            return Hint("Keep your hand still")
        shown = [s for s in self._sightings if likeliest(s.scores, self._mode) == taken_for]
        points = usual_pose(shown) if shown else self._alphabet.forms(taken_for).usual
        return self._alphabet.hints(letter, points, taken_for)[0]


class TracedLetter(_Letters):
    """The speller knows a J or a Z at any usual pace. The path is for a slow one, and for hints."""

    _checked = -1.0

    def over(self, t: float) -> bool:
        still = self._stillness
        if still.dropped(t) or still.seconds() > TO_FAIL:
            return bool(self._text)
        if still.seconds() < TO_PASS or self._checked == still.moved_at:
            return False
        self._checked = still.moved_at
        return self._judged().verdict is Verdict.RIGHT

    def grade(self) -> Grade | None:
        self._add(self._speller.finish())
        return None if len(self._sightings) < 5 or resting(self._sightings) else self._judged()

    def _judged(self) -> Grade:
        letter, sightings = self._sign, self._sightings
        trace = traces.best_trace(letter, sightings)
        # The shape is judged as the drawing sets out: a J turns its fingers out of sight.
        opening = sightings[trace.first : (2 * trace.first + trace.last) // 3 + 1] if trace else []
        shapes = [misshapen(letter, part, self._alphabet) for part in (opening, sightings) if part]
        drawn = letter in self._text or bool(trace and trace.good)
        if len(set(self._text) - {letter, *TRACED_FROM[letter]}) > 1:
            return wrong([ONE_SIGN])
        if fault := shapes[-1] if all(shapes) else None:
            return fault
        if drawn:
            return RIGHT
        held = likeliest(usual_scores(sightings), Mode.LETTERS)
        return wrong([traces.hint(letter, trace)], held)


def misshapen(letter: str, sightings: list[Sighting], alphabet: Alphabet) -> Grade | None:
    """The refusal, if this hand's shape is not one to draw a J or a Z with."""
    points, taken_for = usual_pose(sightings), likeliest(usual_scores(sightings), Mode.LETTERS)
    if taken_for not in ("L", "Y") and not alphabet.forms(letter).gross(points):
        return None
    return wrong(alphabet.hints(letter, points, taken_for), taken_for)
