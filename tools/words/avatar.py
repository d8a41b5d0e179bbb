"""The avatar's signs as tracks. A learner who copies one must pass, so the network learns them."""

from collections.abc import Iterable

import numpy as np

from edgesign.avatar.performance import Performance
from edgesign.avatar.script import sign_cue
from edgesign.avatar.vocabulary import VOCABULARY
from edgesign.avatar.vocabulary.common import LIPS
from edgesign.recognition.timing import TICK
from edgesign.recognition.words.features import MOUTH
from edgesign.recognition.words.track import Track, core_of
from edgesign.vision.hands import palm_centre
from tools.words.corpus import Take

_PALM, _EDGE = 0.095, 0.9
"""In frame heights, as the recorded signers are framed: a palm at the chest, and the lowest one."""


def filmed(word: str) -> Track:
    """From rest to rest."""
    performance = Performance(sign_cue(word))
    t = np.arange(0, performance.seconds, TICK)
    hands = np.array([performance.arms(at).joints for at in t])
    hands = (hands - [0, LIPS[1], 0]) * _PALM + [0.72, MOUTH, 0]
    hands[palm_centre(hands)[..., 1] > _EDGE] = np.nan
    return Track.faceless(t, hands.astype(np.float32))


def takes(words: Iterable[str]) -> list[Take]:
    """One of each word that the avatar knows."""
    found = {word: filmed(word).ticks() for word in words if word in VOCABULARY}
    return [Take(ticks, core_of(ticks), word, "avatar", True) for word, ticks in found.items()]
