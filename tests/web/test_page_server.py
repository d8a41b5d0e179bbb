"""The real server and loop, with a scripted pipeline, asked as a browser would ask."""

import http.client
import itertools
import json
import socket
import subprocess
import sys
import threading
import types
from collections import deque
from contextlib import ExitStack, closing

import cv2
import numpy as np
import pytest

from edgesign import settings
from edgesign.avatar.spelling import track
from edgesign.capture.frame import Frame
from edgesign.conversation.conversation import Conversation
from edgesign.devices.rig import Rig
from edgesign.devices.screen import TOO_DARK, Screen
from edgesign.loop import Loop
from edgesign.recognition.reading import Mode, Reading, Word
from edgesign.vision.hands import Hand
from edgesign.web import examples, guard, view
from edgesign.web.api import Api
from edgesign.web.link import Link
from edgesign.web.page import Page
from edgesign.web.state import state_of
from tests.appliance.scripted import ScriptedPipeline, ScriptedSource
from tests.devices import doubles
from tests.devices.doubles import Pty, until

PICTURE = Frame(0.0, np.full((720, 1280, 3), (200, 100, 0), np.uint8))


class Camera(ScriptedSource):
    def next_frame(self, timeout):
        frame = super().next_frame(timeout)
        return PICTURE if frame == "" else frame


class Pipeline(ScriptedPipeline):
    def read(self, frame):
        return super().read("" if frame is PICTURE else frame)


@pytest.fixture
def start(monkeypatch, tmp_path):
    monkeypatch.setenv("EDGESIGN_HOME", str(tmp_path / "home"))
    doubles.hurry(monkeypatch)

    def start(on_network=False, port=0, **flags):
        flags = {"speech": {"output": "off"}, "page": {"port": port}, **flags}
        chosen = settings.override(settings.Settings(), flags)
        page, source, pipeline = Page(chosen), Camera(), Pipeline()
        page.on_network = on_network  # while the socket stays on loopback
        rig = stack.enter_context(Rig(chosen, page=page))
        thread = threading.Thread(target=Loop(source, pipeline, Conversation(), rig, page).run)
        thread.start()
        stack.callback(thread.join)
        stack.callback(setattr, rig, "quit", True)
        page.tried.wait(20)
        port = int(page.url.split(":")[2].strip("/")) if page.url else 0
        return types.SimpleNamespace(page=page, source=source, pipeline=pipeline, port=port)

    with ExitStack() as stack:
        yield start


def ask(device, path, body=None, token="", **headers):
    headers = {guard.TOKEN: token} | {name.replace("_", "-"): v for name, v in headers.items()}
    content = body if body is None or isinstance(body, bytes) else json.dumps(body)
    with closing(http.client.HTTPConnection("127.0.0.1", device.port, timeout=30)) as connection:
        sent = {name: value for name, value in headers.items() if value is not None}
        connection.request("GET" if body is None else "POST", path, content, sent)
        response = connection.getresponse()
        response.content = response.read()
    if "json" in response.headers.get("Content-Type", ""):
        response.json = json.loads(response.content)
    return response


def turns(device):
    return [(turn["label"], turn["text"]) for turn in ask(device, "/api/state").json["turns"]]


@pytest.mark.parametrize(
    ("address", "on_network"),
    [("auto", False), ("127.0.0.1", False), ("0.0.0.0", True), ("192.168.1.7", True)],
)
def test_every_address_but_loopback_needs_pairing(address, on_network):
    chosen = settings.override(settings.Settings(), {"page": {"address": address}})
    assert Page(chosen).on_network == on_network


def test_it_is_on_loopback_by_default_and_a_taken_port_is_a_fault(start, capfd):
    first = start()
    assert f"The page is at http://127.0.0.1:{first.port}/\n" in capfd.readouterr().err
    second = start(port=first.port)
    assert until(lambda: second.page.screen.faults)[0].problem == "port in use"


