"""Word signs by DTW, HMMs, and PCA or LLE with an MLP or an SVM. tools/compare.py runs it.

Every method learns from wlasl_train, and is shown the same features of each sign in wlasl_val,
cut out beforehand.
"""

import logging
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from dtaidistance import dtw_ndim
from hmmlearn.hmm import GaussianHMM
from sklearn.decomposition import PCA
from sklearn.manifold import LocallyLinearEmbedding
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from edgesign.recognition.timing import TICK
from edgesign.recognition.words.features import STEPS, features, windows_of
from edgesign.recognition.words.network import WordNetwork
from tools.words import corpus
from tools.words.batches import refilmed

COPIES = 4
"""Of each training clip, refilmed, for the methods that gain from them."""
STATES = 4


def rankings(folder: Path, network: Path) -> Iterator[tuple[str, np.ndarray]]:
    """For each method, whether its first, second, third... answer to each clip is the right one."""
    shipped, rng = WordNetwork(network), np.random.default_rng(0)
    words = shipped.vocabulary.words
    train, test = (
        [take for take in corpus.takes(folder, [source]) if take.label in words]
        for source in ("wlasl_train", "wlasl_val")
    )
    labels, truth = (np.array([words.index(t.label) for t in takes]) for takes in (train, test))

    def hits(scores: np.ndarray, classes: np.ndarray) -> np.ndarray:
        return classes[np.argsort(-scores, axis=1)] == truth[:, None]

    plain, asked = _features(train), _features(test)
    scores = shipped.describe(asked)[0] @ shipped.vocabulary.signs[: len(words)].T
    yield "Temporal CNN, int8 (shipped)", hits(scores, np.arange(len(words)))

    copies = np.concatenate([plain, *(_features(train, rng) for _ in range(COPIES))])
    classes, copied = np.unique(labels), np.tile(labels, 1 + COPIES)
    per_step = PCA(40, random_state=0).fit(_steps(plain).reshape(len(plain) * STEPS, -1))
    known, varied, unknown = (
        per_step.transform(_steps(x).reshape(len(x) * STEPS, -1)).reshape(len(x), STEPS, -1)
        for x in (plain, copies, asked)
    )
    yield "DTW, nearest clip", hits(_by_warping(known, labels, unknown), classes)
    yield "HMM for each word", hits(_by_markov(varied, copied, unknown), classes)

    whole = PCA(128, random_state=0).fit(copies.reshape(len(copies), -1))
    known, varied, unknown = (
        whole.transform(x.reshape(len(x), -1)) for x in (plain, copies, asked)
    )
    lle = LocallyLinearEmbedding(n_neighbors=30, n_components=96, eigen_solver="dense").fit(known)
    scaler = StandardScaler().fit(lle.embedding_)
    embedded = [scaler.transform(lle.transform(x)) for x in (varied, unknown)]
    reduced = [x / known.std() for x in (varied, unknown)]
    for name, (x, y) in (("PCA", reduced), ("LLE", embedded)):
        with warnings.catch_warnings(action="ignore"):
            mlp = MLPClassifier((512,), alpha=0.05, max_iter=40, random_state=0).fit(x, copied)
        yield f"{name} and MLP", hits(mlp.predict_proba(y), classes)
        yield f"{name} and SVM", hits(SVC(C=10).fit(x, copied).decision_function(y), classes)


def _features(takes: Sequence[corpus.Take], rng: np.random.Generator | None = None) -> np.ndarray:
    cores = np.array([take.core for take in takes], float)
    if rng:
        cores += rng.normal(0, 0.1, cores.shape) * np.diff(cores)
    windows = np.concatenate(
        [windows_of(take.ticks, c[:1], c[1:]) for take, c in zip(takes, cores, strict=True)]
    )
    seconds = np.diff(cores)[:, 0] * TICK
    return features(refilmed(windows, rng) if rng else windows, seconds, seconds * np.nan)


def _steps(table: np.ndarray) -> np.ndarray:
    return table.transpose(0, 2, 1, 3)


def _by_warping(known: np.ndarray, labels: np.ndarray, unknown: np.ndarray) -> np.ndarray:
    both, count = np.concatenate([unknown, known], dtype=np.float64), len(unknown)
    block = (0, count), (count, len(both))
    distances = dtw_ndim.distance_matrix_fast(both, block=block, window=6, parallel=False)
    distances = distances[:count, count:]
    return -np.array([distances[:, labels == c].min(axis=1) for c in np.unique(labels)]).T


def _by_markov(known: np.ndarray, labels: np.ndarray, unknown: np.ndarray) -> np.ndarray:
    """Left to right. A word has too few clips to learn its variances, so all share theirs."""
    logging.getLogger("hmmlearn").setLevel(logging.ERROR)
    groups = [known[labels == label] for label in np.unique(labels)]
    variances = np.concatenate([group - group.mean(axis=0) for group in groups]).var(axis=(0, 1))
    onward = 0.75 * np.eye(STATES) + 0.25 * np.eye(STATES, k=1)
    scores = []
    for group in groups:
        model = GaussianHMM(STATES, "diag", n_iter=4, params="m", init_params="")
        model.startprob_, model.transmat_ = np.eye(STATES)[0], onward / onward.sum(1, keepdims=True)
        model.means_ = group.mean(axis=0).reshape(STATES, STEPS // STATES, -1).mean(axis=1)
        model.covars_ = np.tile(variances, (STATES, 1))
        model.fit(np.concatenate(group), [STEPS] * len(group))
        scores.append([model.score(clip) for clip in unknown])
    return np.nan_to_num(np.array(scores).T, nan=-np.inf)
