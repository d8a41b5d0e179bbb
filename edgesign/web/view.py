"""The camera's picture with what was found in it. It is drawn only when a browser asks."""

import asyncio
import time

import cv2

from edgesign.capture.frame import Frame, Joints
from edgesign.vision.annotate import annotated
from edgesign.vision.hands import Hand
from edgesign.vision.outline import outline_of

WIDTH = 480
PERIOD_S = 0.1
WAIT_S = 1.0
QUALITY = (cv2.IMWRITE_JPEG_QUALITY, 75)


class View:
    """Browsers ask for each picture, so a slow one gets fewer. Those that ask together share."""

    def __init__(self) -> None:
        self._wanted = False
        self._seen: tuple[Frame, Hand | None] | None = None
        self._drawing: asyncio.Task[bytes | None] | None = None
        self._due = 0.0

    def see(self, frame: Frame | Joints, hand: Hand | None) -> None:
        """From the loop's thread. This is all that the view costs it."""
        if self._wanted and isinstance(frame, Frame):
            self._seen = frame, hand

    async def jpeg(self) -> bytes | None:
        """The next picture, or None if the camera gives none."""
        if self._drawing is None or self._drawing.done():
            self._drawing = asyncio.create_task(self._draw())
        return await asyncio.shield(self._drawing)

    async def _draw(self) -> bytes | None:
        self._seen, self._wanted = None, True
        await asyncio.sleep(self._due - time.monotonic())
        deadline = time.monotonic() + WAIT_S
        while self._seen is None and time.monotonic() < deadline:
            await asyncio.sleep(PERIOD_S / 5)
        seen, self._seen, self._wanted = self._seen, None, False
        self._due = time.monotonic() + PERIOD_S
        return await asyncio.to_thread(encoded, *seen) if seen else None


def encoded(frame: Frame, hand: Hand | None) -> bytes:
    """The pipeline outlines only a shape that is held, and that outline would flicker."""
    outline = outline_of(frame, hand) if hand else None
    shrink = min(1.0, WIDTH / frame.image.shape[1])
    image = cv2.resize(frame.image, None, fx=shrink, fy=shrink)
    return cv2.imencode(".jpg", annotated(image, outline), QUALITY)[1].tobytes()
