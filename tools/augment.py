"""Turns the few people's hands that there are into many. Hands are ``(count, 21, 3)``."""

import numpy as np
from scipy.spatial.transform import Rotation

from edgesign.recognition.features import mirrored
from edgesign.vision.hands import CHAINS, PALM, PARENTS, hand_size


def normalised(hands: np.ndarray) -> np.ndarray:
    """One palm length in size, with the middle of the palm at the origin."""
    centred = hands - hands[..., PALM, :].mean(axis=-2, keepdims=True)
    return centred / hand_size(hands)[..., None, None]


def facing_like(hands: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Each normalised hand or its mirror image, whichever is more like the other."""
    plain, flipped = (np.abs(h - others).sum(axis=(-2, -1)) for h in (hands, mirrored(hands)))
    return np.where((flipped < plain)[..., None, None], mirrored(hands), hands)


def bones_of(hands: np.ndarray) -> np.ndarray:
    return hands - hands[..., PARENTS, :]


def joints_of(bones: np.ndarray) -> np.ndarray:
    hands = np.zeros_like(bones)
    hands[..., CHAINS, :] = bones[..., CHAINS, :].cumsum(axis=-2)
    return hands


def blended(one: np.ndarray, other: np.ndarray, share: np.ndarray) -> np.ndarray:
    """``share`` of the way to the other hand, a value for each bone, keeping bones their length."""
    start, end, share = bones_of(one), bones_of(other), share[..., None]
    lengths = _length(start) * (1 - share) + _length(end) * share
    bones = start * (1 - share) + end * share
    return joints_of(bones * lengths / (_length(bones) + 1e-3))


def reshaped(hands: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Other proportions, and each finger a little out of line."""
    count = len(hands)
    bones = bones_of(hands)
    fingers = bones[:, CHAINS[:, 1:]] * rng.normal(1, 0.05, (count, 5, 1, 1))
    fingers *= rng.normal(1, 0.06, (count, 1, 1, 1))
    bones[:, CHAINS[:, 1:]] = fingers + rng.normal(0, 0.012, (count, 5, 1, 3))
    return joints_of(bones)


def turned(hands: np.ndarray, rng: np.random.Generator, degrees: tuple[float, ...]) -> np.ndarray:
    """Turned about x, y and z, with a spread of ``degrees``."""
    turns = Rotation.from_rotvec(rng.normal(0, degrees, (len(hands), 3)), degrees=True)
    return hands @ turns.as_matrix().astype(np.float32)


def refilmed(hands: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Through another lens, with the tracker's doubt about depth."""
    count = len(hands)
    noise = rng.standard_normal(hands.shape, dtype=np.float32) * (1, 1, 1.5)
    hands = hands + noise * rng.uniform(0, 0.025, (count, 1, 1))
    # A wrist that is out of the picture is guessed.
    hands[:, 0] += rng.normal(0, 0.05, (count, 3))
    return (hands * np.exp(rng.normal(0, (0.1, 0.06, 0.2), (count, 1, 3)))).astype(np.float32)


def _length(bones: np.ndarray) -> np.ndarray:
    return np.sqrt((bones * bones).sum(axis=-1, keepdims=True))
