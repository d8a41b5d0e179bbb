"""`edgesign classroom` and its page."""

import base64
import json
import os
import subprocess
import sys

import pytest

from edgesign import checks, cli
from edgesign.avatar.spelling import Hold, spell
from edgesign.capture.tracks import joints
from edgesign.recognition.taught import store
from tests.classroom.staff import practise
from tests.web.booth import (
    CHECKOUT,
    FPS,
    Booth,
    chromium,
    film,
    has_chromium,
    resize,
    texts,
    tracked,
)
from tests.web.test_page_browser import FAULTS
from tests.words.made_up import made, sign
from tools.classroom_room import Teacher, rows_of, until

NAME = '=1+<img src=x>, "Zoë"/#'


class Tab:
    def __init__(self, browser, url):
        self.browser = browser
        browser.switch_to.new_window("window")  # a tab would be hidden, and stop following
        self._handle = browser.current_window_handle
        resize(browser, 1366, 800)
        browser.get(url)

    def __call__(self, selector):
        self.browser.switch_to.window(self._handle)
        return until(lambda: self.browser.find_elements("css selector", selector))[0]

    def sees(self, selector, text):
        self(selector)
        until(lambda: any(text in each for each in texts(self.browser, selector)))

    def answer(self, selector, text=None):
        self(selector).click()
        dialog = self.browser.switch_to.alert
        if text:
            dialog.send_keys(text)
        dialog.accept()


def real_desk(broker, folder, stack):
    """`edgesign run` on the settings that are copied to every desk, with the booth's camera."""
    (folder / "camera").mkdir(parents=True)
    command = [sys.executable, "-m", "tests.web.booth", "run", "--source", folder / "camera"]
    command += ["--config", broker.folder / "desk.toml", "--port", "0"]
    command += ["--microphone", "off", "--speech", "off"]
    variables = os.environ | {"PACE": "3", "EDGESIGN_HOME": str(folder)}
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    process = subprocess.Popen(command, cwd=CHECKOUT, env=variables, text=True, **streams)
    stack.enter_context(process)
    stack.callback(process.terminate)
    return Booth(process, folder / "camera")


@pytest.mark.skipif(not has_chromium(), reason="needs chromium and chromium-driver")
def test_a_lesson_goes_from_the_teachers_page_through_a_desks_attempts_to_the_csv(
    broker, teacher, tmp_path, stack
):
    store.Store(teacher.home / store.FILE).add([sign("Rex", "L", "circle")])
    device, browser = real_desk(broker, tmp_path / "desk", stack), stack.enter_context(chromium())
    downloads = {"behavior": "allow", "downloadPath": str(tmp_path)}
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
    page = Tab(browser, teacher.url)
    page.sees("#online", "1 of 1 desks online")
    page.answer(".name", "<b>Window")
    page("#source [value=typed]").click()
    page("#title").send_keys("Week 3")
    page("#signs").send_keys("L\nRex: the class's dog")
    page("#send").click()
    page.sees("#sent", "Sent Week 3, with the taught signs Rex.")
    page.sees("#delivered", "1 of 1 desks have this lesson")

    desk = Tab(browser, device.url)
    desk.sees("#tutor-heading", "Who is practising?")
    desk("#tutor input").send_keys(NAME, "\n")
    desk.sees("#options .primary strong", "Week 3")
    desk("#options .primary").click()
    desk.sees("#target", "L")
    device.show(film(spell([Hold("Y", 1.5)], fps=FPS), tmp_path / "y.avi"))
    page.sees("#confusions td", "Y")
    device.show(film(spell([Hold("L", 1.5)], fps=FPS), tmp_path / "l.avi"))
    desk.sees("#target", "Rex")
    take = made("L", "circle", seed=7, fps=FPS)
    device.show(tracked(joints(take.t, take.hands), tmp_path / "rex.npz"))
    page.sees("#desks td", "2 of 3")
    page("#show-names").click()
    desk.sees("#alerts", "<b>Window")

    page.sees(".learner", NAME)
    for size in ((320, 640, "dark"), (1366, 800, "light")):
        resize(browser, *size)
        assert browser.execute_script(FAULTS, size[0]) == []
    assert texts(browser, "main img, main b") == []
    page("#export").click()
    until((tmp_path / "results.csv").exists)
    rows = rows_of((tmp_path / "results.csv").read_bytes())
    assert {(row["desk"], row["learner"], row["lesson"]) for row in rows} == {
        ("'<b>Window", f"'{NAME}", "Week 3")
    }
    assert [(row["sign"], row["verdict"], row["read_as"]) for row in rows] == [
        ("L", "wrong", "Y"),
        ("L", "right", ""),
        ("Rex", "right", ""),
    ]

    (tmp_path / "Colours.csv").write_bytes(b"\xef\xbb\xbfWord;Note\r\nA;Zo\xc3\xab\r\n")
    page("#source [value=file]").click()
    page("#upload").send_keys(str(tmp_path / "Colours.csv"))
    page("#send").click()
    page.sees("#shown :checked", "Colours")
    desk("[data-move=back]").click()
    desk.sees("#options .primary strong", "Colours")
    page.answer("#withdraw")
    page.sees("#shown :checked", "Week 3")
    desk.sees("#options .primary strong", "Week 3")
    assert "Colours" not in texts(browser, "#options strong")
    page.answer("#desks td button")
    page.sees("#desks td", "No learner yet")
    assert teacher.results() == []
    assert [entry for entry in browser.get_log("browser") if entry["source"] != "network"] == []
    assert not (teacher.home / "models").exists()