def test_the_loop_imports_neither_the_web_library_nor_the_speech_model():
    heavy = "{'aiohttp', 'onnxruntime', 'huggingface_hub', 'av'}"
    program = f"import sys, edgesign.appliance; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_other_sites_can_neither_read_nor_drive_it(start):
    device = start()
    strangers = [
        {"Host": "other.example"},
        {"Host": f"127.0.0.1.other.example:{device.port}"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "same-site"},
        {"token": None},
    ]
    for headers in strangers:
        for path, body in (("state", None), ("view", None), ("say", {"text": "Hi"})):
            assert ask(device, f"/api/{path}", body, **headers).status == 403, (path, headers)
    assert ask(device, "/", Host="other.example").status == 403
    assert turns(device) == []
    assert ask(device, "/api/state", Host="localhost:9", Origin="http://localhost:9").status == 200
    for path in ("/", "/api/state", "/api/view", "/absent", "/..", "/../page.py"):
        response = ask(device, path)
        assert response.status == (404 if "absent" in path or ".." in path else 200)
        assert response.headers["Cache-Control"] == "no-store"
        assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]
        assert "Access-Control-Allow-Origin" not in response.headers


def test_on_a_network_everything_needs_the_code_from_the_display(start, tmp_path, capfd, caplog):
    api = Api(Link(Page(settings.Settings()), deque()), on_network=True)
    routes = [(r.path, None if r.method == "GET" else {}) for r in api.routes() + api.door.routes()]
    with closing(Pty(tmp_path / "port")) as port:
        device = start(on_network=True, displays=["terminal", f"serial:{port.link}"])
        opened = {path for path, body in routes if ask(device, path, body, "guess").status != 401}
        assert opened == {"/api/code", "/api/pair"}
        code = until(lambda: [row for row in port.rows() if row.startswith("Pair")])[0][5:]
    assert ask(device, "/api/pair", {"text": "1"}).status == 403
    token = ask(device, "/api/pair", {"text": code}).json["token"]
    state = ask(device, "/api/state", token=token)
    assert state.status == 200
    until(lambda: not device.page.screen.pairing)
    kept = [*capfd.readouterr(), caplog.text, (tmp_path / "home/paired.json").read_text()]
    for secret in (code, code.replace(" ", ""), token):
        assert secret not in "".join(kept) + state.content.decode()
    assert ask(device, "/api/unpair", {}, token).status == 200
    assert ask(device, "/api/state", token=token).status == 401


