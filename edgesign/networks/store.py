"""Fetches Google's hand and face networks once, checks them, and keeps them ready to run."""

import hashlib
import json
import logging
import os
import subprocess
import sys
import tempfile
import zipfile
import zlib
from pathlib import Path

from edgesign import paths
from edgesign.errors import ModelError
from edgesign.saving import save

log = logging.getLogger(__name__)

PALM = "palm_detection_full.tflite"
LANDMARK = "hand_landmark_full.tflite"
FACE = "face_detection_short_range.tflite"
LANDMARK_RANGES = "landmark_ranges.json"
SHA256 = {
    PALM: "1b14e9422c6ad006cde6581a46c8b90dd573c07ab7f3934b5589e7cea3f89a54",
    LANDMARK: "11c272b891e1a99ab034208e23937a8008388cf11ed2a9d776ed3d01d0ba00e3",
    FACE: "bbff11cebd1eb27a1e004cae0b0e63ec8c551cbf34a4451148b4908b8db3eca8",
}
_DIGEST_LENGTH = 64
# The networks are the same in every platform's wheel, so one fixed platform serves all.
WHEEL = (
    "mediapipe==0.10.18",
    "--no-deps",
    "--only-binary=:all:",
    "--platform=manylinux2014_aarch64",
    "--python-version=3.11",
)


def palm_network() -> Path:
    """The palm detector's file, fetched if this is the first use."""
    return _ready(paths.fetched_models() / PALM)


def face_network() -> Path:
    """The face detector's file, fetched if this is the first use."""
    return _ready(paths.fetched_models() / FACE)


def landmark_network() -> Path:
    """The int8 landmark network's file, fetched and converted if this is the first use."""
    return _ready(_int8_landmarks())


def set_up(source: Path | None = None) -> Path:
    """Fetch whatever is missing or damaged, convert it, and return the models' folder.

    ``source`` is the wheel, or a folder that holds it or its ``.tflite`` files. With one, no
    network is needed.
    """
    folder = fetch(source)
    if not _intact(_int8_landmarks()):
        converted = _convert((folder / LANDMARK).read_bytes())
        # Its bytes vary with the quantiser's version, so it carries its own checksum at its end.
        keep(_int8_landmarks(), converted + _digest(converted).encode())
    return folder


def fetch(source: Path | None = None) -> Path:
    """Make sure that the original networks are in the models' folder, and return that folder."""
    folder = paths.fetched_models()
    missing = [name for name in SHA256 if not _intact(folder / name)]
    if missing:
        with tempfile.TemporaryDirectory(prefix="edgesign-") as scratch:
            source = source or _download(Path(scratch))
            for name in missing:
                keep(folder / name, _extract(source, name))
    return folder


def _ready(path: Path) -> Path:
    """Checked on each use: a worn card can change weights and leave a file that still loads."""
    if not _intact(path):
        set_up()
    return path


def _convert(original: bytes) -> bytes:
    log.info("Converting the landmark network to int8")
    try:
        from edgesign.networks import quantise
    except ImportError as error:
        raise ModelError(
            f"Cannot convert the landmark network: {error}. Install ai-edge-quantizer, or run "
            f"`edgesign setup` on another computer and copy its models to {paths.fetched_models()}."
        ) from error
    ranges = json.loads(paths.shipped_model(LANDMARK_RANGES).read_bytes())
    return quantise.to_int8(original, ranges, quantise.LANDMARK_FLOAT_LAYERS)


def _int8_landmarks() -> Path:
    """Named after the ranges, so that a release with new ones converts again."""
    ranges = _digest(paths.shipped_model(LANDMARK_RANGES).read_bytes())
    return paths.fetched_models() / f"hand_landmark_int8_{ranges[:8]}.tflite"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _intact(path: Path) -> bool:
    content = path.read_bytes() if os.access(path, os.R_OK) else b""
    if path.name in SHA256:
        return _digest(content) == SHA256[path.name]
    return _digest(content[:-_DIGEST_LENGTH]).encode() == content[-_DIGEST_LENGTH:]


def pip_download(wheel: tuple[str, ...], folder: Path) -> bool:
    """Whether pip could put the wheel in the folder."""
    command = [sys.executable, "-m", "pip", "download", *wheel, f"--dest={folder}"]
    command += ["--progress-bar=on", "--retries=2", "--disable-pip-version-check"]
    # pip draws the progress bar; descriptor 2 keeps it out of the results.
    return not subprocess.run(command, stdin=subprocess.DEVNULL, stdout=2, check=False).returncode


def _download(folder: Path) -> Path:
    log.info("Fetching the hand networks (33 MB, once)")
    if not pip_download(WHEEL, folder):
        raise ModelError(
            "Could not fetch the hand networks. Connect to the internet and run `edgesign setup`. "
            f"Or run `pip download {' '.join(WHEEL)}` on another computer, and give the file to "
            "`edgesign setup --from`."
        )
    return folder


def _extract(source: Path, name: str) -> bytes:
    try:
        if (source / name).is_file():
            content = (source / name).read_bytes()
        else:
            with zipfile.ZipFile(next(source.glob("mediapipe-0.10.18-*.whl"), source)) as wheel:
                content = wheel.read(next(n for n in wheel.namelist() if Path(n).name == name))
    except (OSError, EOFError, zipfile.BadZipFile, zlib.error, StopIteration) as error:
        raise ModelError(
            f"{source} holds neither {name} nor a whole mediapipe 0.10.18 wheel."
        ) from error
    if _digest(content) != SHA256[name]:
        raise ModelError(f"{name} in {source} has the wrong checksum. Fetch it again.")
    return content


def keep(path: Path, content: bytes) -> None:
    try:
        save(path, content)
    except OSError as error:
        raise ModelError(
            f"Cannot write to {path.parent}: {error.strerror}. "
            "Set EDGESIGN_MODELS to a folder that you can write to."
        ) from error
