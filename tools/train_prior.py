"""Counts the English prior from a word list. tools/train.py runs it."""

from pathlib import Path

import numpy as np

from edgesign.recognition.prior import EDGE, fingerprint, spelled

WORD_LIST = Path("/usr/share/dict/american-english")


def word_list() -> list[str]:
    """Words and names, without possessives, and without the initials that any slip would match."""
    if not WORD_LIST.exists():
        raise SystemExit(f"{WORD_LIST} is missing. Install the wamerican package.")
    entries = WORD_LIST.read_text(encoding="utf-8").split()
    kept = (e for e in entries if "'" not in e and e[1:].islower() and set(e.lower()) & {*"aeiouy"})
    return sorted({spelled(entry)[0] for entry in kept})


def train(target: Path) -> None:
    words, counts = word_list(), np.zeros((EDGE + 1,) * 3)
    for word in words:
        codes = [EDGE, EDGE, *(ord(letter) - ord("A") for letter in word), EDGE]
        # Short words are the ones that get spelled most.
        np.add.at(counts, (codes[:-2], codes[1:-1], codes[2:]), len(word) ** -2.0)
    pairs = counts.sum(axis=0) + 1e-3
    counts += 0.2 * pairs / pairs.sum(axis=1, keepdims=True)
    np.savez_compressed(
        target,
        next_letter=(counts / counts.sum(axis=2, keepdims=True)).astype(np.float16),
        words=np.unique(np.array([fingerprint(word) for word in words], np.uint32)),
    )
