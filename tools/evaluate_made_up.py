"""What the real videos are too few to show, on movement made up between unseen people's poses.

The poses are real and tracked, but the movement is of the kind that the timing network learnt
from. So these figures compare settings with one another; they are not accuracy on real signing.
"""

import string
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from edgesign.capture.frame import Joints
from edgesign.pipeline import Pipeline
from edgesign.recognition.prior import Prior
from edgesign.recognition.reading import SURE, Mode, Reading
from tools import data, examples, scoring, train_prior
from tools.filming import film
from tools.repertoire import Repertoire
from tools.sequences import Signer

WORDS_EACH = 80
PACES = (1.2, 4.0)
IDLE_FPS = 15


def report(folder: Path) -> None:
    poses = examples.cached(
        data.CACHE / "unseen.npz", lambda: examples.from_photos(folder / "measure")
    )
    model = examples.cached(data.CACHE / "jointed.npz", examples.from_jointed_model)
    # The one signer whose letters are not standard ASL would hide every other difference.
    known = [
        poses[poses.sources != "grassknoted"],
        model[np.isin(model.labels, ["rest", "open", "Z"])],
    ]
    repertoire = Repertoire(examples.Examples.joined(known), folder / "train")
    pipeline, without_prior = Pipeline(Mode.LETTERS), Pipeline(Mode.LETTERS)
    without_prior.priors[Mode.LETTERS] = Prior()
    without_prior.finish()
    rng, rows, delays, judged = np.random.default_rng(1), [], [], []
    for kind, texts in _texts(rng).items():
        for pace in PACES:
            counts = np.zeros(3)
            for text in texts:
                signer = Signer(repertoire, pace, rng)
                seen = film(signer.spell(text), 30, rng)
                frames = list(_frames(seen.t, seen.hands[:, None]))
                found, plain = (scoring.readings(p, frames) for p in (pipeline, without_prior))
                words = scoring.words_of(found)
                counts += (
                    scoring.errors(text, words),
                    scoring.errors(text, scoring.words_of(plain)),
                    sum(bool(reading.action) for reading in found),
                )
                delays += _delays(text, signer.formed, found)
                judged += [(word.confidence, word.text == text) for word in words]
            total = sum(map(len, texts))
            rows.append(
                [kind, pace, *(f"{count / total:.1%}" for count in counts[:2]), int(counts[2])]
            )
    scoring.print_table(["Made up", "Letters a second", "Error", "With no prior", "Gestures"], rows)
    print("Delay from formed to shown, ms (median, 90%):", np.percentile(delays, [50, 90]).round())
    _report_confidence(*np.array(judged).T)
    _report_idle(pipeline, folder / "train")


def _texts(rng: np.random.Generator) -> dict[str, list[str]]:
    words = [word for word in train_prior.word_list() if 3 < len(word) < 8]
    known = set(words)
    # Half of one word and half of another sounds like a name, and is in no dictionary.
    blends = (one[:3] + other[-3:] for one, other in rng.choice(words, (3 * WORDS_EACH, 2)))
    return {
        "dictionary words": list(rng.choice(words, WORDS_EACH)),
        "unknown names": [name for name in blends if name not in known][:WORDS_EACH],
        "random strings": [
            "".join(s) for s in rng.choice([*string.ascii_uppercase], (WORDS_EACH, 5))
        ],
    }


def _frames(times: np.ndarray, hands: np.ndarray) -> Iterator[Joints]:
    for t, slots in zip(times, hands, strict=True):
        yield Joints(float(t), slots[np.isfinite(slots).all(axis=(1, 2))])


def _delays(text: str, formed: Sequence[float], found: Sequence[Reading]) -> list[float]:
    shown = (
        (next((r.t for r in found if r.spelling == text[:count]), None), at)
        for count, at in enumerate(formed, 1)
    )
    return [1000 * (t - at) for t, at in shown if t is not None]


def _report_confidence(confidence: np.ndarray, right: np.ndarray) -> None:
    bands = np.digitize(confidence, (0.4, SURE, 0.8))
    rows = (
        [
            f"{confidence[bands == b].mean():.2f}",
            scoring.share(right[bands == b].sum(), sum(bands == b)),
        ]
        for b in np.unique(bands)
    )
    scoring.print_table(["Mean confidence", "Words right"], rows)
    signed = np.where(right, 1, -1)
    odds = np.log(confidence / (1 - confidence))
    fit = minimize(lambda x: np.logaddexp(0, -signed * (x[0] * odds + x[1])).mean(), [1, 0]).x
    print("Slope and offset left to correct (1 and 0 is none):", fit.round(2))


def _report_idle(pipeline: Pipeline, split: Path) -> None:
    """Real idle hands: clips kept out of training, though of people who are in it."""
    clips = [
        clip
        for source in ("traduttore_letters", "traduttore_words")
        for take, clip in enumerate(data.clips(split, source))
        if examples.is_held_out(take, clip) and np.isfinite(clip.hands).any()
    ]
    streams = (_frames(np.arange(len(c.hands) - 1) / IDLE_FPS, c.hands[1:]) for c in clips)
    words = [word for s in streams for word in scoring.words_of(scoring.readings(pipeline, s))]
    minutes = sum(len(clip.hands) - 1 for clip in clips) / IDLE_FPS / 60
    print(f"Idle hands: {sum(len(word.text) for word in words)} letters in {minutes:.1f} minutes")
