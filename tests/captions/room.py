"""A room whose microphone can hear its speaker. Run as a program, it is the microphone."""

import subprocess
import sys
import time
from pathlib import Path

RATE = 16_000
PERIOD = 2 * RATE // 20
RAW = f"-f s16le -ac 1 -ar {RATE}"


def spoken(text, path):
    """A synthetic voice."""
    subprocess.run(["espeak-ng", "-v", "en-us", "-s", "150", "-w", path, text], check=True)
    return path


class Room:
    """Stands in for arecord and aplay."""

    def __init__(self, monkeypatch, folder):
        from tests.devices.doubles import program

        self.folder = folder
        folder.mkdir()
        program(monkeypatch, folder, "arecord", f"exec '{sys.executable}' -S '{__file__}' \"$@\"")
        player = f"""ffmpeg -v error -y -i - {RAW} playing && mv playing own.raw
            while [ -e own.raw ] && [ -e recording ]; do sleep 0.02; done; rm -f own.raw
            echo >> played"""
        program(monkeypatch, folder, "aplay", player)

    def play(self, recording):
        """Returns at once. ``is_quiet`` once the microphone has taken in all of it."""
        draft = self.folder / "draft"
        subprocess.run(["ffmpeg", "-v", "error", "-i", recording, *RAW.split(), draft], check=True)
        draft.rename(self.folder / f"{time.monotonic_ns():020}.raw")

    def is_quiet(self):
        return not any(self.folder.glob("*.raw"))

    def unplug(self):
        (self.folder / "unplugged").touch()

    def plug(self):
        (self.folder / "unplugged").unlink()


def _record():
    Path("recording").write_text(" ".join(sys.argv[1:]))
    due, sound, file = time.monotonic(), b"", None
    while not Path("unplugged").exists():
        if not sound and (file := min(Path().glob("*.raw"), default=None)):
            sound = file.read_bytes()
        due += PERIOD / 2 / RATE
        time.sleep(max(0, due - time.monotonic()))
        sys.stdout.buffer.write(sound[:PERIOD].ljust(PERIOD, b"\0"))
        sys.stdout.buffer.flush()
        if not (sound := sound[PERIOD:]) and file:
            file.unlink(missing_ok=True)
    Path("recording").unlink()


if __name__ == "__main__":
    _record()
