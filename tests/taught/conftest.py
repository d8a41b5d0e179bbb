import pytest

from edgesign.cli import main
from edgesign.recognition.taught.store import Store


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("EDGESIGN_HOME", str(tmp_path / "home"))
    return Store()


@pytest.fixture
def edgesign(store, capfd, caplog):
    """Runs a command. Gives its status, its output, and all that it said besides."""

    def run(*arguments):
        caplog.clear()
        status = main([*map(str, arguments)])
        printed = capfd.readouterr()
        return status, printed.out.strip(), printed.err + "\n".join(caplog.messages)

    return run
