"""Draws a solid, lit hand."""

from dataclasses import dataclass

import cv2
import numpy as np

from edgesign.avatar.flesh import ARM_LENGTH, EMPTY, blurred, relief, slopes
from edgesign.avatar.hand import Skeleton
from edgesign.avatar.skin import marks

Colour = tuple[float, float, float]
_TONES = np.array([[186, 204, 240], [140, 168, 216], [92, 124, 176], [56, 78, 120], [34, 42, 62]])
_PALM = np.array([[165], [182], [232]], np.float32)
_NAIL = np.array([[100], [102], [132]], np.float32)
# What a crease or a flush takes from blue, green and red. Blood keeps the red.
_CREASE = np.array([[0.42], [0.42], [0.3]], np.float32)
_FLUSH = np.array([[0.07], [0.11], [0.0]], np.float32)
_SCATTER = np.array([[0.0], [0.02], [0.14]], np.float32)


def skin_tone(darkness: float) -> Colour:
    """A skin colour, from 0 for the palest to 1 for the darkest."""
    steps = np.linspace(0, 1, len(_TONES))
    blue, green, red = (float(np.interp(darkness, steps, channel)) for channel in _TONES.T)
    return blue, green, red


@dataclass(frozen=True)
class Look:
    """Colours are B, G, R. ``light`` points at the lamp: x right, y down, z away.

    ``ambient`` is the share of the light that comes from all around.
    """

    skin: Colour = (130, 159, 208)
    light: tuple[float, float, float] = (-0.35, -0.5, -0.8)
    ambient: float = 0.5
    shine: float = 0.08


@dataclass(frozen=True, eq=False)
class Layer:
    """Part of a picture, with its corner at (``left``, ``top``).

    ``colour`` is already scaled by ``cover``, which runs from 0 to 255. ``height`` is as in
    ``Relief``.
    """

    left: int
    top: int
    colour: np.ndarray
    cover: np.ndarray
    height: np.ndarray

    def window(self, image: np.ndarray) -> np.ndarray:
        return image[self.top :, self.left :][: self.cover.shape[0], : self.cover.shape[1]]

    def lay_on(self, image: np.ndarray) -> None:
        window = self.window(image)
        behind = cv2.multiply(window, cv2.merge([255 - self.cover] * 3), scale=1 / 255)
        window[:] = cv2.add(behind, self.colour)


def plain_backdrop(size: tuple[int, int], colour: Colour = (128, 108, 88)) -> np.ndarray:
    """A wall of ``size`` (width, height), lit from above."""
    width, height = size
    fall = np.linspace(1.12, 0.88, height)[:, None, None]
    return np.repeat(np.clip(fall * colour, 0, 255).astype(np.uint8), width, axis=1)


def draw(hand: Skeleton, backdrop: np.ndarray, look: Look | None = None) -> np.ndarray:
    """A copy of ``backdrop`` with ``hand``, which is in units of its height, in front."""
    image = backdrop.copy()
    scale = image.shape[0]
    hand = hand.placed(hand.points[0, :2] * scale - 0.5, hand.palm * scale)
    if layer := painted(hand, (image.shape[1], scale), look or Look()):
        layer.lay_on(image)
    return image


def painted(
    hand: Skeleton, size: tuple[int, int], look: Look, arm_length: float = ARM_LENGTH
) -> Layer | None:
    """A hand measured in pixels, or None if it is outside a picture of ``size``."""
    surface = relief(hand, size, arm_length)
    if surface is None:
        return None
    inside = surface.height > EMPTY
    where = np.flatnonzero(inside)
    if not len(where):
        return None
    pale, crease, nail, flush = marks(hand, surface, where)
    light, gleam = _lighting(surface.height, where, hand.palm, look)

    skin = np.array(look.skin, np.float32)[:, None]
    # Dark skin is much paler on the palm and under the nails; pale skin hardly is.
    colour = skin + (_PALM - skin) * (0.36 * pale)
    colour += (0.45 * skin + _NAIL - colour) * nail
    colour *= (1 - _CREASE * crease) * (1 - _FLUSH * flush)
    colour *= light + _SCATTER * np.maximum(light * (1 - light), 0) * 2
    colour += gleam * (255 * look.shine) * (1 + 1.5 * nail)

    layer = np.zeros((4, inside.size), np.uint8)
    for channel, values in zip(layer, [*np.clip(colour, 0, 255), 255], strict=True):
        channel[where] = values
    soft = [cv2.GaussianBlur(channel.reshape(inside.shape), (3, 3), 0.6) for channel in layer]
    return Layer(surface.left, surface.top, cv2.merge(soft[:3]), soft[3], surface.height)


def _lighting(
    height: np.ndarray, where: np.ndarray, palm: float, look: Look
) -> tuple[np.ndarray, np.ndarray]:
    """The diffuse light and the highlight at the pixels ``where``."""

    def at(image: np.ndarray) -> np.ndarray:
        return image.ravel().take(where)

    own = at(height)
    x, y = map(at, slopes(height))
    facing = 1 / np.sqrt(x * x + y * y + 1)

    def toward(direction: np.ndarray) -> np.ndarray:
        dx, dy, dz = (direction / np.linalg.norm(direction)).tolist()
        return -(x * dx + y * dy + dz) * facing

    lamp = np.array(look.light) / np.linalg.norm(look.light)
    direct = np.maximum(0.8 * toward(lamp) + 0.2, 0)
    gleam = np.maximum(toward(lamp - [0, 0, 1]), 0.3) ** 16

    # Whatever stands above its neighbours shades them, and more so on the side away from the lamp.
    inside = (height > EMPTY).astype(np.float32)
    hidden = np.zeros_like(own)
    for reach, depth in ((0.025 * palm, 0.3), (0.09 * palm, 0.25)):
        around = at(blurred(height * inside, reach)) / at(blurred(inside, reach))
        hidden += depth * np.clip((around - own) / (1.2 * reach) - 0.05, 0, 1)
    shadow = np.zeros_like(height)
    for reach in (0.08 * palm, 0.2 * palm, 0.36 * palm):
        dx, dy, dz = (lamp * reach).tolist()
        shift = np.array([[1, 0, -dx], [0, 1, -dy]])
        over = cv2.warpAffine(
            height, shift, height.shape[::-1], flags=cv2.INTER_NEAREST, borderValue=float(EMPTY)
        )
        shadow = cv2.max(shadow, np.clip((over - height + dz) / (0.1 * palm), 0, 1) * inside)
    lit = 1 - 0.6 * at(blurred(shadow, 0.025 * palm))
    ambient = look.ambient * (0.72 + 0.28 * facing)
    return (ambient + (1.12 - look.ambient) * direct * lit) * (1 - hidden), gleam * lit
