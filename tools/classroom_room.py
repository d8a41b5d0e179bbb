"""A classroom on loopback, for the tests and the load tool.

The broker and the teacher are the real programs, run on the files that `--set-up` writes. A desk
is the real link over real stores, with no camera.
"""

import csv
import http.client
import io
import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar
from urllib.parse import urlsplit

from edgesign import cli, settings
from edgesign.classroom import set_up
from edgesign.classroom.link import DeskLink
from edgesign.recognition.taught import store
from edgesign.tutor import progress
from edgesign.tutor.library import Library
from edgesign.web.guard import TOKEN

T = TypeVar("T")
LOOPBACK = "127.0.0.1"
PATIENCE_S = 60.0


def until(condition: Callable[[], T], patience_s: float = PATIENCE_S) -> T:
    deadline = time.monotonic() + patience_s
    while not (outcome := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still {outcome!r} after {patience_s:.0f} s")
        time.sleep(0.03)
    return outcome


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return listener.getsockname()[1]


class _Program:
    """A context manager. Stopping kills it, as a power cut would."""

    process: subprocess.Popen[str]

    def start(self) -> None:
        raise NotImplementedError

    def stop(self) -> None:
        with self.process:
            self.process.kill()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


class Broker(_Program):
    def __init__(self, folder: Path) -> None:
        self.folder, self.port = folder, free_port()
        address = f"{LOOPBACK}:{self.port}"
        if cli.main(["classroom", "--set-up", str(folder), "--broker", address]):
            raise RuntimeError("the set-up failed")

    def settings_of(self, user: str) -> settings.Classroom:
        return settings.load(self.folder / f"{user}.toml").classroom

    def start(self) -> None:
        command = [set_up.mosquitto(), "-c", str(self.folder / "mosquitto.conf")]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL, text=True)
        until(self._listens)

    def _listens(self) -> bool:
        if self.process.poll() is not None:
            raise RuntimeError("Mosquitto refused its files")
        with socket.socket() as probe:
            return probe.connect_ex((LOOPBACK, self.port)) == 0


class Teacher(_Program):
    """`edgesign classroom`, and a client that asks what its page asks."""

    def __init__(self, broker: Broker, home: Path, *flags: str) -> None:
        self.home, self.url, self.token = home, "", ""
        self._flags = ["--config", str(broker.folder / "teacher.toml"), "--port", "0", *flags]

    def start(self) -> None:
        # With no models there, it could not load a hand network.
        folders = {"EDGESIGN_HOME": str(self.home), "EDGESIGN_MODELS": str(self.home / "models")}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "edgesign", "classroom", *self._flags],
            cwd=Path(__file__).parents[1],
            env=os.environ | folders,
            stderr=subprocess.PIPE,
            text=True,
        )
        said = []
        for line in self.process.stderr or ():
            if line.startswith("The page is at"):
                self.url = line.split()[4]
                return
            said.append(line)
        raise RuntimeError("".join(said))

    def request(self, path: str, body: object = None, **headers: str) -> tuple[int, bytes]:
        connection = http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=PATIENCE_S)
        try:
            method, content = ("GET", None) if body is None else ("POST", json.dumps(body))
            connection.request(method, f"/api/{path}", content, {TOKEN: self.token, **headers})
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    def ask(self, path: str, body: object = None) -> Any:
        status, content = self.request(path, body)
        if status != 200:
            raise RuntimeError(json.loads(content)["error"])
        return json.loads(content)

    def desks(self) -> list[dict[str, Any]]:
        return self.ask("class")["desks"]

    def learners(self) -> list[dict[str, Any]]:
        return [learner for desk in self.desks() for learner in desk["learners"]]

    def attempts(self) -> int:
        return sum(learner["attempts"] for learner in self.learners())

    def results(self) -> list[dict[str, str]]:
        return rows_of(self.request("results")[1])


def rows_of(sheet: bytes) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"), newline="")))


class Desk:
    """A context manager. ``board`` stands in for the serial number of its computer."""

    link: DeskLink

    def __init__(self, chosen: settings.Classroom, home: Path, board: str = "a board") -> None:
        self.settings, self.home, self.board = chosen, home, board
        self.progress = progress.Progress(home / progress.FILE)
        self.library, self.store = Library(home), store.Store(home / store.FILE)

    def start(self) -> None:
        self.link = DeskLink(self.settings, self.home, [self.board])
        self.link.start()

    def stop(self) -> None:
        self.link.stop()
        self.link.join(PATIENCE_S)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def name(self) -> str:
        """Waits until it is in class."""
        return until(lambda: self.link.state.partition("in class as ")[2])


@contextmanager
def running(desks: Sequence[Desk]) -> Iterator[None]:
    """They stop together, which is much quicker than in turn."""
    for desk in desks:
        desk.start()
    try:
        yield
    finally:
        for desk in desks:
            desk.link.stop()
        for desk in desks:
            desk.stop()
