"""Measures the ranges with which set-up converts the landmark network to int8.

python -m tools.calibrate --data DIR
"""

import json
from pathlib import Path

import numpy as np

from edgesign.capture.files import read_photo
from edgesign.networks import quantise, store
from edgesign.vision.landmarks import network_view, square_for
from edgesign.vision.search import HandSearch
from tools import data

CROPS = 100


def main() -> None:
    parser = data.parser(__doc__)
    parser.add_argument("--out", type=Path, default=Path("models", store.LANDMARK_RANGES))
    arguments = parser.parse_args()
    photos, search = data.photos(arguments.data / "train"), HandSearch()
    images = (read_photo(photo.path).image for photo in photos[:: len(photos) // CROPS])
    crops = [
        [network_view(image, square_for(hand.points))[None] / np.float32(255)]
        for image in images
        for hand in search.in_photo(image)
    ]
    # The whole range of the input, so that its int8 value is the pixel's less 128.
    for (crop,) in crops:
        crop[0, 0, 0, :2] = 0, 1
    ranges = quantise.calibrate((store.fetch() / store.LANDMARK).read_bytes(), crops)
    rounded = {name: np.round(pair, 3).tolist() for name, pair in ranges.items()}
    arguments.out.write_text(json.dumps(rounded) + "\n")


if __name__ == "__main__":
    main()
