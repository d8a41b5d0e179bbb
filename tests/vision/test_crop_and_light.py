import numpy as np
import pytest

from edgesign.vision.crop import Square
from edgesign.vision.light import balanced, brightened


@pytest.mark.parametrize("seed", range(20))
def test_a_point_is_cut_out_where_the_square_says(seed):
    rng = np.random.default_rng(seed)
    x, y = rng.integers(40, 60, 2)
    image = np.zeros((100, 130), np.uint8)
    image[y - 1 : y + 2, x - 1 : x + 2] = 255
    square = Square(*rng.uniform(0.45, 0.55, 2), 0.6, rng.uniform(-3, 3), seed % 2 == 0)
    point = np.array([[x + 0.5, y + 0.5]]) / 100
    cut = square.cut(image, 120).astype(float)
    rows, columns = np.indices(cut.shape) + 0.5
    middle = [np.average(columns, weights=cut), np.average(rows, weights=cut)]
    assert square.to_cut(point, 120)[0] == pytest.approx(middle, abs=0.15)
    assert square.to_frame(square.to_cut(point, 120), 120) == pytest.approx(point)


@pytest.mark.parametrize("skin", [(20, 28, 45), (40, 45, 60), (110, 160, 100), (60, 70, 95)])
def test_a_dark_or_tinted_hand_is_brought_to_a_usual_level(skin):
    cut = np.full((60, 60, 3), 250, np.uint8)
    cut[15:45, 15:45] = skin
    blue, green, red = balanced(cut)[30, 30].astype(int)
    assert 135 < (blue + green + red) / 3 < 165
    assert red > blue


@pytest.mark.parametrize("level", [0, 255])
def test_a_blank_picture_stays_blank(level):
    blank = np.full((30, 30, 3), level, np.uint8)
    assert np.ptp(brightened(blank)) == 0
    assert abs(balanced(blank).mean() - level) < 30
