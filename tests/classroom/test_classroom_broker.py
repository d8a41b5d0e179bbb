"""The broker's files, as `--set-up` writes them, and what they let each password do."""

import os
import resource
import secrets
import shutil
import socket
import stat
import subprocess

import msgspec
import pytest
from msgspec.structs import replace

from edgesign import cli, settings
from edgesign.classroom import messages
from edgesign.classroom.errors import BrokerError
from edgesign.classroom.messages import CALL, CATALOGUE, FROM, PARCEL, TO, Cursor, Report
from edgesign.classroom.wire import Wire
from tests.classroom.staff import desks, ids, practise, teaching
from tests.words.made_up import sign
from tools.classroom_room import LOOPBACK, Desk, free_port, until
from tools.wheel import CHECKOUT


def heard_before(wire, last):
    """The broker keeps a sender's order, so whatever has not come by then was stopped."""
    heard = []
    until(lambda: heard.extend(wire.receive(0.1)) or last in heard)
    return heard[: heard.index(last)]


@pytest.fixture
def join(broker, stack):
    def join(user, *topics, client_id=None, will="nowhere"):
        wire = Wire(broker.settings_of(user), user, client_id or secrets.token_hex(16))
        wire._client.will_set(will, b"forged")
        stack.enter_context(wire)
        for topic in topics:
            wire.subscribe(topic, retained=True)
        return wire

    return join


def test_a_desk_reads_only_what_is_for_all_desks_and_its_own_mailbox(broker, join, new_desk, path):
    curious = join("desk", "#", "$SYS/#", f"{FROM}+", f"{TO}+", f"$share/all/{FROM}+")
    with teaching(broker, path) as (book, _):
        made = practise(new_desk(), "Sam")
        until(lambda: ids(book) == made)
    join("teacher").send(CALL, b"last")
    assert {topic for topic, _ in heard_before(curious, (CALL, b"last"))} <= {CALL, CATALOGUE}


def test_all_that_leaves_a_desk_is_in_the_manuals_list(broker, join, new_desk, path):
    desk, listener, reports = new_desk(), join("teacher", f"{FROM}+"), []
    desk.store.add([sign("Rex", "L", "circle")])
    practise(desk, "Sam")

    def changes():
        reports.extend(msgspec.msgpack.decode(sent)["message"] for _, sent in listener.receive(0.1))
        return [change for report in reports for change in report["changes"]]

    with teaching(broker, path):
        learner, attempt = until(changes)[:2]
    assert reports[-1].keys() == {"key", "number", "status", "inherited", "after", "changes"}
    assert reports[-1]["status"].keys() == {"host", "taken", "refused"}
    assert learner.keys() == {"type", "seq", "id", "name"}
    facts = {"learner", "lesson", "sign", "verdict", "read_as", "time"}
    assert attempt.keys() == learner.keys() | facts


def test_a_desk_can_send_no_lesson_and_no_receipt_and_report_as_no_other(join):
    teacher, other = join("teacher", "#"), join("desk", "#", client_id="other")
    join("desk", client_id="rogue", will=CATALOGUE)
    rogue = join("desk", client_id="rogue")  # ends the first, whose will is then due
    for topic in (CATALOGUE, f"{PARCEL}1", CALL, f"{TO}other", f"{FROM}other", "elsewhere"):
        rogue.send(topic, b"forged", retain=True)
    rogue.send(f"{FROM}rogue", b"last")
    assert heard_before(teacher, (f"{FROM}rogue", b"last")) == []
    teacher.send(f"{TO}other", b"last")
    assert heard_before(other, (f"{TO}other", b"last")) == []


@pytest.mark.parametrize("wildcard", ["+", "#"])
def test_a_wildcard_for_a_client_id_opens_no_mailbox(join, wildcard):
    wild = join("desk", "#", client_id=wildcard)
    teacher = join("teacher")
    teacher.send(f"{TO}other", b"private")
    teacher.send(CALL, b"last")
    assert heard_before(wild, (CALL, b"last")) == []


