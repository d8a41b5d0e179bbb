"""Where the user's state, the configuration and the fetched models live."""

import os
from importlib import resources
from pathlib import Path

import platformdirs

SYSTEM_CONFIGURATION = Path("/etc/edgesign/edgesign.toml")


def home() -> Path:
    """The user's state: ``EDGESIGN_HOME``, or the platform's data folder."""
    return Path(os.environ.get("EDGESIGN_HOME") or platformdirs.user_data_dir("edgesign"))


def configuration() -> Path | None:
    """The user's own settings file if there is one, else the appliance's, else None."""
    folder = os.environ.get("EDGESIGN_HOME") or platformdirs.user_config_dir("edgesign")
    files = (Path(folder, "edgesign.toml"), SYSTEM_CONFIGURATION)
    # Unlike Path.exists, this does not raise where a service may not look into its home.
    return next((file for file in files if os.access(file, os.F_OK)), None)


def fetched_models() -> Path:
    """``EDGESIGN_MODELS``, or the platform's data folder.

    Not the cache folder: a device with no network could not refill that.
    """
    default = platformdirs.user_data_path("edgesign") / "models"
    return Path(os.environ.get("EDGESIGN_MODELS") or default)


def shipped_model(name: str) -> Path:
    """A file of the project's own ``models`` folder."""
    return Path(str(resources.files("edgesign.models") / name))
