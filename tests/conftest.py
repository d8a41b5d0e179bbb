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


@pytest.fixture(scope="session", autouse=True)
def _away_from_the_users_home(tmp_path_factory):
    """Whoever runs the tests may have settings and taught signs of their own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EDGESIGN_HOME", str(tmp_path_factory.mktemp("home")))
        yield
