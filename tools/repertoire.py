"""The real poses and movements from which spelling is made up."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from edgesign.recognition.features import mirrored
from edgesign.vision.hands import PALM, TIPS, WRIST, hand_size
from tools import augment, data
from tools.examples import Examples, is_held_out

TRACER = {"J": 20, "Z": 8}
"""The fingertip that draws each traced letter."""


class Repertoire:
    """Each person's poses, and real traced letters and idle movements, all as right hands."""

    def __init__(self, examples: Examples, split: Path) -> None:
        hands = right_handed(augment.normalised(examples.points))
        rows: dict[tuple[str, str], list[int]] = defaultdict(list)
        for row, key in enumerate(zip(examples.sources, examples.labels, strict=True)):
            rows[key].append(row)
        self._poses = {key: hands[found] for key, found in rows.items()}
        self.people = sorted({person for person, label in rows if label == "A"} - {"rendered"})
        self._makers = {x: [p for p, y in rows if y == x] for x in set(examples.labels)}
        self.traces: dict[str, list[np.ndarray]] = {"J": [], "Z": []}
        self.fidgets: list[np.ndarray] = []
        for source in ("nisha_moving", "traduttore_letters", "traduttore_words"):
            for take, clip in enumerate(data.clips(split, source)):
                if not is_held_out(take, clip):
                    self._keep(clip)

    def pose(self, person: str, label: str, rng: np.random.Generator) -> np.ndarray:
        if (person, label) not in self._poses:
            person = rng.choice(self._makers[label])
        poses = self._poses[person, label]
        return poses[rng.integers(len(poses))]

    def _keep(self, clip: data.Clip) -> None:
        hands = data.upper_hand(clip.hands[1:])
        hands = hands[np.isfinite(hands).all(axis=(1, 2))]
        if len(hands) < 12:
            return
        hands = (hands - hands[0, PALM].mean(axis=0)) / np.median(hand_size(hands))
        hands = hands if _curl(hands).mean() > 0 else mirrored(hands)
        if clip.label in self.traces:
            tip = hands[:, TRACER[clip.label], :2]
            travelled = np.r_[0, np.linalg.norm(np.diff(tip, axis=0), axis=1).cumsum()]
            first, last = np.searchsorted(travelled, np.array([0.04, 0.95]) * travelled[-1])
            stroke = hands[max(first - 1, 0) : last + 1]
            if _is_whole(stroke[:, TRACER[clip.label], :2], clip.label):
                self.traces[clip.label].append(stroke - stroke[0, PALM].mean(axis=0))
        elif len(clip.label) > 1 and hands[:, :, :2].std(axis=0).mean() > 0.15:
            self.fidgets.append(hands)


def right_handed(hands: np.ndarray) -> np.ndarray:
    return np.where(_curl(hands)[:, None, None] > 0, hands, mirrored(hands))


def _curl(hands: np.ndarray) -> np.ndarray:
    """Fingers curl toward the palm, so the sign of this tells a right hand from a left."""
    wrist = hands[:, WRIST]
    normal = np.cross(hands[:, 5] - wrist, hands[:, 17] - wrist)
    return (normal * (hands[:, [2, 3, *TIPS]].mean(axis=1) - wrist)).sum(axis=1)


def _is_whole(tip: np.ndarray, letter: str) -> bool:
    """Many recordings start late or stop short."""
    fall = tip[:, 1].max() - tip[0, 1]
    steps = np.diff(tip[:, 0])
    turns = np.count_nonzero(np.diff(np.sign(steps[np.abs(steps) > 0.08])))
    whole_z = turns == 2 and tip[-1, 1] - tip[0, 1] > 0.7 * fall
    return bool(len(tip) > 5 and fall > 0.7 and (letter == "J" or whole_z))