def test_bad_reports_are_refused_and_harm_nothing(broker, join, new_desk, path):
    key, desk = secrets.token_hex(16), new_desk()
    made = practise(desk, "Sam")
    attempt = desk.progress.attempts()[0]
    payloads = [
        b"\xff not a message",
        b"\x91" * 100_000,
        b"x" * (2 * messages.LARGEST_REPORT),
        messages.encode(Report("no key", 1)),
        messages.encode(Report(key, 1, changes=[attempt] * (messages.MOST_CHANGES + 1))),
        messages.encode(Report(key, 1, changes=[replace(attempt, name="two\nlines")])),
        messages.encode(Report(key, 1, changes=[replace(attempt, time=float("nan"))])),
        messages.encode(Report(key, 1, after=Cursor(2**64 - 1))),
        messages.encode(Report(key, 1)).replace(b"format\x01", b"format\x02"),
    ]
    with teaching(broker, path) as (book, hub):
        desk.name()
        rogue = join("desk", client_id="rogue")
        for payload in payloads:
            rogue.send(f"{FROM}rogue", payload)
        until(lambda: rogue.receive(0) or "newer edgesign" in "".join(hub.alerts))
        made += practise(desk, "Sam")
        until(lambda: ids(book) == sorted(made))
        assert len(desks(book)) == 1


def test_each_way_of_failing_to_connect_names_its_cause(broker):
    right = broker.settings_of("desk")
    for user, chosen, cause in [
        ("teacher", right, "refused the teacher's password"),
        ("desk", replace(right, password=""), "refused the desk's password"),
        ("desk", replace(right, fingerprint="0" * 64), "not this classroom's"),
        ("desk", replace(right, port=free_port()), "No broker is running"),
    ]:
        with pytest.raises(BrokerError, match=cause), Wire(chosen, user, "probe"):
            pass


def test_a_desk_works_past_the_descriptors_that_select_can_watch(broker, new_desk, stack):
    if resource.getrlimit(resource.RLIMIT_NOFILE)[0] < 1200:
        pytest.skip("needs more descriptors")
    for _ in range(1024):
        stack.callback(os.close, os.open(os.devnull, os.O_RDONLY))
    desk = new_desk()
    until(lambda: desk.link.state == "waiting for the teacher")


def test_a_broker_that_never_answers_is_no_fault_and_holds_nothing_up(broker, tmp_path):
    with socket.create_server((LOOPBACK, 0)) as silent:
        chosen = replace(broker.settings_of("desk"), port=silent.getsockname()[1])
        with Desk(chosen, tmp_path / "desk") as desk:
            with silent.accept()[0] as connection:
                assert chosen.password.encode() not in connection.recv(65536)
                assert practise(desk, "Sam")
                assert (desk.link.state, desk.link.check()) == ("connecting", None)
            until(lambda: "is not the classroom's broker" in desk.link.state)
            assert desk.link.check() is None
            silent.close()


def test_the_set_up_is_private_and_is_never_written_over(broker, capsys):
    files = {file.name: file.read_bytes() for file in broker.folder.iterdir()}
    modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in broker.folder.iterdir()}
    assert {name for name in modes if modes[name] != 0o600} <= {"broker.crt"}
    for user in ("teacher", "desk"):
        password = broker.settings_of(user).password.encode()
        assert [name for name in files if password in files[name]] == [f"{user}.toml"]
    assert cli.main(["classroom", "--set-up", str(broker.folder)]) == 1
    assert "is not empty" in capsys.readouterr().err
    assert {file.name: file.read_bytes() for file in broker.folder.iterdir()} == files


def test_a_set_up_for_a_network_sends_the_desks_there_and_systemd_takes_its_unit(broker, tmp_path):
    folder = tmp_path / "100% room"
    assert cli.main(["classroom", "--set-up", str(folder), "--broker", "teacher.local"]) == 0
    desk, teacher = (settings.load(folder / f"{user}.toml") for user in ("desk", "teacher"))
    assert (desk.classroom.broker, teacher.classroom.broker) == ("teacher.local", LOOPBACK)
    assert desk.tutor.start
    assert "\nlistener 8883\n" in (folder / "mosquitto.conf").read_text()
    if shutil.which("systemd-analyze"):
        unit = shutil.copy(folder / "edgesign-broker.service", tmp_path)
        subprocess.run(["systemd-analyze", "verify", "--recursive-errors=no", unit], check=True)


def test_the_installer_keeps_the_teachers_password_off_a_desk(broker, tmp_path):
    flags = ["--root", tmp_path / "root", "--settings", broker.folder / "teacher.toml"]
    done = subprocess.run(["bash", CHECKOUT / "tools/install.sh", *flags], capture_output=True)
    assert done.returncode and b"Desks take desk.toml" in done.stderr
    assert not (tmp_path / "root").exists()


@pytest.mark.parametrize("broker_flag", ['a"b', "host:port", "host:0", "a b"])
def test_a_mistyped_broker_writes_nothing(tmp_path, broker_flag, capsys):
    assert cli.main(["classroom", "--set-up", str(tmp_path / "a"), "--broker", broker_flag]) == 1
    assert "cannot be" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
