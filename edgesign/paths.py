"""Where the user's state and the fetched models live."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The user's state: ``EDGESIGN_HOME``, or the platform's data folder."""
    return Path(os.environ.get("EDGESIGN_HOME") or platformdirs.user_data_dir("edgesign"))


def fetched_models() -> Path:
    """``EDGESIGN_MODELS``, or the platform's data folder.

    Not the cache folder: a device with no network could not refill that.
    """
    default = platformdirs.user_data_path("edgesign") / "models"
    return Path(os.environ.get("EDGESIGN_MODELS") or default)


def shipped_model(name: str) -> Path:
    """A file of the project's own ``models`` folder."""
    from edgesign import models

    return Path(models.__file__).with_name(name)
