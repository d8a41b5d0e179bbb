"""Draws the whole figure, with whatever is nearer in front."""

from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np

from edgesign.avatar import face as head
from edgesign.avatar.face import Face
from edgesign.avatar.figure import MIRROR, SHOULDER, Arm, Arms, nearness, seen
from edgesign.avatar.flesh import EMPTY, blurred, canvas, melted, slopes
from edgesign.avatar.lips import Mouth
from edgesign.avatar.render import Layer, Look, painted, plain_backdrop

TOP, BOTTOM, HALF_WIDTH = -3.25, 3.45, 3.7
"""What the picture always shows, in palms."""
# Plain and dark, as an interpreter dresses, so that the hands stand out.
_CLOTH = np.array([104, 72, 44], np.float32)
_WALL = (176, 160, 138)
_LOOK = Look(light=(-0.3, -0.3, -0.9), ambient=0.56)
_BARE_WRIST = 0.5
_HEAD_DETAIL = 3
_JAW_STEPS = 4


class Stage:
    """For pictures of ``size`` (width, height). It remembers the parts that it drew last."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._size = width, height = size
        self.palm = min(height / (BOTTOM - TOP), width / (2 * HALF_WIDTH))
        self._origin = np.array([width / 2 - 0.5, height - BOTTOM * self.palm, 0.0])
        self._trunk = np.full((height, width), EMPTY)
        self._body = self._draw_body()
        corner = np.maximum(np.rint(self._origin[:2] + head.CORNER * self.palm), 0).astype(int)
        (left, top), (right, bottom) = corner, corner + np.ceil(head.EXTENT * self.palm).astype(int)
        self._head_window = np.s_[top:bottom, left:right]
        self._behind_head = cv2.resize(
            self._body[self._head_window], None, None, _HEAD_DETAIL, _HEAD_DETAIL, cv2.INTER_NEAREST
        )
        self._head = lru_cache(4)(self._draw_head)
        self._lipless = lru_cache(_JAW_STEPS + 1)(self._draw_lipless)
        self._arm = lru_cache(4)(self._draw_arm)

    def draw(self, arms: Arms, face: Face) -> np.ndarray:
        image = self._body.copy()
        image[self._head_window] = self._head(face)
        layers = [*self._arm(arms.weak, True), *self._arm(arms.strong, False)]
        nearest = np.full(image.shape[:2], EMPTY)
        for _, layer in sorted(layers, key=lambda each: -each[0]):
            drawn = layer.window(nearest)
            (_emerging(layer, drawn, 3.0) if (drawn > layer.height).any() else layer).lay_on(image)
            np.maximum(drawn, layer.height, out=drawn, where=layer.cover > 200)
        return image

    def _pixels(self, points: np.ndarray) -> np.ndarray:
        return self._origin + points * self.palm

    def _draw_head(self, face: Face) -> np.ndarray:
        # Mostly it is the lips alone that move, and the jaw follows them in a few steps.
        jaw = Mouth(open=round(face.mouth.open * _JAW_STEPS) / _JAW_STEPS)
        large = self._lipless(replace(face, mouth=jaw)).copy()
        head.draw_mouth(large, self.palm * _HEAD_DETAIL, face, _LOOK.skin)
        shrink = 1 / _HEAD_DETAIL
        return cv2.resize(large, None, None, shrink, shrink, cv2.INTER_AREA)

    def _draw_lipless(self, face: Face) -> np.ndarray:
        large = self._behind_head.copy()
        head.draw_head(large, self.palm * _HEAD_DETAIL, face, _LOOK.skin)
        return large

    def _draw_body(self) -> np.ndarray:
        image = plain_backdrop(self._size, _WALL)
        ribs = np.linspace(-0.66, 0.66, 7)
        trunk = [(_ball(x, 0.95, 0.8, 0.8), _ball(x, 5, 0.8, 0.8)) for x in ribs]
        shoulders = (np.append(seen(SHOULDER * flip), 0.45) for flip in (1, MIRROR))
        collar = [(_ball(0, 0.35, 0.8, 0.66), shoulder) for shoulder in shoulders]
        if layer := self._cloth(trunk + collar, melt=0.2):
            layer.lay_on(image)
            layer.window(self._trunk)[:] = layer.height
        x, y = (np.arange(side) for side in self._size)
        x, y = (x - self._origin[0]) / self.palm, (y[:, None] - self._origin[1]) / self.palm
        inside = np.minimum(0.37 + 0.1 * np.clip(y + 0.55, 0, 1) - np.abs(x), y + 1.2)
        inside = np.minimum(inside, 0.17 - 2.0 * x**2 - y)
        cover = np.clip(inside * self.palm + 0.5, 0, 1)[..., None]
        light = np.clip(0.9 + 0.42 * (y + 1.2 * x**2), 0.66, 0.95) - 0.1 * x - 0.5 * x**2
        return (image + cover * (light[..., None] * _LOOK.skin - image)).astype(np.uint8)

    def _draw_arm(self, arm: Arm, mirrored: bool) -> list[tuple[float, Layer]]:
        """The sleeve and the hand, each with how far away it is."""
        hand = arm.hand.mirrored() if mirrored else arm.hand
        flip = MIRROR if mirrored else 1.0
        shoulder, elbow, cuff = SHOULDER * flip, arm.elbow * flip, hand.points[0] + 0.72 * hand.arm
        joints = [
            np.append(seen(at), radius * nearness(at))
            for at, radius in ((shoulder, 0.47), (elbow, 0.42), (cuff, 0.37))
        ]
        sleeve = self._cloth([(joints[0], joints[1]), (joints[1], joints[2])], melt=0.05)
        if sleeve:  # it melts into the shoulder
            trunk = sleeve.window(self._trunk) + 0.1 * self.palm
            sleeve = _emerging(sleeve, trunk, 0.25 * self.palm)
        palm = self.palm * nearness(arm.centre)[0]
        wrist = seen(hand.points[0])
        along = joints[2][:3] - wrist
        points = self._pixels(seen(hand.points))
        hand = replace(hand, points=points, arm=along / np.linalg.norm(along), palm=palm)
        skin = painted(hand, self._size, _LOOK, _BARE_WRIST)
        layers = [(elbow[2] + 10, sleeve), (arm.centre[2], skin and _outlined(skin, palm))]
        return [(depth, layer) for depth, layer in layers if layer]

    def _cloth(self, limbs: list[tuple[np.ndarray, np.ndarray]], melt: float) -> Layer | None:
        """The shaded surface that pairs of balls sweep."""
        balls = np.array(limbs) * self.palm + [*self._origin, 0]
        blank = canvas(balls.reshape(-1, 4), self._size)
        if blank is None:
            return None
        corner, height = blank
        balls[..., :2] -= corner
        height = melted(height, balls, melt * self.palm)
        x, y = slopes(height)
        light = 0.42 + 0.68 * (0.35 * x + 0.5 * y + 0.8) / np.sqrt(x * x + y * y + 1)
        inside = (height > EMPTY).astype(np.float32)
        light, cover = (cv2.GaussianBlur(each, (3, 3), 0.7) for each in (light * inside, inside))
        colour = cv2.merge([cv2.convertScaleAbs(light, alpha=float(tint)) for tint in _CLOTH])
        cover = cv2.convertScaleAbs(cover, alpha=255)
        return Layer(*corner, colour, cover, _widened(height, 3))


def _ball(x: float, y: float, z: float, radius: float) -> np.ndarray:
    return np.array([x, y, z, radius])


def _widened(height: np.ndarray, side: int) -> np.ndarray:
    """Gives the soft pixels round a surface the height of its edge."""
    return cv2.dilate(height, np.ones((side, side), np.uint8))


def _emerging(layer: Layer, behind: np.ndarray, softness: float) -> Layer:
    """What shows of a layer above the heights ``behind``, fading over ``softness`` pixels."""
    showing = cv2.convertScaleAbs(
        np.maximum((layer.height - behind) / softness + 0.5, 0), alpha=255
    )
    colour = cv2.multiply(layer.colour, cv2.merge([showing] * 3), scale=1 / 255)
    return replace(layer, colour=colour, cover=cv2.multiply(layer.cover, showing, scale=1 / 255))


def _outlined(hand: Layer, palm: float) -> Layer:
    """A dark rim parts a hand from the face or the other hand, which have the same colour."""
    rim = np.minimum(blurred(hand.cover, 0.012 * palm), 110)
    cover = cv2.add(hand.cover, cv2.multiply(rim, 255 - hand.cover, scale=1.4 / 255))
    return replace(hand, cover=cover, height=_widened(hand.height, 5))
