"""A camera whose state is the text of a file, so that it obeys from another process too."""

import os
import time
from pathlib import Path

import numpy as np

from edgesign.capture.camera import NO_CAMERA, CameraError
from edgesign.capture.frame import Frame

PICTURE = np.random.default_rng(0).integers(0, 255, (480, 640, 3), np.uint8)


class FaultyCamera:
    def __init__(self, state):
        self.state = Path(state)
        self.read()

    def read(self):
        time.sleep(0.01)
        match self.state.read_text():
            case "absent":
                raise CameraError(NO_CAMERA, "Plug it in.")
            case "raising":
                raise OSError("the bus is on fire")
            case "crashing":
                os._exit(1)
            case "hung":
                time.sleep(3600)
        return Frame(0.0, PICTURE, PICTURE[..., 0].astype(np.uint16) * 9)

    def close(self):
        if self.state.read_text() == "hung":
            time.sleep(3600)
