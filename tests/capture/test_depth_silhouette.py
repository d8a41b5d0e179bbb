import cv2
import numpy as np
import pytest

from edgesign.avatar.flesh import EMPTY, relief
from edgesign.avatar.hand import skeleton
from edgesign.avatar.render import Look, draw, plain_backdrop
from edgesign.avatar.shapes import SHAPES
from edgesign.vision.depth import silhouette
from edgesign.vision.hands import hand_size
from edgesign.vision.search import HandSearch
from edgesign.vision.silhouette import by_colour
from tools import depth_check

SIDE, PALM_PX, PALM_MM = 64, 26, 95


class Scene:
    """A rendered hand 0.8 m away, cut out as the pipeline would, with a face behind it."""

    def __init__(self, shape="5", gap_mm=120, lean_mm_per_px=0.0):
        hand = skeleton(SHAPES[shape][0].pose()).placed((30, 57), PALM_PX)
        surface = relief(hand, (SIDE, SIDE))
        height = np.full((SIDE, SIDE), EMPTY)
        height[surface.top :, surface.left :][: len(surface.height), : surface.height.shape[1]] = (
            surface.height
        )
        self.truth = height > EMPTY
        self.joints, self.size = hand.points[:, :2] + 0.5, float(hand_size(hand.points))
        rows, columns = np.mgrid[:SIDE, :SIDE]
        near = 800 - height * PALM_MM / PALM_PX - lean_mm_per_px * rows
        face = near[self.truth].max() + gap_mm + 0.02 * (columns - 32) ** 2
        self.depth = np.where(self.truth, near, face).astype(np.uint16)
        # The face has the hand's own colours, lights and shades.
        large = hand.placed(hand.points[0, :2] / SIDE + 0.5 / SIDE, PALM_PX / SIDE)
        alone = draw(large, plain_backdrop((SIDE, SIDE)), Look())
        colours = alone[cv2.erode(self.truth.astype(np.uint8), None) > 0]
        patches = np.random.default_rng(0).choice(colours, (8, 8))
        self.image = draw(large, cv2.resize(patches, (SIDE, SIDE)), Look())

    def as_a_kinect_sees_it(self):
        """Noise, lost and wild pixels, and the projector's shadow beside the hand."""
        random = np.random.default_rng(1)
        depth = self.depth + random.normal(0, 3, self.depth.shape)
        depth[np.roll(self.truth, 2, axis=1) & ~self.truth] = 0
        depth[random.random(depth.shape) < 0.04] = 0
        depth[random.random(depth.shape) < 0.01] = 500
        depth[40:44, 28:32] = 0
        return depth.astype(np.uint16)

    def overlap(self, mask):
        """Intersection over union, above the wrist."""
        mask, truth = mask[:54] > 0, self.truth[:54]
        return (mask & truth).sum() / (mask | truth).sum()


def test_depth_mends_a_hand_in_front_of_a_face_of_the_same_colour():
    random, colour_errors, depth_errors = np.random.default_rng(0), [], []
    for scene in map(Scene, "5VLYAC"):
        joints = scene.joints + random.normal(0, 1, (21, 2))  # As a tracker would place them.
        from_depth = silhouette(scene.as_a_kinect_sees_it(), joints, scene.size)
        assert (from_depth.dtype, from_depth.max()) == (np.uint8, 1)
        depth_errors.append(1 - scene.overlap(from_depth))
        colour_errors.append(1 - scene.overlap(by_colour(scene.image, joints, scene.size)))
    assert max(depth_errors) < 0.12
    assert np.mean(depth_errors) < 0.7 * np.mean(colour_errors)


@pytest.mark.parametrize("lean", [-2.5, 2.5])
def test_a_leaning_hand_keeps_its_fingers_with_a_face_close_behind(lean):
    scene = Scene(gap_mm=40, lean_mm_per_px=lean)
    assert scene.overlap(silhouette(scene.depth, scene.joints, scene.size)) > 0.9


def test_a_hole_in_the_palm_is_filled_and_a_background_out_of_range_is_not():
    scene = Scene()
    mask = silhouette(scene.as_a_kinect_sees_it() * scene.truth, scene.joints, scene.size)
    assert mask[40:44, 28:32].all()
    assert scene.overlap(mask) > 0.9


def test_colour_is_left_to_serve_where_depth_cannot():
    scene = Scene()
    cases = {
        "no readings": np.zeros_like(scene.depth),
        "a hand too near to measure": scene.depth * ~scene.truth,
        "a hand flat on a wall": np.full_like(scene.depth, 800),
        "depth that lies beside the hand": np.roll(scene.depth, 30, axis=1),
    }
    for name, depth in cases.items():
        assert silhouette(depth, scene.joints, scene.size) is None, name
    assert silhouette(scene.depth, scene.joints + 500, scene.size) is None


def test_real_depth_frames_of_an_open_palm_show_five_fingertips(data):
    search = HandSearch()
    paths = sorted(data.glob("measure/depth/*/open_palm/*.png"))
    findings = [depth_check.examine(search, path) for path in paths]
    assert len(findings) >= 8
    assert all(finding.cut_out for finding in findings)
    assert sum(finding.fingers == 5 for finding in findings) >= len(findings) - 1
