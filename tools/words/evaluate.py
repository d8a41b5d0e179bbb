"""Measures word signs through the whole pipeline: python -m tools.words.evaluate --data DIR

With --held-out, a network that never saw wlasl_val is measured on that; without, the shipped
network is measured on video.
"""

import itertools
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

import cv2
from rapidfuzz.distance import Levenshtein

from edgesign.capture.files import open_recording
from edgesign.capture.frame import Frame
from edgesign.pipeline import Pipeline
from edgesign.recognition.reading import SURE, Mode, Origin, Word
from edgesign.recognition.taught.knowledge import Knowledge
from edgesign.recognition.words.manner import HeadMovements
from edgesign.vision.faces import FaceFinder
from edgesign.vision.head import HeadTracker
from tools import data, scoring
from tools.every_frame import every_network_on_every_frame
from tools.scoring import print_table, share
from tools.words import corpus
from tools.words.reading import frames_of, words_in

HEADER = ["Signs in the vocabulary", "Top-1", "Top-3", "Spoken outright", "Right when spoken"]
UNKNOWN_HEADER = ["Other signs", "Nothing", "Offered", "Spoken"]
# How the videos' labels write some of the vocabulary.
_SPELLINGS = {
    "notwant": "don't want",
    "not-want": "don't want",
    "icecream": "ice cream",
    "cookies": "cookie",
    "grandpa": "grandfather",
    "i": "me",
}
Outcome = tuple[str, list[Word]]


def word_for(label: str) -> str:
    return _SPELLINGS.get(label) or corpus.vocabulary().get(label, label)


def print_signs(groups: dict[str, list[Outcome]], vocabulary: Sequence[str]) -> None:
    """A clip is right only if it gives one word, so a stray second word counts against it."""
    known, unknown = [], []
    for name, outcomes in groups.items():
        inside = [(truth, words) for truth, words in outcomes if truth in vocabulary]
        alone = [(truth, words[0]) for truth, words in inside if len(words) == 1]
        first = sum(word.text == truth for truth, word in alone)
        three = sum(truth in (word.text, *word.alternatives[:2]) for truth, word in alone)
        spoken = [w.text == truth for truth, words in inside for w in words if _spoken(w)]
        counts = (share(count, len(inside)) for count in (first, three, len(spoken)))
        known.append([name, *counts, share(sum(spoken), len(spoken))])
        others = [words for truth, words in outcomes if truth not in vocabulary]
        fates = Counter(bool(words) + any(map(_spoken, words)) for words in others)
        unknown.append([name, *(share(fates[fate], len(others)) for fate in range(3))])
    print_table(HEADER, known)
    print_table(UNKNOWN_HEADER, unknown)


def _spoken(word: Word) -> bool:
    return word.confidence >= SURE and word.origin is not Origin.NEGATED


def on_tracks(folder: Path, network: Path) -> None:
    pipeline = Pipeline(Mode.WORDS, knowledge=Knowledge(network=network))
    vocabulary = pipeline.knowledge.network.vocabulary.words
    outcomes = [
        (word_for(clip.label), words_in(pipeline, frames_of(track)))
        for number, (track, clip) in enumerate(corpus.tracks(folder, "wlasl_val"))
        if word_for(clip.label) in vocabulary or number % 4 == 0
    ]
    print_signs({"wlasl_val": outcomes}, vocabulary)
    for source in ("traduttore_words", "traduttore_letters"):
        idle = [track for track, clip in corpus.tracks(folder, source) if clip.label == corpus.IDLE]
        words = [word for track in idle for word in words_in(pipeline, frames_of(track))]
        _print_false(f"Idle hands in {source}", words, sum(track.t[-1] for track in idle))


def _print_false(name: str, words: Sequence[Word], seconds: float) -> None:
    print(
        f"{name}: {len(words)} words in {seconds:.0f} s, {60 * len(words) / seconds:.2f} a minute;",
        f"{sum(map(_spoken, words))} spoken",
    )


