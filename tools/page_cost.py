"""Measures what captions and the page cost the running loop, and how soon a caption comes.

A rendered hand spells at 30 frames a second, while real speech plays into a stand-in microphone.

    python -m tools.page_cost
"""

import itertools
import json
import statistics
import tempfile
import threading
import time
import urllib.request
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import psutil
import pytest

from edgesign import settings
from edgesign.avatar.spelling import spell
from edgesign.captions.recordings import sound_of
from edgesign.captions.sentences import RATE
from edgesign.capture.frame import Frame
from edgesign.conversation.conversation import Conversation
from edgesign.devices.rig import Rig
from edgesign.loop import Loop
from edgesign.pipeline import Pipeline
from edgesign.web import guard
from edgesign.web.page import Page
from tests.captions.room import Room
from tests.devices.doubles import until
from tools.captions import sphinx

FPS = 30
ROUND_S = 5.0


class Camera:
    """As with a real one, a frame that the loop is too late for is lost."""

    live = True
    fault = advice = None

    def __init__(self) -> None:
        self._images = [frame.image for frame in spell("HELLO WORLD", fps=FPS)]
        self._number = self.taken = 0

    def next_frame(self, timeout: float) -> Frame:
        self._number = max(self._number + 1, int(time.monotonic() * FPS))
        time.sleep(max(0.0, self._number / FPS - time.monotonic()))
        self.taken += 1
        return Frame(self._number / FPS, self._images[self._number % len(self._images)])

    def close(self) -> None:
        pass

    def rate_during(self, *jobs: Callable[[], object]) -> float:
        """Each job is repeated, side by side, for one round."""

        def repeat(job: Callable[[], object]) -> None:
            while time.monotonic() < began + ROUND_S:
                job()

        began, before = time.monotonic(), self.taken
        with ThreadPoolExecutor() as pool:
            list(pool.map(repeat, jobs))
        return (self.taken - before) / (time.monotonic() - began)


def _megabytes(process: psutil.Process) -> int:
    return int(process.memory_info().rss >> 20)


def _silence_at_end_s(path: Path) -> float:
    sound = np.abs(np.concatenate(list(sound_of(path))))
    return (len(sound) - int(np.flatnonzero(sound > 0.05 * sound.max())[-1])) / RATE


def measure(camera: Camera, rig: Rig, page: Page, room: Room) -> None:
    def ask(path: str, body: object = None) -> None:
        content = json.dumps(body).encode() if body else None
        request = urllib.request.Request(f"{page.url}api/{path}", content, {guard.TOKEN: ""})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
            answer.read()

    def hear() -> None:
        path, silence_s = next(recordings)
        room.play(path)
        until(room.is_quiet, 60)
        ended = time.monotonic() - silence_s
        until(lambda: not rig.microphone.hearing, 60)  # its caption comes just before
        delays.append(time.monotonic() - ended)

    def sign() -> None:
        began = time.monotonic()
        ask("avatar", {"turn": turn, "t": began % 6})
        drawings.append(time.monotonic() - began)
        time.sleep(max(0.0, 1 / 25 - drawings[-1]))

    recordings = itertools.cycle([(path, _silence_at_end_s(path)) for path, _ in sphinx()])
    delays: list[float] = []
    drawings: list[float] = []
    until(lambda: rig.microphone.listening and camera.taken > 200, 120)
    before = _megabytes(psutil.Process())
    ask("reply", {"text": "Thank you. The doctor will see Anna now."})
    turn = until(lambda: page.screen.captions)[0].number
    ask("view")
    sign()
    print(f"The server adds {_megabytes(psutil.Process()) - before} MB to the loop")
    loads: dict[str, list[Callable[[], object]]] = {
        "nothing": [lambda: time.sleep(0.5)],
        "captions": [hear],
        "live view and avatar": [lambda: ask("view"), sign],
    }
    rates: dict[str, list[float]] = {name: [] for name in loads}
    for _, (name, jobs) in itertools.product(range(6), loads.items()):
        rates[name].append(camera.rate_during(*jobs))
    for name, each in rates.items():
        print(f"Frames a second with {name}: {statistics.mean(each):.1f}")
    print(f"Caption delay: median {statistics.median(delays):.2f} s, most {max(delays):.2f} s")
    print(f"An avatar picture takes {statistics.median(drawings) * 1000:.0f} ms")
    for child in psutil.Process().children():
        if child.cmdline()[-1].startswith("edgesign."):
            print(f"{child.cmdline()[-1]}: {_megabytes(child)} MB")


def main() -> None:
    flags = {"speech": {"output": "off"}, "captions": {"microphone": "room"}, "page": {"port": 0}}
    chosen = settings.override(settings.Settings(), flags)
    camera, page = Camera(), Page(chosen, announces=False)
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        room = Room(patch, Path(folder, "room"))
        with Rig(chosen, streams=False, listens=True, page=page) as rig:
            loop = Loop(camera, Pipeline(chosen.mode), Conversation(), rig, page)
            threading.Thread(target=loop.run).start()
            try:
                measure(camera, rig, page, room)
            finally:
                rig.quit = True


if __name__ == "__main__":
    main()
