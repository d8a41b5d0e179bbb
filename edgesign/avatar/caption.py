"""The strip under the figure: a line of the text, with the current word marked."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import groupby

import numpy as np
from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont, features

# Colours are B, G, R.
_PAPER, _INK, MARK = (28, 24, 20), (245, 245, 245), (70, 214, 255)
Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


class Caption:
    """A word too long for one line is cut into pieces, which are shown in turn."""

    def __init__(self, words: Sequence[str], size: tuple[int, int]) -> None:
        self._size = width, height = size
        self._font = _font(max(round(0.54 * height), 1))
        self._space = 0.3 * height
        self._lines: list[list[tuple[str, float]]] = [[]]
        self._pieces: list[list[tuple[int, int]]] = []
        room, used = width - 2 * self._space, 0.0
        for word in words:
            self._pieces.append([])
            for piece in self._cut(legible(word), room):
                length = self._font.getlength(piece)
                if self._lines[-1] and used + length > room:
                    self._lines.append([])
                    used = 0.0
                self._pieces[-1].append((len(self._lines) - 1, len(self._lines[-1])))
                self._lines[-1].append((piece, length))
                used += length + self._space
        self._line = lru_cache(2)(self._draw)

    def picture(self, word: int, progress: float) -> np.ndarray:
        """``progress`` is how much of the word is done. Outside 0 to 1, it is not marked."""
        pieces = self._pieces[word]
        line, piece = pieces[min(max(int(progress * len(pieces)), 0), len(pieces) - 1)]
        return self._line(line, piece if 0 <= progress < 1 else None)

    def _cut(self, word: str, room: float) -> Iterator[str]:
        while word:
            # No line holds more characters than it has pixels.
            ends = range(1, min(len(word), self._size[0]) + 1)
            end = max(bisect_right(ends, room, key=partial(self._length, word)), 1)
            yield word[:end]
            word = word[end:]

    def _length(self, word: str, end: int) -> float:
        return self._font.getlength(word[:end])

    def _draw(self, line: int, marked: int | None) -> np.ndarray:
        (width, height), pieces, space = self._size, self._lines[line], self._space
        image = Image.new("RGB", self._size, _PAPER)
        pen = ImageDraw.Draw(image)
        x = (width - sum(length + space for _, length in pieces) + space) / 2
        for number, (text, length) in enumerate(pieces):
            if number == marked:
                box = (x - 0.55 * space, 0.1 * height, x + length + 0.55 * space, 0.9 * height)
                pen.rounded_rectangle(box, round(0.15 * height), MARK)
            pen.text((x, height / 2), text, _PAPER if number == marked else _INK, self._font, "lm")
            x += length + space
        return np.asarray(image)


def legible(word: str) -> str:
    """What the font cannot draw is put in brackets, in Latin letters or by name."""
    return "".join(
        "".join(run) if drawn else f"[{''.join(anyascii(c) or f'U+{ord(c):X}' for c in run)}]"
        for drawn, run in groupby(word, _can_draw)
    )


@lru_cache(4096)
def _can_draw(character: str) -> bool:
    if character.isascii():
        return True
    if unicodedata.bidirectional(character) in ("R", "AL") and not features.check("raqm"):
        return False  # it would come out backward
    own, missing = (_font(16).getmask(each) for each in (character, "\uffff"))
    return (own.size, bytes(own)) != (missing.size, bytes(missing))


@cache
def _font(size: int) -> Font:
    try:
        return ImageFont.truetype("DejaVuSans.ttf", size)
    except OSError:
        return ImageFont.load_default(size)
