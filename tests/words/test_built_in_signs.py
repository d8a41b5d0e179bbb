import json

import numpy as np
import pytest

import edgesign
from edgesign.cli import main
from edgesign.recognition.reading import SURE
from edgesign.recognition.words.lexicon import Lexicon
from edgesign.recognition.words.network import Vocabulary, unit
from tools.words.corpus import vocabulary

NEEDED = "hello,bye,thank you,please,sorry,yes,no,ok,help,name,where,bathroom,doctor,water"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("EDGESIGN_HOME", str(tmp_path / "home"))


def test_signs_lists_the_vocabulary_and_creates_nothing(capsys, tmp_path):
    assert main(["signs", "--json"]) == 0
    words = json.loads(capsys.readouterr().out)
    assert len(words) >= 250 and set(NEEDED.split(",")) <= set(words)
    assert set(words) == set(vocabulary().values())
    assert main(["signs"]) == 0
    assert capsys.readouterr().out.splitlines() == words
    assert not (tmp_path / "home").exists()


def test_a_clear_sign_is_sure_a_close_call_offers_both_and_an_unknown_one_is_nothing():
    known, none = Vocabulary.beside(), np.zeros(0)
    lexicon = Lexicon(known)
    water, doctor = (known.signs[known.words.index(word)] for word in ("water", "doctor"))
    assert lexicon.word(water, none).confidence > SURE
    close = lexicon.word(unit(water + doctor), none)
    assert close.confidence < SURE and {close.text, close.alternatives[0]} == {"water", "doctor"}
    named = [lexicon.word(other, none) for other in known.signs[len(known.words) :: 10]]
    assert sum(word is None for word in named) > 0.9 * len(named)


@pytest.mark.parametrize(
    ("video", "text"),
    [
        ("intel_words/help.mkv", "help"),
        ("intel_words/learn.mkv", "learn"),
        ("aslearn_words/coffee.mp4", "coffee"),
        ("aslearn_words/water.mp4", "water"),
    ],
)
def test_real_signs(data, video, text):
    assert edgesign.read(data / "measure/videos" / video, mode="words").text == text


def test_a_real_sentence_has_its_word_and_its_name(data):
    video = data / "measure/videos/aslearn_sentences/myauntnamesarah.mp4"
    assert edgesign.read(video, mode="auto").text.endswith("name SARAH")
