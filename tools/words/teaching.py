"""Measures teaching: python -m tools.words.teaching --data DIR --network FILE

Each person's signs are taught from three takes, and their other takes go through the pipeline.
The network must never have learnt these signs: train it with --unseen.
"""

import tempfile
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from edgesign.pipeline import Pipeline
from edgesign.recognition.reading import SURE, Mode
from edgesign.recognition.shapes import SHAPES
from edgesign.recognition.taught.knowledge import Knowledge
from edgesign.recognition.taught.signs import Sign, shows_a_hand
from edgesign.recognition.taught.store import Store
from edgesign.recognition.words.track import Track
from tools import data
from tools.words import corpus
from tools.words.reading import frames_of, words_in

SIGNS, EXAMPLES, TRIES, DRAWS = 10, 3, 6, 3
Takes = Mapping[str, Sequence[Track]]


def people(folder: Path, source: str) -> dict[str, Takes]:
    """Each person with enough signs, and their takes of each."""
    found: defaultdict[str, defaultdict[str, list[Track]]] = defaultdict(lambda: defaultdict(list))
    for track, clip in corpus.tracks(folder, source):
        if clip.label != corpus.IDLE and shows_a_hand(track):
            found[clip.signer][clip.label].append(track)
    return {person: takes for person, takes in found.items() if len(takes) >= SIGNS}


def taught(signs: Sequence[Sign], network: Path | None, home: Path, mode: Mode) -> Pipeline:
    store = Store(Path(tempfile.mkdtemp(dir=home), "taught.sqlite"))
    store.add(signs)
    return Pipeline(mode, knowledge=Knowledge(store, network))


def trial(
    takes: Takes, mode: Mode, network: Path, home: Path, rng: np.random.Generator
) -> tuple[list[bool], list[bool]]:
    """Whether each other take was read right, and whether each untaught one was said as taught."""
    labels = rng.permutation([x for x in takes if mode == Mode.WORDS or x in SHAPES[mode]]).tolist()
    orders = {label: rng.permutation(len(takes[label])) for label in labels}
    names = {label: f"<{label}>" if mode == Mode.WORDS else label for label in labels[:SIGNS]}
    signs = [
        Sign(name, name, tuple(takes[label][row] for row in orders[label][:EXAMPLES]))
        for label, name in names.items()
    ]
    pipeline = taught(signs, network, home, mode)
    right, strays = [], []
    for label in labels[: SIGNS + 5]:
        for row in orders[label][EXAMPLES : EXAMPLES + TRIES]:
            words = words_in(pipeline, frames_of(takes[label][row]))
            if label in names:
                right.append([word.text for word in words] == [names[label]])
            else:
                strays.append(any(w.text in names.values() and w.confidence >= SURE for w in words))
    return right, strays


def cost_ratio(folder: Path, network: Path, home: Path) -> tuple[float, float, float]:
    """With 10 signs and with 500: the CPU for a frame of a track; then the seconds to load 500."""
    tracks = [track for track, _ in corpus.tracks(folder, "wlasl_val") if shows_a_hand(track)]
    signs = [Sign(f"sign {n}", f"sign {n}", (tracks[n],) * EXAMPLES) for n in range(500)]
    few = taught(signs[:10], network, home, Mode.WORDS)
    many = taught(signs, network, home, Mode.WORDS)
    began = time.process_time()
    many.knowledge.models()
    loading, spent = time.process_time() - began, [0.0, 0.0]
    clips = [frames_of(track) for track in tracks[500:650]]
    for frames in clips:
        for which, pipeline in enumerate((few, many)):
            began = time.process_time()
            words_in(pipeline, frames)
            spent[which] += time.process_time() - began
    count = sum(map(len, clips))
    return spent[0] / count, spent[1] / count, loading


def main() -> None:
    parser = data.parser(__doc__)
    parser.add_argument("--network", type=Path, required=True)
    args = parser.parse_args()
    rng = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as scratch:
        for source, mode in (
            ("nisha_moving", Mode.WORDS),
            ("traduttore_words", Mode.WORDS),
            ("traduttore_letters", Mode.WORDS),
            ("traduttore_letters", Mode.LETTERS),
        ):
            right: list[bool] = []
            strays: list[bool] = []
            for takes in [*people(args.data, source).values()] * DRAWS:
                outcomes = trial(takes, mode, args.network, Path(scratch), rng)
                right, strays = right + outcomes[0], strays + outcomes[1]
            print(
                f"{source}, as {mode}: {np.mean(right):.1%} of {len(right)} right; "
                f"{np.mean(strays):.1%} of {len(strays)} untaught said as taught",
                flush=True,
            )
        few, many, loading = cost_ratio(args.data, args.network, Path(scratch))
    print(f"500 signs against 10: {many / few - 1:+.1%} on {few * 1e3:.2f} ms a frame")
    print(f"Loading 500 signs again: {loading:.1f} s")


if __name__ == "__main__":
    main()
