"""Describes stretches of movement with the int8 word network, and names the signs it knows."""

import hashlib
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import numpy as np

from edgesign import paths
from edgesign.networks.interpreter import Network
from edgesign.recognition.shapes import softmax

NETWORK = "word_signs.tflite"
BATCH = 4
SHARPNESS = 16.0
"""Turns the cosine between two descriptions into log odds."""


class Kind(IntEnum):
    SIGN = 0
    FRAGMENT = 1
    """Part of a sign, or parts of two."""
    IDLE = 2
    SPELLING = 3


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """``signs`` describes each of ``words``, and then signs that are known only to be refused."""

    words: tuple[str, ...]
    signs: np.ndarray

    @classmethod
    def beside(cls, network: Path | None = None) -> "Vocabulary":
        with np.load((network or paths.shipped_model(NETWORK)).with_suffix(".npz")) as file:
            return cls(tuple(file["words"].tolist()), unit(file["signs"].astype(np.float32)))


class WordNetwork:
    def __init__(self, network: Path | None = None) -> None:
        network = network or paths.shipped_model(NETWORK)
        self._network = Network(network)
        self.digest = hashlib.sha256(network.read_bytes()).digest()
        self.vocabulary = Vocabulary.beside(network)

    def describe(self, features: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each window, a unit vector that describes it and the chance of each ``Kind``."""
        rows = np.arange(-(-len(features) // BATCH) * BATCH).reshape(-1, BATCH) % len(features)
        found = np.concatenate([self._network(features[batch])[0] for batch in rows])
        found = found[: len(features)]
        return unit(found[:, len(Kind) :]), softmax(found[:, : len(Kind)])


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)
