"""Makes a picture look as it would in a worse room, with a worse camera, or from further off."""

from collections.abc import Callable

import cv2
import numpy as np

_GAMMA = 2.2


def mirrored(image: np.ndarray) -> np.ndarray:
    return cv2.flip(image, 1)


def dimmed(image: np.ndarray, rng: np.random.Generator, share: float = 1 / 3) -> np.ndarray:
    """Scale the pixels' values, which is harsher than scaling the light, and add sensor noise."""
    noise = rng.standard_normal(image.shape, dtype=np.float32)
    return _bytes(image * np.float32(share) + 2 * noise)


def distant(image: np.ndarray, times: float = 2.0) -> np.ndarray:
    """The scene shrunk into the middle of a frame of the same size."""
    height, width = image.shape[:2]
    small = cv2.resize(image, None, fx=1 / times, fy=1 / times, interpolation=cv2.INTER_AREA)
    rows, columns = height - small.shape[0], width - small.shape[1]
    margins = (rows // 2, rows - rows // 2, columns // 2, columns - columns // 2)
    return cv2.copyMakeBorder(small, *margins, cv2.BORDER_REPLICATE)


CONDITIONS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "as filmed": lambda image: image,
    "mirrored": mirrored,
    "a third of the light": lambda image: dimmed(
        image, np.random.default_rng(int(image[::9].sum()))
    ),
    "twice as far": distant,
}
"""What accuracy is measured under. Each picture has its own noise, the same on every run."""


def coarse(image: np.ndarray, times: float) -> np.ndarray:
    """The detail that is left of a hand ``times`` as far away, at its present size."""
    small = cv2.resize(image, None, fx=1 / times, fy=1 / times, interpolation=cv2.INTER_AREA)
    return cv2.resize(small, image.shape[1::-1])


def blurred(image: np.ndarray, rng: np.random.Generator, pixels: float) -> np.ndarray:
    """Motion blur in a random direction."""
    half = max(1, round(pixels / 2))
    angle = rng.uniform(0, np.pi)
    x, y = round(half * np.cos(angle)), round(half * np.sin(angle))
    kernel = np.zeros((2 * half + 1, 2 * half + 1), np.float32)
    cv2.line(kernel, (half - x, half - y), (half + x, half + y), 1)
    return cv2.filter2D(image, -1, kernel / kernel.sum())


def recoloured(image: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Another white balance and tone curve. A steep curve darkens skin, and keeps highlights."""
    curve = (np.arange(256)[:, None] / 255) ** rng.uniform(0.6, _GAMMA)
    return cv2.LUT(image, _bytes(255 * curve * rng.uniform(0.7, 1.2, 3))[None])


def backlit(image: np.ndarray, hand: np.ndarray) -> np.ndarray:
    """A dark hand under glare, before a bright room. ``hand`` is a mask of 0 and 1."""
    inside = cv2.GaussianBlur(hand.astype(np.float32), (0, 0), 2)[..., None]
    return _bytes(image * (1.5 - 1.2 * inside) + 25)


def _bytes(values: np.ndarray) -> np.ndarray:
    return values.clip(0, 255).astype(np.uint8)
