"""Photos, videos and track files to text: the Python API behind `edgesign read`."""

import contextlib
import heapq
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tqdm import tqdm

from edgesign.capture.files import AnyPath, Recording, open_recording
from edgesign.capture.frame import Frame
from edgesign.capture.photos import Photo
from edgesign.drawings import Drawing
from edgesign.errors import InputError
from edgesign.pipeline import Pipeline
from edgesign.recognition.decoder import MOST_ALTERNATIVES
from edgesign.recognition.reading import Action, Mode, Word
from edgesign.recognition.taught.knowledge import Knowledge
from edgesign.recognition.taught.store import Store

_CAPTION_WORDS = 3


@dataclass(frozen=True)
class Fingertip:
    """``x`` and ``y`` are in the upright photo's pixels, from its top left corner."""

    finger: str
    x: float
    y: float


@dataclass(frozen=True)
class Result:
    """``text`` is empty if nothing was signed. ``confidence`` is the chance that it is all right.

    ``fingertips`` is None unless the file is a photo. ``drawing`` is the annotated copy, if any.
    """

    text: str
    confidence: float
    alternatives: tuple[str, ...] = ()
    fingertips: tuple[Fingertip, ...] | None = None
    drawing: Path | None = None


def read(
    path: AnyPath,
    mode: str = Mode.LETTERS,
    words: Iterable[str] = (),
    *,
    annotate: AnyPath | None = None,
) -> Result:
    """Read one file. For several, a ``Reader`` loads the networks only once."""
    return Reader(mode, words).read(path, annotate=annotate)


class Reader:
    """Reads files one after another, on one thread. No file affects the next.

    ``mode`` is "letters", "digits", "words" or "auto". ``words`` are names and other spelled words
    to expect. The signs that this user has taught are read too.
    """

    def __init__(self, mode: str = Mode.LETTERS, words: Iterable[str] = ()) -> None:
        if mode not in tuple(Mode):
            raise InputError(f"There is no mode {mode!r}. Use one of: {', '.join(Mode)}.")
        self._mode = Mode(mode)
        expected = words.split() if isinstance(words, str) else words
        self._pipeline = Pipeline(
            mode=self._mode, words=tuple(expected), knowledge=Knowledge(Store())
        )

    def read(
        self, path: AnyPath, *, annotate: AnyPath | None = None, progress: bool = False
    ) -> Result:
        """Raises InputError if the file cannot be read.

        ``annotate`` is a folder for a copy that shows the silhouette, skeleton and fingertips.
        ``progress`` draws a bar on standard error, if that is a terminal.
        """
        with contextlib.ExitStack() as cleanup:
            recording = cleanup.enter_context(contextlib.closing(open_recording(path)))
            drawing = None
            if annotate is not None and isinstance(recording.first, Frame):
                drawing = Drawing(Path(annotate), Path(path).stem, recording.rate)
                cleanup.callback(drawing.close)
            if isinstance(recording.first, Photo):
                result = self._read_photo(recording.first, drawing)
            else:
                result = _joined(self._read_words(recording, drawing, progress))
            return replace(result, drawing=drawing.save()) if drawing else result

    def _read_photo(self, photo: Photo, drawing: Drawing | None) -> Result:
        reading = self._pipeline.read_photo(photo)
        result = _joined([reading.word] if reading.word else [])
        if drawing:
            drawing.add_photo(photo, reading.outline, result.text)
        width, height = photo.size
        tips = reading.outline.fingertips() if reading.outline else {}
        fingertips = (
            Fingertip(finger, _pixel(x * height, width), _pixel(y * height, height))
            for finger, (x, y) in tips.items()
        )
        return replace(result, fingertips=tuple(fingertips))

    def _read_words(
        self, recording: Recording, drawing: Drawing | None, progress: bool
    ) -> list[Word]:
        words: list[Word] = []
        hidden = None if progress else True
        try:
            for frame in tqdm(
                recording, total=recording.count or None, leave=False, disable=hidden
            ):
                reading = self._pipeline.read(frame)
                words += reading.words
                while self._pipeline.mode != self._mode:  # A gesture in a file commands nothing.
                    self._pipeline.act(Action.MODE)
                if drawing and isinstance(frame, Frame):
                    caption = [*(word.text for word in words[-_CAPTION_WORDS:]), reading.spelling]
                    drawing.add_frame(frame, reading.outline, " ".join(caption).strip())
        finally:
            last = self._pipeline.finish().words
        return [*words, *last]


def _joined(words: Sequence[Word]) -> Result:
    """Each alternative changes one word: the more doubtful that word, the sooner it comes."""
    texts = [word.text for word in words]
    changes = (
        (word.confidence / (1.001 - word.confidence) * 2**rank, place, other)
        for place, word in enumerate(words)
        for rank, other in enumerate(word.alternatives)
    )
    alternatives = (
        " ".join([*texts[:place], other, *texts[place + 1 :]])
        for _, place, other in heapq.nsmallest(MOST_ALTERNATIVES, changes)
    )
    confidence = math.prod(word.confidence for word in words) if words else 0.0
    return Result(" ".join(texts), float(confidence), tuple(alternatives))


def _pixel(position: float, extent: int) -> float:
    """A finger that leaves the picture ends at its edge."""
    return round(min(max(float(position), 0.0), extent - 1.0), 1)
