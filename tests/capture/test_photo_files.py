import io
import os
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

from edgesign.capture.files import open_recording, read_photo
from edgesign.errors import InputError


def card(width=96, height=64):
    """Red at the top left and blue at the bottom left, so that any turn or mirror shows."""
    pixels = np.full((height, width, 3), (30, 160, 60), np.uint8)
    pixels[: height // 2, : width // 2] = (220, 20, 20)
    pixels[height // 2 :, : width // 2] = (20, 20, 220)
    return Image.fromarray(pixels)


def assert_shows(photo, picture):
    expected = np.asarray(picture.convert("RGB"))[..., ::-1]
    assert photo.image.dtype == np.uint8
    assert photo.image.shape == expected.shape
    assert np.abs(photo.image.astype(int) - expected).mean() < 6


@pytest.mark.parametrize(
    ("mode", "kind"),
    [
        *(("RGB", kind) for kind in ("JPEG", "PNG", "BMP", "WEBP", "TIFF", "PPM", "GIF")),
        *((mode, "PNG") for mode in ("L", "LA", "P", "RGBA", "1")),
        ("CMYK", "JPEG"),
        ("L", "JPEG"),
    ],
)
def test_any_kind_of_photo_gives_blue_green_red_whatever_its_name(tmp_path, mode, kind):
    picture = card().convert(mode)
    picture.save(tmp_path / "mislabelled.mp4", kind)
    (photo,) = open_recording(tmp_path / "mislabelled.mp4")
    assert_shows(photo, picture)


@pytest.mark.parametrize("suffix", ["jpg", "png", "tiff"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientation_is_applied(tmp_path, orientation, suffix):
    stored = card()
    stored.getexif()[0x0112] = orientation
    stored.save(tmp_path / f"turned.{suffix}", exif=stored.getexif())
    upright = ImageOps.exif_transpose(stored)
    photo = read_photo(tmp_path / f"turned.{suffix}")
    assert_shows(photo, upright)
    assert photo.size == upright.size


def test_a_broken_exif_block_does_not_lose_the_photo(tmp_path):
    card().save(tmp_path / "a.jpg", exif=b"Exif\0\0II*\0\xff\xff\xff\x7fnonsense")
    assert_shows(read_photo(tmp_path / "a.jpg"), card())


def test_a_phone_photo_with_a_second_picture_inside_is_one_photo(tmp_path):
    card().save(tmp_path / "a.jpg", "MPO", save_all=True, append_images=[card(8, 8)])
    assert_shows(read_photo(tmp_path / "a.jpg"), card())


@pytest.mark.parametrize("top", [1023, 4095, 65535])
def test_deep_grey_is_scaled_not_clipped(tmp_path, top):
    ramp = np.tile(np.linspace(0, 1, 64), (8, 1))
    Image.fromarray((ramp * top).astype(np.uint16)).save(tmp_path / "deep.png")
    assert_shows(read_photo(tmp_path / "deep.png"), Image.fromarray((ramp * 255).astype(np.uint8)))


def test_what_is_transparent_is_not_seen(tmp_path):
    picture = card().convert("RGBA")
    picture.paste((255, 0, 255, 0), (0, 0, 10, 10))
    picture.save(tmp_path / "cutout.png")
    assert (read_photo(tmp_path / "cutout.png").image[:10, :10] == 128).all()


def test_a_large_photo_is_shrunk_and_remembers_its_upright_size(tmp_path):
    stored = card(4000, 3000)
    stored.getexif()[0x0112] = 6
    stored.save(tmp_path / "phone.jpg", exif=stored.getexif())
    photo = read_photo(tmp_path / "phone.jpg")
    assert photo.size == (3000, 4000)
    assert_shows(photo, card(1280, 960).rotate(-90, expand=True))


@pytest.mark.parametrize("side", [11_000, 60_000])
def test_a_photo_past_the_limit_is_refused_from_its_header(tmp_path, side):
    content = io.BytesIO()
    card().save(content, "PNG")
    content = content.getvalue()
    header = b"IHDR" + struct.pack(">II", side, side) + content[24:29]
    (tmp_path / "vast.png").write_bytes(
        content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]
    )
    with pytest.raises(InputError, match="larger than 120 megapixels"):
        read_photo(tmp_path / "vast.png")


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "BMP", "WEBP", "TIFF", "GIF"])
@pytest.mark.parametrize("share", [0.004, 0.05, 0.5, 0.95])
def test_a_cut_off_photo_is_an_error_and_makes_no_noise(tmp_path, capfd, kind, share):
    content = io.BytesIO()
    noise = np.random.default_rng(0).integers(0, 255, (64, 64, 3), np.uint8)
    Image.fromarray(noise).save(content, kind, compression="tiff_lzw")
    (tmp_path / "cut").write_bytes(content.getvalue()[: int(content.tell() * share)])
    with pytest.raises(InputError, match=r"cut: .*damaged"):
        open_recording(tmp_path / "cut")
    assert capfd.readouterr().err == ""


def test_a_garbled_tiff_makes_no_noise(tmp_path, capfd):
    card().save(tmp_path / "a.tiff", compression="tiff_lzw")
    content = (tmp_path / "a.tiff").read_bytes()
    (tmp_path / "a.tiff").write_bytes(content[:12] + b"\xff" * 20 + content[32:])
    with pytest.raises(InputError, match="damaged"):
        read_photo(tmp_path / "a.tiff")
    assert capfd.readouterr().err == ""


def test_what_is_no_picture_is_named_for_what_it_is(tmp_path):
    (tmp_path / "empty.jpg").touch()
    (tmp_path / "page.jpg").write_text("<html>Not found</html>")
    (tmp_path / "iphone.jpg").write_bytes(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99))
    card().save(tmp_path / "moving.webp", save_all=True, append_images=[card().rotate(90)])
    os.mkfifo(tmp_path / "pipe")
    causes = {
        "empty.jpg": "empty",
        "page.jpg": "not a photo, video or track",
        "iphone.jpg": "HEIC.*save it as JPEG",
        "moving.webp": "animated",
        "pipe": "a pipe",
        "": "a folder",
        "absent.jpg": "No such file",
        "nul\0": "not a file name",
    }
    for name, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            open_recording(tmp_path / name)


def test_an_error_spells_out_control_characters_and_stray_bytes(tmp_path):
    with pytest.raises(InputError, match=r"caf\\xe9\\x1b\[2J\\n.jpg: No such file"):
        read_photo(tmp_path / os.fsdecode(b"caf\xe9\x1b[2J\n.jpg"))
