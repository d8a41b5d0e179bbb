import numpy as np
import pytest

from edgesign.avatar.hand import skeleton
from edgesign.avatar.render import Look, draw, plain_backdrop, skin_tone
from edgesign.avatar.shapes import SHAPES
from edgesign.capture.frame import Frame
from edgesign.vision.hands import FINGERS, TIPS, Hand
from edgesign.vision.outline import outline_of

PALM = 0.28
RAISED = {
    "1": "index",
    "3": "thumb index middle",
    "4": "index middle ring little",
    "5": "thumb index middle ring little",
    "7": "index middle little",
    "9": "middle ring little",
    "B": "index middle ring little",
    "R": "index middle",
    "U": "index middle",
    "Y": "thumb little",
    "S": "",
}


def shown(shape, colour=None):
    hand = skeleton(SHAPES[shape][0].pose()).placed((0.5, 0.82), PALM)
    look = Look(colour or skin_tone(0.3))
    return Frame(0, draw(hand, plain_backdrop((240, 240)), look)), hand.points.astype(np.float32)


@pytest.mark.parametrize("shape", RAISED)
def test_each_raised_finger_is_named_and_placed(shape):
    frame, joints = shown(shape)
    tips = outline_of(frame, Hand(joints)).fingertips()
    assert list(tips) == RAISED[shape].split()
    for name, tip in tips.items():
        assert np.linalg.norm(tip - joints[TIPS[FINGERS.index(name)], :2]) < 0.3 * PALM


@pytest.mark.parametrize("colour", [skin_tone(0), skin_tone(1), (200, 60, 30), (40, 200, 40)])
def test_no_skin_tone_or_glove_is_gated_out(colour):
    frame, joints = shown("5", colour)
    assert tuple(outline_of(frame, Hand(joints)).fingertips()) == FINGERS


def test_a_fingertip_comes_from_the_picture_when_its_joint_is_off():
    frame, joints = shown("1")
    true = outline_of(frame, Hand(joints)).fingertips()["index"]
    joints[8, 1] += 0.08 * PALM
    found = outline_of(frame, Hand(joints)).fingertips()["index"]
    assert np.linalg.norm(found - true) < 0.06 * PALM < np.linalg.norm(found - joints[8, :2])
