"""Evens out light and colour, so that the networks see every room and every skin alike."""

import cv2
import numpy as np

WELL_LIT = 150.0
TOO_DARK = 20.0
MAX_GAIN = 8.0
_USUAL_HAND = np.array([125.0, 145.0, 190.0])
_KNEE = 0.6
_LEVELS = np.arange(256)[:, None] / 255


def brightness(image: np.ndarray, margin: float = 0.0) -> float:
    """The level of the picture's highlights, 0 to 255, leaving out a margin on each side."""
    height, width = image.shape[:2]
    top, left = int(height * margin), int(width * margin)
    step = max(1, (height - 2 * top) // 12)
    levels = np.sort(image[top : height - top : step, left : width - left : step], axis=None)
    return float(levels[len(levels) * 9 // 10])


def brightened(image: np.ndarray, margin: float = 0.0) -> np.ndarray:
    """Raise a dim picture to the usual level. With a margin, a bright backdrop does not count."""
    gain = min(MAX_GAIN, WELL_LIT / (brightness(image, margin) + 1))
    return cv2.convertScaleAbs(image, alpha=gain) if gain > 1 else image


def balanced(cut: np.ndarray) -> np.ndarray:
    """Bring the hand in the middle of a square cut toward the colour that the networks know best.

    This takes out most of a colour cast, and lifts a dim, backlit or dark hand.
    """
    side = len(cut)
    middle = cut[side * 9 // 20 : side * 2 // 3 : 3, side * 2 // 5 : side * 3 // 5 : 3]
    colour = np.array(cv2.mean(middle)[:3]) + 1
    lift = _USUAL_HAND.mean() / colour.mean()
    gains = (_USUAL_HAND / colour / lift) ** 0.6 * min(max(lift, 1), MAX_GAIN)
    levels = _LEVELS * gains
    # Roll the highlights off, or a bright backdrop would swallow the hand's lit edges.
    over = np.maximum(levels - _KNEE, 0)
    softness = max(0.0, 1 - 1 / gains.mean()) / (1 - _KNEE)
    levels += over / (1 + softness * over) - over
    return cv2.LUT(cut, (np.minimum(levels, 1) * 255).astype(np.uint8)[None])
