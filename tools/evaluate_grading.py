"""Measures `edgesign grade` on unseen people: python -m tools.evaluate_grading --data DIR

Each file goes through the pipeline once, and is then graded against every target. What the
pipeline saw is kept in .cache/grading; --fresh forgets it, as a change to the tracker needs.
"""

import itertools
import pickle
import shutil
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from edgesign.capture.files import open_recording, read_photo
from edgesign.capture.frame import Frame
from edgesign.capture.tracks import joints
from edgesign.pipeline import Pipeline
from edgesign.recognition.reading import Mode
from edgesign.recognition.shapes import SHAPES
from edgesign.recognition.taught.knowledge import Knowledge
from edgesign.recognition.taught.signs import Sign, shows_a_hand
from edgesign.recognition.taught.store import Store
from edgesign.recognition.words.track import Track
from edgesign.tutor.grading import Grade, Grader, Verdict, descriptions
from edgesign.tutor.grading.alphabet import LOOK_ALIKES, TWINS
from edgesign.tutor.grading.footage import Footage, footage_from, still_of
from edgesign.vision.search import HandSearch
from tools import data, degrade
from tools.scoring import print_table, share
from tools.words import corpus
from tools.words.evaluate import word_for

CACHE = data.CACHE / "grading"
LETTERS, DIGITS = SHAPES[Mode.LETTERS], SHAPES[Mode.DIGITS]
ALIKE = [*LOOK_ALIKES, *(pair[::-1] for pair in LOOK_ALIKES)]
OTHER_WORDS, TAUGHT_SIGNS = 5, 200
Labelled = list[tuple[str, Footage]]


class Tally:
    """Verdicts, by what kind of attempt each was."""

    def __init__(self, grader: Grader) -> None:
        self._grader = grader
        self.verdicts: defaultdict[str, Counter[Verdict]] = defaultdict(Counter)

    def grade(self, kind: str, name: str, footage: Footage) -> Grade:
        grade = self._grader.grade_footage(self._grader.target(name), footage)
        if grade.verdict is not Verdict.RIGHT and not grade.hints:
            raise SystemExit(f"A refusal of {name} has no hint.")
        self.verdicts[kind][grade.verdict] += 1
        return grade

    def live(self, kind: str, name: str, footage: Footage) -> None:
        """As the tutor sees it: the attempt ends when the grader says so."""
        attempt = self._grader.attempt(self._grader.target(name))
        grade = next(filter(None, map(attempt.see_moment, footage.moments)), None)
        self.verdicts[kind][(grade or attempt.finish()).verdict] += 1

    def print(self, title: str) -> None:
        rows = (
            [kind, *(share(counts[verdict], counts.total()) for verdict in Verdict)]
            for kind, counts in sorted(self.verdicts.items())
        )
        print_table([title, *Verdict], rows)


def kept(name: str, make: Callable[[], Labelled]) -> Labelled:
    path = CACHE / f"{name}.pickle"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(make()))
    return pickle.loads(path.read_bytes())


@cache
def _search() -> HandSearch:
    return HandSearch()


def stills(name: str, pictures: Iterable[tuple[str, np.ndarray]]) -> Labelled:
    return kept(name, lambda: [(x, still_of(Frame(0, image), _search())) for x, image in pictures])


def photos(folder: Path, labels: Sequence[str]) -> list[data.Recording]:
    return [photo for photo in data.photos(folder / "measure") if photo.text in tuple(labels)]


def videos(folder: Path, source: str, mode: Mode, grader: Grader) -> Labelled:
    found = data.videos(folder / "measure", source)
    return kept(source, lambda: [(v.text, grader.footage(v.path, mode)) for v in found])


def from_track(track: Track, pipeline: Pipeline) -> Footage:
    return footage_from(joints(track.t, track.hands), pipeline)


def stills_of(name: str, found: Sequence[data.Recording]) -> Labelled:
    return stills(name, ((photo.text, read_photo(photo.path).image) for photo in found))


def letters(folder: Path, grader: Grader) -> None:
    found, tally = photos(folder, LETTERS), Tally(grader)
    first_hints: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for photo, (made, footage) in zip(found, stills_of("letters", found), strict=True):
        tally.grade(f"right, {photo.source}", made, footage)
        for target in LETTERS:
            alike = made + target in ALIKE
            kind = "right" if target == made else "look-alike" if alike else "other"
            grade = tally.grade(kind, target, footage)
            if alike:
                first_hints[f"{made} for {target}"][(*grade.hints, "(passed)")[0]] += 1
    tally.print("Still letters")
    for pair, hints in sorted(first_hints.items()):
        print(f"{pair}:", "; ".join(f"{hint} ({count})" for hint, count in hints.most_common()))
    print()


