"""Learners and attempts: order, power cuts, deletion and export."""

import csv
import random
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from edgesign.cli import main
from edgesign.tutor import progress as module
from edgesign.tutor.errors import ProgressError
from edgesign.tutor.export import as_text
from edgesign.tutor.progress import Attempt, Change, Deletion, Learner, Progress, weakest_first

RECORDING = """
import time
from edgesign.tutor.progress import Progress
progress = Progress()
learner = progress.add("Ana").id
while True:
    print(progress.record(learner, "Fists", "A", "right").id, flush=True)
    time.sleep(0.002)  # or it would never let go of the file
"""


def test_reading_makes_no_file(home):
    assert (Progress().learners(), Progress().after(0), Progress().head()) == ([], [], ("", 0))
    assert not home.exists()


def test_a_cursor_meets_every_change_once_though_the_clock_runs_backwards(monkeypatch):
    clock = iter(range(100, 0, -1))
    monkeypatch.setattr(module, "time", type("Clock", (), {"time": lambda: float(next(clock))}))
    progress = Progress()
    ana, bo = progress.add("Ana"), progress.add()
    kept = [progress.record(ana.id, "Fists", sign, "wrong", "S") for sign in "AEM"]
    last = progress.record(bo.id, "Fists", "A", "right")
    progress.delete(bo.id)
    changes = []
    while page := progress.after(changes[-1].seq if changes else 0, limit=2):
        changes += page
    assert changes == [ana, *kept, Deletion(last.seq + 1, bo.id)]
    assert msgspec.json.decode(msgspec.json.encode(changes), type=list[Change]) == changes
    progress.rename(ana.id, "Anna")
    assert progress.after(changes[-1].seq) == [Learner(progress.head()[1], ana.id, "Anna")]


def test_a_name_is_one_learner_however_it_is_typed():
    progress = Progress()
    assert progress.add("Zo\u00eb  Li") == progress.add(" zoe\u0308 LI\n")
    assert [progress.add().name for _ in "12"] == ["Learner 1", "Learner 2"]
    with pytest.raises(ProgressError, match="already"):
        progress.rename(progress.find("learner 1").id, "learner 2")
    with pytest.raises(ProgressError, match="1 to 100"):
        progress.add(" ")


def test_unseen_never_counts_and_two_right_attempts_make_a_miss_good():
    progress = Progress()
    ana = progress.add("Ana").id
    history = {"A": "wr", "B": "uuu", "C": "wrur", "D": "rwuw", "E": "w", "F": "ru"}
    verdicts = {"w": "wrong", "r": "right", "u": "unseen"}
    for sign, tries in history.items():
        for each in tries:
            progress.record(ana, "Mine", sign, verdicts[each])
    standings = progress.standings(ana)
    assert weakest_first(standings) == ["D", "A", "E"]
    assert ("B" in standings, standings["C"].rights, standings["C"].tries) == (False, 2, 3)


def test_a_kill_loses_at_most_the_attempt_in_hand_while_threads_write_too():
    progress, chance, told = Progress(), random.Random(1), []
    bo = progress.add("Bo").id
    for _ in range(3):
        with subprocess.Popen([sys.executable, "-c", RECORDING], stdout=subprocess.PIPE) as desk:
            told.append(desk.stdout.readline().decode().strip())
            with ThreadPoolExecutor(2) as pool:
                told += pool.map(lambda s: progress.record(bo, "Fists", s, "wrong").id, "ASE")
            time.sleep(chance.uniform(0, 0.02))
            desk.kill()
            told += desk.stdout.read().decode().split()
    kept = [attempt.id for attempt in progress.attempts()]
    assert set(told) <= set(kept)
    assert len(kept) - len(told) <= 3
    assert progress.standings(progress.find("Ana").id)["A"].tries == len(kept) - 9


def test_a_deleted_learner_leaves_no_trace_in_any_file(home):
    progress = Progress()
    gone, stays = progress.add("Zebedee First"), progress.add("Ana")
    ids = []
    for number in range(60):
        progress.add(f"Zebe {number} " + "x" * 80)  # so that pages split round the name
        ids.append(progress.record(gone.id, "Private lesson", "SECRETSIGN", "wrong").id)
        progress.record(stays.id, "Fists", "A", "right")
    progress.rename(gone.id, "Zebedee Second")
    assert main(["learners", "--delete", "zebedee second"]) == 0
    (file,) = home.iterdir()
    content = file.read_bytes().lower()
    for trace in ("zebedee", "private lesson", "secretsign", *ids):
        assert trace.encode() not in content
    assert (len(progress.attempts()), file.stat().st_mode & 0o077) == (60, 0)
    with pytest.raises(ProgressError, match="deleted"):
        progress.record(gone.id, "Fists", "A", "right")


def test_the_first_format_opens_whole_and_a_newer_one_is_left_alone(home):
    home.mkdir()
    file = home / module.FILE
    with closing(sqlite3.connect(file)) as database:
        database.executescript(Path(__file__).with_name("progress-1.sql").read_text())
    ana = Progress().find("Ana")
    assert [type(change) for change in Progress().after(0)] == [Learner, Attempt, Attempt, Deletion]
    assert weakest_first(Progress().standings(ana.id)) == ["A"]
    assert Progress().record(ana.id, "Fists", "A", "right").seq == 6
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 2")
    before = file.read_bytes()
    with pytest.raises(ProgressError, match="newer"):
        Progress().add("Bo")
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    "name",
    ["=1+1", "+1", "-A1", "@SUM(A1)", "007", "1-2", "1e3", "TRUE", "March 3", "\uff1d1", "'x"],
)
def test_what_a_spreadsheet_would_change_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


def test_the_command_adds_lists_renames_and_exports(tmp_path, capsys):
    names = ["\u674e\u660e", 'Ana, "Jo"', "Learner 1", "May", "a;=1+1"]
    assert main(["learners", "--add", *names[:-1], "Old"]) == 0
    assert main(["learners", "--rename", "old", names[-1]]) == 0
    for name in names:
        Progress().record(Progress().find(name).id, "=Week", "7", "wrong", "8")
    assert main(["learners", "--learner", "may"]) == 0
    assert capsys.readouterr().out == "May: 0 of 1 right; weak: 7\n"
    file = tmp_path / "out.csv"
    assert main(["learners", "--export", str(file)]) == 0
    assert file.read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(file.read_text("utf-8-sig").splitlines()))
    assert [row["learner"] for row in rows] == [*names[:-1], "a;'=1+1"]
    assert list(rows[0].values())[1:5] == ["'=Week", "'7", "wrong", "'8"]
    assert main(["learners", "--export", str(Progress().path)]) == 1
    assert main(["learners", "--delete", "Nobody"]) == 1
    assert len(Progress().attempts()) == 5
