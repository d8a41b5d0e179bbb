"""Makes up fingerspelling from real poses: who signs what, and how the hand gets between them."""

import string
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from scipy.spatial.transform import Rotation

from edgesign.avatar import hand as model
from edgesign.avatar.shapes import J_TWIST, SHAPES
from edgesign.recognition.reading import Mode
from edgesign.recognition.timing import Phase
from edgesign.vision.hands import PALM, WRIST, hand_size
from tools import augment, variety
from tools.examples import IDLE
from tools.repertoire import TRACER, Repertoire, right_handed

_TURNED_LETTERS = "GHPQ"
_FISTS = "AEMNST"


@dataclass
class Script:
    """Key poses in palm lengths. Each comes with the phase of the movement that leads to it."""

    times: list[float] = field(default_factory=list)
    hands: list[np.ndarray] = field(default_factory=list)
    phases: list[Phase] = field(default_factory=list)
    eased: list[bool] = field(default_factory=list)

    def add(self, seconds: float, hand: np.ndarray, phase: Phase, eased: bool = True) -> None:
        self.times.append(seconds + (self.times[-1] if self.times else 0.0))
        self.hands.append(hand)
        self.phases.append(phase)
        self.eased.append(eased)


def random_text(words: Sequence[str], mode: Mode, rng: np.random.Generator) -> str:
    """English gives the usual movements between letters, and random strings give the rest."""
    if mode == Mode.LETTERS and rng.random() < 0.5:
        return words[int(rng.integers(len(words)))][:9]
    signs = [*string.digits] if mode == Mode.DIGITS else [*string.ascii_uppercase, *"JZJZI"]
    chosen = map(str, rng.choice(signs, rng.integers(1, 7)))
    # Turning back from a J to an I looks much like another J.
    return "".join(c + {"J": "I", "Z": "I"}.get(c, c) * (rng.random() < 0.16) for c in chosen)


