"""Writes all that a classroom needs into one folder: the broker's files and both settings files."""

import ipaddress
import os
import pwd
import secrets
import shutil
import ssl
import subprocess
import tempfile
from pathlib import Path

from edgesign.classroom.errors import ClassroomError
from edgesign.classroom.messages import ACL, DESK, LARGEST_PACKET, TEACHER
from edgesign.classroom.wire import fingerprint_of

MOSQUITTO = "/usr/sbin/mosquitto"
_BROKER = """\
# The classroom's broker. It keeps nothing on disk: results wait on the desks.
user {owner}
listener {listener}
certfile {folder}/broker.crt
keyfile {folder}/broker.key
allow_anonymous false
password_file {folder}/passwords
acl_file {folder}/acl
persistence false
max_packet_size {largest}
set_tcp_nodelay true
connection_messages false
"""
_UNIT = """\
[Unit]
Description=edgesign classroom broker
After=network.target

[Service]
User={owner}
WorkingDirectory={folder}
ExecStart={program} -c mosquitto.conf
Restart=always
RestartSec=1
NoNewPrivileges=yes
ProtectSystem=strict
ProtectHome=read-only

[Install]
WantedBy=multi-user.target
"""
_SETTINGS = """\
{heading}

[classroom]
broker = "{host}"
port = {port}
password = "{password}"
fingerprint = "{fingerprint}"
"""
_HEADINGS = {
    TEACHER: "# The teacher's settings. This password reads every result: keep it off the desks.",
    DESK: "# The settings for every desk. Keys such as displays go here, above the first [section]."
    "\n\n[tutor]\nstart = true",
}
_CERTIFY = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 36500"
    " -subj /CN=edgesign -keyout broker.key -out broker.crt"
)


def write(folder: Path, host: str, port: int) -> None:
    """Desks will look for the broker at ``host``. Writes the whole folder or nothing."""
    folder = folder.resolve()
    if not str(folder).isprintable():
        raise ClassroomError(f"Mosquitto cannot read a path such as {str(folder)!a}.")
    try:
        if folder.exists() and any(folder.iterdir()):
            raise ClassroomError(
                f"{folder} is not empty, and new passwords would lock the desks out. "
                "Name a new folder."
            )
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, "draft")
            draft.mkdir(0o700)
            _fill(draft, folder, host, port)
            draft.replace(folder)
    except OSError as error:
        raise ClassroomError(f"Cannot write {folder}: {error.strerror}.") from error


def mosquitto() -> str:
    return shutil.which("mosquitto") or MOSQUITTO


def _fill(draft: Path, folder: Path, host: str, port: int) -> None:
    owner = pwd.getpwuid(os.getuid()).pw_name
    local = _is_loopback(host)
    _run(_CERTIFY, draft)
    fingerprint = fingerprint_of(ssl.PEM_cert_to_DER_cert((draft / "broker.crt").read_text()))
    passwords = {user: secrets.token_hex(16) for user in _HEADINGS}
    files = {
        "acl": ACL,
        "passwords": "".join(f"{user}:{password}\n" for user, password in passwords.items()),
        "mosquitto.conf": _BROKER.format(
            owner=owner,
            listener=f"{port} {host}" if local else port,
            folder=folder,
            largest=LARGEST_PACKET,
        ),
        "edgesign-broker.service": _UNIT.format(
            owner=owner, folder=str(folder).replace("%", "%%"), program=mosquitto()
        ),
    }
    for user, password in passwords.items():
        files[f"{user}.toml"] = _SETTINGS.format(
            heading=_HEADINGS[user],
            host=host if local or user == DESK else "127.0.0.1",
            port=port,
            password=password,
            fingerprint=fingerprint,
        )
    for name, text in files.items():
        (draft / name).touch(0o600)
        (draft / name).write_text(text, "utf-8")
    _run("mosquitto_passwd -U passwords", draft)  # hashes them in place


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _run(command: str, folder: Path) -> None:
    program = command.split()[0]
    try:
        subprocess.run(command.split(), cwd=folder, capture_output=True, text=True, check=True)
    except FileNotFoundError as error:
        raise ClassroomError(
            f"{program} is not installed. Run: sudo apt install mosquitto openssl"
        ) from error
    except subprocess.CalledProcessError as error:
        raise ClassroomError(f"{program} failed: {error.stderr.strip()}") from error
