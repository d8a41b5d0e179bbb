"""Trains the word network: python -m tools.words.train --data DIR

It learns every sign in the data, and then dwells on the vocabulary.
"""

import argparse
import logging
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch

from edgesign.recognition.words.network import NETWORK
from tools import data
from tools.words import avatar, corpus, streams
from tools.words.batches import Batches
from tools.words.corpus import IDLE, SOURCES
from tools.words.model import WordModel, export, learn

log = logging.getLogger(__name__)

HELD_OUT = "wlasl_val"
PEAK_RATE = 6e-3
BROAD_SHARE = 0.6
BROAD_WEIGHT, NARROW_WEIGHT = 2, 5
"""How much more often a word of the vocabulary is drawn than any other sign, in each stage."""


def main(argv: Sequence[str] | None = None) -> None:
    parser = data.parser(__doc__)
    parser.add_argument("--out", type=Path, default=Path("models", NETWORK))
    parser.add_argument("--held-out", type=Path, help=f"also write one that never saw {HELD_OUT}")
    parser.add_argument(
        "--without", nargs="+", default=[], choices=["wlasl", *SOURCES], help="sources to leave out"
    )
    parser.add_argument(
        "--unseen", nargs="+", default=[], choices=SOURCES, help="leave out all of these sources' "
        "words, whatever source they come from, to measure teaching on them"
    )  # fmt: skip
    parser.add_argument("--steps", type=int, default=15000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args(argv)
    without = {args.out: args.without}
    if args.held_out:
        without[args.held_out] = [*args.without, HELD_OUT]
    data.in_parallel(partial(_train, args), list(without.items()), "networks")


def _train(args: argparse.Namespace, job: tuple[Path, list[str]]) -> None:
    path, without = job
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    torch.set_num_threads(1)
    torch.manual_seed(args.seed)
    rng = np.random.default_rng(args.seed)

    takes = corpus.takes(args.data, [s for s in SOURCES if not s.startswith(tuple(without))])
    unseen = {take.label for take in takes if take.source in args.unseen} - {IDLE}
    takes = [t for t in takes if t.source not in args.unseen and t.label not in unseen]
    letters = [take for take in takes if take.is_letter and take.source != HELD_OUT]
    takes = [take for take in takes if not take.is_letter]
    known = {take.label for take in takes} - {IDLE}
    if not known:
        raise SystemExit("No word data is left to learn from.")
    words = sorted(known & set(corpus.vocabulary().values()))
    labels = words + sorted(known - set(words))
    log.info("%d takes of %d signs, %d of them named", len(takes), len(labels), len(words))
    poses = streams.repertoire(args.data)
    takes += avatar.takes(words) + streams.idle(poses, 600, rng)
    spelled = streams.spelled(poses, 700, rng) + streams.strung(letters, 900 * bool(letters), rng)
    batches, model = Batches(takes, spelled, labels, rng), WordModel(len(labels))

    rates = PEAK_RATE * np.minimum(1, np.linspace(1.6, 0, args.steps))
    stages = np.split(rates, [int(BROAD_SHARE * args.steps)])
    for weight, stage in zip((BROAD_WEIGHT, NARROW_WEIGHT), stages, strict=True):
        weights = np.where(np.arange(len(labels)) < len(words), weight, 1)
        learn(model, batches, weights, stage, rng)
    path.parent.mkdir(parents=True, exist_ok=True)
    export(model, words, [batches.draw(weights)[0] for _ in range(8)], path)
    log.info("Wrote %s", path)


if __name__ == "__main__":
    main()
