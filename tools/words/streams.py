"""Makes what the data lacks: signs run together, fingerspelling, and hands that do nothing."""

import string
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from edgesign.recognition.features import mirrored
from edgesign.recognition.reading import Mode
from edgesign.recognition.timing import TICK, Phase
from edgesign.recognition.words.features import PALM_LENGTH, sampled
from edgesign.recognition.words.track import Track, reframed
from edgesign.vision.hands import PALM, hand_size, palm_centre
from tools import data, examples
from tools.filming import film
from tools.repertoire import Repertoire, right_handed
from tools.sequences import Script, Signer, random_text
from tools.words.corpus import IDLE, Take


def chained(
    takes: Sequence[Take], rng: np.random.Generator, pace: float = 1.0
) -> tuple[np.ndarray, np.ndarray]:
    """The takes' signs in one stream with no rest between them, and the ticks that each spans."""
    parts: list[np.ndarray] = []
    cores, count = [], 0
    for take in takes:
        first, last = take.core
        steps = max(6, round((last - first) / pace))
        sign = _leader_first(sampled(take.ticks, np.linspace(first, last, steps)))
        if parts:
            parts.append(_passage(parts[-1][-1], sign[0], int(rng.integers(2, 7))))
            count += len(parts[-1])
        parts.append(sign)
        cores.append((count, count + len(sign) - 1))
        count += len(sign)
    return np.concatenate(parts), np.array(cores)


def _leader_first(ticks: np.ndarray) -> np.ndarray:
    """As one right-handed person of the usual size would sign it."""
    centres = palm_centre(ticks)
    heights = np.where(np.isnan(centres[..., 1]), 1.5, centres[..., 1]).mean(axis=0)
    ticks = ticks[:, np.argsort(heights)]
    if not np.isfinite(ticks).any():
        return ticks
    middles = ticks.mean(axis=2, keepdims=True)
    ticks = middles + (ticks - middles) * (PALM_LENGTH / np.nanmedian(hand_size(ticks)))
    return ticks.astype(np.float32)


def _passage(start: np.ndarray, end: np.ndarray, steps: int) -> np.ndarray:
    """A hand that only one of the two signs uses comes from below, or goes there."""
    below = np.array([0, 0.3, 0], np.float32)
    start, end = (np.where(np.isnan(a), b + below, a) for a, b in ((start, end), (end, start)))
    if _apart(start[::-1], end) < _apart(start, end):
        return _passage(start[::-1], end, steps)
    share = np.linspace(0, 1, steps + 2, dtype=np.float32)[1:-1, None, None, None]
    return start + share**2 * (3 - 2 * share) * (end - start)


def _apart(one: np.ndarray, other: np.ndarray) -> float:
    return float(np.nan_to_num(np.abs(one - other).mean(axis=(1, 2)), nan=1).sum())


def repertoire(folder: Path) -> Repertoire:
    poses = [examples.from_joint_files(folder / "train"), examples.from_jointed_model()]
    return Repertoire(examples.Examples.joined(poses), folder / "train")


def spelled(poses: Repertoire, count: int, rng: np.random.Generator) -> list[Take]:
    """Each take's label is its text, and its core runs from the first letter to the last."""
    takes: list[Take] = []
    while len(takes) < count:
        text = "".join(rng.choice([*string.ascii_uppercase, *"AEILNORSAE"], rng.integers(2, 8)))
        signer = Signer(poses, np.exp(rng.uniform(np.log(0.7), np.log(6))), rng)
        script = signer.spell(random_text([text], Mode.LETTERS, rng))
        first, last = round(signer.formed[0] / TICK) - 1, round(signer.formed[-1] / TICK) + 3
        if last - first > 8 and len(ticks := _filmed(script, rng)) > last:
            takes.append(Take(ticks, (max(first, 0), last), text, "spelled", True))
    return takes


def strung(letters: Sequence[Take], count: int, rng: np.random.Generator) -> list[Take]:
    """Spelling made of real clips of single letters, which keep the real tracker's unrest."""
    groups = Counter(take.source for take in letters)
    chances = np.array([1 / groups[take.source] for take in letters])
    takes = []
    for _ in range(count):
        beat, place = np.exp(rng.uniform(np.log(2), np.log(22))), np.zeros(3, np.float32)
        chosen = [letters[i] for i in rng.choice(len(letters), 6, p=chances / chances.sum())]
        parts: list[np.ndarray] = []
        for take in chosen:
            hand = data.upper_hand(take.ticks[take.core[0] : take.core[1] + 1])
            hand = _as_right_hand(hand[np.isfinite(hand[:, 0, 0])])
            steps = (
                len(hand) if take.label in "JZjz" else max(2, round(beat * rng.uniform(0.6, 1.4)))
            )
            steps = min(steps, len(hand))
            hand = hand[(start := rng.integers(len(hand) - steps + 1)) : start + steps]
            place += rng.normal(0, (0.008, 0.008, 0)).astype(np.float32)
            hand = (hand - hand[:, PALM].mean(axis=(0, 1))) / np.median(hand_size(hand))
            hand = np.stack([hand * PALM_LENGTH + place, np.full_like(hand, np.nan)], axis=1)
            if parts:
                parts.append(_passage(parts[-1][-1], hand[0], int(rng.integers(1, 3 + beat / 3))))
            parts.append(hand)
        ticks = reframed(np.concatenate(parts), rng.uniform(0.33, 0.65))
        text = "".join(take.label.upper() for take in chosen)
        takes.append(Take(ticks, (0, len(ticks) - 1), text, "strung", True))
    return takes


def _as_right_hand(hand: np.ndarray) -> np.ndarray:
    kept = (right_handed(hand) == hand).all(axis=(1, 2)).mean() > 0.5
    return hand if kept else mirrored(hand)


def idle(poses: Repertoire, count: int, rng: np.random.Generator) -> list[Take]:
    """Loose hands that drift, stop, rise and fall."""
    takes: list[Take] = []
    while len(takes) < count:
        script, place = Script(), np.zeros(3)
        turn = Rotation.from_rotvec(rng.normal(0, (35, 30, 70)), degrees=True)
        for key in range(8):
            if not key or rng.random() < 0.5:
                label = rng.choice([examples.IDLE] * 6 + ["open", "C", "A", "O"])
                hand = poses.pose(rng.choice(["jointed", *poses.people]), label, rng)
            turn = Rotation.from_rotvec(rng.normal(0, 12, 3), degrees=True) * turn
            place = 0.7 * place + rng.normal(0, (1, 1, 0)) * rng.choice([0.02, 0.2, 0.9])
            script.add(rng.uniform(0.25, 1) * bool(key), turn.apply(hand) + place, Phase.IDLE)
        if len(ticks := _filmed(script, rng, rng.uniform(0.4, 0.95))):
            takes.append(Take(ticks, (0, len(ticks) - 1), IDLE, "idle", True))
    return takes


def _filmed(script: Script, rng: np.random.Generator, height: float | None = None) -> np.ndarray:
    seen = film(script, 1 / TICK, rng)
    if np.isfinite(seen.hands[:, 0, 0]).sum() < 8:
        return seen.hands[:0]
    hands = np.stack([seen.hands, np.full_like(seen.hands, np.nan)], axis=1)
    return reframed(Track.faceless(seen.t, hands).ticks(), height or rng.uniform(0.33, 0.65))
