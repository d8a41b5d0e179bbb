from dataclasses import replace

import numpy as np
import pytest

from edgesign.avatar.hand import (
    AVERAGE,
    FINGER_LIMITS,
    THUMB_LIMITS,
    WRIST_LIMITS,
    Pose,
    skeleton,
)
from edgesign.avatar.shapes import SHAPES, Touch
from edgesign.vision.hands import CHAINS, PARENTS, TIPS
from tools.variety import random_proportions

THUMB_TIP = TIPS[0]
SECOND_JOINTS = CHAINS[1:, 1]
FORMS = [(name, form) for name, forms in SHAPES.items() for form in forms]


def wild_pose(rng):
    return Pose(*(rng.uniform(-300, 300, shape) for shape in ((4, 4), 5, 3)))


def facing(shape, proportions=AVERAGE):
    """The joints with the palm square to the viewer, so that the thumb's side is +x."""
    return skeleton(replace(shape.pose(proportions), wrist=np.zeros(3)), proportions).points


def taught(name):
    return skeleton(SHAPES[name][0].pose()).points


def people():
    rng = np.random.default_rng(0)
    return [AVERAGE, *(random_proportions(rng) for _ in range(20))]


def test_a_pose_cannot_leave_its_limits():
    rng = np.random.default_rng(1)
    for _ in range(50):
        pose = wild_pose(rng).blend(wild_pose(rng), rng.uniform(-1, 2))
        for angles, (least, most) in (
            (pose.fingers, FINGER_LIMITS),
            (pose.thumb, THUMB_LIMITS),
            (pose.wrist, WRIST_LIMITS),
        ):
            assert ((least <= angles) & (angles <= most)).all()
    with pytest.raises(ValueError, match="read-only"):
        pose.fingers[0, 0] = 999


def test_bones_keep_their_lengths():
    rng = np.random.default_rng(2)
    for person in people():
        points = skeleton(wild_pose(rng), person).points
        lengths = np.linalg.norm(points - points[PARENTS], axis=1)[CHAINS]
        np.testing.assert_allclose(lengths[:, 1:], person.bones)
        np.testing.assert_allclose(lengths[:, 0], np.linalg.norm(person.bases, axis=1))


def test_a_blend_runs_from_one_pose_to_the_other():
    one, other = SHAPES["A"][0].pose(), SHAPES["H"][0].pose()
    path = np.array([skeleton(one.blend(other, s)).points for s in np.linspace(0, 1, 41)])
    np.testing.assert_allclose(path[[0, -1]], [taught("A"), taught("H")], atol=1e-9)
    assert np.abs(np.diff(path, axis=0)).max() < 0.15


def test_every_form_is_one_that_a_hand_can_make():
    for name, form in FORMS:
        assert (form.pose().fingers == form.fingers).all(), name
        least, usual, most = form.view.least, np.array(form.view.usual), form.view.most
        order = np.array([WRIST_LIMITS[0], least, usual, most, WRIST_LIMITS[1]])
        assert (np.diff(order, axis=0) >= 0).all(), name
        if isinstance(form.thumb, Touch):
            points = facing(form) * [1, -1, -1]
            near = points[[CHAINS[1:][place] for place in form.thumb.places]].mean(axis=0)
            assert np.linalg.norm(near + form.thumb.offset - points[THUMB_TIP]) < 0.06, name


@pytest.mark.parametrize(("name", "fingers_over"), [("A", 0), ("T", 1), ("N", 2), ("M", 3)])
def test_the_thumb_comes_up_past_the_right_number_of_fingers(name, fingers_over):
    for person in people():
        points = facing(SHAPES[name][0], person)
        assert (points[SECOND_JOINTS, 0] > points[THUMB_TIP, 0]).sum() == fingers_over


@pytest.mark.parametrize(("name", "in_front"), [("S", True), *((name, False) for name in "TNM")])
def test_the_thumb_crosses_in_front_of_the_index_only_in_s(name, in_front):
    for person in people():
        points = facing(SHAPES[name][0], person)
        assert (points[CHAINS[0, 2], 2] < points[CHAINS[1, 2], 2]) == in_front


def test_the_thumb_lies_below_the_fingertips_in_e():
    for form in SHAPES["E"]:
        points = facing(form)
        assert points[THUMB_TIP, 1] > points[TIPS[1:4], 1].max()


@pytest.mark.parametrize(
    ("name", "finger"), [("9", 1), ("F", 1), ("8", 2), ("D", 2), ("7", 3), ("6", 4)]
)
def test_the_thumb_meets_the_right_fingertip(name, finger):
    for form in SHAPES[name]:
        points = facing(form)
        gaps = np.linalg.norm(points[TIPS[1:]] - points[THUMB_TIP], axis=1)
        assert gaps.argmin() + 1 == finger
        assert gaps.min() < 0.2


def test_r_crosses_u_joins_and_v_parts():
    def gap(name):
        points = facing(SHAPES[name][0])
        return points[TIPS[1], 0] - points[TIPS[2], 0]

    assert gap("R") < 0 < gap("U") < 0.2 < 0.4 < gap("V")


@pytest.mark.parametrize(
    ("name", "finger", "way"),
    [
        ("L", 0, (1, 0)),  # a right hand's thumb is on the viewer's right
        ("L", 1, (0, -1)),
        ("G", 1, (1, 0)),
        ("H", 2, (1, 0)),
        ("P", 2, (0, 1)),
        ("Q", 1, (0, 1)),
        ("thumb_up", 0, (0, -1)),
        ("thumb_down", 0, (0, 1)),
        ("horns", 4, (0, -1)),
        ("horns_side", 1, (1, 0)),
        ("horns_down", 1, (0, 1)),
    ],
)
def test_fingers_point_as_the_viewer_should_see_them(name, finger, way):
    _, middle, _, tip = taught(name)[CHAINS[finger], :2]
    assert (tip - middle) @ way > 0.85 * np.linalg.norm(tip - middle)
