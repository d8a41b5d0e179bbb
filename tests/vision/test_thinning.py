import cv2
import numpy as np
import pytest

from edgesign.vision.thinning import end_points, thin


def blobs(seed):
    noise = cv2.GaussianBlur(np.random.default_rng(seed).normal(size=(48, 48)), (0, 0), 2.5)
    return np.pad((noise > 0.02).astype(np.uint8), 1)


def pieces_and_holes(mask):
    pieces = cv2.connectedComponents(mask, connectivity=8)[0]
    return pieces, cv2.connectedComponents(1 - mask, connectivity=4)[0]


@pytest.mark.parametrize("seed", range(25))
def test_a_skeleton_lies_within_its_mask_and_keeps_its_pieces_and_holes(seed):
    mask = blobs(seed)
    skeleton = thin(mask)
    assert not (skeleton > mask).any()
    assert pieces_and_holes(skeleton) == pieces_and_holes(mask)
    assert np.array_equal(thin(skeleton), skeleton)
    assert not cv2.erode(skeleton, np.ones((3, 3))).any()


def test_a_bar_thins_to_its_middle_line_with_two_ends():
    mask = np.zeros((20, 50), np.uint8)
    mask[7:14, 5:45] = 1
    skeleton = thin(mask)
    assert set(np.nonzero(skeleton)[0]) == {10}
    assert end_points(skeleton).tolist() == [[8, 10], [41, 10]]


def test_a_ring_has_no_ends_and_nothing_has_no_skeleton():
    ring = cv2.circle(np.zeros((40, 40), np.uint8), (20, 20), 12, 1, 5)
    assert len(end_points(thin(ring))) == 0
    assert not thin(np.zeros((9, 9), np.uint8)).any()
