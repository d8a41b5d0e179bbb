"""A learner made of the jointed hand, and the ways to put an attempt before the grader."""

from functools import cache

import numpy as np

from edgesign.avatar.hand import skeleton
from edgesign.avatar.render import draw, plain_backdrop
from edgesign.avatar.shapes import SHAPES
from edgesign.avatar.spelling import track
from edgesign.capture.frame import Frame, Joints
from edgesign.pipeline import Pipeline
from edgesign.tutor.grading import Grader
from edgesign.tutor.grading.footage import footage_from, still_of

FPS = 20
NOBODY = np.zeros((0, 21, 3), np.float32)


@cache
def grader():
    return Grader()


@cache
def pipeline(mode):
    return Pipeline(mode)


def hand(shape, x=0.67, y=0.65, palm=0.2, form=0):
    return skeleton(SHAPES[shape][form].pose()).placed((x, y), palm)


def held(*hands, seconds=1.0):
    points = np.array([getattr(each, "points", each) for each in hands], np.float32)
    return [points.reshape(-1, 21, 3)] * round(seconds * FPS)


def spelled(text, **how):
    return [frame.hands for frame in track(text, fps=FPS, **how)]


def timed(steps):
    """Each step is a picture or the joints of some hands."""
    kinds = {True: Frame, False: Joints}
    return [kinds[step.dtype == np.uint8](n / FPS, step) for n, step in enumerate(steps)]


def picture(*hands, size=(320, 240)):
    image = plain_backdrop(size)
    for each in hands:
        image = draw(each, image, None)
    return image


def as_file(name, steps, by=None):
    by = by or grader()
    target = by.target(name)
    return by.grade_footage(target, footage_from(timed(steps), pipeline(target.mode)))


def as_photo(name, image):
    search = pipeline("letters").watcher.search
    return grader().grade_footage(grader().target(name), still_of(Frame(0, image), search))


def live(name, steps, by=None):
    """The grade and when it came, or None and None if the attempt is still open."""
    by = by or grader()
    target = by.target(name)
    attempt, watching = by.attempt(target), pipeline(target.mode)
    try:
        for frame in timed(steps):
            if grade := attempt.see(watching.read(frame), frame):
                return grade, frame.t
        return None, None
    finally:
        watching.finish()
