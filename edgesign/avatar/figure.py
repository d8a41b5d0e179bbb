"""The figure's build, and where it holds its hands.

Lengths are in palms, from the notch between the collarbones: x to the viewer's right, y down, z
away. The face and chest lie at z = 0. Every hand is described as the figure's right one, on the
viewer's left; the weak hand is mirrored when it is drawn.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from edgesign.avatar.hand import Pose, Skeleton, skeleton
from edgesign.avatar.movement import USUAL_POSES, Stance
from edgesign.avatar.vectors import cross, unit
from edgesign.vision.hands import KNUCKLES, WRIST

ACROSS, DOWN, IN = np.eye(3)
ASIDE, UP, OUT = -ACROSS, -DOWN, -IN
"""As the signer feels them: ``ACROSS`` is toward the other arm, and ``OUT`` toward the viewer."""

SHOULDER = np.array([-1.5, 0.62, 0.5])
UPPER_ARM, FOREARM = 2.4, 2.15
EYE = np.array([0.0, -1.5, -11.0])
"""Where the viewer looks from: near enough that a hand grows as it comes forward."""
SPELLING_PLACE = np.array([-1.6, -0.3, -3.0])
_SWIVELS = np.linspace(0, 2 * np.pi, 60, endpoint=False)[:, None]


@dataclass(frozen=True, eq=False)
class Arm:
    """A hand in ``pose``, turned from upright by the matrix ``turn``, with its palm's middle at
    ``centre``. The pose's own wrist angles are 0."""

    pose: Pose
    turn: np.ndarray
    centre: np.ndarray

    @classmethod
    def facing(cls, pose: Pose, fingers: np.ndarray, palm: np.ndarray, centre: np.ndarray) -> "Arm":
        """``fingers`` is from the wrist to the knuckles. ``palm`` need not be square to it."""
        return cls(replace(pose, wrist=np.zeros(3)), turn_to(fingers, palm), centre)

    @classmethod
    def spelling(cls, stance: Stance) -> "Arm":
        """Beside the chin and well forward, showing the viewer what a lone hand would."""
        hand = skeleton(stance.pose)
        along = hand.points[KNUCKLES[1]]
        centre = SPELLING_PLACE + np.append(0.8 * stance.place - 0.35 * along[:2], 0)
        return cls.facing(stance.pose, SQUARE_ON @ along, SQUARE_ON @ hand.pads[WRIST], centre)

    def blend(self, other: "Arm", share: float) -> "Arm":
        if other is self:
            return self
        swing = cv2.Rodrigues(other.turn @ self.turn.T)[0]
        way = other.centre - self.centre
        # A long rise or drop swings forward, as from the elbow, and so clears the chest.
        bow = 1.3 * max(abs(way[1]) - 2, 0) * share * (1 - share) * OUT
        return Arm(
            self.pose.blend(other.pose, share),
            cv2.Rodrigues(swing * share)[0] @ self.turn,
            self.centre + share * way + bow,
        )

    def moved(self, by: np.ndarray) -> "Arm":
        return replace(self, centre=self.centre + by)

    @cached_property
    def wrist(self) -> np.ndarray:
        return self.centre + 0.5 * self.turn[:, 1]

    @cached_property
    def elbow(self) -> np.ndarray:
        """Of the places that it can swing to: low, clear of the ribs, and kind to the wrist."""
        reach = self.wrist - SHOULDER
        distance, line = np.linalg.norm(reach), unit(reach)
        along = (UPPER_ARM**2 - FOREARM**2 + distance**2) / (2 * distance)
        along = np.clip(along, 0, max(UPPER_ARM, distance * UPPER_ARM / (UPPER_ARM + FOREARM)))
        radius = np.sqrt(max(UPPER_ARM**2 - along**2, 0))
        first = unit(cross(line, ACROSS + 0.1 * IN))
        swings = np.cos(_SWIVELS) * first + np.sin(_SWIVELS) * cross(line, first)
        elbows = SHOULDER + along * line + radius * swings
        straightness = (elbows - self.wrist) @ self.turn[:, 1] / FOREARM
        past_the_ribs = np.maximum(elbows[:, 0] - SHOULDER[0] + 0.3, 0)
        lifted = np.maximum(SHOULDER[1] + 0.6 - elbows[:, 1], 0)
        strain = (1 - straightness) ** 2 + 2 * past_the_ribs**2 + lifted**2 - 0.55 * elbows[:, 1]
        # A weighted mean moves smoothly, where the single best place could jump.
        ease = np.exp(4 * (strain.min() - strain))
        return SHOULDER + along * line + radius * unit(ease @ swings)

    @cached_property
    def hand(self) -> Skeleton:
        upright = skeleton(self.pose)
        points = upright.points @ self.turn.T + self.wrist
        return Skeleton(points, upright.pads @ self.turn.T, unit(self.elbow - self.wrist))


@dataclass(frozen=True, eq=False)
class Arms:
    strong: Arm
    weak: Arm

    def blend(self, other: "Arms", share: float) -> "Arms":
        return Arms(self.strong.blend(other.strong, share), self.weak.blend(other.weak, share))

    @property
    def joints(self) -> np.ndarray:
        """``(2, 21, 3)`` as the viewer sees them, and NaN for a weak hand that rests."""
        weak = np.nan if self.weak is RESTING else MIRROR
        return seen(np.array([self.strong.hand.points, self.weak.hand.points * weak]))


def turn_to(fingers: np.ndarray, palm: np.ndarray) -> np.ndarray:
    """The matrix that takes an upright hand, palm to the viewer, to these directions."""
    fingers = unit(fingers)
    palm = unit(palm - fingers * (palm @ fingers))
    return np.column_stack([cross(fingers, palm), -fingers, -palm])


SQUARE_ON = turn_to(cross(SPELLING_PLACE - EYE, ASIDE), EYE - SPELLING_PLACE)
"""Turns a hand at the spelling place so that the viewer sees it from the front."""


def nearness(points: np.ndarray) -> np.ndarray:
    """How many times larger than at the chest things look at ``points``."""
    return EYE[2] / (EYE[2] - points[..., 2:])


def seen(points: np.ndarray) -> np.ndarray:
    """``points`` in perspective. Depth grows as width does, so that a ball stays round."""
    scale = nearness(points)
    flat = EYE[:2] + (points[..., :2] - EYE[:2]) * scale
    return np.concatenate([flat, EYE[2] * np.log(scale)], axis=-1)


RESTING = Arm.facing(
    USUAL_POSES["rest"], DOWN + OUT + 0.3 * ACROSS, ACROSS + IN, np.array([-1.75, 5.35, -0.7])
)
"""Below the picture's edge."""
MIRROR = np.array([-1.0, 1.0, 1.0])
AT_REST = Arms(RESTING, RESTING)
