"""Makes docs/page.png: the running page, with a rendered hand and a synthetic voice.

python -m tools.page_picture [FOLDER]
"""

import io
import os
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import pytest
from PIL import Image

from edgesign.avatar.spelling import Hold, spell
from tests.captions.room import Room, spoken
from tests.devices.doubles import until
from tests.web.booth import FPS, booth, chromium, film, resize, texts

FLAGS = ("--microphone", "default", "--mode", "letters")
SIZES = {"desktop": (1366, 760, "light"), "phone": (390, 760, "dark")}


def photograph(scratch: Path, room: Room) -> None:
    def heard(text: str) -> None:
        before = texts(browser, ".other p")
        time.sleep(1)
        room.play(spoken(text, scratch / "reply.wav"))
        until(lambda: texts(browser, ".other p") != before)

    with booth(scratch / "camera", *FLAGS) as device, chromium() as browser:
        resize(browser, *SIZES["desktop"])
        browser.get(device.url)
        until(lambda: texts(browser, "#listening") == ["Listening"], 60)
        heard("What is your name?")
        device.show(film(spell("LILY", fps=FPS, size=(480, 360)), scratch / "name.avi"))
        until(lambda: texts(browser, ".signer small") == ["Said"], 60)
        frames = list(spell([Hold("O", 0.4), Hold("K", 0.8)], fps=FPS, size=(480, 360)))
        heard("Thank you. The doctor will see you now.")
        until(lambda: texts(browser, "#words [aria-current]") == ["doctor"], 90)
        time.sleep(0.6)
        browser.find_element("id", "pause").click()
        device.show(film(frames[: int(len(frames) * 0.55)], scratch / "next.avi"))
        until(lambda: texts(browser, "#draft") == ["OK"], 60)
        browser.find_element("css selector", "#parts summary").click()
        desktop_and_phone(browser, Path(sys.argv[1] if sys.argv[1:] else "docs", "page.png"))


def desktop_and_phone(browser: Any, path: Path) -> None:
    shots = []
    for size in SIZES.values():
        resize(browser, *size)
        time.sleep(0.3)
        shots.append(Image.open(io.BytesIO(browser.get_screenshot_as_png())))
    desktop, phone = shots
    both = Image.new("RGB", (desktop.width + 24 + phone.width, desktop.height), "white")
    both.paste(desktop)
    both.paste(phone, (desktop.width + 24, 0))
    both.save(path, optimize=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        scratch = Path(folder)
        os.environ["EDGESIGN_HOME"] = folder
        photograph(scratch, Room(patch, scratch / "room"))


if __name__ == "__main__":
    main()
