"""Judges the head's movement, once the hands have made the sign."""

from collections.abc import Sequence

from edgesign.recognition.words.manner import NEGATIVE, UNAFFECTED, HeadMovements, Movement
from edgesign.tutor.grading.footage import Moment
from edgesign.tutor.grading.grade import RIGHT, Grade, Hint, unseen, wrong
from edgesign.tutor.grading.targets import Target

MISSING = {
    Movement.SHAKE: Hint("Shake your head, there and back twice, as you sign"),
    Movement.NOD: Hint("Nod twice as you sign"),
}
NO_SHAKE = Hint("Keep your head still: a shake means 'not'")
NO_FACE = "Keep your face in the picture too"
_SPAN, _EVERY = 5.0, 40
"""Seconds and frames. A long attempt is looked at in parts, as only the latest steps are kept."""


def head_grade(target: Target, moments: Sequence[Moment]) -> Grade:
    signing = [moment for moment in moments if moment.glimpses]
    if sum(moment.head is not None for moment in signing) < len(signing) / 2:
        # A learner can bring their face into a picture, but a track file never has one.
        return unseen(NO_FACE) if target.head and signing[0].width else RIGHT
    movements, made = HeadMovements(), set()
    for number, moment in enumerate(moments, 1):
        if moment.head:
            movements.see(moment.t, moment.head.step)
        if number % _EVERY == 0 or number == len(moments):
            made.add(movements.during(moment.t - _SPAN, moment.t))
    if target.head and target.head not in made:
        return wrong([MISSING[target.head]], target.sign)
    if Movement.SHAKE in made - {target.head} and target.sign not in NEGATIVE | UNAFFECTED:
        return wrong([NO_SHAKE], f"{target.sign} (shake)")
    return RIGHT
