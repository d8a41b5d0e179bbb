"""What a video's container says about it, before any decoder is trusted with it."""

import os
from typing import BinaryIO

_MATROSKA, _SEGMENT = b"\x1a\x45\xdf\xa3", b"\x18\x53\x80\x67"
_MP4_BOXES = (b"ftyp", b"moov", b"mdat", b"moof", b"free", b"wide", b"skip")
_UNKNOWN_RIFF_LENGTH = 0xFFFFFFFF
_SIGNATURES = {
    "Matroska": _MATROSKA,
    "AVI": b"RIFF",
    "FLV": b"FLV\1",
    "WMV": b"\x30\x26\xb2\x75",
    "Ogg": b"OggS",
    "GIF": b"GIF8",
    "APNG": b"\x89PNG",
    "MJPEG": b"\xff\xd8\xff",
    "MPEG": b"\0\0\1",
    "H.264 or H.265": b"\0\0\0\1",
    "Y4M": b"YUV4MPEG2",
}


def is_video(file: BinaryIO) -> bool:
    """Whether it holds its own pictures. A playlist would have FFmpeg open other files and URLs."""
    file.seek(0)
    head = file.read(512)
    transport_stream = b"GGG" in (head[::188], head[4::192])
    return transport_stream or head[4:8] in _MP4_BOXES or head.startswith((*_SIGNATURES.values(),))


def has_index(file: BinaryIO) -> bool:
    """Whether it is MP4, MOV, Matroska or WebM, whose frames can be found by their times."""
    file.seek(0)
    head = file.read(8)
    return head[4:] in _MP4_BOXES or head.startswith(_MATROSKA)


def cut_off(file: BinaryIO) -> bool:
    """Whether an MP4, MOV, Matroska, WebM or AVI file is shorter than it says it is.

    A decoder would just stop early, as if the signing had.
    """
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    head = file.read(256)
    if head[4:8] in _MP4_BOXES:
        return _mp4_length(file) > size
    if head.startswith(_MATROSKA):
        return _matroska_length(head) > size
    if head.startswith(b"RIFF"):
        return size < int.from_bytes(head[4:8], "little") + 8 < _UNKNOWN_RIFF_LENGTH
    return False


def _mp4_length(file: BinaryIO) -> int:
    end = 0
    while True:
        file.seek(end)
        box = file.read(16)
        length = int.from_bytes(box[:4])
        if length == 1:
            length = int.from_bytes(box[8:])
        # Length 0 means "to the end", and phones append data of their own after the last box.
        if length < 8 or not box[4:8].isalnum():
            return end
        if end + length > file.seek(0, os.SEEK_END):
            return end + length if box[4:8] in _MP4_BOXES else end
        end += length


def _matroska_length(head: bytes) -> int:
    before, _, after = head.partition(_SEGMENT)
    if not after or not after[0]:
        return 0
    width = 9 - after[0].bit_length()
    unknown = (1 << 7 * width) - 1  # What a browser or another live recorder writes.
    length = int.from_bytes(after[:width]) & unknown
    return 0 if length == unknown else len(before) + len(_SEGMENT) + width + length
