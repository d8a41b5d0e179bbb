import json
import subprocess
import sys
import zipfile

import cv2
import pytest

from edgesign.avatar.spelling import Hold, spell
from tools.wheel import CHECKOUT, build_wheel


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    with zipfile.ZipFile(build_wheel(tmp_path_factory.mktemp("dist"))) as archive:
        yield archive


def test_the_wheel_holds_every_module_and_model_and_nothing_else(wheel):
    def under(folder):
        found = (CHECKOUT / folder).rglob("*.*")
        return {str(path.relative_to(CHECKOUT)) for path in found if path.suffix != ".pyc"}

    expected = under("edgesign") | {f"edgesign/{name}" for name in under("models")}
    assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected
    assert any(name.endswith(".tflite") for name in expected)


def test_the_wheel_reads_a_photo_away_from_the_checkout(wheel, tmp_path):
    wheel.extractall(tmp_path / "site")
    frames = list(spell([Hold("V", 1.0)], fps=5))
    cv2.imwrite(str(tmp_path / "v.png"), frames[4].image)
    # -S leaves out the link to the checkout that an editable install made.
    libraries = [path for path in sys.path if path.endswith("-packages")]
    program = (
        f"import sys; sys.path += {[str(tmp_path / 'site'), *libraries]}\n"
        "from edgesign.cli import main; sys.exit(main(['read', '--json', 'v.png']))"
    )
    printed = subprocess.check_output([sys.executable, "-ISc", program], cwd=tmp_path)
    assert json.loads(printed)["text"] == "V"
