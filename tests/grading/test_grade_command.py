"""Names, and `edgesign grade`."""

import json

import cv2
import numpy as np
import pytest
from learner import grader, hand, picture

from edgesign.avatar.vocabulary import VOCABULARY
from edgesign.cli import main
from edgesign.recognition.words.network import Vocabulary
from edgesign.tutor.grading import UnknownSignError
from edgesign.tutor.grading.alphabet import LOOK_ALIKES
from tools import data as recordings


@pytest.mark.parametrize(
    ("written", "name", "kind", "mode"),
    [
        ("r", "R", "letter", "letters"),
        (" I\u200b", "I", "letter", "letters"),
        ("7", "7", "digit", "digits"),
        ("42", "42", "spelled", "digits"),
        ("HELLO", "HELLO", "spelled", "letters"),
        ("JOSE\u0301", "JOSE", "spelled", "letters"),
        ("O\u2019NEIL", "ONEIL", "spelled", "letters"),
        ("Hello!", "hello", "word", "words"),
        ("Thank  you", "thank you", "word", "words"),
        ("mom", "mother", "word", "words"),
        ("don\u2019t want", "don't want", "word", "words"),
        ("not understand", "understand (shake)", "word", "words"),
        ("don't know", "know (shake)", "word", "words"),
        ("yes + Nod", "yes (nod)", "word", "words"),
    ],
)
def test_names(written, name, kind, mode):
    target = grader().target(written)
    assert (target.name, target.kind, target.mode) == (name, kind, mode)
    assert vars(grader().target(target.name)) == vars(target)


@pytest.mark.parametrize(
    ("written", "says"),
    [
        ("helo", "'hello'"),
        ("zebra", "write ZEBRA"),
        ("B12", "letters alone"),
        ("THANK YOU", "'thank you'"),
        ("\u041c\u0418\u0420", "No sign"),
        ("not zebra", "No sign"),
        ("", "1 to 60"),
        ("A" * 31, "Up to 30"),
        ("x" * 10**6, "1 to 60"),
    ],
    ids=range(9),
)
def test_an_unknown_name_is_explained(written, says):
    with pytest.raises(UnknownSignError, match=says):
        grader().target(written)


def test_the_avatar_shows_the_letter_i_and_not_the_word():
    (cue,) = grader().target("I").performance().cues
    assert [(part.kind.name, part.text) for part in cue.parts] == [("SPELLED", "I")]


def test_a_word_that_the_avatar_lacks_has_no_model(monkeypatch):
    monkeypatch.delitem(VOCABULARY, "pizza")  # as with a network of the user's own
    assert grader().target("pizza").performance() is None


def test_the_avatar_signs_every_word_with_its_head():
    for word in Vocabulary.beside().words:
        (cue,) = grader().target(word).performance().cues
        assert [(part.kind.name, part.text) for part in cue.parts] == [("SIGNED", word)]
    names = "book", "no", "NO", "book (nod)", "not book"
    heads = [grader().target(name).performance().cues[0].head.name for name in names]
    assert heads == ["STILL", "SHAKE", "STILL", "NOD", "SHAKE"]


def test_files_shared_among_cores_keep_their_order(tmp_path, capsys):
    for shape in "VW":
        hands = np.full((20, 2, 21, 3), np.nan)
        hands[:, 0] = hand(shape).points
        np.savez(tmp_path / shape, t=np.arange(20) / 30, hands=hands)
    files = [str(tmp_path / f"{shape}.npz") for shape in "VWX" * 14]
    assert main(["grade", "V", *files, "--json", "--jobs", "2"]) == 1
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [line.get("verdict") for line in lines] == ["right", "wrong", None] * 14


def test_each_file_gets_a_line_and_a_bad_one_an_error(tmp_path, capsys):
    files = [str(tmp_path / name) for name in ("v.png", "gone.jpg", "w.png", "v.npz", "long.npz")]
    cv2.imwrite(files[0], picture(hand("V", y=0.85, palm=0.3)))
    cv2.imwrite(files[2], picture(hand("W", y=0.85, palm=0.3)))
    hands = np.full((300, 2, 21, 3), np.nan)
    hands[:20, 1] = hand("V").points
    np.savez(files[3], t=np.arange(300) / 30, hands=hands)
    np.savez(files[4], t=np.arange(300) / 2, hands=hands)
    assert main(["grade", "v", *files, "--json"]) == 1
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [line["file"] for line in lines] == files
    assert [line.get("verdict") for line in lines] == ["right", None, "wrong", "right", None]
    assert [bool(line.get("error")) for line in lines] == [False, True, False, False, True]
    assert (lines[0]["hints"], lines[2]["hints"][0]) == ([], "Curl your ring finger into your palm")
    assert main(["grade", "V", files[2]]) == 0
    assert capsys.readouterr().out.startswith("wrong. Curl your ring finger")


def test_an_unknown_sign_ends_the_command_before_any_file(capsys):
    assert main(["grade", "helo", "a.jpg", "--json"]) == 1
    out, err = capsys.readouterr()
    assert not out and "'hello'" in err


def test_real_people(data):
    """A sample, with room for its noise. tools/evaluate_grading.py has the figures."""
    right, alike = [], []
    for photo in recordings.photos(data / "measure")[::7]:
        if pairs := [pair for pair in LOOK_ALIKES if photo.text in tuple(pair)]:
            footage = grader().footage(photo.path, "letters")
            for name in {*"".join(pairs)}:
                grade = grader().grade_footage(grader().target(name), footage)
                (right if name == photo.text else alike).append(grade.verdict == "right")
    assert len(right) > 45
    assert np.mean(right) > 0.85 > 0.15 > np.mean(alike)
