"""Measures the ranges with which set-up converts the hand networks to int8.

python -m tools.calibrate --data DIR [NETWORK...]
"""

import json
from pathlib import Path

import numpy as np

from edgesign.capture.files import read_photo
from edgesign.networks import graph, quantise, store
from edgesign.vision import landmarks, palms
from edgesign.vision.search import HandSearch, whole_view
from tools import data

PHOTOS = 100
PADDINGS = (1.0, 1.7, 2.8)


def main() -> None:
    parser = data.parser(__doc__)
    parser.add_argument("networks", nargs="*", default=list(dict(store.INT8)), metavar="NETWORK")
    parser.add_argument("--out", type=Path, default=Path("models", store.RANGES))
    arguments = parser.parse_args()
    photos, search = data.photos(arguments.data / "train"), HandSearch()
    images = [read_photo(photo.path).image for photo in photos[:: len(photos) // PHOTOS]]
    views = [
        palms.network_view(image, whole_view(image, padding), palms.WIDE)
        for image in images
        for padding in PADDINGS
    ]
    crops = [
        landmarks.network_view(image, landmarks.square_for(hand))
        for image in images
        for hand in search.in_photo(image)
    ]
    ranges = json.loads(Path("models", store.RANGES).read_bytes())
    for name in arguments.networks:
        ranges[name] = _ranges(name, views if name == store.PALM else crops)
    arguments.out.write_text(json.dumps(ranges) + "\n")


def _ranges(name: str, pictures: list[np.ndarray]) -> quantise.Ranges:
    """Each activation's usual extremes. Wider ranges are coarser, and find fewer palms."""
    network = (store.fetch() / name).read_bytes()
    samples = np.array(pictures)[:, None, ..., ::-1] / np.float32(255)
    # The whole range of the input, so that its int8 value is the pixel's less 128.
    samples[:, 0, 0, 0, :2] = 0, 1
    each = [quantise.calibrate(network, [[sample]]) for sample in samples]
    ranges, heads = {}, graph.heads(network)
    for tensor in each[0]:
        lows, highs = np.transpose([found[tensor] for found in each])
        # A detector's head answers on few pictures, so its usual top would cap every score.
        pair = (lows.min(), highs.max()) if tensor in heads else (lows.mean(), highs.mean())
        ranges[tensor] = np.round(pair, 3).tolist()
    return ranges


if __name__ == "__main__":
    main()