def test_the_page_refuses_bad_requests_and_other_sites(teacher, new_desk):
    desk = new_desk()
    practise(desk, "Sam")
    until(teacher.attempts)

    def file(content):
        return {"name": "list.txt", "content": base64.b64encode(content).decode()}

    for path, body, cause in [
        ("send-typed", {"title": "Week 1", "text": "A\nhelo"}, "Did you mean"),
        ("send-typed", {"title": "Week 1", "text": "helo\nplese\nA\nxyz"}, "unknown: plese, xyz."),
        ("send-typed", {"title": " ", "text": "A"}, "title"),
        ("send-typed", {"title": "Week 1", "text": ""}, "no signs"),
        ("send-file", file("A".encode("utf-16")), "UTF-8"),
        ("send-file", file(b"A\n" * 500_001), "larger than 1 MB"),
        ("send-lesson", {"text": str(CHECKOUT / "edgesign/tutor/course/02-fists.txt")}, "gone"),
        ("rename-desk", {"number": 1, "name": ""}, "1 to 32"),
        ("delete-learner", {"number": 2**70}, "cannot be read"),
    ]:
        status, answer = teacher.request(path, body)
        assert status == 400 and cause in json.loads(answer)["error"]
    for headers in ({"Origin": "http://elsewhere.example"}, {"Host": "elsewhere.example"}):
        assert teacher.request("results", **headers)[0] == 403
        assert teacher.request("delete-learner", {"number": 1}, **headers)[0] == 403
    assert (teacher.ask("class")["sent"], teacher.attempts()) == (False, 1)

    for lesson in teacher.ask("lessons")["lessons"]:
        assert teacher.ask("send-lesson", {"text": lesson["title"]})["taught"] == []
    until(lambda: (assigned := desk.library.shelf().assigned) and assigned.title == lesson["title"])


def test_on_a_network_only_a_browser_paired_with_the_teacher_gets_in(broker, tmp_path):
    with Teacher(broker, tmp_path / "teacher", "--page", "0.0.0.0") as teacher:
        teacher.url = f"http://127.0.0.1:{teacher.url.rpartition(':')[2]}"
        assert [teacher.request(path)[0] for path in ("state", "class", "results")] == [401] * 3
        teacher.ask("code", {})
        code = next(line for line in teacher.process.stderr if line.startswith("Pair"))
        teacher.token = teacher.ask("pair", {"text": code})["token"]
        assert teacher.desks() == []
    assert not (teacher.home / "paired.json").exists()


def test_the_command_and_the_doctor_name_the_fix(broker, capsys):
    def finding(user):
        found = checks.check_all(broker.folder / f"{user}.toml", {})
        return next(each for each in found if each.part == "Classroom")

    assert cli.main(["classroom", "--config", os.devnull]) == 1
    assert "--set-up" in capsys.readouterr().err
    assert (finding("desk").fix, finding("teacher").fix) == ("", "")
    file = broker.folder / "desk.toml"
    file.write_text(file.read_text().replace('password = "', 'password = "x'))
    assert "needs desk.toml" in finding("desk").fix
    broker.stop()
    assert "Start Mosquitto" in finding("desk").fix
