import contextlib
from unittest import mock

import cv2
import numpy as np
import pytest

from edgesign.avatar.hand import skeleton
from edgesign.avatar.render import draw, plain_backdrop
from edgesign.avatar.shapes import SHAPES
from edgesign.capture.frame import Frame
from edgesign.vision import lookout
from edgesign.vision.hands import Hand, palm_centre
from edgesign.vision.search import HandSearch
from edgesign.vision.tracker import HandTracker


@pytest.fixture(scope="module")
def search():
    return HandSearch()


def scene(*hands, palm=0.2, size=(480, 270)):
    image = plain_backdrop(size)
    for shape, x in hands:
        image = draw(skeleton(SHAPES[shape][0].pose()).placed((x, 0.75), palm), image)
    return image


def play(tracker, *stretches):
    """What is tracked at the end of each stretch of a picture and its seconds."""
    t, ends = 0.0, []
    for image, seconds in stretches:
        for _ in range(round(seconds * 20)):
            hands = tracker.track(Frame(t := t + 0.05, image))
        ends.append(sorted(round(float(palm_centre(h.points)[0]) * 2) / 2 for h in hands))
    return ends


def test_hands_enter_and_leave(search):
    one, two, other = scene(("V", 0.5)), scene(("V", 0.5), ("L", 1.5)), scene(("L", 1.5))
    ends = play(HandTracker(search), (scene(), 0.5), (one, 1), (two, 1.5), (other, 1), (scene(), 1))
    assert ends == [[], [0.5], [0.5, 1.5], [1.5], []]


def test_a_third_hand_takes_the_place_of_one_at_rest(search):
    two, three = scene(("S", 0.4), ("S", 1.5)), scene(("S", 0.4), ("V", 1), ("S", 1.5))
    before, after = play(HandTracker(search), (two, 2.5), (three, 1.5))
    assert before == [0.5, 1.5]
    assert len(after) == 2
    assert 1 in after


@pytest.mark.parametrize(("palm", "size"), [(0.05, (640, 480)), (0.42, (240, 240))])
def test_a_far_hand_and_a_close_one_are_found(search, palm, size):
    assert play(HandTracker(search), (scene(("V", 0.5), palm=palm, size=size), 1)) == [[0.5]]


def test_the_picture_may_change_size(search):
    small = scene(("V", 0.5), size=(320, 240))
    assert play(HandTracker(search), (scene(("V", 1.5)), 1), (small, 1)) == [[1.5], [0.5]]


@contextlib.contextmanager
def counting(search):
    """The calls of the full and the rough landmark network, and of the palm detector."""
    with contextlib.ExitStack() as stack:
        yield [
            stack.enter_context(mock.patch.object(owner, name, wraps=getattr(owner, name)))
            for owner, name in (
                (search.joints, "find"),
                (search.rough_joints, "find"),
                (search, "palms"),
            )
        ]


def test_a_still_scene_seldom_runs_a_network(search):
    with counting(search) as (full, rough, searches):
        assert play(HandTracker(search), (scene(("V", 0.5)), 5)) == [[0.5]]
    assert full.call_count + rough.call_count < 20
    assert searches.call_count < 5


def test_a_hand_that_rests_half_out_of_the_picture_is_left_alone_until_it_rises(search):
    hand = skeleton(SHAPES["H"][0].pose())
    low, raised = (draw(hand.placed((0.5, y), 0.12), scene()) for y in (0.97, 0.6))
    assert search.in_photo(low)
    assert play(HandTracker(search), (low, 1), (raised, 0.6)) == [[], [0.5]]


def test_a_hand_that_is_hidden_for_a_frame_is_back_on_the_next_with_no_search(search):
    tracker, image = HandTracker(search), scene(("V", 0.5))
    play(tracker, (image, 1))
    assert not tracker.track(Frame(1.02, scene()))
    with counting(search) as (_, _, searches):
        assert tracker.track(Frame(1.04, image))
    assert not searches.called