def digits(folder: Path, grader: Grader) -> None:
    tally = Tally(grader)
    seen = stills_of("digits", photos(folder, DIGITS))
    for (made, footage), target in itertools.product(seen, DIGITS):
        tally.grade("right" if made == target else "other digit", target, footage)
    seen = stills_of("letters", photos(folder, LETTERS))
    for (made, footage), target in itertools.product(seen, DIGITS):
        kind = "twin letter" if TWINS.get(target) == made else "other letter"
        tally.grade("D for 1" if made + target == "D1" else kind, target, footage)
    tally.print("Digits")


def spoiled(folder: Path, grader: Grader) -> None:
    """Right attempts that the camera saw badly."""
    rng, tally = np.random.default_rng(0), Tally(grader)
    ways: dict[str, Callable[[np.ndarray], np.ndarray]] = {
        **degrade.CONDITIONS,
        "a twentieth of the light": lambda image: degrade.dimmed(image, rng, 0.05),
        "shaken": lambda image: degrade.blurred(image, rng, len(image) / 12),
        "40 px high": lambda image: _resized(image, 40),
        "top 40% cut off": lambda image: image[len(image) * 2 // 5 :].copy(),
        "left 40% cut off": lambda image: image[:, image.shape[1] * 2 // 5 :].copy(),
    }
    for way, spoil in ways.items():
        found = photos(folder, LETTERS)[::4]
        for made, footage in stills(
            way, ((p.text, spoil(read_photo(p.path).image)) for p in found)
        ):
            tally.grade(way, made, footage)
    tally.print("Spoiled photos")


def _resized(image: np.ndarray, height: float) -> np.ndarray:
    scale = height / len(image)
    return cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def beside(learner: np.ndarray, neighbour: np.ndarray, scale: float, left: bool) -> np.ndarray:
    """One picture with the learner in its middle, and the neighbour at its edge."""
    learner, neighbour = _resized(learner, 400), _resized(neighbour, 400 * scale)
    width = neighbour.shape[1]
    both = cv2.copyMakeBorder(learner, 0, 0, width, width, cv2.BORDER_CONSTANT, value=(128,) * 3)
    both[: len(neighbour), slice(width) if left else slice(-width, None)] = neighbour
    return both


def neighbours(folder: Path, grader: Grader) -> None:
    """Two photos of one source side by side, which show letters that are not alike."""
    rng, found, tally = np.random.default_rng(0), photos(folder, LETTERS), Tally(grader)
    pairs = []
    for own in found[::5]:
        unlike = [p for p in found if p.text != own.text and p.text + own.text not in ALIKE]
        others = [photo for photo in unlike if photo.source == own.source]
        pairs.append((own, others[rng.integers(len(others))]))
    for scale in (0.5, 0.7, 1.0):
        pictures = (
            (
                a.text + b.text,
                beside(read_photo(a.path).image, read_photo(b.path).image, scale, left),
            )
            for (a, b), left in zip(pairs, itertools.cycle((True, False)))
        )
        for texts, footage in stills(f"neighbour {scale}", pictures):
            tally.grade(f"{scale:.0%} of the size, the learner's letter", texts[0], footage)
            tally.grade(f"{scale:.0%} of the size, the neighbour's letter", texts[1], footage)
    tally.print("A neighbour at the edge")


def neighbour_videos(folder: Path, grader: Grader) -> None:
    """Two spelling videos side by side, the neighbour's at 70% of the size."""
    found, tally = data.videos(folder / "measure", "aslearn_spelled"), Tally(grader)

    def both(own: data.Recording, other: data.Recording, left: bool) -> tuple[str, Footage]:
        frames = (
            Frame(a.t, beside(a.image, b.image, 0.7, left))
            for a, b in zip(
                open_recording(own.path), itertools.cycle(open_recording(other.path)), strict=False
            )
            if isinstance(a, Frame) and isinstance(b, Frame)
        )
        return f"{own.text} {other.text}", footage_from(frames, Pipeline(Mode.LETTERS))

    sides = itertools.cycle((True, False))
    for texts, footage in kept("neighbours", lambda: [*map(both, found, found[::-1], sides)]):
        for whose, name in zip(("learner's", "neighbour's"), texts.split(), strict=True):
            tally.grade(f"the {whose} word", name, footage)
            tally.live(f"the {whose} word, live", name, footage)
    tally.print("A neighbour spelling")


def spelled(folder: Path, grader: Grader) -> None:
    rng, tally = np.random.default_rng(0), Tally(grader)
    found = videos(folder, "aslearn_spelled", Mode.LETTERS, grader)
    found += videos(folder, "arun_spelled", Mode.LETTERS, grader)
    for made, footage in found:
        if (grade := tally.grade("right", made, footage)).hints:
            print(f"{made} read as {grade.read_as}:", "; ".join(grade.hints))
        tally.live("right, live", made, footage)
        for other in {text for text, _ in found} - {made}:
            tally.grade("another word", other, footage)
        for at, letter in enumerate(made if len(made) > 1 else ""):
            before, after = made[:at], made[at + 1 :]
            tally.grade("one of its letters alone", letter, footage)
            tally.grade("a letter fewer", before + after, footage)
            tally.grade("a letter doubled", before + 2 * letter + after, footage)
            for other in (b for a, b in map(tuple, ALIKE) if a == letter):
                tally.grade("a look-alike changed", before + other + after, footage)
            other = rng.choice([each for each in LETTERS if each != letter])
            tally.grade("any letter changed", before + other + after, footage)
            tally.grade("any letter added", before + other + letter + after, footage)
            if after and after[0] != letter:
                tally.grade("two letters swapped", before + after[0] + letter + after[1:], footage)
    tally.print("Spelled words, against")


def traced(folder: Path, grader: Grader) -> None:
    """The only recordings of many Js and Zs are of people whom the networks learnt from."""
    tally, pipeline = Tally(grader), Pipeline(Mode.LETTERS)
    for source in ("nisha_moving", "traduttore_letters"):
        for track, clip in itertools.islice(corpus.tracks(folder, source), 0, None, 3):
            for target in {"J": "JZI", "Z": "ZJ", "I": "IJ", "D": "Z"}.get(clip.label, ""):
                tally.grade(f"{clip.label} for {target}", target, from_track(track, pipeline))
                tally.live(f"{clip.label} for {target}, live", target, from_track(track, pipeline))
    tally.print("Training people's tracks")


def word_signs(title: str, found: Labelled, grader: Grader, words: Sequence[str]) -> None:
    rng, tally = np.random.default_rng(0), Tally(grader)
    for made, footage in found:
        if made in words:
            tally.grade("right", made, footage)
            tally.live("right, live", made, footage)
        for other in rng.choice([word for word in words if word != made], OTHER_WORDS, False):
            tally.grade("another word", other, footage)
    for (made, _), (other, footage) in itertools.product(dict(found).items(), found):
        if made != other and any({made, other} <= group for group in descriptions.LOOK_ALIKES):
            tally.grade("a look-alike word", made, footage)
    tally.print(title)


def word_videos(folder: Path, grader: Grader) -> None:
    for source in ("aslearn_words", "intel_words"):
        found = [
            (word_for(text), seen) for text, seen in videos(folder, source, Mode.WORDS, grader)
        ]
        word_signs(source, found, grader, Knowledge().network.vocabulary.words)


def word_tracks(folder: Path, network: Path) -> None:
    knowledge, pipeline = Knowledge(network=network), Pipeline(Mode.LETTERS)
    words = knowledge.network.vocabulary.words
    found = [
        (word_for(clip.label), from_track(track, pipeline))
        for track, clip in corpus.tracks(folder, "wlasl_val")
        if word_for(clip.label) in words
    ]
    word_signs("wlasl_val", found, Grader(knowledge), words)


def taught_tracks(folder: Path, network: Path) -> None:
    """Signs outside the vocabulary, each taught by three people and tried by a fourth."""
    takes = defaultdict(list)
    for track, clip in corpus.tracks(folder, "wlasl_train"):
        if clip.label not in corpus.vocabulary() and len(clip.label) > 1 and shows_a_hand(track):
            takes[clip.label].append((track, clip.signer))
    pipeline, signs, found = Pipeline(Mode.LETTERS), dict[str, Sign](), []
    for track, clip in corpus.tracks(folder, "wlasl_val"):
        others = tuple(take for take, signer in takes[clip.label] if signer != clip.signer)[:3]
        if len(others) == 3 and clip.label not in signs and len(signs) < TAUGHT_SIGNS:
            signs[clip.label] = Sign(clip.label, clip.label, others)
            found.append((clip.label, from_track(track, pipeline)))
    with tempfile.TemporaryDirectory() as home:
        store = Store(Path(home, "taught.sqlite"))
        store.add(list(signs.values()))
        word_signs("Taught, wlasl_val", found, Grader(Knowledge(store, network)), list(signs))


PARTS = {
    part.__name__: part
    for part in (
        letters,
        digits,
        spoiled,
        neighbours,
        neighbour_videos,
        spelled,
        traced,
        word_videos,
    )
}


def main() -> None:
    parser = data.parser(__doc__)
    parser.add_argument("--fresh", action="store_true", help="run the pipeline again")
    parser.add_argument("--only", nargs="*", choices=PARTS, default=PARTS)
    parser.add_argument(
        "--held-out", type=Path, metavar="FILE", help="a word network that never saw wlasl_val"
    )
    args = parser.parse_args()
    cv2.setNumThreads(1)
    if args.fresh:
        shutil.rmtree(CACHE, ignore_errors=True)
    for name in args.only:
        PARTS[name](args.data, Grader())
    if args.held_out:
        word_tracks(args.data, args.held_out)
        taught_tracks(args.data, args.held_out)


if __name__ == "__main__":
    main()
