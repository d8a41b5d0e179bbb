"""Runs tools/install.sh into a scratch root, from a copy of the checkout."""

import os
import shutil
import subprocess
import sysconfig
from venv import EnvBuilder

import numpy as np
import pytest

from edgesign.networks import store
from edgesign.recognition.taught import packs
from tests.words.made_up import sign
from tools.wheel import CHECKOUT

pytestmark = pytest.mark.skipif(not shutil.which("systemd-sysusers"), reason="needs systemd")


@pytest.fixture
def checkout(tmp_path):
    ignored = shutil.ignore_patterns(".*", "tests", "docs", "build", "*.egg-info", "__pycache__")
    return shutil.copytree(CHECKOUT, tmp_path / "the checkout", ignore=ignored)


@pytest.fixture
def system(tmp_path):
    """Variables under which this environment's packages pass for the system's own."""
    (tmp_path / "packages").mkdir()
    for entry in os.scandir(sysconfig.get_path("purelib")):
        if "edgesign" not in entry.name:
            (tmp_path / "packages" / entry.name).symlink_to(entry.path)
    python = f"{sysconfig.get_config_var('BINDIR')}/python3"
    variables = {name: value for name, value in os.environ.items() if "EDGESIGN" not in name}
    variables["PIP_COMPILE"] = "0"  # quicker
    return {**variables, "PYTHONPATH": str(tmp_path / "packages"), "PYTHON": python}


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def files(root):
    return {str(p.relative_to(root)) for p in root.rglob("*") if p.is_symlink() or p.is_file()}


def test_install_upgrade_and_uninstall_keep_what_is_the_users(checkout, system, tmp_path):
    root, untouched = tmp_path / "root", files(checkout)
    installer = ("bash", checkout / "tools/install.sh", "--root", root)
    settings, venv = root / "etc/edgesign/edgesign.toml", root / "opt/edgesign/venv"

    desk, pack = tmp_path / "desk.toml", tmp_path / "class.pack"
    desk.write_text('mode = "words"\n[classroom]\npassword = "secret"\n')
    packs.write(pack, [sign("Rex", "L", "circle")], None)
    settings.parent.mkdir(parents=True)
    settings.write_text("# earlier\n")
    shutil.copytree(store.set_up(), root / "opt/edgesign/models")  # converting them is slow

    run(*installer, "--from", store.fetch(), "--settings", desk, "--pack", pack, env=system)
    assert settings.read_text() == desk.read_text()
    assert settings.stat().st_mode & 0o777 == 0o640
    assert (root / "etc/edgesign/edgesign.toml.~1~").read_text() == "# earlier\n"
    (tmp_path / "id").write_text("#!/bin/sh\necho edgesign\n")
    (tmp_path / "id").chmod(0o755)
    as_service = {**system, "PATH": f"{tmp_path}:{system['PATH']}"}
    assert "Rex" in run(root / "usr/local/bin/edgesign", "teach", "--list", env=as_service)
    assert files(checkout) == untouched
    assert (root / "etc/systemd/system/multi-user.target.wants/edgesign.service").is_symlink()
    assert (root / "etc/udev/rules.d/99-edgesign.rules").is_file()
    assert (root / "etc/polkit-1/rules.d/50-edgesign-polkit.rules").is_file()
    members = dict(line.split(":")[::3] for line in (root / "etc/group").read_text().splitlines())
    assert {members[group] for group in ("video", "audio", "gpio", "i2c")} == {"edgesign"}
    assert (venv / "constraints.txt").read_text() == f"numpy=={np.__version__}\n"
    assert not list(venv.glob("lib/*/site-packages/numpy"))
    assert f"{root}/opt/edgesign/models" in run(
        root / "usr/local/bin/edgesign", "setup", env=system
    )

    settings.write_text('mode = "digits"\n')
    users = {name for name in files(root) if name.startswith("var/lib/edgesign/")}
    users |= {"etc/edgesign/edgesign.toml", "etc/edgesign/edgesign.toml.~1~"}
    (checkout / "edgesign/newer.py").touch()
    (checkout / "systemd/99-edgesign.rules").rename(checkout / "systemd/98-edgesign.rules")
    palm, before = root / "opt/edgesign/models" / store.PALM, files(root)
    palm.rename(tmp_path / store.PALM)  # as if only the newer code needed it
    offline = {**system, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(checkout)}
    refusal = subprocess.run(installer, capture_output=True, text=True, check=False, env=offline)
    assert (refusal.returncode, "Nothing was upgraded" in refusal.stderr) == (1, True)
    assert not {name for name in files(root) - before if "__pycache__" not in name}
    run(*installer, "--from", tmp_path, env=system)
    assert palm.exists()
    assert list(venv.glob("lib/*/site-packages/edgesign/newer.py")), "same version, newer code"
    assert files(root / "etc/udev/rules.d") == {"98-edgesign.rules"}

    for _ in range(2):
        run(*installer, "--uninstall", env=system)
    assert {name for name in files(root) if "edgesign" in name} == users
    assert settings.read_text() == 'mode = "digits"\n'


@pytest.mark.parametrize(
    "mistake",
    [
        ["--uninstal"],
        ["--from", "absent.whl"],
        ["--from"],
        ["--settings", "absent.toml"],
        ["--pack"],
    ],
)
def test_a_mistyped_command_changes_nothing(tmp_path, mistake):
    command = ["bash", CHECKOUT / "tools/install.sh", "--root", tmp_path, *mistake]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode
    assert mistake[-1] in done.stderr
    assert not files(tmp_path)


def test_the_image_recipe_puts_the_installer_and_the_settings_in_the_image(tmp_path):
    pi_gen, image = tmp_path / "pi-gen", tmp_path / "image"
    (pi_gen / "stage2").mkdir(parents=True)
    (pi_gen / "build.sh").touch()
    (tmp_path / "mine.toml").write_text('displays = ["ssd1306"]\n')
    (tmp_path / "mine.pack").write_text("signs")
    run("bash", CHECKOUT / "tools/image.sh", pi_gen, tmp_path / "mine.toml", tmp_path / "mine.pack")
    step = pi_gen / "stage-edgesign/00-install"
    run(step / "00-run.sh", cwd=step, env={**os.environ, "ROOTFS_DIR": str(image)})
    assert (image / "etc/edgesign/edgesign.toml").read_text() == 'displays = ["ssd1306"]\n'
    assert (image / "usr/local/src/edgesign/signs.pack").read_text() == "signs"
    assert "--uninstall" in run("bash", image / "usr/local/src/edgesign/tools/install.sh", "--help")


def test_an_environment_that_lost_its_packages_does_not_block_an_upgrade(tmp_path):
    EnvBuilder(symlinks=True).create(tmp_path / "opt/edgesign/venv")
    command = ["bash", CHECKOUT / "tools/install.sh", "--root", tmp_path]
    no_python = {"PATH": os.environ["PATH"], "PYTHON": "false"}  # which stops the next step
    done = subprocess.run(command, capture_output=True, text=True, check=False, env=no_python)
    assert done.stderr.startswith("edgesign: Python 3.11 or later is needed")