def on_video(split: Path) -> None:
    pipelines = {mode: Pipeline(mode) for mode in (Mode.WORDS, Mode.AUTO, Mode.LETTERS)}
    spent, seconds = Counter[tuple[str, Mode]](), dict[str, float]()

    def read(source: str, mode: Mode) -> list[Outcome]:
        outcomes, seconds[source] = [], 0.0
        for video in data.videos(split, source):
            frames = list(open_recording(video.path))
            began = time.process_time()
            outcomes.append((video.text, words_in(pipelines[mode], frames)))
            spent[source, mode] += round(1e3 * (time.process_time() - began))
            seconds[source] += frames[-1].t
        return outcomes

    signs = {
        source: [(word_for(text), words) for text, words in read(source, Mode.WORDS)]
        for source in ("intel_words", "aslearn_words")
    }
    signs["Both"] = [*itertools.chain(*signs.values())]
    vocabulary = pipelines[Mode.WORDS].knowledge.network.vocabulary.words
    print_signs(signs, vocabulary)
    sentences = read("aslearn_sentences", Mode.AUTO)
    _print_sentences(sentences, vocabulary)
    for mode in (Mode.LETTERS, Mode.AUTO):
        spelled = read("aslearn_spelled", mode) + read("arun_spelled", mode)
        errors = sum(itertools.starmap(scoring.errors, spelled))
        print(f"Character error, {mode}:", share(errors, sum(len(text) for text, _ in spelled)))
    idle = [word for _, words in read("intel_not_signing", Mode.AUTO) for word in words]
    _print_false("intel_not_signing, auto", idle, seconds["intel_not_signing"])
    signed = [word for _, words in signs["Both"] + sentences for word in words]
    print("Signs negated:", share(sum(w.origin is Origin.NEGATED for w in signed), len(signed)))
    for video in data.videos(split, "intel_not_signing"):
        print(video.path.name, dict(head_movements(video.path)))
    rows = ([s, mode, f"{ms / seconds[s]:.0f}"] for (s, mode), ms in spent.items())
    print_table(["Video", "Mode", "ms of CPU a second"], rows)


def _print_sentences(outcomes: Sequence[Outcome], vocabulary: Sequence[str]) -> None:
    errors = total = outside = names = right = 0
    for text, words in outcomes:
        labels = text.replace("thank you", "thank_you").split()
        truth = [word_for(label.replace("_", " ")) for label in labels]
        found = [word.text for word in words]
        errors, total = errors + Levenshtein.distance(truth, found), total + len(truth)
        outside += sum(word not in vocabulary and not word.isupper() for word in truth)
        names += sum(map(str.isupper, truth))
        right += sum(word.isupper() and word in found for word in truth)
    print("aslearn_sentences, word error:", share(errors, total))
    print("Outside the vocabulary:", share(outside, total), "Names right:", share(right, names))


def head_movements(video: Path) -> Counter[str]:
    """What the head does in each half second, were a sign of 1.5 s to end there."""
    tracker, movements, found, due = HeadTracker(FaceFinder()), HeadMovements(), Counter[str](), 0.0
    for frame in open_recording(video):
        if isinstance(frame, Frame) and (head := tracker.track(frame)):
            movements.see(frame.t, head.step)
            if frame.t >= due:
                due, movement = frame.t + 0.49, movements.during(frame.t - 1.8, frame.t)
                found[movement.name.lower() if movement else "neither"] += 1
    return found


def main() -> None:
    parser = data.parser(__doc__)
    parser.add_argument("--held-out", type=Path, metavar="FILE")
    parser.add_argument("--every-frame", action="store_true", help="take no short cuts in video")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    if args.held_out:
        on_tracks(args.data, args.held_out)
    else:
        with every_network_on_every_frame() if args.every_frame else nullcontext():
            on_video(args.data / "measure")


if __name__ == "__main__":
    main()
