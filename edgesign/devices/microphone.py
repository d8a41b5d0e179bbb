"""Passes the microphone's sound to the captioning process, and keeps the other side's turns."""

import fcntl
import json
import os
import re
import select
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from edgesign.captions import store
from edgesign.captions.sentences import RATE
from edgesign.devices import sound
from edgesign.devices.peripheral import DeviceError, Peripheral, Step
from edgesign.devices.screen import Caption
from edgesign.devices.speaker import MAX_REMEMBERED, Speaker

CARDS = Path("/proc/asound/pcm")
LOAD_S = 60.0
SILENT_S = 3.0
"""A microphone that gives no samples at all for this long has stopped."""
ECHO_S = 0.4
"""After the speaker ends: the room's echo, and what the sound cards still hold."""
BYTES_PER_S = 2 * RATE
BACKLOG_BYTES = 2**20


class Microphone(Peripheral):
    """With ``auto``, having no microphone is no fault: it waits for one.

    While it is ``paused`` it records nothing, and the speech model's memory is free.
    """

    name = "Microphone"
    advice = (
        "Plug in a microphone, set captions.microphone to its name from `arecord -L`, "
        "and check that the user is in the audio group."
    )

    def __init__(self, device: str, speaker: Speaker) -> None:
        super().__init__()
        self.captions: tuple[Caption, ...] = ()
        self.listening = self.hearing = self.paused = False
        self._device = device
        self._speaker = speaker
        self._erasures = 0
        self._lock = threading.RLock()

    def add(self, text: str, typed: bool = False) -> None:
        with self._lock:
            caption = Caption(next(self._speaker.numbers), text, typed)
            self.captions = (*self.captions, caption)[-MAX_REMEMBERED:]

    def forget(self) -> None:
        """Drop the captions, and any that is still on its way."""
        with self._lock:
            self.captions = ()
            self._erasures += 1

    @contextmanager
    def connect(self) -> Iterator[Step]:
        listen: Step | None = None

        def step() -> None:
            nonlocal listen
            if self.paused:
                listen = None
                stack.close()
            elif not (listen or self.stopping) and (device := self._find()):
                listen = stack.enter_context(self._listening(device))
            if listen and not self.stopping:
                listen()
                self.wake()

        with ExitStack() as stack:
            yield step

    def _find(self) -> str | None:
        device = _first_microphone() if self._device == "auto" else self._device
        self.state = "ready" if device else "none is plugged in"
        if device and not store.installed():
            if self._device != "auto":
                raise DeviceError("no captions", store.INSTALL_ADVICE)
            self.state = "captions are not installed"
            return None
        return device

    @contextmanager
    def _listening(self, device: str) -> Iterator[Step]:
        erasures, erased_s = 0, 0.0

        def step() -> None:
            nonlocal erasures, erased_s
            samples = recorder.read()
            began = time.monotonic() - len(samples) / BYTES_PER_S
            if self._speaker.audible_until + ECHO_S > began:
                samples = bytes(len(samples))
            with self._lock:
                if erasures != self._erasures:
                    erasures, erased_s = self._erasures, worker.given_s
                for news in worker.news():
                    self.hearing = news.get("hearing", self.hearing)
                    if "text" in news and news["start"] >= erased_s:
                        self.add(news["text"])
            worker.give(samples)
            self.listening = True

        with ExitStack() as stack:
            stack.callback(self._fall_silent)
            self.allow(LOAD_S)
            if not store.folder().is_dir():
                raise DeviceError("no model", store.SETUP_ADVICE)
            recorder = _Recorder(device, stack)
            recorder.read()  # so that a microphone that fails never costs a load of the model
            if not store.ready():
                raise DeviceError("damaged model", store.SETUP_ADVICE)
            worker = _Worker(stack)
            while not (worker.news() or self.stopping):
                recorder.read()
            erasures = self._erasures
            yield step

    def _fall_silent(self) -> None:
        self.listening = self.hearing = False


class _Recorder:
    def __init__(self, device: str, stack: ExitStack) -> None:
        form = ["-t", "raw", "-f", "S16_LE", "-c", "1", "-r", str(RATE)]
        pace = ["--period-time=50000", "--buffer-time=500000"]
        try:
            process = _start(["arecord", "-q", "-D", device, *form, *pace], stack)
        except FileNotFoundError as error:
            raise DeviceError("no arecord", "Install alsa-utils.") from error
        assert process.stdout
        self._pipe = process.stdout.fileno()

    def read(self) -> bytes:
        """All that it has recorded since the last call."""
        if not select.select([self._pipe], [], [], SILENT_S)[0]:
            raise DeviceError("not answering")
        if not (samples := os.read(self._pipe, BACKLOG_BYTES)):
            raise DeviceError("not found")
        return samples


class _Worker:
    def __init__(self, stack: ExitStack) -> None:
        process = _start([sys.executable, "-P", "-m", "edgesign.captions.worker"], stack)
        assert process.stdin and process.stdout
        self.given_s = 0.0
        self._input, self._output = process.stdin.fileno(), process.stdout.fileno()
        self._unread = b""
        os.set_blocking(self._input, False)
        with suppress(OSError):  # the sound waits here while a sentence is transcribed
            fcntl.fcntl(self._input, fcntl.F_SETPIPE_SZ, BACKLOG_BYTES)

    def give(self, samples: bytes) -> None:
        with suppress(BlockingIOError, BrokenPipeError):
            if os.write(self._input, samples) == len(samples):
                self.given_s += len(samples) / BYTES_PER_S
                return
        raise DeviceError("fell behind", "Captions could not keep up. Stop other work.")

    def news(self) -> list[dict]:
        if not select.select([self._output], [], [], 0)[0]:
            return []
        if not (content := os.read(self._output, 2**16)):
            raise DeviceError("captions failed", "Try `edgesign caption` on a recording.")
        *lines, self._unread = (self._unread + content).split(b"\n")
        return [json.loads(line) for line in lines]


def _start(command: list[str], stack: ExitStack) -> subprocess.Popen[bytes]:
    process = subprocess.Popen(
        command,
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    stack.callback(sound.end, process)
    return process


def _first_microphone() -> str | None:
    """With no sound server, as in a service, ALSA's default is card 0, which is often HDMI."""
    with suppress(OSError):
        if found := re.search(r"^(\d+)-(\d+):.*: capture \d", CARDS.read_text(), re.MULTILINE):
            card = f"plughw:{int(found[1])},{int(found[2])}"
            return card if _has_no_sound_server() else "default"
    return None


def _has_no_sound_server() -> bool:
    folder = os.environ.get("XDG_RUNTIME_DIR")
    return not (folder and any(Path(folder, name).exists() for name in ("pipewire-0", "pulse")))
