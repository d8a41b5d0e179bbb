import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SYSTEMD = Path(__file__).parents[2] / "systemd"


def run(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    return subprocess.run([program, *arguments], capture_output=True, text=True, check=False)


@pytest.fixture
def unit(tmp_path):
    """The unit, pointed at a program that exists here."""
    text = (SYSTEMD / "edgesign.service").read_text()
    path = tmp_path / "edgesign.service"
    path.write_text(text.replace("/opt/edgesign/venv/bin/edgesign", sys.executable))
    return path


def test_systemd_accepts_the_unit_and_would_refuse_a_misspelt_one(unit):
    def verify():  # without this option, it exits with 0 on unknown keys
        return run("systemd-analyze", "verify", "--recursive-errors=no", unit)

    result = verify()
    assert result.returncode == 0, result.stderr
    unit.write_text(unit.read_text().replace("WatchdogSec", "WatchdogSecs"))
    assert verify().returncode != 0


def test_exposure_is_three_at_most(unit):
    result = run("systemd-analyze", "security", "--offline=true", unit)
    assert float(re.search(r"exposure level for \S+ ([\d.]+)", result.stdout)[1]) <= 3.0


@pytest.mark.parametrize(
    ("user", "action", "answer"),
    [
        ("edgesign", "power-off", "yes"),
        ("edgesign", "power-off-multiple-sessions", "yes"),
        ("edgesign", "reboot", "undefined"),
        ("pi", "power-off", "undefined"),
    ],
)
def test_the_polkit_rule_lets_the_service_power_off_and_no_more(user, action, answer):
    question = json.dumps([{"id": f"org.freedesktop.login1.{action}"}, {"user": user}])
    polkit = f"polkit = {{Result: {{YES: 'yes'}}, addRule: r => console.log(r(...{question}))}};"
    rule = (SYSTEMD / "50-edgesign-polkit.rules").read_text()
    assert run("node", "-e", polkit + rule).stdout.strip() == answer
