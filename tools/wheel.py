"""Builds the wheel from a clean copy, since setuptools would pack a stale build folder too."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
_SOURCES = ("setup.cfg", "pyproject.toml", "README.md", "LICENSE", "edgesign", "models")


def build_wheel(folder: Path) -> Path:
    with tempfile.TemporaryDirectory() as copy:
        for name in _SOURCES:
            (shutil.copytree if (CHECKOUT / name).is_dir() else shutil.copy)(
                CHECKOUT / name, Path(copy, name)
            )
        command = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", copy]
        subprocess.run([*command, "--disable-pip-version-check", "-w", copy], check=True)
        folder.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copy(next(Path(copy).glob("*.whl")), folder))
