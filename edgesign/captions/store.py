"""Fetches the speech model and the voice detector once, and checks them on each use."""

import hashlib
import importlib.util
import logging
import os
import tempfile
import zipfile
from pathlib import Path

from edgesign import paths
from edgesign.errors import ModelError
from edgesign.networks.store import keep, pip_download

log = logging.getLogger(__name__)

FOLDER = "speech"
ENCODER = "encoder_model_quantized.onnx"
DECODER = "decoder_model_merged_quantized.onnx"
TOKENS = "tokenizer.json"
DETECTOR = "silero_vad_16k_op15.onnx"
SHA256 = {
    ENCODER: "c6fc4b7bc5af75c0591fd157a1f3829b533d18e9769a888fd95a62e470dd4f4a",
    DECODER: "eed87831c3a6103534aae7d47a5d485025c659a1323901513961c39fe8a1a367",
    TOKENS: "7b913404bdd039af4756783218af4440bc07fb7d6d8258d677e34f95b3ec416f",
    DETECTOR: "59892301a48e373121ff29ef512598b4e5ff7ebba1a461e05d490fb3c21b354b",
}
REPOSITORY = "onnx-community/moonshine-tiny-ONNX"
DETECTOR_WHEEL = ("silero-vad==6.3", "--no-deps", "--only-binary=:all:")
INSTALL_ADVICE = "Run the installer again, or in the checkout: pip install '.[captions]'"
SETUP_ADVICE = "Connect to the internet and run `edgesign setup`."


def installed() -> bool:
    return all(map(importlib.util.find_spec, ("onnxruntime", "huggingface_hub")))


def folder() -> Path:
    return paths.fetched_models() / FOLDER


def ready() -> bool:
    return all(_intact(folder() / name) for name in SHA256)


def set_up(source: Path | None = None) -> Path:
    """Fetch whatever is missing or damaged. ``source`` is another computer's models folder."""
    if not installed():
        raise ModelError(f"Captions are not installed. {INSTALL_ADVICE}")
    missing = [name for name in SHA256 if not _intact(folder() / name)]
    if missing and not source:
        log.info("Fetching the speech model (about 40 MB, once)")
    for name in missing:
        with tempfile.TemporaryDirectory(prefix="edgesign-") as scratch:
            file = source / FOLDER / name if source else _download(name, Path(scratch))
            if not _intact(file):
                raise ModelError(f"{name} is missing or has the wrong checksum. {SETUP_ADVICE}")
            keep(folder() / name, file.read_bytes())
    return folder()


def _download(name: str, scratch: Path) -> Path:
    failure = ModelError(f"Could not fetch {name} for captions. {SETUP_ADVICE}")
    if name == DETECTOR:
        if not pip_download(DETECTOR_WHEEL, scratch):
            raise failure
        with zipfile.ZipFile(next(scratch.glob("*.whl"))) as wheel:
            return Path(wheel.extract(f"silero_vad/data/{name}", scratch))
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download

    try:
        place = name if name == TOKENS else f"onnx/{name}"
        return Path(hf_hub_download(REPOSITORY, place, local_dir=scratch, token=False))
    except Exception as error:  # its HTTP library's errors have no common class with its own
        raise failure from error


def _intact(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == SHA256[path.name]
    except OSError:
        return False
