"""A jointed right hand: its angles, their limits, and where they put the joints.

Angles are in degrees and lengths in palms (wrist to middle knuckle). In the hand's own axes x
runs toward the thumb, y along the fingers and z out of the palm.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from edgesign.avatar.vectors import unit
from edgesign.vision.hands import CHAINS, WRIST

FINGER_LIMITS = np.array([[-38.0, -20, -5, -10], [28, 95, 115, 85]])
THUMB_LIMITS = np.array([[-35.0, -10, -45, -15, -25], [75, 75, 120, 70, 90]])
WRIST_LIMITS = np.array([[-120.0, -50, -160], [220, 170, 200]])
MOST_WRIST_BEND = 42.0

# Proportions are those that the tracker reports for real open hands.
_BASES = np.array(
    [[0.24, 0.26, 0.11], [0.22, 0.98, 0.01], [0, 1, 0], [-0.2, 0.94, 0], [-0.38, 0.82, 0.02]]
)
_BONES = np.array(
    [
        [0.42, 0.35, 0.28],
        [0.39, 0.24, 0.21],
        [0.43, 0.27, 0.23],
        [0.40, 0.25, 0.22],
        [0.31, 0.20, 0.19],
    ]
)
# The palm cups as the outer fingers close: degrees for each degree at the knuckle.
_CUPPING = np.array([-0.02, 0.0, 0.07, 0.15])
_THUMB_BENDS = np.radians(np.linspace(0, 160, 17))
_TO_CAMERA = np.diag([1.0, -1.0, -1.0])


@dataclass(frozen=True, eq=False)
class Proportions:
    """One person's hand: each finger's base ``(5, 3)`` and bone lengths ``(5, 3)``, thumb first."""

    bases: np.ndarray = field(default_factory=_BASES.copy)
    bones: np.ndarray = field(default_factory=_BONES.copy)
    girth: float = 1.0


AVERAGE = Proportions()


@dataclass(frozen=True, eq=False)
class Pose:
    """Joint angles, held within what a hand can do.

    ``fingers`` has a row for each of index to little: spread toward the thumb, then the bend of
    its three joints. ``thumb`` is spread from the fingers, lift off the palm, roll (0 bends it
    across the palm, 90 back into it), and the bend of its two joints. ``wrist`` is twist (90 shows
    the viewer the little finger's edge, 180 the back), then pitch toward the viewer, then lean
    clockwise; all 0 is upright with the palm to the viewer.
    """

    fingers: np.ndarray
    thumb: np.ndarray
    wrist: np.ndarray

    def __post_init__(self) -> None:
        limits = {"fingers": FINGER_LIMITS, "thumb": THUMB_LIMITS, "wrist": WRIST_LIMITS}
        for name, (least, most) in limits.items():
            angles = np.minimum(np.maximum(getattr(self, name), least), most)
            angles.flags.writeable = False
            object.__setattr__(self, name, angles)

    def blend(self, other: "Pose", share: float) -> "Pose":
        """The pose that is ``share`` of the way from this one to ``other``."""
        return Pose(
            self.fingers + share * (other.fingers - self.fingers),
            self.thumb + share * (other.thumb - self.thumb),
            self.wrist + share * (other.wrist - self.wrist),
        )


@dataclass(frozen=True, eq=False)
class Skeleton:
    """A posed hand as the camera sees it: x right, y down, z away.

    ``points`` are the tracker's 21 joints. ``pads`` holds, for each, the way that the palm side of
    the bone ending there faces. ``arm`` points from the wrist to the elbow, and ``palm`` is the
    palm's length.
    """

    points: np.ndarray
    pads: np.ndarray
    arm: np.ndarray
    palm: float = 1.0
    girth: float = 1.0

    def placed(self, wrist: tuple[float, float] | np.ndarray, palm: float) -> "Skeleton":
        """Moved and scaled, so that the wrist is at ``wrist`` and the palm is ``palm`` long."""
        points = (self.points - self.points[WRIST]) * (palm / self.palm) + [*wrist, 0.0]
        return replace(self, points=points, palm=float(palm))

    def mirrored(self, about: float = 0.0) -> "Skeleton":
        """The other hand, reflected in the upright line at x = ``about``."""
        flip = np.array([-1.0, 1.0, 1.0])
        points = self.points * flip + [2 * about, 0.0, 0.0]
        return replace(self, points=points, pads=self.pads * flip, arm=self.arm * flip)


def skeleton(pose: Pose, proportions: Proportions = AVERAGE) -> Skeleton:
    """The hand in ``pose``, with its wrist at the origin and a palm of length 1."""
    points, pads = np.zeros((21, 3)), np.zeros((21, 3))
    points[CHAINS[1:]], pads[CHAINS[1:]] = finger_joints(pose.fingers, proportions)
    points[CHAINS[0]], pads[CHAINS[0]] = _thumb_joints(pose.thumb, proportions)
    pads[WRIST, 2] = 1.0
    turn = _TO_CAMERA @ _rotation(pose.wrist)
    return Skeleton(points @ turn.T, pads @ turn.T, _forearm(-turn[:, 1]), girth=proportions.girth)


def finger_joints(angles: np.ndarray, proportions: Proportions) -> tuple[np.ndarray, np.ndarray]:
    """The four fingers' joints and pads, each ``(4, 4, 3)``, in the hand's own axes."""
    radians = np.radians(angles)
    spread, cup = radians[:, 0], radians[:, 1] * _CUPPING
    across = np.array([np.cos(cup), 0 * cup, -np.sin(cup)]).T
    out = np.array([np.sin(cup), 0 * cup, np.cos(cup)]).T
    along = across * np.sin(spread)[:, None]
    along[:, 1] = np.cos(spread)
    x, y, z = proportions.bases[1:].T[:, :, None]
    knuckles = x * across + y * np.array([0.0, 1.0, 0.0]) + z * out
    return _chains(knuckles, along, out, radians[:, 1:], proportions.bones[1:])


def thumb_reaching(
    target: np.ndarray, bulge: np.ndarray, tip_share: float, proportions: Proportions
) -> np.ndarray:
    """Thumb angles that put its tip on ``target``, or as near as it reaches.

    The bent thumb bows toward ``bulge``, and its last joint takes ``tip_share`` of the bend.
    """
    first, second, third = proportions.bones[0]
    line = target - proportions.bases[0]
    distance = np.sqrt(line @ line)
    line = line / distance
    bow = unit(bulge - line * (bulge @ line))

    def tip(bend: np.ndarray) -> np.ndarray:  # in the plane of the bend, as a complex number
        return first + second * np.exp(1j * bend * (1 - tip_share)) + third * np.exp(1j * bend)

    bend = np.interp(-distance, -np.abs(tip(_THUMB_BENDS)), _THUMB_BENDS)
    swing = np.angle(tip(bend))
    along = np.cos(swing) * line + np.sin(swing) * bow
    inward = np.sin(swing) * line - np.cos(swing) * bow
    spread, lift = np.arctan2(along[0], along[1]), np.arcsin(along[2])
    _, across, down = _thumb_axes(spread, lift)
    roll = np.arctan2(inward @ down, inward @ across)
    return np.degrees([spread, lift, roll, bend * (1 - tip_share), bend * tip_share])


def _thumb_axes(spread: float, lift: float) -> np.ndarray:
    """Along the thumb's first bone, across the palm from it, and down into the palm."""
    s, c, up, flat = np.sin(spread), np.cos(spread), np.sin(lift), np.cos(lift)
    return np.array([[s * flat, c * flat, up], [-c, s, 0.0], [s * up, c * up, -flat]])


def _thumb_joints(angles: np.ndarray, proportions: Proportions) -> tuple[np.ndarray, np.ndarray]:
    spread, lift, roll, middle, last = np.radians(angles)
    along, across, down = _thumb_axes(spread, lift)
    inward = np.cos(roll) * across + np.sin(roll) * down
    bends = np.array([[0.0, middle, last]])
    points, pads = _chains(
        proportions.bases[:1], along[None], inward[None], bends, proportions.bones[:1]
    )
    # A thumb laid across the hand rolls its nail outward.
    side = np.cos(roll) * down - np.sin(roll) * across
    turn = 0.9 * np.cos(roll) * np.clip(1 - spread, -0.4, 0.8)
    return points[0], np.cos(turn) * pads[0] + np.sin(turn) * side


def _chains(
    bases: np.ndarray, along: np.ndarray, inward: np.ndarray, bends: np.ndarray, bones: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Joints and pads of chains that start ``along`` and curl ``inward``."""
    angles, lengths = np.zeros((2, len(bases), 4, 1))
    angles[:, 1:, 0], lengths[:, 1:, 0] = bends.cumsum(axis=1), bones
    cos, sin = np.cos(angles), np.sin(angles)
    along, inward = along[:, None], inward[:, None]
    steps = lengths * (cos * along + sin * inward)
    return bases[:, None] + steps.cumsum(axis=1), cos * inward - sin * along


def _rotation(wrist: np.ndarray) -> np.ndarray:
    (a, b, c), (p, q, r) = np.cos(np.radians(wrist)), np.sin(np.radians(wrist))
    twist = np.array([[a, 0, p], [0, 1, 0], [-p, 0, a]])
    pitch = np.array([[1, 0, 0], [0, b, -q], [0, q, b]])
    lean = np.array([[c, r, 0], [-r, c, 0], [0, 0, 1]])
    return lean @ pitch @ twist


def _forearm(straight: np.ndarray) -> np.ndarray:
    """The elbow hangs down, as far as the wrist's bend lets it."""
    hanging = unit(np.array([-0.12, 1.0, 0.1]))
    cos = straight @ hanging
    bend = min(0.6 * np.arccos(np.clip(cos, -1, 1)), np.radians(MOST_WRIST_BEND))
    return np.cos(bend) * straight + np.sin(bend) * unit(hanging - cos * straight)