def test_both_sides_show_in_order_and_one_action_erases_them(start, tmp_path):
    device = start()
    device.source.frames.put(Word("ANA", 0.9, ("ANNA",)))
    until(lambda: turns(device))
    ask(device, "/api/choose", {"text": "ANNA"})
    ask(device, "/api/reply", {"text": " Hello\n\x01Anna "})
    ask(device, "/api/say", {"text": "Hi"})
    until(lambda: len(turns(device)) == 4)
    assert turns(device)[1:] == [("Signed", "ANNA"), ("Reply", "Hello Anna"), ("Signed", "Hi")]
    ask(device, "/api/act", {"action": "clear"})
    ask(device, "/api/act", {"action": "repeat"})
    until(lambda: not turns(device))
    assert b"ANA" not in ask(device, "/api/state").content
    assert ask(device, "/api/avatar", {"turn": 2}).status == 410
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize(
    ("path", "body", "error"),
    [
        ("say", {"text": " \n"}, "Type something"),
        ("say", {"text": "x" * 501}, "at most 500"),
        ("say", {"text": "x" * 100_000}, "too long"),
        ("say", b'{"text": "\xff"}', "cannot be read"),
        ("reply", {"text": "\ud800"}, "cannot be read"),
        ("act", {"action": "explode"}, "cannot be read"),
        ("avatar", {"turn": 0, "t": -1}, "cannot be read"),
        ("record-sign", {"name": " "}, "1 to 60"),
        ("keep-sign", {}, "Record the sign first"),
    ],
)
def test_a_bad_request_is_explained_and_changes_nothing(start, path, body, error):
    device = start()
    response = ask(device, f"/api/{path}", body)
    assert (response.status // 100, error in response.json["error"]) == (4, True)
    assert turns(device) == []


def test_pictures_are_encoded_only_on_request_and_a_stuck_viewer_holds_up_nothing(
    start, monkeypatch
):
    drawn, encoded = [], view.encoded
    monkeypatch.setattr(view, "encoded", lambda *seen: drawn.append(1) or encoded(*seen))
    device = start()

    def frames_flow():
        goal = device.pipeline.frames + 30
        until(lambda: device.pipeline.frames > goal)

    ask(device, "/api/state")
    frames_flow()
    assert not drawn
    picture = cv2.imdecode(np.frombuffer(ask(device, "/api/view").content, np.uint8), 1)
    assert picture.shape == (270, 480, 3)
    assert np.allclose(picture[100, 100], (200, 100, 0), atol=4)
    frames_flow()
    assert len(drawn) == 1
    with socket.create_connection(("127.0.0.1", device.port)) as stuck:  # it never reads
        for path in ["/page.css"] * 2000 + ["/api/view"]:
            stuck.send(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        frames_flow()
        assert ask(device, "/api/view").status == 200


def test_the_view_marks_a_moving_hand_in_every_picture(start):
    points = next(joints.hands[0] for joints in track("B") if len(joints.hands))
    skipped = Reading(0.0, Mode.LETTERS, hand_seen=True)
    moving = Reading(0.0, Mode.LETTERS, hand_seen=True, signer=Hand(points, travelling=True))
    device, readings = start(), itertools.cycle([skipped, skipped, moving])
    plain = ask(device, "/api/view").content
    device.pipeline.read = lambda frame: next(readings)
    ask(device, "/api/view")
    assert plain not in [ask(device, "/api/view").content for _ in range(4)]


@pytest.mark.parametrize(
    ("notice", "ok", "detail"),
    [
        ("Desk 3", True, "ready"),
        ("Shutting down", True, "ready"),
        (TOO_DARK, False, "Too dark. Add light, and uncover the lens."),
    ],
)
def test_of_the_notices_only_darkness_is_the_cameras_health(notice, ok, detail):
    state = state_of(Screen(notice=notice), [])
    assert state["health"] == [{"part": "Camera", "ok": ok, "detail": detail}]
    assert state["alerts"] == [notice]


def test_choosing_a_mode_ends_the_word_and_passes_through_no_other_mode(start):
    device = start()
    device.pipeline.act = None
    device.source.frames.put("HI")
    until(lambda: device.page.screen.draft.text == "HI")
    assert ask(device, "/api/mode", {"mode": "auto"}).status == 200
    until(lambda: device.page.screen.mode is Mode.AUTO)
    assert turns(device) == [("Signed", "HI")]


def test_a_fault_shows_with_its_fix_and_ends_a_recording(start, monkeypatch):
    monkeypatch.setattr(examples, "NO_FRAMES_S", 0.2)
    device = start()
    device.source.fault, device.source.advice = "No camera", "Plug one in."
    until(lambda: device.page.screen.faults and b"Speaker" in ask(device, "/api/state").content)
    assert ask(device, "/api/state").json["alerts"] == ["No camera"]
    health = {part.pop("part"): part for part in ask(device, "/api/state").json["health"]}
    assert health["Camera"] == {"ok": False, "detail": "No camera. Plug one in."}
    assert health["Speaker"]["ok"]
    assert ask(device, "/api/record-sign", {"name": "tea"}).status == 200
    until(lambda: not ask(device, "/api/state").json["teaching"]["recording"])
    assert "no picture" in ask(device, "/api/state").json["teaching"]["prompt"]
    device.source.frames.put(Word("BACK", 0.9))
    until(lambda: turns(device) == [("Signed", "BACK")])
