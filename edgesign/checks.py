"""What ``edgesign doctor`` checks. Each part is tried through the code that the loop uses."""

import os
import secrets
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from edgesign import paths, settings
from edgesign.capture.camera import STARTING
from edgesign.capture.frame import Frame
from edgesign.capture.sources import open_source
from edgesign.classroom.errors import BrokerError
from edgesign.classroom.messages import DESK, TEACHER
from edgesign.classroom.wire import Wire
from edgesign.devices import gpio
from edgesign.devices.rig import ALL_WELL, Rig
from edgesign.devices.screen import LIGHT_ADVICE, Screen
from edgesign.errors import EdgesignError
from edgesign.networks import store
from edgesign.pipeline import Pipeline
from edgesign.recognition.taught.store import Store
from edgesign.settings import Settings
from edgesign.tutor.library import Library
from edgesign.tutor.progress import Progress
from edgesign.web.page import Page

CAMERA_S = 20.0
WATCH_S = 1.5
MIN_FPS = 8
LOGIND = ("org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager")


@dataclass(frozen=True)
class Finding:
    """It has a ``fix`` if and only if something is wrong."""

    part: str
    detail: str
    fix: str = ""


def check_all(config: Path | None, flags: dict[str, Any]) -> Iterator[Finding]:
    try:
        chosen = settings.load(config)
        yield Finding("Settings", str(config or paths.configuration() or "the defaults"))
    except settings.SettingsError as error:
        yield Finding("Settings", "cannot be used", str(error))
        chosen = settings.salvage(config)
    chosen = settings.override(chosen, flags)
    if chosen.classroom.broker:
        yield _broker(chosen.classroom)
    if _prints("systemctl", "is-active", "edgesign") == "active":
        yield _service()
        return
    pipeline, networks = _networks(chosen)
    yield networks
    if os.access(Store().path, os.F_OK):
        yield _taught()
    yield from _tutor(chosen)
    yield _camera(str(chosen.source), pipeline)
    yield from _hardware(chosen)
    if chosen.buttons.shutdown is not None:
        yield _shutdown()
    if shutil.which("vcgencmd"):
        yield _power_supply()


def _service() -> Finding:
    """It holds the camera and the pins, so its own report stands in for the checks."""
    status = _prints("systemctl", "show", "--property=StatusText", "--value", "edgesign")
    fix = (
        "`journalctl -u edgesign` has the fixes. To check each part here, run "
        "`sudo systemctl stop edgesign`, then `sudo -u edgesign edgesign doctor`."
    )
    return Finding("Service", f"running. {status}", "" if status == ALL_WELL else fix)


def _broker(chosen: settings.Classroom) -> Finding:
    """It only logs in, so the teacher sees no new desk. The teacher's settings pass too."""
    refusals = []
    for user in (DESK, TEACHER):
        try:
            with Wire(chosen, user, secrets.token_hex(16)):
                return Finding("Classroom", f"{chosen.broker}:{chosen.port} lets the {user} in")
        except BrokerError as error:
            refusals.append(error)
            if not error.refused:
                break
    return Finding("Classroom", refusals[0].problem, refusals[0].fix)


def _networks(chosen: Settings) -> tuple[Pipeline | None, Finding]:
    folder = paths.fetched_models()
    if missing := [name for name in store.SHA256 if not (folder / name).exists()]:
        sudo = "sudo " * (folder.exists() and not os.access(folder, os.W_OK))
        fix = (
            f"Run `{sudo}edgesign setup`. With no internet, run it on another computer with this "
            "release, and give that one's models folder to `--from`."
        )
        return None, Finding("Networks", f"{folder} lacks {', '.join(missing)}", fix)
    try:
        pipeline = Pipeline(mode=chosen.mode, words=chosen.words)
        pipeline.read_photo(Frame(0.0, np.full((240, 320, 3), 128, np.uint8)))
    except EdgesignError as error:
        return None, Finding("Networks", "cannot be loaded", str(error))
    return pipeline, Finding("Networks", str(folder))


