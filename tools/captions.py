"""Measures captions: word error on real speech, text from noise, and a long file's cost.

apt install pocketsphinx-testdata asterisk-core-sounds-en asterisk-core-sounds-en-g722
python -m tools.captions [--root DIR] [--hour]
"""

import argparse
import gzip
import re
import resource
import subprocess
import sys
import tempfile
import wave
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from edgesign.captions.captioner import Captioner
from edgesign.captions.recordings import sound_of
from edgesign.captions.sentences import RATE

SPHINX = Path("/usr/share/pocketsphinx/test/data")
DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
Labelled = list[tuple[Path, str]]


def words(text: str) -> list[str]:
    """Case, punctuation and "1" for "one" do not count."""
    text = re.sub(r"\d", lambda digit: f" {DIGITS[int(digit[0])]} ", text.lower())
    return re.findall(r"[a-z']+", re.sub(r"\bmr\b", "mister", text))


def word_error(pairs: list[tuple[str, str]]) -> float:
    """Of (what was said, the caption)."""
    wrong = sum(Levenshtein.distance(words(said), words(caption)) for said, caption in pairs)
    return wrong / sum(len(words(said)) for said, _ in pairs)


def sphinx() -> Labelled:
    found = []
    for listing in sorted(SPHINX.glob("*/*transcription")):
        for text, name in re.findall(r"<s>(.*)</s> \((.*)\)", listing.read_text()):
            found.append((listing.with_name(f"{name}.wav"), text))
    return [(path, text) for path, text in found if path.exists()]


def prompts(root: Path) -> Labelled:
    """Every second telephone prompt of 5 to 40 words whose script has no stage direction."""
    script = root / "usr/share/doc/asterisk-core-sounds-en/core-sounds-en.txt.gz"
    folder = root / "usr/share/asterisk/sounds/en_US_f_Allison"
    lines = re.findall(r"^([\w/-]+): (.*)$", gzip.decompress(script.read_bytes()).decode(), re.M)
    usable = [
        (folder / f"{name}.g722", text)
        for name, text in lines
        if 5 <= len(words(text)) <= 40 and not re.search(r"[\[(<*#]|\d\d", text)
    ]
    return [(path, text) for path, text in usable if path.exists()][::2]


def noises(seconds: int) -> Iterator[tuple[str, np.ndarray]]:
    rng = np.random.default_rng(0)
    t = np.arange(seconds * RATE) / RATE
    hiss = rng.normal(size=len(t))
    notes = 220 * 2 ** (rng.integers(0, 24, 3 * seconds)[(3 * t).astype(int)] / 12)
    kinds = {
        "silence": 0 * t,
        "hiss": 0.1 * hiss,
        "rumble": 0.1 * _pink(hiss),
        "hum": sum(0.1 / n * np.sin(2 * np.pi * 60 * n * t) for n in range(1, 9)),
        "knocks": 0.5 * _pink(hiss) * np.exp(-40 * (t % 0.7)),
        "beeps": 0.3 * np.sin(2 * np.pi * 1000 * t) * (t % 1 < 0.3),
        "tune": sum(0.2 / n * np.sin(2 * np.pi * n * notes * t) for n in (1, 2, 3))
        * np.exp(-2 * (3 * t % 1)),
    }
    return ((name, np.asarray(sound, np.float32)) for name, sound in kinds.items())


def _pink(hiss: np.ndarray) -> np.ndarray:
    spectrum = np.fft.rfft(hiss)
    sound = np.fft.irfft(spectrum / np.sqrt(np.arange(len(spectrum)) + len(hiss) / 300), len(hiss))
    return sound / sound.std()


def _in_noise(sound: np.ndarray, decibels: float) -> np.ndarray:
    padded = np.pad(sound, RATE // 2)
    noise = _pink(np.random.default_rng(0).normal(size=len(padded)))
    return (padded + noise * sound.std() * 10 ** (-decibels / 20)).astype(np.float32)


def _whole(path: Path) -> np.ndarray:
    return np.concatenate(list(sound_of(path)))


def report_errors(sets: dict[str, Labelled]) -> None:
    captioner = Captioner()
    conditions: dict[str, Callable[[np.ndarray], np.ndarray]] = {
        "clear": lambda sound: sound,
        "30 dB quieter": lambda sound: sound / 32,
        "noise 10 dB below": lambda sound: _in_noise(sound, 10),
    }
    for name, labelled in sets.items():
        sounds = [(text, _whole(path)) for path, text in labelled]
        print(f"{name}: {len(sounds)} files, {sum(len(words(t)) for t, _ in sounds)} words")
        for condition, change in conditions.items():
            pairs = [(text, " ".join(captioner.captions([change(s)]))) for text, s in sounds]
            print(f"  {condition}: {word_error(pairs):.1%} word error", flush=True)
    for name, sound in noises(30):
        print(f"30 s of {name}: {list(captioner.captions([sound]))}")


def report_length(labelled: Labelled, minutes: int) -> None:
    """Through the command, on 44.1 kHz stereo. Memory is the most of any run so far."""
    speech = np.concatenate([np.pad(_whole(path), RATE // 4) for path, _ in labelled])
    times = max(1, round(minutes * 60 * RATE / len(speech)))
    with tempfile.TemporaryDirectory() as scratch:
        once, long = Path(scratch, "once.wav"), Path(scratch, "long.flac")
        with wave.open(str(once), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes((speech * 32767).astype("<i2").tobytes())
        repeat = ["-stream_loop", str(times - 1), "-i", str(once), "-ar", "44100", "-ac", "2"]
        subprocess.run(["ffmpeg", "-v", "error", *repeat, long], check=True)
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        text = subprocess.check_output([sys.executable, "-m", "edgesign", "caption", long])
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = times * len(speech) / RATE
    error = word_error([(" ".join([text for _, text in labelled] * times), text.decode())])
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(
        f"{seconds / 60:.1f} min: {error:.1%} word error, CPU {cpu / seconds:.3f} of its length, "
        f"{after.ru_maxrss / 1024:.0f} MB at most"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--root", type=Path, default=Path("/"), help="where Asterisk's prompts are")
    parser.add_argument("--hour", action="store_true", help="time a minute and an hour instead")
    args = parser.parse_args()
    if args.hour:
        for minutes in (1, 60):
            report_length(sphinx(), minutes)
    else:
        report_errors({"Sphinx": sphinx(), "Asterisk": prompts(args.root)})


if __name__ == "__main__":
    main()
