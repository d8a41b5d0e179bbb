"""Floors on real recordings, a little under the measured figures, to catch a regression."""

import pytest

from edgesign.capture.files import open_recording, read_photo
from edgesign.pipeline import Pipeline
from edgesign.recognition.reading import Mode
from tools import scoring
from tools.data import photos, videos
from tools.evaluate_photos import FINGERS_UP


@pytest.fixture(scope="module")
def pipeline():
    return Pipeline(Mode.LETTERS)


def test_still_letters(data, pipeline):
    chosen = [p for p in photos(data / "measure") if p.text.isalpha() and p.text not in "JZ"][::4]
    words = [pipeline.read_photo(read_photo(photo.path)).word for photo in chosen]
    right = [(w.text if w else "NONE") == p.text for w, p in zip(words, chosen, strict=True)]
    assert sum(right) / len(right) >= 0.88


def test_digits_and_their_fingertips(data):
    pipeline, texts, fingers = Pipeline(Mode.DIGITS), [], []
    for photo in [p for p in photos(data / "measure") if p.text in "123456789"][::4]:
        reading = pipeline.read_photo(read_photo(photo.path))
        texts.append(reading.word.text == photo.text)
        raised = "".join(name[0] for name in reading.outline.fingertips())
        fingers.append(raised == FINGERS_UP[int(photo.text)])
    assert sum(texts) / len(texts) >= 0.97
    assert sum(fingers) / len(fingers) >= 0.95


def test_spelled_words(data, pipeline):
    errors = letters = 0
    for video in videos(data / "measure", "aslearn_spelled")[1::2]:
        found = scoring.readings(pipeline, open_recording(video.path))
        assert not any(reading.action for reading in found)
        errors += scoring.errors(video.text, scoring.words_of(found))
        letters += len(video.text)
    assert errors / letters <= 0.2


def test_faces_and_passers_by_give_no_text(data, pipeline):
    for video in videos(data / "measure", "intel_not_signing"):
        found = scoring.readings(pipeline, open_recording(video.path))
        assert not any(r.spelling or r.word or r.action for r in found), video.path.name
