"""The shapes that the lips take for a word's sounds."""

import logging
import subprocess
from collections.abc import Sequence
from typing import NamedTuple

log = logging.getLogger(__name__)

_LONGEST_SPOKEN = 40
_PATIENCE_S = 20


class Mouth(NamedTuple):
    """Each from 0 to 1, but ``wide`` is below 0 for rounded lips."""

    open: float = 0.0
    wide: float = 0.0
    teeth: float = 0.0
    tongue: float = 0.0
    pressed: float = 0.0
    """The lower lip is drawn in, against the upper lip or the teeth."""

    def blend(self, other: "Mouth", share: float) -> "Mouth":
        return Mouth(*(a + share * (b - a) for a, b in zip(self, other, strict=True)))


SHUT = Mouth()
# ruff: noqa: RUF001
_VISEMES = {
    "pbm": Mouth(pressed=1),
    "fv": Mouth(0.16, 0.15, teeth=1, pressed=0.9),
    "θð": Mouth(0.32, 0.1, teeth=0.7, tongue=1),
    "tdnɾ": Mouth(0.26, 0.2, teeth=0.8, tongue=0.2),
    "lɬ": Mouth(0.45, 0.1, teeth=0.6, tongue=0.8),
    "sz": Mouth(0.18, 0.6, teeth=1),
    "ʃʒ": Mouth(0.32, -0.45, teeth=1),
    "kɡŋhxʔ": Mouth(0.42, 0.1, teeth=0.5),
    "ɹrɚɜ": Mouth(0.28, -0.5, teeth=0.5),
    "wuʊ": Mouth(0.24, -1),
    "oɔɒ": Mouth(0.7, -0.75, teeth=0.1),
    "aɑæ": Mouth(1, 0.15, teeth=0.45),
    "ʌəɐ": Mouth(0.58, 0, teeth=0.4),
    "eɛ": Mouth(0.58, 0.55, teeth=0.6),
    "iɪjᵻ": Mouth(0.3, 0.9, teeth=0.85),
}
_BY_SOUND = {sound: mouth for sounds, mouth in _VISEMES.items() for sound in sounds}


def mouths(words: Sequence[str]) -> list[list[Mouth]]:
    """For each word, which has only letters, digits, apostrophes and spaces, a shape a sound.

    Without espeak-ng the lips stay shut: the hands and the caption still carry the text.
    """
    distinct = [word for word in dict.fromkeys(words) if word]
    try:
        sounds = dict(zip(distinct, _sounds(distinct), strict=True))
    except (OSError, subprocess.SubprocessError, ValueError) as error:
        log.warning("The avatar's lips will not move. Is espeak-ng installed? (%s)", error)
        sounds = {}
    return [[_BY_SOUND[s] for s in sounds.get(word, "") if s in _BY_SOUND] for word in words]


def _sounds(words: Sequence[str]) -> list[str]:
    """Each word in the International Phonetic Alphabet."""
    return subprocess.run(
        ["espeak-ng", "-q", "--ipa", "-v", "en-us"],
        input="".join(f"{word[:_LONGEST_SPOKEN]}\n" for word in words),
        capture_output=True,
        encoding="utf-8",
        timeout=_PATIENCE_S,
        check=True,
    ).stdout.splitlines()
