import os
import shutil
import subprocess
import zipfile

import pytest

from edgesign.errors import ModelError
from edgesign.networks import store
from edgesign.networks.interpreter import Network

WHEEL = "mediapipe-0.10.18-cp311-cp311-manylinux2014_aarch64.whl"


@pytest.fixture(scope="module")
def originals():
    return store.set_up()


@pytest.fixture(scope="module")
def wheel(originals, tmp_path_factory):
    path = tmp_path_factory.mktemp("wheel") / WHEEL
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in store.SHA256:
            archive.write(originals / name, f"mediapipe/modules/some_folder/{name}")
    return path


@pytest.fixture
def models(originals, tmp_path, monkeypatch):
    """An empty models' folder, on a computer whose pip finds nothing."""
    monkeypatch.setenv("EDGESIGN_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    return tmp_path / "models"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*")}


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


def test_offline_it_says_what_to_do_and_keeps_nothing(models, capfd):
    with pytest.raises(ModelError, match=r"Connect to the internet.*setup --from"):
        store.face_network()
    assert not contents(models)
    assert capfd.readouterr().out == ""


def test_first_use_fetches_and_converts_once(models, wheel, monkeypatch):
    def download(command, **options):
        (folder,) = (part for part in command if part.startswith("--dest="))
        fetched.append(shutil.copy(wheel, folder.removeprefix("--dest=")))
        return subprocess.CompletedProcess(command, 0)

    fetched = []
    monkeypatch.setattr(subprocess, "run", download)
    for name, size in store.INT8:
        Network(store.int8_network(name, size))
    assert len(fetched) == 1
    assert len(contents(models)) == len(store.SHA256) + len(store.INT8)


@pytest.mark.parametrize("given", ["the wheel", "its folder", "a folder of networks"])
def test_the_networks_can_come_from_a_disk(models, originals, wheel, given):
    store.fetch({"the wheel": wheel, "its folder": wheel.parent}.get(given, originals))
    assert contents(models) == {name: (originals / name).read_bytes() for name in store.SHA256}


def test_a_network_with_the_wrong_checksum_is_not_kept(models, originals, tmp_path):
    source = shutil.copytree(originals, tmp_path / "source")
    flip_a_bit(source / store.PALM)
    with pytest.raises(ModelError, match="wrong checksum"):
        store.fetch(source)
    assert not contents(models)


@pytest.mark.parametrize("fault", ["cut off", "garbled", "absent"])
def test_a_faulty_wheel_is_named(models, wheel, tmp_path, fault):
    content = wheel.read_bytes()
    faulty = {"cut off": content[:-500], "garbled": content[:90] + b"\xff" * 99 + content[189:]}
    if fault in faulty:
        (tmp_path / WHEEL).write_bytes(faulty[fault])
    with pytest.raises(ModelError, match="nor a whole mediapipe"):
        store.fetch(tmp_path / WHEEL)
    assert not contents(models)


def test_an_interrupted_write_leaves_no_part_of_a_file(models, wheel, monkeypatch):
    def interrupt(descriptor):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        store.fetch(wheel)
    assert not contents(models)


def test_a_folder_that_cannot_be_written_names_the_fix(models, wheel):
    models.touch()
    with pytest.raises(ModelError, match="Set EDGESIGN_MODELS"):
        store.fetch(wheel)


def test_a_damaged_converted_network_is_mended_offline(models, originals):
    shutil.copytree(originals, models)
    converted = store.int8_network(store.LANDMARK, 224)
    flip_a_bit(converted)
    damaged = converted.read_bytes()
    store.set_up()
    assert converted.read_bytes() != damaged
    Network(converted)


def test_a_damaged_original_is_replaced(models, originals, wheel):
    shutil.copytree(originals, models)
    flip_a_bit(models / store.PALM)
    store.set_up(wheel)
    assert (models / store.PALM).read_bytes() == (originals / store.PALM).read_bytes()


def test_set_up_writes_nothing_when_all_is_well(models, originals, monkeypatch):
    shutil.copytree(originals, models)
    monkeypatch.delattr(os, "fsync")
    assert store.set_up() == models
