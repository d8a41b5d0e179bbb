import numpy as np
import pytest

from edgesign.avatar.spelling import Hold, spell
from edgesign.networks import graph, store
from edgesign.networks.interpreter import Network
from edgesign.vision import palms
from edgesign.vision.search import whole_view


@pytest.mark.parametrize("name", [store.LANDMARK, store.QUICK_LANDMARK])
def test_pruning_changes_no_answer(name, tmp_path):
    original = store.fetch() / name
    (tmp_path / name).write_bytes(content := graph.pruned(original.read_bytes()))
    assert len(content) < 0.95 * len(graph.packed(graph.unpacked(original.read_bytes())))
    picture = np.random.default_rng(0).random((224, 224, 3), np.float32)
    answers = (Network(path)(picture) for path in (original, tmp_path / name))
    for before, after in zip(*answers, strict=True):
        np.testing.assert_allclose(after, before, atol=0.02)


@pytest.mark.parametrize(
    ("size", "padding"), [(palms.WIDE, 0.8), (palms.WIDE, 2), (palms.NARROW, 1.1)]
)
def test_the_int8_detector_can_be_sure_of_a_palm_of_any_size(size, padding):
    image = list(spell([Hold("5", 1.0)], fps=3))[3].image
    (palm,) = palms.PalmFinder(size).find(image, whole_view(image, padding), 0.7)
    assert 0.3 < palm.centre[0] < 1