class Signer:
    """One made-up person, with habits of their own, who signs one script."""

    def __init__(self, repertoire: Repertoire, pace: float, rng: np.random.Generator) -> None:
        self._repertoire, self._rng, self._beat = repertoire, rng, 1 / pace
        self._person = rng.choice(repertoire.people)
        self._tilt = Rotation.from_rotvec(rng.normal(0, (10, 16, 8)), degrees=True)
        self._steady_wrist = rng.random() < 0.6
        self._wander = rng.choice([0.02, 0.06, 0.2]) * min(1.0, 2 * self._beat)
        self._bob = rng.normal(0, (0.1, 0.2, 0)) * (rng.random() < 0.35)
        self._moving_share = rng.uniform(0.3, 0.6) if pace < 2 else rng.uniform(0.5, 0.85)
        self._place = np.zeros(3)
        self._upright = self._repertoire.pose(self._person, rng.choice([*"ASIUB"]), rng)
        self.script = Script()
        self.formed: list[float] = []
        """When each letter is complete."""

    def spell(self, text: str, lingering: float = 0.0) -> Script:
        """``lingering`` is the chance, each second, of a hold so long that it ends the word."""
        rng, script = self._rng, self.script
        if rng.random() < 0.7:
            self._rest(rng.uniform(0.1, 0.8))
        for index, sign in enumerate(text):
            beat = self._beat * np.exp(rng.normal(0, 0.22))
            moving = min(beat * self._moving_share, rng.uniform(0.4, 0.9))
            if index and sign == text[index - 1] and sign not in TRACER:
                self._double(max(moving, 0.17))
            else:
                stroke = self._stroke(sign) if sign in TRACER else [self._pose(sign)]
                self._form(stroke[0], moving, text[max(index - 1, 0) : index + 1], not index)
                if sign in TRACER:
                    self._trace(sign, stroke, beat)
            self.formed.append(script.times[-1])
            edge = rng.uniform(0.03, 0.3) * (index in (0, len(text) - 1))
            self._hold(beat - moving + edge + 2.5 * (rng.random() < lingering * self._beat), sign)
        if rng.random() < 0.8:
            self._rest(rng.uniform(0.25, 0.8))
            script.add(rng.uniform(0.3, 1.0), script.hands[-1], Phase.IDLE)
        return script

    def fidget(self) -> Script:
        """Movement that is not spelling: gesturing, other signs, and a hand at rest."""
        rng, script = self._rng, self.script
        self._rest(0.3)
        for kind in rng.random(3):
            if kind < 0.5:
                self._perform()
            elif kind < 0.75:
                hand = self._pose(rng.choice([*"ABCEGOQSXDL"])) + rng.normal(0, (1, 1, 0))
                for _ in range(rng.integers(2, 6)):
                    angle = rng.uniform(0, 2 * np.pi)
                    hand = _turned(hand, rng.normal(0, 20, 3)) + np.array(
                        [np.cos(angle), np.sin(angle), 0]
                    )
                    script.add(rng.uniform(0.2, 0.45), hand, Phase.IDLE, eased=False)
            else:
                script.add(0.5, self._resting() + rng.normal(0, (1, 1, 0)), Phase.IDLE)
                script.add(rng.uniform(0.3, 2), script.hands[-1], Phase.IDLE)
        return script

    def _perform(self) -> None:
        """Replay a real movement that is not spelling."""
        rng, clips = self._rng, self._repertoire.fidgets
        clip, step = clips[rng.integers(len(clips))], rng.uniform(0.03, 0.07)
        self.script.add(rng.uniform(0.2, 0.5), clip[0], Phase.IDLE)
        for hand in clip[1:]:
            self.script.add(step, hand, Phase.IDLE, eased=False)

    def _pose(self, label: str) -> np.ndarray:
        hand = self._repertoire.pose(self._person, label, self._rng)
        if self._steady_wrist and label not in _TURNED_LETTERS:
            turn = Rotation.align_vectors(self._upright[PALM], hand[PALM])[0]
            hand = Rotation.from_rotvec(0.8 * turn.as_rotvec()).apply(hand)
        return self._tilt.apply(hand)

    def _resting(self) -> np.ndarray:
        hand = self._repertoire.pose("jointed", IDLE, self._rng)
        return _turned(hand, self._rng.normal(0, (35, 25, 40)))

    def _rest(self, seconds: float) -> None:
        """Go down to rest. The hand may keep its shape all the way."""
        rng, script = self._rng, self.script
        hand = self._resting()
        if script.hands:
            kept = _turned(script.hands[-1], rng.normal(0, (25, 15, 25)))
            hand = _blend(augment.normalised(kept), hand, rng.uniform(0, 1))
        else:
            script.add(0, hand + (place := rng.normal((0, 3.5, 0), (1, 0.7, 0))), Phase.IDLE)
            script.add(seconds, hand + place, Phase.IDLE)
            return
        script.add(seconds, hand + rng.normal((0, 3.5, 0), (1, 0.7, 0)), Phase.IDLE)

    def _form(self, hand: np.ndarray, seconds: float, pair: str, first: bool) -> None:
        rng, script = self._rng, self.script
        self._place = 0.8 * self._place + rng.normal(0, (self._wander, self._wander, 0))
        lift = np.array([0, 0.5 * (pair[-1] in "PQ") * rng.random(), 0])
        hand = hand * np.exp(rng.normal(0, 0.04)) + self._place + lift
        if first:
            if script.hands and rng.random() < 0.3:  # up first, and the letter after
                ready = _blend(hand, self._pose(IDLE) + self._place, rng.uniform(0.6, 1))
                script.add(rng.uniform(0.3, 0.6), ready, Phase.IDLE)
            elif script.hands and rng.random() < 0.3:  # straight from another sign
                self._perform()
            script.add(rng.uniform(0.2, 0.7) * bool(script.hands), hand, Phase.IDLE)
            return
        loosened = rng.uniform(0.15, 0.6) if set(pair) <= {*_FISTS} else 0.0
        if rng.random() < 0.35 * min(self._beat, 1.5):
            loosened = rng.uniform(0.2, 0.9)
        if loosened or self._bob.any():
            halfway = _blend(script.hands[-1], hand, 0.5)
            via = _blend(halfway, self._opened(halfway), loosened) - self._bob
            script.add(seconds / 2, via, Phase.CHANGING, eased=loosened > 0.3)
            if loosened > 0.7 and self._beat > 0.8:  # a learner stops to think
                script.add(rng.uniform(0, 0.5), via, Phase.CHANGING)
            seconds /= 2
        script.add(seconds, hand, Phase.CHANGING)

    def _hold(self, seconds: float, sign: str) -> None:
        """No hand is still: it sags, shakes, and turns to show itself."""
        rng, script = self._rng, self.script
        phase = script.phases[-1] if sign in TRACER else Phase.HOLDING
        start, shake = script.hands[-1], rng.choice([0.005, 0.015, 0.04])
        drift = rng.normal(0, (0.12, 0.12, 0))
        turn = rng.normal(0, (6, 8, 4)) * (3 if rng.random() < 0.15 else 1)
        steps = max(1, round(seconds / rng.uniform(0.08, 0.25)))
        for step in range(1, steps + 1):
            elapsed = min(seconds * step / steps, 2.0)
            hand = (
                _turned(start, turn * elapsed) + drift * elapsed + rng.normal(0, (shake, shake, 0))
            )
            script.add(seconds / steps, hand, phase if elapsed < 0.25 else Phase.HOLDING, False)

    def _double(self, seconds: float) -> None:
        rng, script = self._rng, self.script
        hand, manner = script.hands[-1], rng.random()
        sideways = np.array(
            [-rng.uniform(0.35, 1.1) * rng.choice([1, 1, -1]), rng.normal(0, 0.06), 0]
        )
        if manner < 0.4:
            via, end = hand + sideways / 2 - (0, rng.uniform(0, 0.2), 0), hand + sideways
        elif manner < 0.7:
            dip = rng.uniform(0.25, 0.55) * rng.choice([1, -1])
            via = _turned(hand, (rng.normal(0, 12), 0, 0)) * rng.uniform(0.9, 1.1) + (0, dip, 0)
            end = hand + sideways * rng.uniform(0, 0.4)
        else:
            fist = self._pose("S") + hand[PALM].mean(axis=0)
            other = max(self._opened(hand), fist, key=lambda h: float(np.abs(h - hand).sum()))
            via, end = (
                _blend(hand, other, rng.uniform(0.4, 0.8)),
                hand + sideways * rng.uniform(0, 0.5),
            )
        seconds = min(seconds, 0.45) if manner < 0.4 else min(1.3 * seconds, 0.7)
        script.add(seconds / 2, via, Phase.CHANGING, eased=manner >= 0.4)
        script.add(seconds / 2, end, Phase.DOUBLING, eased=manner >= 0.4)
        self._place = end[PALM].mean(axis=0) * (1, 1, 0)

    def _opened(self, hand: np.ndarray) -> np.ndarray:
        loose = self._repertoire.pose("jointed", self._rng.choice(["open", IDLE]), self._rng)
        centre = hand[PALM].mean(axis=0)
        return Rotation.align_vectors(hand[PALM] - centre, loose[PALM])[0].apply(loose) + centre

    def _stroke(self, letter: str) -> list[np.ndarray]:
        """A real traced letter, or a made-up one: there are only four people's real ones."""
        rng, real = self._rng, self._repertoire.traces[letter]
        if rng.random() < 0.4:
            stroke = real[rng.integers(len(real))]
            travel = stroke[:, PALM].mean(axis=1, keepdims=True) * rng.uniform(0, 0.6)
            return [self._tilt.apply(hand) for hand in stroke - travel]
        if letter == "Z":
            wide, high = rng.uniform(0.45, 1.5), rng.uniform(0.3, 1.3)
            corners = np.array([[0, 0, 0], [-wide, 0, 0], [0, high, 0], [-wide, high, 0]])
            corners = corners * (rng.choice([1, 1, -1]), 1, 1) + rng.normal(0, 0.1, (4, 3)) * wide
            hand, wrist = self._pose(rng.choice([*"ZZD"])), rng.uniform(0, 0.8)
            turns = corners[:, [1, 2, 0]] * (45, 0, 35) * wrist
            return [_turned(hand, t) + c * (1 - wrist) for t, c in zip(turns, corners, strict=True)]
        pose, proportions = SHAPES["J"][0].pose(), variety.random_proportions(rng)
        wrists = J_TWIST * rng.uniform((0.7, 0.3, 0), (1.15, 1.4, 2)) + rng.normal(
            0, 8, J_TWIST.shape
        )
        wrists[2:, 2] += rng.uniform(0, 60) * (rng.random() < 0.4)
        hands = np.array(
            [model.skeleton(replace(pose, wrist=w), proportions).points for w in wrists]
        )
        hands = right_handed(hands * (1, 1, 0.75) / hand_size(hands[0]))
        path = np.array([[0, 0, 0], [0, 0.45, 0], [0.1, 1, 0], [0.6, 0.9, 0], [0.8, 0.3, 0]])
        hands += path[:, None] * rng.uniform(0, 1.1) - hands[0, PALM].mean(axis=0)
        return [self._tilt.apply(hand) for hand in hands[: rng.choice([4, 5, 5])]]

    def _trace(self, letter: str, stroke: list[np.ndarray], beat: float) -> None:
        rng, script = self._rng, self.script
        shift = script.hands[-1][PALM].mean(axis=0) - stroke[0][PALM].mean(axis=0)
        if rng.random() < min(beat, 0.7):
            script.add(rng.uniform(0, 0.5) * beat, script.hands[-1], Phase.HOLDING)
        seconds = np.clip(beat * rng.uniform(0.6, 1.4), 0.3, 1.1) * (1.4 if letter == "Z" else 1)
        for step, hand in enumerate(stroke[1:], 1):
            # Until it is half drawn, nothing tells it from a move to the next letter.
            known = step / (len(stroke) - 1) > 0.5
            phase = Phase[f"TRACING_{letter}"] if known else Phase.CHANGING
            script.add(
                seconds / (len(stroke) - 1), hand + shift, phase, len(stroke) == 4 and letter == "Z"
            )


def _turned(hand: np.ndarray, degrees: Sequence[float] | np.ndarray) -> np.ndarray:
    """Turned about the wrist."""
    return Rotation.from_rotvec(degrees, degrees=True).apply(hand - hand[WRIST]) + hand[WRIST]


def _blend(one: np.ndarray, other: np.ndarray, share: float) -> np.ndarray:
    wrist = one[WRIST] + share * (other[WRIST] - one[WRIST])
    return augment.blended(one, other, np.array([share])) + wrist
