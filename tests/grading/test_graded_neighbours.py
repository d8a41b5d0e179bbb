"""A neighbour's hand scores nothing, and costs nothing."""

import numpy as np
import pytest
from learner import as_file, as_photo, hand, held, live, picture, spelled

NEIGHBOURS = {
    "farther": {"x": 0.95, "y": 0.4, "palm": 0.12},
    "at the edge": {"x": 0.13, "y": 0.45, "palm": 0.2},
    "nearer, at the edge": {"x": 1.2, "y": 0.6, "palm": 0.26},
}


@pytest.mark.parametrize("where", NEIGHBOURS)
@pytest.mark.parametrize("own", ["A", "rest"])
def test_a_neighbours_right_sign_does_not_pass(where, own):
    steps = held(hand("W", **NEIGHBOURS[where]), hand(own, y=0.8), seconds=3)
    assert as_file("W", steps).verdict != "right"
    assert as_file("W", steps[:1]).verdict != "right"
    grade, _ = live("W", steps)
    assert grade is None or grade.verdict != "right"


@pytest.mark.parametrize("where", NEIGHBOURS)
def test_a_neighbour_neither_spoils_a_right_attempt_nor_shows_in_its_replay(where):
    steps = held(hand("W", **NEIGHBOURS[where]), hand("A", y=0.8), seconds=3)
    for grade in (as_file("A", steps), live("A", steps)[0]):
        assert grade.verdict == "right"
        assert np.isnan(grade.track.hands[:, 1]).all()


def test_a_neighbour_stays_one_when_the_learners_hand_is_down():
    neighbour = hand("W", **NEIGHBOURS["farther"])
    both, alone = held(neighbour, hand("A"), seconds=0.3), held(neighbour, seconds=3)
    assert as_file("W", alone + both + alone).verdict != "right"
    assert live("W", both + alone) == (None, None)


def test_a_neighbours_spelling_is_not_read():
    own = [step * 0.7 + [0.2, 0.2, 0] for step in spelled("BOW")]
    other = [step * 0.4 + [0.9, 0.1, 0] for step in spelled("LAY")]
    steps = [np.concatenate(both, dtype=np.float32) for both in zip(other, own, strict=True)]
    assert as_file("BOW", steps).verdict == "right"
    assert as_file("LAY", steps).read_as == "BOW"


def test_the_learners_other_hand_on_the_desk_is_no_rival():
    steps = held(hand("rest", x=0.9, y=1.0, palm=0.16), hand("W", x=0.55, y=0.5, palm=0.12))
    assert as_file("W", steps).verdict == "right"


def test_in_pixels():
    image = picture(hand("W", 1.5, 0.6, 0.19), hand("L", 0.85, 0.85, 0.3), size=(426, 240))
    assert [as_photo(name, image).verdict for name in "LW"] == ["right", "wrong"]
    assert [as_file(name, [image] * 30).verdict for name in "LW"] == ["right", "wrong"]


def test_a_small_hand_alone_at_the_rim_is_asked_into_the_middle():
    grade = as_photo("W", picture(hand("W", 0.14, 0.6, 0.14), size=(640, 360)))
    assert (grade.verdict, "middle" in grade.hints[0]) == ("unseen", True)
