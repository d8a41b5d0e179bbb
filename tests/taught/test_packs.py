import io
import itertools
import json
import re
import shutil
import zipfile

import numpy as np
import pytest

from edgesign.avatar.spelling import Hold, track
from edgesign.devices import sound
from edgesign.pipeline import Pipeline
from edgesign.recognition.reading import Mode
from edgesign.recognition.shapes import SHAPES
from edgesign.recognition.taught import packs
from edgesign.recognition.taught.knowledge import Knowledge
from edgesign.recognition.taught.signs import Language, Sign, TeachingError
from tests.words.made_up import TEN, made, saved, sign, texts

LETTERS = SHAPES[Mode.LETTERS]
# Each letter takes another's shape, so nothing here can be read by knowing ASL.
FORMS = dict(zip(LETTERS, LETTERS[7:] + LETTERS[:7], strict=True))
WORDS = ["air", "makan", "minum", "tolong", "maaf", "terima kasih", "saya", "awak", "ya", "tidak"]


def test_another_language_stands_in_for_asl_with_its_own_voice(
    edgesign, store, tmp_path, monkeypatch
):
    forms = {letter: (shape,) for letter, shape in FORMS.items()}
    for name, form in (forms | dict(zip(WORDS, TEN, strict=True))).items():
        for take in range(3):
            saved(tmp_path / "bim" / name / f"{take}.npz", made(*form, seed=50 + take))
    (tmp_path / "bim/air/say.txt").write_text("Minta air\r\n", encoding="utf-8-sig")
    (tmp_path / "bim/air/.DS_Store").write_text("litter")
    (tmp_path / "bim/air/broken.mp4").write_text("not a video")
    pack = tmp_path / "bim.pack"
    status, _, said = edgesign(
        "pack", "build", tmp_path / "bim", pack, "--language=BIM", "--voice=ms"
    )
    assert status == 0 and said.count("Left out") == 1
    assert edgesign("pack", "import", pack)[0] == 0

    assert json.loads(edgesign("signs", "--json")[1]) == sorted(WORDS)
    pipeline = Pipeline(Mode.AUTO, knowledge=Knowledge(store))
    assert [texts(pipeline, made(*form)) for form in TEN] == [
        [w] for w in ["Minta air", *WORDS[1:]]
    ]
    assert texts(pipeline, track([Hold(FORMS[letter], 0.5) for letter in "SITI"])) == ["SITI"]
    letters = Pipeline(Mode.LETTERS, knowledge=Knowledge(store))
    assert [texts(letters, made(shape)) for shape in FORMS.values()] == [[x] for x in LETTERS]

    voices, start = [], sound.Voice.__init__
    monkeypatch.setattr(
        sound.Voice, "__init__", lambda s, how, *a: voices.append(how.voice) or start(s, how, *a)
    )
    source = saved(tmp_path / "makan.npz", made(*TEN[1]))
    status, shown, _ = edgesign(
        "run", "--source", source, "--mode=words", "--speech", tmp_path / "wav"
    )
    assert status == 0 and "makan" in shown and set(voices) == {"ms"}
    assert len(list(tmp_path.glob("wav/*.wav"))) == bool(shutil.which("espeak-ng"))

    edgesign("pack", "asl")
    assert {"hello", "makan"} <= set(json.loads(edgesign("signs", "--json")[1]))


def test_export_and_import_lose_nothing_and_overwrite_nothing(edgesign, store, tmp_path):
    original = sign("مرحبا", *TEN[5], phrase="héllo")
    original.examples[0].mouth[:] = 0.25
    store.add([original, sign("two", *TEN[0])], Language("BIM", "ms"))
    whole, part = tmp_path / "whole.pack", tmp_path / "part.pack"
    assert edgesign("pack", "export", whole)[0] == edgesign("pack", "export", part, "two")[0] == 0
    assert "--replace" in edgesign("pack", "export", whole)[2]
    assert packs.read(part)[1] is None
    store.forget(original.name)
    assert "Already taught: 'two'" in edgesign("pack", "import", whole)[2]
    assert not store.has(original.name)
    assert edgesign("pack", "import", whole, "--replace")[0] == 0
    _, found = store.signs()
    assert (found.name, found.phrase) == (original.name, original.phrase)
    for before, after in zip(original.examples, found.examples, strict=True):
        for field in ("t", "hands", "mouth"):
            assert np.array_equal(getattr(before, field), getattr(after, field), equal_nan=True)


def test_an_import_warns_of_collisions(edgesign, store, tmp_path):
    store.add([sign("mine", *TEN[0])])
    packs.write(tmp_path / "p", [sign("theirs", *TEN[0]), sign("other", *TEN[5])], None)
    said = edgesign("pack", "import", tmp_path / "p")[2]
    assert said.count("Warning") == 1 and "'mine' looks like the taught sign 'theirs'" in said


