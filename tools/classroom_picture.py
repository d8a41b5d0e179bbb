"""Pictures the teacher's page with simulated desks.

python -m tools.classroom_picture docs/classroom.png [--desks 20] [--size 1366x900]
"""

import argparse
import logging
import random
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.web.booth import chromium, resize, texts
from tools.classroom_load import SIGNS, TITLE, made_up
from tools.classroom_room import Broker, Desk, Teacher, until


def _fill(desks: list[Desk]) -> int:
    chance, made = random.Random(3), 0
    for number, desk in enumerate(desks, 1):
        learner = desk.progress.add(f"Learner {number}")
        for _ in range(0 if number == 4 else chance.randint(5, 1200 // len(desks))):
            desk.progress.record(learner.id, TITLE, *made_up(chance))
            made += 1
    return made


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", type=Path)
    parser.add_argument("--desks", type=int, default=20, choices=range(201), metavar="N")
    parser.add_argument("--size", default="1366x900")
    parser.add_argument("--scheme", default="light")
    args = parser.parse_args()
    logging.disable(logging.INFO)
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        broker = stack.enter_context(Broker(Path(scratch, "classroom")))
        teacher = stack.enter_context(Teacher(broker, Path(scratch, "teacher")))
        chosen = broker.settings_of("desk")
        desks = [Desk(chosen, Path(scratch, str(number))) for number in range(args.desks)]
        made = _fill(desks)
        for desk in desks:  # in turn, so that they are numbered as their learners are
            stack.enter_context(desk)
            desk.name()
        until(lambda: teacher.attempts() == made)
        for desk in desks[6::11]:
            desk.stop()
        if desks:
            teacher.ask("send-typed", {"title": TITLE, "text": "\n".join(SIGNS)})
        until(lambda: all(desk["has_lesson"] == desk["online"] for desk in teacher.desks()))
        browser = stack.enter_context(chromium())
        resize(browser, *map(int, args.size.split("x")), args.scheme)
        browser.get(teacher.url)
        until(
            lambda: texts(browser, "#ready option") and len(texts(browser, ".name")) == len(desks)
        )
        browser.save_screenshot(str(args.picture))
        for desk in desks:
            desk.link.stop()


if __name__ == "__main__":
    main()
