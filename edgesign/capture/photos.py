"""Photos as phones and editors save them, to upright 8-bit pictures."""

import warnings
from dataclasses import dataclass, field
from typing import BinaryIO

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from edgesign.capture.frame import Frame
from edgesign.errors import InputError

MAX_PIXELS = 120_000_000
LONGEST_SIDE = 1280
"""Larger pictures are shrunk to this: the networks see a hand at 224 pixels."""

# Named, because Pillow would hand some other formats to outside programs.
_FORMATS = ("JPEG", "PNG", "BMP", "GIF", "PPM", "TIFF", "WEBP", "AVIF")
_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"II*\0", b"MM\0*")
_HEIF_BRANDS = (b"ftypheic", b"ftypheix", b"ftypmif1", b"ftypavif")
_QUARTER_TURNS = (5, 6, 7, 8)
_BACKDROP = (128, 128, 128, 255)
_TOO_LARGE = f"the picture is larger than {MAX_PIXELS // 10**6} megapixels"
_DAMAGED = "the photo is cut off or damaged"


@dataclass(frozen=True, eq=False)
class Photo(Frame):
    """A still. ``size`` is the upright original's width and height, before any shrinking."""

    size: tuple[int, int] = field(kw_only=True)


def decode(file: BinaryIO) -> Photo | None:
    """The photo in ``file``, or None if it holds something else."""
    file.seek(0)
    head = file.read(12)
    Image.init()
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(file, formats=[name for name in _FORMATS if name in Image.OPEN]) as picture,
        ):
            if picture.width * picture.height > MAX_PIXELS:
                raise InputError(_TOO_LARGE)
            if picture.format in ("GIF", "PNG") and getattr(picture, "is_animated", False):
                return None
            return _upright(picture)
    except Image.DecompressionBombError as error:
        raise InputError(_TOO_LARGE) from error
    except UnidentifiedImageError as error:
        if head[4:] in _HEIF_BRANDS:
            raise InputError("this HEIC or AVIF photo cannot be read; save it as JPEG") from error
        if head.startswith(_SIGNATURES):
            raise InputError(_DAMAGED) from error
        return None
    except InputError:
        raise
    except Exception as error:  # Pillow's decoders have no common exception.
        raise InputError(_DAMAGED) from error


def fitted(width: float, height: float) -> tuple[int, int]:
    """The size at which a picture is read."""
    scale = min(1.0, LONGEST_SIDE / max(width, height))
    return max(1, round(width * scale)), max(1, round(height * scale))


def _upright(picture: Image.Image) -> Photo:
    width, height = picture.size
    picture.draft(None, fitted(width, height))  # A JPEG then decodes straight to a smaller size.
    exif = picture.getexif()
    if exif.get(ExifTags.Base.Orientation) in _QUARTER_TURNS:
        width, height = height, width
    upright = _eight_bit_rgb(ImageOps.exif_transpose(picture) or picture)
    small = upright.resize(fitted(width, height), Image.Resampling.BILINEAR, reducing_gap=2)
    return Photo(0.0, cv2.cvtColor(np.asarray(small), cv2.COLOR_RGB2BGR), size=(width, height))


def _eight_bit_rgb(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith(("I", "F")):
        # Pillow would clip these to white. Sensors fill 10, 12 or 16 of the bits.
        levels = np.nan_to_num(np.asarray(picture, np.float32), posinf=0).clip(0)
        top = next((t for t in (1, 255, 1023, 4095, 65535) if levels.max() <= t), levels.max())
        picture = Image.fromarray(cv2.convertScaleAbs(levels, alpha=255 / float(top)))
    if picture.mode in ("RGBA", "LA", "PA") or "transparency" in picture.info:
        backdrop = Image.new("RGBA", picture.size, _BACKDROP)
        picture = Image.alpha_composite(backdrop, picture.convert("RGBA"))
    return picture if picture.mode == "RGB" else picture.convert("RGB")
