import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def data():
    """The folder of real recordings."""
    folder = os.environ.get("EDGESIGN_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("EDGESIGN_DATA does not name the recordings")
    return Path(folder).resolve()
