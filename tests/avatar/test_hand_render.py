from itertools import combinations

import numpy as np
import pytest

from edgesign.avatar.flesh import relief
from edgesign.avatar.hand import skeleton
from edgesign.avatar.render import Look, draw, plain_backdrop, skin_tone
from edgesign.avatar.shapes import SHAPES
from edgesign.vision.hands import CHAINS, KNUCKLES
from edgesign.vision.search import HandSearch

WALL = plain_backdrop((320, 240))
PALM = 0.29


def posed(name):
    hand = skeleton(SHAPES[name][0].pose())
    return hand.placed((2 / 3, 0.48) - 0.85 * PALM * hand.points[KNUCKLES[1], :2], PALM)


@pytest.fixture(scope="module")
def tracking_error():
    search = HandSearch()

    def error(hand, look=None):
        (found,) = search.in_photo(draw(hand, WALL, look))
        return np.linalg.norm((found.points - hand.points)[:, :2], axis=1).mean() / PALM

    return error


@pytest.mark.parametrize("name", SHAPES)
def test_the_tracker_follows_every_shape(name, tracking_error):
    assert tracking_error(posed(name)) < 0.15


@pytest.mark.parametrize("darkness", [0.0, 1.0])
def test_the_tracker_follows_a_left_hand_of_any_tone(darkness, tracking_error):
    for name in "BSY":
        assert tracking_error(posed(name).mirrored(2 / 3), Look(skin_tone(darkness))) < 0.15


def test_the_left_hand_is_the_right_hand_mirrored():
    look = Look(light=(0, -0.5, -0.8))
    right = draw(posed("K"), WALL, look)
    left = draw(posed("K").mirrored(2 / 3), WALL, look)
    assert np.abs(left[:, ::-1].astype(int) - right).mean() < 0.3
    assert np.abs(left.astype(int) - right).mean() > 2


@pytest.mark.parametrize(("name", "in_front"), [("S", True), ("N", False), ("M", False)])
def test_nearer_fingers_hide_further_ones(name, in_front):
    hand = skeleton(SHAPES[name][0].pose()).placed((100, 150), 80)
    surface = relief(hand, (200, 200))
    x, y = hand.points[CHAINS[0, 2], :2].round().astype(int)
    assert (surface.bone[y - surface.top, x - surface.left] in CHAINS[0]) == in_front


def test_the_fists_differ():
    pictures = [draw(posed(name), WALL).astype(int) for name in "AEMNST"]
    for one, other in combinations(pictures, 2):
        assert (np.abs(one - other).max(axis=2) > 30).sum() > 300


def test_a_hand_may_be_cut_by_any_edge_or_be_out_of_view():
    rng = np.random.default_rng(0)
    wall = plain_backdrop((61, 47))
    for name in SHAPES:
        hand = posed(name).placed(rng.uniform(-0.5, 2, 2), rng.uniform(0.02, 1))
        with np.errstate(all="raise", under="ignore"):
            assert draw(hand, wall).shape == wall.shape
    assert (wall == plain_backdrop((61, 47))).all()
    assert (draw(posed("5").placed((0.5, 3), PALM), wall) == wall).all()