def _taught() -> Finding:
    try:
        count = sum(1 for _ in Store().signs())
    except EdgesignError as error:
        return Finding("Taught signs", "cannot be read", str(error))
    return Finding("Taught signs", str(count or "none"))


def _tutor(chosen: Settings) -> Iterator[Finding]:
    """Says nothing on a device whose tutor has never been used."""
    library, progress = Library(), Progress()
    for problem in library.shelf().problems:
        yield Finding("Lessons", "a file cannot be used", problem)
    try:
        if chosen.tutor.lesson:
            library.named(chosen.tutor.lesson)
        if learners := progress.learners():
            yield Finding("Learners", str(len(learners)))
    except EdgesignError as error:
        yield Finding("Tutor", "cannot be used", str(error))


def _camera(name: str, pipeline: Pipeline | None) -> Finding:
    frames, too_dark, size = 0, False, "tracks"
    try:
        with closing(open_source(name)) as source:
            deadline = time.monotonic() + CAMERA_S
            while time.monotonic() < deadline:
                frame = source.next_frame(0.1)
                if frame is None:
                    if source.fault not in (None, STARTING):
                        break
                    continue
                too_dark = bool(pipeline and pipeline.read(frame).too_dark)
                if isinstance(frame, Frame):
                    size = "{1}x{0}".format(*frame.image.shape)
                if not source.live:
                    return Finding("Source", f"{name}, {size}")
                if not frames:
                    deadline = time.monotonic() + WATCH_S
                frames += 1
            if source.fault or not frames:
                fix = source.advice or "Check its cable."
                return Finding("Camera", source.fault or "no pictures", fix)
    except (EdgesignError, EOFError) as error:
        return Finding("Source", "cannot be read", str(error) or "It has no frames.")
    fps = (frames - 1) / WATCH_S
    detail = f"{name}, {size}, {fps:.0f} frames a second"
    if too_dark:
        return Finding("Camera", f"{detail}, too dark", LIGHT_ADVICE)
    if fps < MIN_FPS:
        return Finding("Camera", detail, "Add light: a dim room slows a camera. Stop other work.")
    return Finding("Camera", detail)


def _hardware(chosen: Settings) -> list[Finding]:
    page = Page(chosen, announces=False) if chosen.page.address != "off" else None
    with Rig(chosen, streams=False, listens=True, page=page) as rig:
        rig.show(screen := Screen(chosen.mode, notice="edgesign doctor"))
        while not all(part.tried.wait(0.05) for part in rig.hardware):
            rig.show(screen)  # which notices a part that hangs
        faults = [part.check() for part in rig.hardware]
    return [
        Finding(part.name, fault.problem, fault.advice) if fault else Finding(part.name, part.state)
        for part, fault in zip(rig.hardware, faults, strict=True)
        if part is not rig.speaker or chosen.speech.output != "off"
    ]


def _shutdown() -> Finding:
    if _prints("busctl", "call", *LOGIND, "CanPowerOff") == 's "yes"':
        return Finding("Shutdown", "allowed")
    fix = f"Check as the service's user, with `sudo -u edgesign`. {gpio.POWER_ADVICE}"
    return Finding("Shutdown", "not allowed for this user", fix)


def _power_supply() -> Finding:
    flags = int(_prints("vcgencmd", "get_throttled").partition("throttled=")[2] or "0", 16)
    if flags & 0x10001:
        return Finding("Power", "the voltage has dropped", "Use a stronger supply or cable.")
    if flags & 0xE000E:
        return Finding("Power", "the board has been slowed by heat", "Fit a heat sink or a fan.")
    return Finding("Power", "no warning from the firmware")


def _prints(*command: str) -> str:
    """Empty where the program is missing or fails."""
    try:
        return subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=5, check=True
        ).stdout.strip()
    except (OSError, subprocess.SubprocessError):
        return ""
