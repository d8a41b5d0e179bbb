"""Family and other people."""

from edgesign.avatar.figure import ACROSS, ASIDE, OUT, UP
from edgesign.avatar.notation import Key, Sign, tapping
from edgesign.avatar.vocabulary.common import CHIN, EAR, FOREHEAD, JAW, THUMB_ON

SIGNS = {
    "deaf": Sign(
        [
            key := Key("1", UP + 0.4 * ACROSS, OUT + ACROSS, "index", EAR),
            key.by((JAW - EAR) / 2 + 0.3 * ASIDE + 0.3 * OUT),
            key.by(JAW - EAR),
        ]
    ),
    "mother, mom, mum": Sign(tapping(THUMB_ON.by(CHIN), 0.4 * OUT + 0.2 * ASIDE)),
    "father, dad": Sign(tapping(THUMB_ON.by(FOREHEAD), 0.4 * OUT + 0.2 * ASIDE)),
}
