"""Photos as phones and editors save them, to upright 8-bit pictures."""

import contextlib
import ctypes
import warnings
from dataclasses import dataclass, field
from typing import BinaryIO

import cv2
import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from edgesign.capture.frame import Frame
from edgesign.errors import InputError

MAX_PIXELS = 120_000_000
LONGEST_SIDE = 1280
"""Larger pictures are shrunk to this: the networks see a hand at 224 pixels."""

# Named, because Pillow would hand some other formats to outside programs.
_FORMATS = ("JPEG", "PNG", "BMP", "GIF", "PPM", "TIFF", "WEBP", "AVIF")
_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"II*\0", b"MM\0*", b"GIF8")
_HEIF_BRANDS = (b"ftypheic", b"ftypheix", b"ftypmif1", b"ftypavif")
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_BACKDROP = (128, 128, 128, 255)
_TOO_LARGE = f"the picture is larger than {MAX_PIXELS // 10**6} megapixels"
_DAMAGED = "the photo is cut off or damaged"

# Pillow leaves libtiff to print its own errors, beside the one that it raises.
with contextlib.suppress(AttributeError, OSError):
    ctypes.CDLL(Image.core.__file__).TIFFSetErrorHandler(None)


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
            # The further pictures in a JPEG or a TIFF are previews and pages, not frames.
            if picture.format not in ("MPO", "TIFF") and getattr(picture, "is_animated", False):
                if picture.format in ("GIF", "PNG"):
                    return None
                raise InputError(f"an animated {picture.format} cannot be read; save it as MP4")
            return _upright(picture)
    except Image.DecompressionBombError as error:
        raise InputError(_TOO_LARGE) from error
    except UnidentifiedImageError as error:
        if head[4:] in _HEIF_BRANDS:
            raise InputError("this HEIC or AVIF photo cannot be read; save it as JPEG") from error
        if head.startswith(_SIGNATURES) or head[8:] == b"WEBP":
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
    stored = picture.size
    picture.draft(None, fitted(*stored))  # A JPEG then decodes straight to a smaller size.
    picture.load()
    if picture.format == "TIFF":  # Pillow turns these as it loads them.
        stored, turn = picture.size, None
    else:
        turn = _TURNS.get(picture.getexif().get(ExifTags.Base.Orientation, 1))
    small = _eight_bit_rgb(picture).resize(fitted(*stored), Image.Resampling.BILINEAR, None, 2)
    # Not exif_transpose, which also rewrites the EXIF block and fails on some phones' blocks.
    image = cv2.cvtColor(
        np.asarray(small if turn is None else small.transpose(turn)), cv2.COLOR_RGB2BGR
    )
    return Photo(0.0, image, size=stored if image.shape[1::-1] == small.size else stored[::-1])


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
