"""Still letters by HOG, finger geometry, and an RBM-pretrained network. tools/compare.py runs it.

Every method learns from train/, and is shown the same tracked hand in each photo of measure/.
A photo whose hand is not found counts against all of them.
"""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from skimage.feature import hog
from sklearn.neural_network import BernoulliRBM, MLPClassifier
from sklearn.svm import SVC

from edgesign.capture.files import read_photo
from edgesign.capture.frame import Frame
from edgesign.recognition import features, stills
from edgesign.recognition.reading import Mode
from edgesign.recognition.shapes import SHAPES, ShapeClassifier
from edgesign.vision.crop import Square
from edgesign.vision.hands import CHAINS, TIPS, WRIST, Hand, hand_size
from edgesign.vision.outline import outline_of
from edgesign.vision.search import HandSearch
from tools import augment, data, examples
from tools.train_shapes import Batches

LETTERS = SHAPES[Mode.LETTERS]
DRAWN = 60_000
"""Varied hands, drawn as the shipped network's are."""


def rankings(folder: Path) -> Iterator[tuple[str, np.ndarray]]:
    """For each method, whether its first, second and third answer to each photo is right."""
    search, shapes, rng = HandSearch(), ShapeClassifier(), np.random.default_rng(0)
    photos = [photo for photo in data.photos(folder / "measure") if photo.text in set(LETTERS)]
    seen, answers, hands, crops = [], [], [], []
    for photo in photos:
        image = read_photo(photo.path).image
        if looks := stills.looks_at_signer(image, search, shapes, Mode.LETTERS):
            seen.append(LETTERS.index(photo.text))
            hands.append(np.median(looks, axis=0))
            crops.append(_gradients(image, hands[-1], 0.0))
            outline = outline_of(Frame(0, image), Hand(hands[-1]))
            scores = [shapes.scores(look, outline, Mode.LETTERS)[:-1] for look in looks]
            answers.append(np.log(scores).mean(axis=0))

    def hits(scores: np.ndarray) -> np.ndarray:
        found = np.argsort(-scores, axis=1) == np.array(seen)[:, None]
        return np.pad(found, ((0, len(photos) - len(seen)), (0, 0)))

    yield "Joints and silhouette CNN, int8 (shipped)", hits(np.array(answers))

    shown, labels = [], []
    for photo in data.photos(folder / "train"):
        if photo.text in set(LETTERS) and (
            found := search.in_photo(image := read_photo(photo.path).image)
        ):
            points = max((hand.points for hand in found), key=lambda p: float(hand_size(p)))
            shown += [_gradients(image, points, turn) for turn in (0, rng.normal(0, 0.25))]
            labels += [LETTERS.index(photo.text)] * 2
    yield "HOG and SVM", hits(SVC(C=10).fit(shown, labels).decision_function(crops))

    known = examples.for_training(folder / "train")
    known = known[np.isin(known.labels, list(LETTERS))]
    rows = rng.choice(len(known.labels), 8000)
    varied = augment.refilmed(augment.reshaped(augment.normalised(known.points[rows]), rng), rng)
    machine = SVC(C=10).fit(_fingers(varied), known.labels[rows])
    yield "Finger geometry and SVM", hits(machine.decision_function(_fingers(np.array(hands))))

    geometry, _, targets = Batches(known, rng).draw(DRAWN)
    network = _pretrained(geometry / 4 + 0.5, targets[:, 0])
    both = (features.geometry(h) for h in (np.array(hands), features.mirrored(np.array(hands))))
    yield (
        "RBM-pretrained network",
        hits(np.add(*(network.predict_log_proba(g / 4 + 0.5) for g in both))),
    )


def _gradients(image: np.ndarray, points: np.ndarray, turn: float) -> np.ndarray:
    """Of the upright hand, mirrored if need be so that its thumb is on one side."""
    square = Square.around(points, np.array([0.0, -1.0]), scale=1.3)
    left = points[2, 0] + points[5, 0] < points[WRIST, 0] + points[17, 0]
    cut = replace(square, angle=turn, mirrored=bool(left)).cut(image, 128)
    grey = cv2.resize(cv2.cvtColor(cut, cv2.COLOR_BGR2GRAY), (64, 64), interpolation=cv2.INTER_AREA)
    return hog(grey, cells_per_block=(2, 2))


def _fingers(hands: np.ndarray) -> np.ndarray:
    """Each finger's bends, reach and slope, and how far its tip is from each other tip."""
    hands = augment.normalised(hands)
    bones = augment.bones_of(hands)[:, CHAINS]
    bones /= np.linalg.norm(bones, axis=3, keepdims=True) + 1e-6
    ends = hands[:, [WRIST, *TIPS]]
    one, other = np.triu_indices(ends.shape[1], 1)
    bends = (bones[:, :, 1:] * bones[:, :, :-1]).sum(axis=3).reshape(len(hands), -1)
    apart = np.linalg.norm(ends[:, one] - ends[:, other], axis=2)
    return np.concatenate([bends, 2 * apart, bones[:, :, 1, 1]], axis=1)


def _pretrained(values: np.ndarray, labels: np.ndarray) -> MLPClassifier:
    """Two stacked RBMs set the first weights of a network, which then learns the labels."""
    network = MLPClassifier((256, 192), "logistic", learning_rate_init=2e-3, random_state=0)
    network.partial_fit(values[:1], labels[:1], classes=np.arange(len(LETTERS)))
    layer = values[:20_000]
    for depth, width in enumerate(network.hidden_layer_sizes):
        machine = BernoulliRBM(width, learning_rate=0.02, batch_size=50, n_iter=4, random_state=0)
        layer = machine.fit_transform(layer)
        network.coefs_[depth][:] = machine.components_.T
        network.intercepts_[depth][:] = machine.intercept_hidden_
    with warnings.catch_warnings(action="ignore"):
        for _ in range(20):
            network.partial_fit(values, labels)
    return network
