"""Makes docs/tutor.png: the tutor's page after a rendered hand has made a U for an R.

python -m tools.tutor_picture [FOLDER]
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from edgesign.avatar.spelling import Hold, spell
from tests.devices.doubles import until
from tests.web.booth import FPS, booth, chromium, film, texts
from tools.page_picture import desktop_and_phone


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["EDGESIGN_HOME"], scratch = folder, Path(folder)
        (scratch / "Week 3.txt").write_text("R\nU\nV\nK\nhello\nBUS\n")
        flags = (str(scratch / "Week 3.txt"), "--learner", "Ana", "--speech", "off")
        with booth(scratch / "camera", *flags, command="tutor") as device, chromium() as browser:
            browser.get(device.url)
            frames = list(spell([Hold("U", 3.0)], fps=FPS, size=(480, 360)))
            device.show(film(frames[: 3 * FPS], scratch / "u.avi"))
            until(lambda: texts(browser, "#grade li"), 60)
            time.sleep(8)  # both clips play to their ends
            desktop_and_phone(browser, Path(sys.argv[1] if sys.argv[1:] else "docs", "tutor.png"))


if __name__ == "__main__":
    main()