def npz(**arrays):
    np.savez_compressed(content := io.BytesIO(), **arrays)
    return content.getvalue()


TAKE = made(*TEN[0])
ENTRY = {"name": "one", "phrase": "one", "examples": ["take.npz"] * 3}
FAULTS = {
    "newer edgesign": ({"format": 2, "signs": "of another kind"}, None),
    "has no signs": ({"signs": []}, None),
    "same name": ({"signs": [ENTRY, ENTRY | {"name": "ONE"}]}, None),
    "plain text": ({"signs": [ENTRY | {"phrase": "\x1b[2J"}]}, None),
    "is no voice": ({"language": {"name": "X", "voice": "../x y"}}, None),
    "Expected `str`": ({"signs": [ENTRY | {"name": 5}]}, None),
    "has no '../outside.npz'": ({"signs": [ENTRY | {"examples": ["../outside.npz"]}]}, None),
    "Python objects": ({}, npz(t=np.array([{}]), hands=TAKE.hands)),
    "larger than 4 MB": ({}, npz(t=TAKE.t, hands=np.zeros(10**6))),
    "shows no hand": ({}, npz(t=TAKE.t, hands=TAKE.hands * np.nan)),
    "over 15 s": ({}, npz(t=TAKE.t * 10, hands=TAKE.hands)),
    "over 1000 frames": ({}, npz(t=np.arange(1001) / 240, hands=TAKE.hands[[20] * 1001])),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_faulty_pack_is_refused_whole(edgesign, store, tmp_path, message):
    changes, take = FAULTS[message]
    with zipfile.ZipFile(tmp_path / "p", "w") as archive:
        archive.writestr("pack.json", json.dumps({"format": 1, "signs": [ENTRY]} | changes))
        archive.writestr("take.npz", take or npz(t=TAKE.t, hands=TAKE.hands))
    status, _, said = edgesign("pack", "import", tmp_path / "p")
    assert status == 1 and message in said
    assert [path.name for path in tmp_path.iterdir()] == ["p"]


def test_a_pack_that_is_cut_off_anywhere_is_refused(edgesign, store, tmp_path):
    packs.write(file := tmp_path / "p", [sign("one", *TEN[0])], None)
    content = file.read_bytes()
    for length in range(0, len(content), len(content) // 12):
        file.write_bytes(content[:length])
        assert edgesign("pack", "import", file)[0] == 1
    assert not store.path.exists()


def test_a_folder_without_signs_or_with_too_few_takes_makes_no_pack(edgesign, tmp_path):
    folder, pack = tmp_path / "signs", tmp_path / "p"
    assert "No such file" in edgesign("pack", "build", folder, pack)[2]
    saved(folder / "loose.npz", TAKE)
    assert "a folder of recordings for each sign" in edgesign("pack", "build", folder, pack)[2]
    saved(folder / "one/only.npz", TAKE)
    assert "'one' has 1" in edgesign("pack", "build", folder, pack)[2]
    assert not pack.exists()


def test_a_place_that_cannot_be_written_is_refused_before_any_work(tmp_path):
    signs = iter([sign("one", *TEN[0])])
    for place, cause in (("unmounted/p", "No such file"), (".", "not a file")):
        with pytest.raises(TeachingError, match=cause):
            packs.write(tmp_path / place, signs, None)
    assert next(signs) and not list(tmp_path.iterdir())


def test_a_pack_stops_at_its_limit_and_the_largest_one_opens(tmp_path, monkeypatch):
    monkeypatch.setattr(packs, "MAX_BYTES", 2**20)
    examples = sign("one", *TEN[0]).examples
    endless = (Sign(f"sign {number}", "x", examples) for number in itertools.count())
    with pytest.raises(TeachingError, match=r"reached after \d+ signs") as refusal:
        packs.write(tmp_path / "p", endless, None)
    assert not list(tmp_path.iterdir())
    most = int(re.findall(r"\d+", str(refusal.value))[-1])
    packs.write(tmp_path / "p", itertools.islice(endless, most), None)
    assert len(packs.read(tmp_path / "p")[0]) == most


def test_replacing_a_pack_keeps_its_link_and_its_privacy(edgesign, store, tmp_path):
    store.add([sign("one", *TEN[0])])
    (backup := tmp_path / "backup").touch(0o600)
    (link := tmp_path / "link").symlink_to(backup)
    assert edgesign("pack", "export", link, "--replace")[0] == 0
    assert link.is_symlink() and backup.stat().st_mode & 0o777 == 0o600
    assert [found.name for found in packs.read(backup)[0]] == ["one"]
