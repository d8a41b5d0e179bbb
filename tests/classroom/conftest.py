import shutil
from contextlib import ExitStack

import pytest

from edgesign.classroom import set_up
from tools.classroom_room import Broker, Desk, Teacher


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def path(tmp_path):
    return tmp_path / "classroom.sqlite"


@pytest.fixture
def broker(tmp_path, stack):
    if not shutil.which(set_up.mosquitto()):
        pytest.skip("needs mosquitto")
    return stack.enter_context(Broker(tmp_path / "the classroom"))


@pytest.fixture
def teacher(broker, tmp_path, stack):
    return stack.enter_context(Teacher(broker, tmp_path / "teacher"))


@pytest.fixture
def new_desk(broker, tmp_path, stack):
    def new_desk(name="desk", started=True):
        desk = Desk(broker.settings_of("desk"), tmp_path / name, board=name)
        return stack.enter_context(desk) if started else desk

    return new_desk
