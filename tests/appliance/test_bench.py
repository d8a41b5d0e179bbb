import re

import cv2
import numpy as np
import pytest

from edgesign.avatar.spelling import track
from edgesign.capture.frame import Frame
from edgesign.cli import bench, main
from edgesign.timings import STAGES, THE_REST
from edgesign.vision.palms import PalmFinder
from tests.web.booth import film, tracked


def shares(output):
    rows = (re.fullmatch(r"(.+?) +(\d+)%.*", line) for line in output.splitlines())
    return {row[1]: int(row[2]) for row in rows if row and row[1] in (*STAGES, THE_REST)}


@pytest.mark.parametrize("mode", ["letters", "auto"])
def test_the_stages_account_for_all_of_the_time(capsys, monkeypatch, mode):
    monkeypatch.setattr(bench, "TEXT", "AB")
    find = PalmFinder.find
    assert main(["bench", "--mode", mode]) == 0
    output = capsys.readouterr().out
    assert f"in {mode} mode" in output
    assert list(shares(output)) == [*STAGES, THE_REST]
    assert sum(shares(output).values()) == pytest.approx(100, abs=len(STAGES))
    assert PalmFinder.find is find


def test_a_file_that_gives_no_rate_is_named(capsys, tmp_path):
    cv2.imwrite(str(tmp_path / "a.png"), np.zeros((9, 9, 3), np.uint8))
    assert main(["bench", str(tmp_path / "a.png")]) == 1
    assert "a.png: one picture gives no rate" in capsys.readouterr().err


def test_a_track_file_is_refused_before_any_video_is_timed(capsys, tmp_path):
    video = film([Frame(0.0, np.zeros((48, 64, 3), np.uint8))] * 3, tmp_path / "a.avi")
    joints = tracked(track("A"), tmp_path / "b.npz")
    assert main(["bench", str(video), str(joints)]) == 1
    out, err = capsys.readouterr()
    assert (out, "Timing" in err) == ("", False)
    assert "b.npz: a track file has no pictures" in err
