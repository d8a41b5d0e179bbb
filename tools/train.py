"""Trains the fingerspelling models into models/: the hand shapes, their timing, and English.

python -m tools.train --data DIR
"""

import logging
from pathlib import Path

import torch

from edgesign.recognition import prior, shapes, timing
from tools import data, examples, train_prior, train_shapes, train_timing
from tools.repertoire import Repertoire

SHAPE_STEPS, TIMING_SCRIPTS, TIMING_STEPS = 3000, 10000, 3500
"""Longer training learns these few people better, and reads strangers worse."""


def main() -> None:
    parser = data.parser(__doc__)
    parser.add_argument("--out", type=Path, default=Path("models"))
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    # These networks are too small to gain from more, and one thread gives the same sums each run.
    torch.set_num_threads(1)
    split, out, cache, seed = arguments.data / "train", arguments.out, data.CACHE, arguments.seed
    out.mkdir(parents=True, exist_ok=True)
    train_prior.train(out / prior.TABLES)

    hands = train_shapes.without_mislabelled(examples.for_training(split), seed)
    shape_network = train_shapes.train(hands, SHAPE_STEPS, seed)
    train_shapes.export(shape_network, hands, out / shapes.NETWORK, cache / shapes.NETWORK)

    repertoire, words = Repertoire(hands, split), train_prior.word_list()
    shown, wanted = train_timing.lessons(repertoire, words, shape_network, TIMING_SCRIPTS, seed)
    timing_network = train_timing.train(shown, wanted, TIMING_STEPS, seed)
    train_timing.export(timing_network, shown, out / timing.NETWORK, cache / timing.NETWORK)


if __name__ == "__main__":
    main()
