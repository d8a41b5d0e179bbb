"""Remembers what the network made of each taught sign, so that hundreds load at once.

Nothing here is the user's. If the file is lost, damaged or stale, it is made again.
"""

import contextlib
import hashlib
import io
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from edgesign.recognition.taught.signs import Sign
from edgesign.recognition.words.lexicon import Model
from edgesign.saving import save

VERSION = b"1"
"""Raise it when the same network and examples would give another model."""
_FIELDS = ("description", "variants", "seconds", "travel")


def digest(sign: Sign, network: bytes) -> str:
    """``network`` is the network's own digest."""
    found = hashlib.sha256(VERSION + network)
    for example in sign.examples:
        for array in (example.t, example.hands, example.mouth):
            found.update(array.tobytes())
    return found.hexdigest()


def load(path: Path) -> dict[str, Model]:
    """By digest, and without their phrases."""
    try:
        with np.load(path) as file:
            rows = zip(file["digests"].tolist(), *(file[name] for name in _FIELDS), strict=True)
            return {key: Model("", *values) for key, *values in rows}
    except Exception:  # Neither zipfile nor numpy has a common exception.
        return {}


def keep(path: Path, models: Mapping[str, Model]) -> None:
    arrays = {name: [getattr(model, name) for model in models.values()] for name in _FIELDS}
    content = io.BytesIO()
    np.savez(content, digests=list(models), **arrays)  # type: ignore[arg-type]
    with contextlib.suppress(OSError):
        save(path, content.getvalue())
