"""Plays a script as a camera and the tracker would report it: at any frame rate, with faults."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.signal import lfilter
from scipy.spatial.transform import Rotation

from edgesign.recognition.timing import Phase
from edgesign.vision.hands import PALM, WRIST
from edgesign.vision.tracker import LAST_RECHECK, MOST_STRAIN
from tools import augment
from tools.sequences import Script

_FINGER_OF_BONE = np.array([0, *np.repeat(np.arange(5), 4)])
_FINE = 0.02


@dataclass(frozen=True)
class Film:
    """``hands`` is ``(frames, 21, 3)`` in units of frame height, NaN where none is seen."""

    t: np.ndarray
    hands: np.ndarray


def film(script: Script, fps: float, rng: np.random.Generator) -> Film:
    fine = np.arange(0, script.times[-1] + _FINE, _FINE)
    # A hand has weight: the faster the spelling, the less of each letter it reaches.
    hands = gaussian_filter1d(_poses(script, fine, rng), rng.uniform(0.5, 2), 0, mode="nearest")
    hands = _swaying(hands, rng)
    t = np.arange(0, script.times[-1], 1 / fps)
    hands = _jittered(hands[np.rint(t / _FINE).astype(int)], rng)
    if rng.random() < 0.7:
        hands = _carried(t, hands)
    hands[hands[:, PALM, 1].mean(axis=1) > rng.uniform(1.6, 4)] = np.nan
    for _ in range(rng.poisson(t[-1] * rng.choice([0, 0.1, 0.5]))):
        start = rng.uniform(0, t[-1])
        hands[(t >= start) & (t < start + rng.uniform(0.03, 0.25))] = np.nan
    hands *= (rng.choice([1, -1]) * np.exp(rng.normal(0, 0.06)), 1, np.exp(rng.normal(0, 0.15)))
    return Film(t, (0.15 * hands + (0.6, 0.4, 0)).astype(np.float32))


def phases_at(script: Script, t: np.ndarray) -> np.ndarray:
    """An eased movement is all but over before its time, so a hold reaches a little into it."""
    times, phases = np.array(script.times), np.array(script.phases)
    key = np.searchsorted(times, t).clip(1, len(times) - 1)
    seconds = times[key] - times[key - 1]
    found = phases[key]
    reach = np.clip(0.15 * seconds, 0.025, 0.06)
    arriving = (times[key] - t < reach) & (np.append(phases, 0)[key + 1] == Phase.HOLDING)
    leaving = (t - times[key - 1] < reach) & (phases[key - 1] == Phase.HOLDING)
    found[(arriving | leaving) & (found <= Phase.CHANGING)] = Phase.HOLDING
    found[(t - times[key - 1] < 0.05) & (phases[key - 1] == Phase.DOUBLING)] = Phase.DOUBLING
    return found


def _poses(script: Script, t: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    times, keys = np.array(script.times), np.array(script.hands)
    key = np.searchsorted(times, t).clip(1, len(times) - 1)
    share = ((t - times[key - 1]) / (times[key] - times[key - 1] + 1e-9)).clip(0, 1)[:, None]
    eased = np.array(script.eased)[key, None]
    # Fingers do not move in step.
    shares = share ** np.exp(rng.normal(0, 0.25, (len(times), 6)))[key]
    shares = np.where(eased, shares**2 * (3 - 2 * shares), share)
    start, end = keys[key - 1], keys[key]
    wrist = start[:, WRIST] + shares[:, 5:] * (end[:, WRIST] - start[:, WRIST])
    return augment.blended(start, end, shares[:, _FINGER_OF_BONE]) + wrist[:, None]


def _swaying(hands: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The arm has its own slower life: it sways, and is still settling when a letter is made."""

    def sway(spread: tuple[float, ...]) -> np.ndarray:
        width = rng.uniform(0.2, 0.4) / _FINE
        noise = gaussian_filter1d(rng.normal(0, spread, (len(hands), 3)), width, 0, mode="wrap")
        return noise * 1.9 * np.sqrt(width) * rng.choice([0, 0.3, 0.6, 1])

    wrist = hands[:, WRIST]
    turned = (hands - wrist[:, None]) @ Rotation.from_rotvec(
        sway((9, 12, 7)), degrees=True
    ).as_matrix()
    if rng.random() < 0.5:
        lag = rng.uniform(0.4, 0.85)
        wrist = wrist[0] + lfilter([1 - lag], [1, -lag], wrist - wrist[0], axis=0)
    return turned + (wrist + sway((0.14, 0.14, 0)))[:, None]


def _jittered(hands: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """The tracker's noise lingers from frame to frame, and now and then a finger jumps."""
    level, linger = np.exp(rng.uniform(np.log(0.003), np.log(0.025))), rng.uniform(0, 0.8)
    noise = rng.normal(0, level, hands.shape) * (1, 1, 2)
    noise += rng.normal(0, level, (len(hands), 5, 3))[:, _FINGER_OF_BONE]
    jumps = rng.random((len(hands), 5, 1)) < rng.choice([0, 0.004, 0.015])
    bends = (jumps * rng.normal(0, 0.06, (len(hands), 5, 3)))[:, _FINGER_OF_BONE]
    return hands + lfilter([1], [1, -linger], noise + augment.joints_of(bends), axis=0)


def _carried(t: np.ndarray, hands: np.ndarray) -> np.ndarray:
    """The tracker keeps the last shape that it saw until the hand has strayed from it."""
    palms = hands[:, PALM].mean(axis=1, keepdims=True)
    shapes, looked = hands - palms, 0
    for frame in range(1, len(t)):
        strain = np.abs(shapes[frame, :, :2] - shapes[looked, :, :2]).max()
        if strain > 1.5 * MOST_STRAIN or t[frame] - t[looked] > LAST_RECHECK / 2:
            looked = frame
        shapes[frame] = shapes[looked]
    return shapes + palms
