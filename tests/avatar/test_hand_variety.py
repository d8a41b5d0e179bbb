import string

import numpy as np

from edgesign.vision.hands import TIPS
from edgesign.vision.search import HandSearch
from tools import variety


def many(label, count=200):
    rng = np.random.default_rng(0)
    return np.array([variety.joints(label, rng) for _ in range(count)])


def test_every_label_gives_varied_joints_that_repeat_with_the_seed():
    assert set(string.ascii_uppercase + string.digits) < set(variety.LABELS)
    for label in variety.LABELS:
        hands = many(label, 10)
        assert hands.shape == (10, 21, 3) and np.isfinite(hands).all()
        assert hands[:, TIPS].std(axis=0).mean() > 0.01
        assert (hands == many(label, 10)).all()


def test_both_hands_come_up():
    hands = many("L")
    assert 0.4 < (hands[:, TIPS[0], 0] > hands[:, 0, 0]).mean() < 0.6


def test_sloppy_letters_stay_themselves():
    def apart(label, one, other):
        hands = many(label)
        return np.linalg.norm(hands[:, TIPS[one]] - hands[:, TIPS[other]], axis=1)

    assert np.quantile(apart("U", 1, 2), 0.98) < np.quantile(apart("V", 1, 2), 0.02)
    assert np.quantile(apart("O", 0, 1), 0.98) < np.quantile(apart("C", 0, 1), 0.02)


def test_the_tracker_finds_most_pictures():
    rng, search = np.random.default_rng(0), HandSearch()
    pictures = [variety.picture(label, rng)[0] for label in variety.LABELS[::2]]
    assert {(p.shape, p.dtype.name) for p in pictures} == {((256, 256, 3), "uint8")}
    assert np.mean([bool(search.in_photo(p)) for p in pictures]) > 0.8
