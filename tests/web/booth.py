"""edgesign with a camera that shows whatever video a test puts before it, and a browser for it.

Run as a program, it is edgesign with that camera.
"""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from edgesign.capture.files import open_recording
from edgesign.recognition.words.track import two_slots

FPS = 12
CHECKOUT = Path(__file__).parents[2]
CHROMIUM_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage --no-proxy-server"
)


def film(frames, path):
    frames = list(frames)
    size = frames[0].image.shape[1::-1]
    video = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"MJPG"), FPS, size)
    for frame in frames:
        video.write(frame.image)
    video.release()
    return path


def tracked(joints, path):
    joints = list(joints)
    np.savez(path, t=[j.t for j in joints], hands=[two_slots(j.hands) for j in joints])
    return path


class Camera:
    """Plays each clip in its folder once, and then holds the last picture. It drops no frame,
    so that a loaded machine reads the same as an idle one.
    """

    live = True
    fault = advice = None

    def __init__(self, folder):
        self._folder, self._frames = Path(folder), iter(())
        self._last, self._count, self._due = None, 0, 0.0

    def next_frame(self, timeout):
        time.sleep(max(0.0, self._due - time.monotonic()))
        self._due = time.monotonic() + 1 / FPS / float(os.environ["PACE"])
        frame = next(self._frames, None)
        if frame is None and (video := min(self._folder.glob("*.clip"), default=None)):
            self._frames = iter(list(open_recording(video)))
            video.unlink()
        self._last = frame or self._last
        self._count += 1
        return self._last and replace(self._last, t=self._count / FPS)

    def close(self):
        pass


class Booth:
    def __init__(self, process, folder):
        self.process, self._folder = process, folder
        self.url = next(line for line in process.stderr if "The page is at" in line).split()[4]

    def show(self, video):
        draft = Path(shutil.copy(video, self._folder / "draft"))
        draft.rename(self._folder / f"{time.monotonic_ns():020}.clip")


@contextmanager
def booth(folder, *flags, pace=1, command="run"):
    """At a ``pace`` of 2, the camera's time runs twice as fast."""
    folder.mkdir()
    command = [sys.executable, "-m", __name__, command, "--source", folder, "--port", "0", *flags]
    command += ["--config", os.devnull]
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        command, cwd=CHECKOUT, env={**os.environ, "PACE": str(pace)}, text=True, **streams
    ) as process:
        try:
            yield Booth(process, folder)
        finally:
            process.terminate()


def has_chromium():
    return shutil.which("chromium") and shutil.which("chromedriver")


def chromium():
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in CHROMIUM_FLAGS.split() + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


def resize(browser, width, height, scheme="light", scale=1):
    size = {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": width < 500}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    feature = {"name": "prefers-color-scheme", "value": scheme}
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [feature]})


def texts(browser, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
    return browser.execute_script(script, selector)


if __name__ == "__main__":
    from edgesign.capture import sources
    from edgesign.cli import main

    sources.open_source = Camera
    sys.exit(main())
