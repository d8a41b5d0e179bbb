"""Text to a WAV, and a WAV to the sound card or a folder. Whatever sticks is ended."""

import io
import json
import os
import re
import select
import signal
import subprocess
import sys
import time
import wave
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from edgesign.devices.peripheral import DeviceError
from edgesign.settings import Speech

RENDER_S = 10.0
PLAY_GRACE_S = 6.0
"""Beyond the sound's own length. A Bluetooth speaker can take seconds to wake."""
VOICE_ADVICE = "Install espeak-ng, and set speech.voice to a name from `espeak-ng --voices`."

Cancelled = Callable[[], bool]


def pronounced(text: str) -> str:
    """Capitals would be spelled out (US, IT), and codes and phone numbers read as millions."""
    words = re.sub(r"\b(0\d+|\d{7,})\b", lambda number: " ".join(number[0]), text.lower())
    # espeak reads these as "roman two" and so on.
    return re.sub(r"\b(?=[ivx]{2})x{0,3}(ix|iv|v?i{0,3})\b", lambda m: ", ".join(m[0]), words)


class Voice:
    """Keeps one renderer running, since starting Python takes a small board a second or two."""

    def __init__(self, speech: Speech, cancelled: Cancelled) -> None:
        self._speech = speech
        self._cancelled = cancelled
        self._wav = _memory_file()
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> subprocess.Popen[bytes]:
        if self._process is None:
            speech, wav = self._speech, self._wav.fileno()
            script = Path(__file__).with_name("renderer.py")
            arguments = (speech.voice, speech.rate_wpm, speech.volume_percent / 100)
            self._process = subprocess.Popen(
                [sys.executable, "-P", script, f"/proc/self/fd/{wav}", *map(str, arguments)],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,  # its messages may quote the text
                pass_fds=[wav],
                start_new_session=True,
            )
            self._await_ready(self._process)
        elif self._process.poll() is not None:
            end(self._process)
            self._process = None
            return self.start()
        return self._process

    def render(self, text: str) -> bytes:
        process = self.start()
        assert process.stdin
        process.stdin.write(json.dumps(pronounced(text)).encode() + b"\n")
        self._await_ready(process)
        self._wav.seek(0)
        return self._wav.readall()

    def close(self) -> None:
        if self._process:
            end(self._process)
        self._wav.close()

    def _await_ready(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdout
        _await_output(process.stdout.fileno(), RENDER_S, self._cancelled)
        reply = process.stdout.readline().decode().strip()
        if reply != "ready":
            raise DeviceError(reply or "voice failed", VOICE_ADVICE)


class Player:
    def __init__(self, device: str, cancelled: Cancelled) -> None:
        self._device = device
        self._cancelled = cancelled

    def prepare(self) -> None:
        """Plays a moment of silence, which is the only sure test of a sound card."""
        silence = io.BytesIO()
        with wave.open(silence, "wb") as file:
            file.setparams((1, 2, 22050, 0, "NONE", ""))
            file.writeframes(bytes(440))
        self.put(silence.getvalue())

    def put(self, wav: bytes) -> None:
        with _memory_file() as sound:
            sound.write(wav)
            sound.seek(0)
            try:
                process = subprocess.Popen(
                    ["aplay", "-q", "-D", self._device],
                    stdin=sound,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.PIPE,
                    start_new_session=True,
                )
            except FileNotFoundError as error:
                raise DeviceError("no aplay", "Install alsa-utils.") from error
        assert process.stderr
        deadline = time.monotonic() + duration_s(wav) + PLAY_GRACE_S
        try:
            while True:  # its standard error ends when it does
                _await_output(process.stderr.fileno(), deadline - time.monotonic(), self._cancelled)
                if not os.read(process.stderr.fileno(), 4096):
                    break
            if process.wait(PLAY_GRACE_S):
                raise DeviceError("no sound card")
        finally:
            end(process)


class Folder:
    """Numbers its files on from those that are there."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._number = 0

    def prepare(self) -> None:
        with suppress(OSError):
            self._path.mkdir(parents=True, exist_ok=True)
        if not (self._path.is_dir() and os.access(self._path, os.W_OK)):
            raise DeviceError("cannot write")

    def put(self, wav: bytes) -> None:
        self.prepare()
        if not self._number:
            stems = (path.stem for path in self._path.glob("*.wav"))
            self._number = max((int(stem) for stem in stems if stem.isdecimal()), default=0)
        while True:
            self._number += 1
            try:
                with (self._path / f"{self._number:05}.wav").open("xb") as file:
                    file.write(wav)
                return
            except FileExistsError:  # another run shares the folder
                continue
            except OSError as error:
                raise DeviceError("cannot write", f"{self._path}: {error.strerror}.") from error


def duration_s(wav: bytes) -> float:
    with wave.open(io.BytesIO(wav)) as file:
        return file.getnframes() / file.getframerate()


def _memory_file() -> io.FileIO:
    """Speech never touches the card, and is gone with the process."""
    return io.FileIO(os.memfd_create("speech"), "r+")


def _await_output(descriptor: int, timeout_s: float, cancelled: Cancelled) -> None:
    deadline = time.monotonic() + timeout_s
    while not select.select([descriptor], [], [], 0.05)[0]:
        if cancelled() or time.monotonic() > deadline:
            raise DeviceError("not answering")


def end(process: subprocess.Popen[bytes]) -> None:
    if process.poll() is None:
        os.killpg(process.pid, signal.SIGKILL)
        with suppress(subprocess.TimeoutExpired):  # a driver can hold even a killed process
            process.wait(0.5)
    for pipe in filter(None, (process.stdin, process.stdout, process.stderr)):
        pipe.close()
