"""Makes up people to train on: any shape, formed by a random hand and seen from a random angle."""

from dataclasses import replace

import cv2
import numpy as np

from edgesign.avatar.hand import AVERAGE, Pose, Proportions, Skeleton, skeleton
from edgesign.avatar.render import Look, draw, skin_tone
from edgesign.avatar.shapes import J_TWIST, SHAPES, Shape, Touch
from edgesign.vision.hands import KNUCKLES, WRIST

LABELS = tuple(SHAPES)
PICTURE_SIZE = 256
TAUGHT_FORM_SHARE = 0.2


def joints(label: str, rng: np.random.Generator) -> np.ndarray:
    """``(21, 3)`` joints of either hand, as the tracker would place them but without its jitter.

    They are in units of frame height, with the wrist at z = 0.
    """
    pose, hand = _posed(label, rng)
    points = hand.points.copy()
    # The tracker guesses a knuckle that its own finger hides too near the wrist.
    closed = np.clip(pose.fingers[:, 1:3].sum(axis=1) / 180, 0, 1)
    slide = rng.uniform(0.04, 0.24) * (0.4 * closed + 0.6 * closed.mean())
    points[KNUCKLES] *= 1 - slide[:, None]
    points[:, :2] /= 1 + points[:, 2:] / rng.uniform(4, 16)  # a camera 0.4 to 1.5 m away
    # It also flattens depth, and puts the wrist behind the rest.
    points[:, 2] *= rng.uniform(0.5, 0.95)
    points[WRIST + 1 :, 2] -= rng.uniform(0, 0.1)
    return (0.2 * points + [0.5, 0.7, 0.0]).astype(np.float32)


def picture(label: str, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """A square B, G, R picture of either hand, in any skin tone and light, before clutter.

    With it come the joints, in units of the picture's height.
    """
    hand = _posed(label, rng)[1]
    low, high = hand.points[:, :2].min(axis=0), hand.points[:, :2].max(axis=0)
    palm = rng.uniform(0.45, 0.68) / max((high - low).max(), 1.6)
    hand = hand.placed(rng.uniform(0.44, 0.56, 2) - palm * (low + high) / 2, palm)
    blue, green, red = np.array(skin_tone(rng.random())) * rng.normal(1, 0.025, 3)
    light = (rng.normal(0, 0.55), rng.normal(-0.35, 0.4), -rng.uniform(0.4, 1))
    look = Look((blue, green, red), light, rng.uniform(0.35, 0.75), rng.uniform(0.02, 0.14))
    return _photographed(draw(hand, _clutter(rng), look), rng), hand.points


def random_proportions(rng: np.random.Generator) -> Proportions:
    bases = AVERAGE.bases * [rng.normal(1.03, 0.06), 1, 1] + rng.normal(0, 0.008, (5, 3))
    bases[0] += rng.normal(0, 0.02, 3)
    lengths = rng.normal(1, 0.05) * rng.normal(1, 0.025, (5, 1)) * rng.normal(1, 0.025, (5, 3))
    return Proportions(bases, AVERAGE.bones * lengths, rng.uniform(0.9, 1.12))


def _posed(label: str, rng: np.random.Generator) -> tuple[Pose, Skeleton]:
    forms = SHAPES[label]
    shape = forms[0 if rng.random() < TAUGHT_FORM_SHARE else rng.integers(len(forms))]
    proportions = random_proportions(rng)
    pose = _sloppy(shape, rng).pose(proportions)
    other = forms[rng.integers(len(forms))]
    if other is not shape and other.view == shape.view:  # people fall between the forms, too
        pose = pose.blend(other.pose(proportions), rng.uniform(0, 0.4))
    if label == "J":
        steps, step = np.arange(len(J_TWIST)), rng.uniform(0, len(J_TWIST) - 1)
        wrist = [np.interp(step, steps, angles) for angles in J_TWIST.T] + rng.normal(0, 14, 3)
    else:
        wrist = rng.triangular(shape.view.least, shape.view.usual, shape.view.most)
    pose = replace(pose, wrist=wrist)
    hand = skeleton(pose, proportions)
    return pose, hand.mirrored() if rng.random() < 0.5 else hand


def _sloppy(shape: Shape, rng: np.random.Generator) -> Shape:
    """Fingers err mostly together, which keeps the differences between them that make a sign."""
    care = rng.uniform(0.5, 1.4)
    bends = np.array(shape.bends, float)
    bent = np.where(bends.sum(axis=1, keepdims=True) > 45, 1.0, 0.55)
    bends += care * bent * (rng.normal(0, 6, 3) + rng.normal(0, 3.5, (4, 3)))
    spread = np.array(shape.spread) * rng.uniform(0.75, 1.25) + rng.normal(0, 2)
    spread += care * rng.normal(0, 1.3, 4)
    thumb = shape.thumb
    if isinstance(thumb, Touch):
        thumb = Touch(
            thumb.places,
            tuple(thumb.offset + care * rng.normal(0, (0.03, 0.04, 0.025))),
            tuple(thumb.bulge + rng.normal(0, 0.18, 3)),
            np.clip(thumb.tip_share + rng.normal(0, 0.15), 0, 0.8),
        )
    else:
        thumb = tuple(thumb + care * rng.normal(0, (5, 6, 10, 6, 10)))
    return replace(shape, bends=tuple(bends), spread=tuple(spread), thumb=thumb)


def _clutter(rng: np.random.Generator) -> np.ndarray:
    """A wall with patches of light, and the boxes, edges and round things of a room."""

    def colour() -> list[float]:
        if rng.random() < 0.15:  # wood and faces look like hands
            return list(skin_tone(rng.random()))
        return np.clip(rng.uniform(25, 235) + rng.normal(0, 22, 3), 0, 255).tolist()

    size = PICTURE_SIZE
    wall = np.clip(colour() + rng.normal(0, 14, (4, 4, 1)), 0, 255).astype(np.uint8)
    image = cv2.resize(wall, (size, size), interpolation=cv2.INTER_CUBIC)
    for kind in rng.integers(3, size=rng.integers(16)):
        one, other = rng.integers(-size // 4, size + size // 4, (2, 2)).tolist()
        if kind == 0:
            cv2.rectangle(image, one, other, colour(), cv2.FILLED)
        elif kind == 1:
            cv2.line(image, one, other, colour(), int(rng.integers(1, 9)), cv2.LINE_AA)
        else:
            axes = rng.integers(5, size // 4, 2).tolist()
            cv2.ellipse(image, one, axes, rng.uniform(0, 180), 0, 360, colour(), cv2.FILLED)
    return cv2.GaussianBlur(image, (0, 0), rng.uniform(0.6, 2.5))


def _photographed(image: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """With a cheap camera's exposure, colour cast, softness and grain."""
    gain = (rng.uniform(0.65, 1.15) * rng.normal(1, 0.05, 3)).astype(np.float32)
    soft = cv2.GaussianBlur(image, (0, 0), rng.uniform(0.3, 1.0))
    grain = rng.standard_normal((*image.shape[:2], 1), np.float32) * rng.uniform(0.5, 4)
    return np.clip(soft * gain + grain, 0, 255).astype(np.uint8)
