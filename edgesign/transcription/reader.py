"""Photos, videos and track files to text: the Python API behind `edgesign read`."""

import contextlib
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from edgesign.capture.files import AnyPath, Recording, open_recording
from edgesign.capture.frame import Frame, Joints
from edgesign.capture.photos import Photo
from edgesign.errors import InputError
from edgesign.pipeline import Pipeline
from edgesign.recognition.reading import Mode, Reading
from edgesign.recognition.taught.knowledge import Knowledge
from edgesign.recognition.taught.store import Store
from edgesign.recognition.timing import Throttle
from edgesign.transcription.drawings import Drawing
from edgesign.transcription.transcripts import Fingertip, Part, Result, joined, stitched
from edgesign.vision.outline import outline_of

_CAPTION_WORDS = 3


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
        expected = words.split() if isinstance(words, str) else words
        self._pipeline = Pipeline(
            mode=Mode(mode), words=tuple(expected), knowledge=Knowledge(Store())
        )

    def read(
        self, path: AnyPath, *, annotate: AnyPath | None = None, progress: bool = False
    ) -> Result:
        """Raises InputError if the file cannot be read.

        ``annotate`` is a folder for a copy that shows the silhouette, skeleton and fingertips.
        ``progress`` draws a bar on standard error, if that is a terminal.
        """
        with contextlib.ExitStack() as cleanup:
            recording = open_recording(path, wanted=Throttle().admits)
            cleanup.callback(recording.close)
            drawing = None
            if annotate is not None and isinstance(recording.first, Frame):
                drawing = Drawing(Path(annotate), Path(path).stem, recording.rate)
                cleanup.callback(drawing.close)
            if isinstance(recording.first, Photo):
                result = self._read_photo(recording.first, drawing)
            else:
                frames = _with_progress(recording) if progress else recording
                result = joined(stitched([Part.of(self._readings(frames, drawing))]))
            return replace(result, drawing=drawing.save()) if drawing else result

    def read_part(self, path: AnyPath, start: float, end: float) -> Part:
        """The words of a video from about ``start`` seconds to a little after ``end``."""
        with (
            contextlib.closing(open_recording(path, start, Throttle().admits)) as recording,
            contextlib.closing(self._readings(recording)) as readings,
        ):
            return Part.of(readings, end)

    def _read_photo(self, photo: Photo, drawing: Drawing | None) -> Result:
        reading = self._pipeline.read_photo(photo)
        result = joined([reading.word] if reading.word else [])
        if drawing:
            drawing.add_photo(photo, reading.outline, result.text)
        width, height = photo.size
        tips = reading.outline.fingertips() if reading.outline else {}
        fingertips = (
            Fingertip(finger, _pixel(x * height, width), _pixel(y * height, height))
            for finger, (x, y) in tips.items()
        )
        return replace(result, fingertips=tuple(fingertips))

    def _readings(
        self, frames: Iterable[Frame | Joints], drawing: Drawing | None = None
    ) -> Generator[Reading, None, None]:
        said: deque[str] = deque(maxlen=_CAPTION_WORDS)
        try:
            for frame in frames:
                reading = self._pipeline.read(frame)
                yield reading
                said.extend(word.text for word in reading.words)
                if drawing and isinstance(frame, Frame) and reading.scene:
                    # The pipeline outlines only a hand that holds still.
                    outline = outline_of(frame, reading.signer) if reading.signer else None
                    drawing.add_frame(frame, outline, " ".join([*said, reading.spelling]).strip())
        finally:
            last = self._pipeline.finish()
        yield last


def _with_progress(recording: Recording) -> Iterator[Frame | Joints]:
    seconds = round(recording.count / recording.rate) if recording.rate else None
    with tqdm(total=seconds, unit="s", leave=False, disable=None) as bar:
        for frame in recording:
            bar.update(int(frame.t) - bar.n)
            yield frame


def _pixel(position: float, extent: int) -> float:
    """A finger that leaves the picture ends at its edge."""
    return round(min(max(float(position), 0.0), extent - 1.0), 1)
