"""Draws the head, in the lengths of ``figure``."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from edgesign.avatar.lips import SHUT, Mouth
from edgesign.avatar.render import Colour

CORNER, EXTENT = np.array([-1.25, -3.2]), np.array([2.5, 3.0])
"""The window that the head stays in."""
_HAIR = (38, 46, 66)
_INK = (34, 34, 48)
_IRIS = (44, 66, 104)
_WHITE = (238, 242, 246)
_THROAT = (44, 36, 84)
_TONGUE = (122, 116, 214)
_MIDDLE = np.array([0.0, -1.6])
_ROUND = np.linspace(0, 2 * np.pi, 48, endpoint=False)
_ALONG = np.linspace(-1, 1, 21)
_SUBPIXEL_BITS = 4


@dataclass(frozen=True)
class Face:
    """``turn`` and ``tip`` (down) are in radians. ``brows`` runs from -1, lowered, to 1."""

    turn: float = 0.0
    tip: float = 0.0
    brows: float = 0.0
    denying: float = 0.0
    blink: float = 0.0
    mouth: Mouth = SHUT


def draw_head(image: np.ndarray, palm: float, face: Face, skin: Colour) -> None:
    """All but the mouth. ``image`` starts at ``CORNER`` and has ``palm`` pixels to a palm."""
    pen = _Pen(image, palm, face)
    tone = np.array(skin)
    pen.fill(_oval(0, -1.98, 1.0, 1.02), _HAIR, 0.0)
    for side in (-1, 1):
        pen.fill(_oval(side * 0.87, -1.46, 0.13, 0.22), tone * 0.9, -0.1)
        pen.fill(_oval(side * 0.89, -1.46, 0.055, 0.12), tone * (0.72, 0.72, 0.8), -0.1)
    _skin(pen, tone, face.mouth.open)
    for side in (-1, 1):
        _eye(pen, side, face, tone)
        _brow(pen, side, face)
    pen.fill(_oval(0.015, -1.2, 0.135, 0.06), tone * (0.8, 0.8, 0.86), 0.95)
    pen.fill(_oval(-0.005, -1.245, 0.105, 0.07), tone * 1.02, 1.0)
    _fringe(pen)


class _Pen:
    """A point that stands ``forward`` of the head's middle moves further as the head turns."""

    def __init__(self, image: np.ndarray, palm: float, face: Face) -> None:
        self.image, self.palm = image, palm
        self._swing = np.sin([face.turn, face.tip])

    def pixels(self, points: np.ndarray, forward: float | None = None) -> np.ndarray:
        if forward is None:
            round_the_side = (((points - _MIDDLE) / (0.9, 1.9)) ** 2).sum(axis=1, keepdims=True)
            points = points + self._swing * (
                0.15 + 0.85 * np.sqrt(np.clip(1 - round_the_side, 0, 1))
            )
        else:
            points = points + self._swing * (0.15 + forward)
        return np.rint((points - CORNER) * self.palm * 2**_SUBPIXEL_BITS).astype(np.int32)

    def fill(
        self, points: np.ndarray, colour: Colour | np.ndarray, forward: float | None = None
    ) -> None:
        outline = [self.pixels(points, forward)]
        cv2.fillPoly(self.image, outline, tuple(map(float, colour)), cv2.LINE_8, _SUBPIXEL_BITS)

    def band(
        self, x: np.ndarray, top: np.ndarray, bottom: np.ndarray, colour: Colour | np.ndarray
    ) -> None:
        """Fills between two curves, where the top one is above the other."""
        if len(showing := np.flatnonzero(bottom - top > 0.004)):
            span = slice(max(showing[0] - 1, 0), showing[-1] + 2)
            edges = np.column_stack([x, np.minimum(top, bottom)]), np.column_stack([x, bottom])
            self.fill(np.concatenate([edges[0][span], edges[1][span][::-1]]), colour)


def _oval(x: float, y: float, half_width: float, half_height: float) -> np.ndarray:
    return np.column_stack([x + half_width * np.cos(_ROUND), y + half_height * np.sin(_ROUND)])


def _skin(pen: _Pen, tone: np.ndarray, jaw: float) -> None:
    outline = _oval(0, -1.62, 0.87, 1.18)
    low = np.maximum(np.sin(_ROUND), 0)
    outline[:, 0] *= 1 + 0.06 * low - 0.12 * low**3
    outline[:, 1] += 0.08 * jaw * low**2
    mask = np.zeros(pen.image.shape[:2], np.uint8)
    points = pen.pixels(outline, 0.12 + 0.3 * low[:, None] ** 2)
    cv2.fillPoly(mask, [points], 255, cv2.LINE_8, _SUBPIXEL_BITS)
    cv2.copyTo(_shading(mask.shape, pen.palm, tuple(tone)), mask, pen.image)


@lru_cache(4)
def _shading(shape: tuple[int, int], palm: float, tone: Colour) -> np.ndarray:
    """Skin that is lit like the hands, with a flush on each cheek."""
    y, x = np.indices(shape) / palm + CORNER[::-1, None, None]
    light = 1.06 - 0.17 * ((x + 0.18) / 0.95) ** 2 - 0.1 * ((y + 1.7) / 1.25) ** 2
    flush = np.exp(-(((np.abs(x) - 0.48) / 0.22) ** 2) - ((y + 1.22) / 0.17) ** 2)
    colour = light[..., None] * tone * (1 - flush[..., None] * (0.06, 0.11, -0.02))
    return np.clip(colour, 0, 255).astype(np.uint8)


