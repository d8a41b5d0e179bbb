"""Still letters, digits and fingertips. A hand that is not found counts as an error."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from edgesign.capture.files import read_photo
from edgesign.capture.frame import Frame
from edgesign.pipeline import Pipeline
from edgesign.recognition import shapes, stills
from edgesign.recognition.reading import Mode
from tools import data
from tools.degrade import CONDITIONS
from tools.scoring import print_table, share

FINGERS_UP = dict(enumerate(["i", "im", "tim", "imrl", "timrl", "imr", "iml", "irl", "mrl"], 1))
"""The first letters of the fingers that each digit extends."""
# ASL makes these digits with the same shapes as these letters, and few people's digits are to hand.
DIGIT_TWINS = {"O": "0", "V": "2", "W": "6", "F": "9"}
_PLAIN = next(iter(CONDITIONS))


@dataclass(frozen=True)
class Outcome:
    """``texts`` holds what was read under each condition, and by each other form of the network."""

    person: str
    truth: str
    texts: dict[str, str]
    fingers: str


def report(split: Path, picture: Path) -> None:
    photos = [(p, p.text) for p in data.photos(split) if p.text not in "JZ"]
    photos += [(p, DIGIT_TWINS[text]) for p, text in photos if text in DIGIT_TWINS]
    outcomes = data.in_parallel(_read, photos, "photos")
    letters = [o for o in outcomes if o.truth in shapes.SHAPES[Mode.LETTERS]]
    digits = [o for o in outcomes if o.truth.isdigit() and o.person.endswith("digits")]
    twins = [o for o in outcomes if o.truth.isdigit() and not o.person.endswith("digits")]
    people = sorted({o.person for o in letters})
    groups = {f"Letters, {name}": [o for o in letters if o.person == name] for name in people}
    groups |= {"Letters, all": letters, "Digits, Ankara": digits, "0, 2, 6, 9 elsewhere": twins}
    columns = list(outcomes[0].texts)
    print_table(
        ["Photos", "count", *columns],
        (
            [
                name,
                len(group),
                *(f"{np.mean([o.texts[c] == o.truth for o in group]):.1%}" for c in columns),
            ]
            for name, group in groups.items()
        ),
    )
    counted = [o.fingers == FINGERS_UP[int(o.truth)] for o in digits if o.truth != "0"]
    print("Extended fingers exactly right, digits 1 to 9:", share(sum(counted), len(counted)))
    empty = [bool(o.texts[_PLAIN]) for o in outcomes if o.truth == "NONE"]
    print("Text from photos with no hand:", share(sum(empty), len(empty)), end="\n\n")
    _draw_confusions(letters, picture)


@cache
def _pipeline(mode: Mode) -> Pipeline:
    return Pipeline(mode)


@cache
def _float_network() -> shapes.ShapeClassifier | None:
    path = data.CACHE / shapes.NETWORK
    return shapes.ShapeClassifier(path) if path.exists() else None


def _read(job: tuple[data.Recording, str]) -> Outcome:
    photo, truth = job
    mode = Mode.DIGITS if truth.isdigit() else Mode.LETTERS
    pipeline, image = _pipeline(mode), read_photo(photo.path).image
    read = {
        name: pipeline.read_photo(Frame(0, change(image))) for name, change in CONDITIONS.items()
    }
    words, outline = {name: reading.word for name, reading in read.items()}, read[_PLAIN].outline
    looks = stills.looks_at_signer(image, pipeline.watcher.search, pipeline.shapes, mode)
    words["joints alone"] = stills.judged(looks, None, pipeline.shapes, mode)
    if network := _float_network():
        words["float network"] = stills.judged(looks, outline, network, mode)
    fingers = "".join(name[0] for name in outline.fingertips()) if outline else ""
    return Outcome(photo.source, truth, {n: w.text if w else "" for n, w in words.items()}, fingers)


def _draw_confusions(letters: Sequence[Outcome], path: Path) -> None:
    from matplotlib.figure import Figure

    names = shapes.SHAPES[Mode.LETTERS]
    counts = np.zeros((len(names), len(names) + 1), int)
    for outcome in letters:
        counts[names.index(outcome.truth), f"{names}-".index(outcome.texts[_PLAIN] or "-")] += 1
    figure = Figure(figsize=(7, 6.8), layout="constrained")
    axes = figure.subplots()
    axes.imshow(np.sqrt(counts), cmap="Blues")
    for row, column in np.argwhere(counts):
        colour = "white" if counts[row, column] > 0.4 * counts.max() else "black"
        axes.text(
            column, row, str(counts[row, column]), color=colour, size=8, ha="center", va="center"
        )
    axes.set_xticks(range(len(names) + 1), [*names, "-"])
    axes.set_yticks(range(len(names)), [*names])
    axes.set(xlabel="Read as (- is nothing)", ylabel="Signed", title="Still letters, unseen people")
    figure.savefig(path, dpi=100)
