"""Draws what the pipeline saw onto the picture."""

import cv2
import numpy as np

from edgesign.vision.outline import SIZE, Outline

_SILHOUETTE, _SKELETON, _TIP = (90, 200, 0), (255, 255, 255), (0, 215, 255)
_LEAST_HEIGHT = 480


def annotated(image: np.ndarray, outline: Outline | None, text: str = "") -> np.ndarray:
    """A copy with the silhouette, skeleton, named fingertips and text. Small pictures grow."""
    zoom = max(1.0, _LEAST_HEIGHT / max(image.shape[:2]))
    canvas = cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC)
    height = len(canvas)
    scale = max(canvas.shape[:2]) / 900
    if outline is not None:
        inside = _in_frame(outline.silhouette, outline, canvas) > 127
        canvas[inside] = 0.6 * canvas[inside] + 0.4 * np.array(_SILHOUETTE)
        canvas[_in_frame(outline.skeleton, outline, canvas) > 110] = _SKELETON
        for name, tip in outline.fingertips().items():
            x, y = (int(value * height) for value in tip)
            cv2.circle(canvas, (x, y), max(3, round(10 * scale)), _TIP, -1, cv2.LINE_AA)
            _label(canvas, name, x - int(40 * scale), y - int(18 * scale), scale)
    _label(canvas, text, int(20 * scale), height - int(24 * scale), 2.2 * scale)
    return canvas


def _in_frame(mask: np.ndarray, outline: Outline, canvas: np.ndarray) -> np.ndarray:
    matrix = outline.square.pixel_matrix(SIZE, len(canvas))
    return cv2.warpAffine(mask * np.uint8(255), matrix, canvas.shape[1::-1])


def _label(canvas: np.ndarray, text: str, x: int, y: int, scale: float) -> None:
    font, weight = cv2.FONT_HERSHEY_SIMPLEX, max(1, round(1.5 * scale))
    (width, height), below = cv2.getTextSize(text, font, scale, weight)
    x, y = max(0, min(x, canvas.shape[1] - width)), max(y, height + 2)
    if text:
        cv2.rectangle(canvas, (x - 2, y - height - 2), (x + width + 2, y + below), (0, 0, 0), -1)
        cv2.putText(canvas, text, (x, y), font, scale, _SKELETON, weight, cv2.LINE_AA)