def _eye(pen: _Pen, side: int, face: Face, tone: np.ndarray) -> None:
    centre, arch = side * 0.35, (1 - _ALONG**2) ** 0.7
    x = centre + 0.165 * _ALONG
    bottom = -1.6 + 0.065 * arch
    top = -1.6 - (0.105 + 0.03 * face.brows) * arch
    top += face.blink * (bottom - top)
    pen.band(x, top, bottom, _WHITE)
    # The eyes stay on the viewer while the head turns.
    look_x, look_y = centre - side * 0.008 - 0.16 * face.turn, -1.622 - 0.12 * face.tip
    for radius, colour in ((0.086, _IRIS), (0.045, _INK)):
        across, half = look_x + radius * _ALONG, radius * np.sqrt(1 - _ALONG**2)
        lids = np.interp(across, x, top), np.interp(across, x, bottom)
        pen.band(
            across, np.maximum(look_y - half, lids[0]), np.minimum(look_y + half, lids[1]), colour
        )
    if face.blink < 0.3:
        pen.fill(_oval(look_x - 0.028, look_y - 0.028, 0.016, 0.016), _WHITE)
    pen.band(x, top - 0.012 - 0.016 * arch, top + 0.003, _INK)
    pen.band(x, top - 0.06 * arch, top - 0.045 * arch, tone * 0.86)


def _brow(pen: _Pen, side: int, face: Face) -> None:
    raised, lowered = max(face.brows, 0), max(-face.brows, 0, 0.35 * face.denying)
    x = side * (0.37 - 0.04 * lowered + 0.21 * _ALONG)
    y = -1.86 - (0.05 + 0.035 * raised - 0.035 * lowered) * (1 - _ALONG**2) + 0.012 * _ALONG
    y += -0.13 * raised + lowered * (0.05 - 0.035 * _ALONG)
    half = 0.03 * (1 - _ALONG**6) * (1 - 0.3 * _ALONG) + 0.003
    pen.band(x, y - half, y + half, _HAIR)


def draw_mouth(image: np.ndarray, palm: float, face: Face, skin: Colour) -> None:
    """Onto what ``draw_head`` drew."""
    pen, tone, mouth = _Pen(image, palm, face), np.array(skin), face.mouth
    pucker = max(-mouth.wide, 0)
    smile = (1 - 1.3 * face.denying) * (1 - 0.35 * max(-face.brows, 0))
    smile *= (1 - pucker) * (1 - 0.6 * mouth.open) * (1 - 0.7 * mouth.pressed)
    half_width = 0.285 + 0.06 * mouth.wide - 0.06 * pucker
    x = half_width * _ALONG
    line = -0.9 - 0.07 * smile * (_ALONG**2 - 0.3)
    full = np.sqrt(1 - _ALONG**2) ** (1.5 - 0.6 * max(pucker, mouth.open))
    gap = np.sqrt(np.maximum(1 - (_ALONG / (0.94 - 0.3 * pucker)) ** 2, 0))
    top, bottom = line - 0.07 * mouth.open * gap, line + 0.2 * mouth.open * gap
    thick = 1 + 0.45 * pucker
    bow = 1 - 0.25 * np.exp(-((_ALONG / 0.16) ** 2))
    upper = (0.07 * mouth.open + 0.052 * thick * bow * (1 - 0.45 * mouth.pressed)) * full
    lower = (0.2 * mouth.open + 0.07 * thick * (1 - 0.7 * mouth.pressed)) * full
    pen.band(x, line - upper, line + lower, tone * (0.74, 0.62, 0.88))
    pen.band(x, top - 0.007, bottom + 0.007, _THROAT)
    if mouth.open > 0.05:
        lower_teeth = 0.035 * mouth.teeth**2 * (1 - mouth.pressed)
        pen.band(x, np.maximum(bottom - lower_teeth, top), bottom, _WHITE)
        tongue = (0.05 * mouth.open**2 + 0.085 * mouth.tongue) * np.maximum(1 - 2.5 * _ALONG**2, 0)
        pen.band(x, np.maximum(bottom - tongue, top), bottom, _TONGUE)
        teeth = top + 0.05 * mouth.teeth * (1 - 0.4 * mouth.tongue)
        pen.band(x, top, np.minimum(teeth, bottom - 0.01 * (1 - mouth.pressed)), _WHITE)


def _fringe(pen: _Pen) -> None:
    over = np.linspace(0, np.pi, 25)
    crown = np.column_stack([0.95 * np.cos(over), -1.85 - 1.08 * np.sin(over)])
    knots = [-0.9, -0.8, -0.68, -0.45, -0.3, 0.1, 0.5, 0.72, 0.82, 0.9]
    heights = [-1.66, -1.8, -2.2, -2.46, -2.5, -2.36, -2.25, -2.1, -1.8, -1.66]
    x = np.linspace(-0.9, 0.9, 61)
    y = np.convolve(np.pad(np.interp(x, knots, heights), 2, "edge"), np.ones(5) / 5, "valid")
    pen.fill(np.concatenate([crown, np.column_stack([x, y])]), _HAIR)