def crowd(t, rising=False):
    """Blobs that fill the picture, and slide across it or up it."""
    blobs = np.random.default_rng(0).integers(60, 200, (9, 16, 3), np.uint8)
    image = cv2.resize(blobs, (480, 270), interpolation=cv2.INTER_CUBIC)
    return np.roll(image, -round(150 * t), axis=0 if rising else 1)


@pytest.mark.parametrize(("rising", "most"), [(False, 24), (True, 28)])
def test_endless_movement_is_searched_only_so_often(search, rising, most):
    tracker = HandTracker(search)
    with counting(search) as (_, _, searches):
        assert not any(tracker.track(Frame(t, crowd(t, rising))) for t in np.arange(0, 10, 0.05))
    assert 10 < searches.call_count <= most


@pytest.mark.parametrize("wait", [3.0, 3.2, 3.4])
@pytest.mark.parametrize("moving", [120, 480])
def test_a_rising_hand_is_soon_found_however_long_the_background_has_moved(search, wait, moving):
    def background(t):
        return np.hstack([crowd(t)[:, :moving], scene()[:, moving:]])

    tracker, hand = HandTracker(search), skeleton(SHAPES["V"][0].pose())
    for t in np.arange(0, wait, 0.05):
        tracker.track(Frame(t, background(t)))
    for t in np.arange(0, 3 * lookout.WEARY + 0.3, 0.05):  # one search of each kind
        image = draw(hand.placed((1.1, max(1.3 - 2 * t, 0.7)), 0.18), background(wait + t))
        found = tracker.track(Frame(wait + t, image))
    assert len(found) == 1


def test_a_rising_hand_is_found_at_once_beside_something_that_flickers(search):
    tracker, hand = HandTracker(search), skeleton(SHAPES["V"][0].pose())
    for count in range(69):
        image, risen = scene(), max(count - 60, 0) / 10
        image[40:100, 20:100] = 80 * (count // 2 % 2)
        image = draw(hand.placed((1.1, max(1.6 - 1.5 * risen, 0.7)), 0.18), image)
        found = tracker.track(Frame(count / 20, image))
    assert len(found) == 1


def test_the_other_hand_gets_less_care_and_less_still_on_a_slow_board(search):
    pictures = [scene(("V", 0.5), (shape, 1.5)) for shape in "LY"]

    def rough_looks_a_frame(fps):
        tracker = HandTracker(search)
        play(tracker, (pictures[0], 2))
        hands = tracker.track(Frame(2.05, pictures[0]))
        with counting(search) as (_, rough, _):
            for count in range(1, 25):
                signer = min(hands, key=lambda hand: hand.centre[0])
                image = pictures[count // (1 + 2 * (fps > 10)) % 2]
                hands = tracker.track(Frame(2.05 + count / fps, image), signer)
                assert len(hands) == 2
        return rough.call_count / 24

    assert 0 < rough_looks_a_frame(20) <= 0.5
    assert rough_looks_a_frame(5) <= 0.5


def test_a_change_of_shape_is_seen_on_its_first_frame(search):
    tracker = HandTracker(search)
    play(tracker, (scene(("S", 0.5)), 1))
    (hand,) = tracker.track(Frame(1.05, scene(("A", 0.5))))
    assert not hand.carried


@pytest.mark.parametrize("believed_for", [0, 6])
def test_a_hand_that_the_network_only_half_believes_is_let_go(search, believed_for):
    find, calls = search.joints.find, iter(range(10_000))

    def like_an_ear(image, square):
        hand = find(image, square)
        return hand if next(calls) < believed_for else Hand(hand.points, min(hand.presence, 0.9))

    with mock.patch.object(search.joints, "find", like_an_ear):
        assert play(HandTracker(search), (scene(("V", 0.5)), 4)) == [[]]


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 2), (240, 320)])
def test_noise_of_any_shape_holds_no_hand(search, shape):
    rng = np.random.default_rng(0)
    images = [rng.integers(0, 256, (*shape, 3), np.uint8) for _ in range(4)]
    assert play(HandTracker(search), *((image, 0.1) for image in images)) == [[]] * 4
    assert search.in_photo(images[0]) == []
