"""Gives a spelling that was misread a second look, by fitting the target's letters to the frames.

The speller must choose among all spellings. Here each letter need only be held in its turn, with
nothing else held for as long.
"""

import itertools
import re
from collections.abc import Sequence

import numpy as np

from edgesign.recognition.beam import TRACED_FROM
from edgesign.recognition.reading import Mode
from edgesign.recognition.shapes import SHAPES
from edgesign.recognition.speller import Sighting
from edgesign.recognition.timing import TICK
from edgesign.tutor.grading.alignment import warped
from edgesign.tutor.grading.alphabet import Alphabet, likeliest, usual_scores
from edgesign.tutor.grading.letters import Letters
from edgesign.tutor.grading.targets import Target

ENOUGH = 0.1
"""A letter's chance. It is half of what a letter needs alone, since one miss fails a whole word."""
PASSING, LONGEST_PASSING = 0.5, 0.4
"""A shape is on the way to another if it lasts under this share of the word's usual letter, and
under these seconds."""
_SAME_SHAPE = 0.6
"""The share of their scores that two letters have in common if they are halves of one hold."""
_DOUBLED = re.compile(r"(.)\1+")


def verified(target: Target, letters: Letters, alphabet: Alphabet) -> bool:
    """Only the speller sees movement, so its word stands on doubles, and on J and Z."""
    sign, made, sightings = target.sign, letters.text, letters.sightings
    doubles = [found[0] for found in _DOUBLED.finditer(sign)]
    if TRACED_FROM.keys() & {*made, *sign} or any(double not in made for double in doubles):
        return False
    wanted, seconds = _DOUBLED.sub(r"\1", sign), _durations(sightings)
    holds, strays = _fitted(wanted, sightings, target.mode)
    held = [sum(map(seconds.__getitem__, hold)) for hold in holds]
    brief = min(PASSING * float(np.median(held)), LONGEST_PASSING)
    if min(held) <= brief or any(sum(map(seconds.__getitem__, run)) > brief for run in strays):
        return False
    # The speller has its own test of a shape between letters, but not of the rise and the drop.
    spare = (made[0] != sign[0]) + (made[-1] != sign[-1])
    if made[:2] == 2 * sign[0] and len(letters.onsets) > 1:  # The hand may have been settling.
        spare += sum(seconds[s] for s in holds[0] if s.t > letters.onsets[1]) < brief / 2
    shared = (np.minimum(*pair).sum() for pair in itertools.pairwise(map(usual_scores, holds)))
    return (
        len(made) - spare <= len(sign)
        and max(shared, default=0) < _SAME_SHAPE
        and all(alphabet.passes(c, hold, ENOUGH) for c, hold in zip(wanted, holds, strict=True))
    )


def _fitted(
    wanted: str, sightings: Sequence[Sighting], mode: Mode
) -> tuple[list[list[Sighting]], list[list[Sighting]]]:
    """The frames that show each letter in its turn, and each run that shows some other."""
    chances = np.array([s.scores for s in sightings])[:, [*map(SHAPES[mode].index, wanted)]]
    holds: list[list[Sighting]] = [[] for _ in wanted]
    other = {sighting: likeliest(sighting.scores, mode) for sighting in sightings}
    for place, frame in zip(*warped(-np.log(chances.T.clip(ENOUGH / 10))), strict=True):
        if chances[frame, place] >= ENOUGH:
            holds[place].append(sightings[frame])
            other[sightings[frame]] = ""
    return holds, [list(run) for shape, run in itertools.groupby(sightings, other.get) if shape]


def _durations(sightings: Sequence[Sighting]) -> dict[Sighting, float]:
    """A gap in which the hand was lost is no part of a hold."""
    times = [sighting.t for sighting in sightings]
    steps = np.diff(times, append=times[-1] + TICK)
    return dict(zip(sightings, np.minimum(steps, 2 * np.median(steps)).tolist(), strict=True))
