import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from edgesign.captions import sentences, store
from edgesign.captions.captioner import Captioner
from edgesign.captions.projection import in_eight_bits
from edgesign.captions.recordings import sound_of
from edgesign.captions.sentences import FRAME, RATE, Cutter
from edgesign.cli import main
from edgesign.errors import InputError, ModelError
from tests.captions.room import spoken
from tools.captions import SPHINX, noises, sphinx, word_error

SENTENCE = "The doctor will see you now."
needs_speech = pytest.mark.skipif(not SPHINX.exists(), reason="needs pocketsphinx-testdata")


@pytest.fixture(scope="module")
def caption():
    captioner = Captioner()
    return lambda sound: " ".join(captioner.captions(sound))


@pytest.fixture(scope="module")
def speech(tmp_path_factory):
    return spoken(SENTENCE, tmp_path_factory.mktemp("speech") / "speech.wav")


def converted(source, target, options=""):
    subprocess.run(["ffmpeg", "-v", "error", "-i", source, *options.split(), target], check=True)
    return target


@needs_speech
def test_real_speech_has_little_word_error(caption):
    assert word_error([(text, caption(sound_of(path))) for path, text in sphinx()]) < 0.1


@needs_speech
def test_a_short_reply_that_the_model_would_skip_is_captioned(caption):
    sound = np.fromfile(SPHINX / "tidigits/dhd.2934z.raw", "<i2") / np.float32(2**15)
    assert word_error([("2 9 3 4 0", caption([sound]))]) == 0


def test_silence_and_noise_give_no_text(caption):
    assert {name: text for name, sound in noises(4) if (text := caption([sound]))} == {}


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("phone.wav", "-ar 8000 -c:a pcm_mulaw"),
        ("right.wav", "-ar 96000 -af pan=stereo|c1=c0 -c:a pcm_s24le"),
        ("array.wav", "-filter_complex " + "[0]" * 12 + "amerge=12 -c:a pcm_f32le"),
        ("surround.flac", "-ac 8"),
        ("memo.m4a", "-ar 44100 -ac 2"),
        ("note: \u00e9.opus", "-ar 48000"),
        ("old.mp3", "-metadata title=caf\udce9"),
        ("film.mkv", "-f lavfi -i color=s=32x32:d=3"),
    ],
)
def test_any_rate_channels_and_format_give_the_same_words(caption, speech, tmp_path, name, options):
    text = caption(sound_of(converted(speech, tmp_path / name, options)))
    assert word_error([(SENTENCE, text)]) == 0


@pytest.mark.parametrize("glitch", [np.nan, np.inf, -1e30])
def test_a_wild_sample_does_not_silence_the_rest(caption, speech, tmp_path, glitch):
    file = converted(speech, tmp_path / "float.wav", "-af adelay=500 -ar 16000 -c:a pcm_f32le")
    content = bytearray(file.read_bytes())
    at = content.index(b"data") + 400
    content[at : at + 4] = np.float32(glitch).tobytes()
    file.write_bytes(content)
    assert word_error([(SENTENCE, caption(sound_of(file)))]) == 0


def test_the_decoder_no_longer_unpacks_its_last_layer():
    published = (store.set_up() / store.DECODER).read_bytes()
    changed = in_eight_bits(published)
    assert len(changed) == len(published) and changed.count(b"DynamicQuantizeMatMul") == 2
    assert b"weight_transposed_DequantizeLinear" not in changed


def test_joined_recordings_may_change_their_rate(speech, tmp_path):
    first = converted(speech, tmp_path / "1.aac", "-ar 16000")
    second = converted(speech, tmp_path / "2.aac", "-ar 44100 -ac 2")
    (tmp_path / "both.aac").write_bytes(first.read_bytes() + second.read_bytes())
    *parts, both = (sum(map(len, sound_of(p))) for p in (first, second, tmp_path / "both.aac"))
    assert both == pytest.approx(sum(parts), rel=0.02)


def test_damage_is_reported_and_the_speech_on_both_sides_of_it_is_kept(speech, tmp_path, capsys):
    file = converted(speech, tmp_path / "thrice.m4a", "-af apad=pad_dur=1,aloop=2:99999 -t 10")
    content = bytearray(file.read_bytes())
    middle = len(content) // 2
    content[middle : middle + 4000] = np.random.default_rng(0).bytes(4000)
    file.write_bytes(content)
    assert main(["caption", "--json", str(file)]) == 1
    result = json.loads(capsys.readouterr().out)
    assert "damaged" in result["error"]
    assert result["text"].count("doctor will see you") >= 2


def test_a_playlist_opens_no_other_file(speech, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(speech, "speech.wav")
    (tmp_path / "list.wav").write_text("ffconcat version 1.0\nfile speech.wav\n")
    with pytest.raises(InputError, match="not a sound"):
        list(sound_of("list.wav"))


def test_a_bad_file_gets_an_error_and_the_others_their_text(speech, tmp_path, capsys):
    (tmp_path / "words.wav").write_text("no sound at all")
    quiet = converted(speech, tmp_path / "quiet.wav", "-af volume=0")
    film = converted(speech, tmp_path / "film.mkv", "-f lavfi -i color=s=32x32:d=1 -an")
    files = list(map(str, [tmp_path / "absent", tmp_path / "words.wav", film, quiet, speech]))
    assert main(["caption", "--json", *files]) == 1
    results = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [result.pop("file") for result in results] == files
    reasons = [result["error"].rpartition(": ")[2] for result in results[:3]]
    assert reasons == ["No such file or directory", "not a sound or video file", "it has no sound"]
    assert results[3:] == [{"text": ""}, {"text": SENTENCE}]


def test_captioning_leaves_no_telemetry_in_the_home_folder(speech, tmp_path):
    variables = {"HOME": str(tmp_path), "EDGESIGN_MODELS": str(store.set_up().parent)}
    command = [sys.executable, "-m", "edgesign", "caption", speech]
    assert subprocess.check_output(command, env=variables, text=True) == f"{SENTENCE}\n"
    assert list(tmp_path.iterdir()) == []


def test_the_models_copy_offline_and_a_damaged_one_is_noticed(tmp_path, monkeypatch):
    source = store.set_up().parent
    monkeypatch.setenv("EDGESIGN_MODELS", str(tmp_path))
    assert (store.set_up(source), store.ready()) == (tmp_path / store.FOLDER, True)
    (store.folder() / store.TOKENS).write_text("{}")
    assert not store.ready()
    with pytest.raises(ModelError, match="checksum"):
        store.set_up(tmp_path)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.integers(5, 700), st.integers(0, 60)), min_size=1, max_size=4),
    st.integers(300, 9000),
)
def test_every_voiced_frame_is_in_one_sentence_of_bounded_length(runs, piece):
    voiced = np.concatenate([[1] * talk + [0] * pause for talk, pause in runs])
    numbered = (voiced * np.arange(1, len(voiced) + 1)).astype(np.float32)
    samples, cutter = numbered.repeat(FRAME), Cutter(lambda frame: float(frame[0] > 0))
    cut = [s for at in range(0, len(samples), piece) for s in cutter.feed(samples[at : at + piece])]
    cut += cutter.finish()
    heard = np.concatenate([sentence.sound[::FRAME] for sentence in cut])
    assert heard[heard > 0].tolist() == numbered[numbered > 0].tolist()
    for sentence in cut:
        assert len(sentence.sound) <= sentences.LONGEST_S * RATE + FRAME
        assert np.array_equal(
            samples[round(sentence.start * RATE) :][: len(sentence.sound)], sentence.sound
        )
