"""Gets examples of a sign from files or a camera, as tracks. No picture is kept."""

import contextlib
import logging
import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from edgesign.capture.files import AnyPath, open_recording, shown
from edgesign.capture.frame import Frame, Joints
from edgesign.capture.live import STARTING
from edgesign.capture.photos import Photo
from edgesign.capture.sources import Source
from edgesign.errors import InputError
from edgesign.recognition.taught.signs import (
    FEWEST_EXAMPLES,
    LONGEST_EXAMPLE,
    LONGEST_PHRASE,
    MOST_SIGNS,
    Sign,
    TeachingError,
    checked_texts,
    key,
    shows_a_hand,
)
from edgesign.recognition.timing import TICK, Throttle
from edgesign.recognition.words.track import Row, Track
from edgesign.vision.scene import Watcher

log = logging.getLogger(__name__)

PHRASE_FILE = "say.txt"
FROM_A_FOLDER = 10
"""Examples of each sign."""
# Seconds.
COUNTDOWN, WAIT_FOR_HAND, TAKE = 3, 5.0, 3.0
DROPPED = 0.7
"""With no hand for this long, an example is over."""
LONGEST_FILE = 120.0
MOST_MISSES = 3


class Recorder:
    """Sees frames as the pipeline does in words mode, and keeps the joints."""

    def __init__(self) -> None:
        self._watcher = Watcher()
        self.start()

    def start(self) -> None:
        self._frames: list[Row] = []
        self._watcher.restart()
        self._throttle = Throttle()
        self.first_hand_at, self.last_hand_at = math.inf, -math.inf

    def see(self, frame: Frame | Joints) -> None:
        if not self._throttle.admits(frame.t):
            return
        scene = self._watcher.see(frame, whole_body=True)
        self._frames.append(Row.of(frame.t, scene.joints, scene.head))
        if scene.hands:
            self.first_hand_at, self.last_hand_at = min(self.first_hand_at, frame.t), frame.t

    def examples(self) -> list[Track]:
        """Each stretch in which the hands were up, the longest first."""
        if not self._frames:
            return []
        track = Track.of(self._frames)
        seen = np.flatnonzero(np.isfinite(track.hands[..., 0, 0]).any(axis=1))
        runs = np.split(seen, np.flatnonzero(np.diff(track.t[seen]) > DROPPED) + 1)
        pieces = [track[run[0] : run[-1] + 1] for run in sorted(runs, key=len)[::-1] if len(run)]
        return [Track(p.t - p.t[0], p.hands, p.mouth) for p in pieces if shows_a_hand(p)]

    def from_files(self, files: Sequence[AnyPath]) -> tuple[Track, ...]:
        """One example from each file or, when the files are too few, every example in them."""
        found = [self.from_file(file) for file in files]
        most = 1 if len(files) >= FEWEST_EXAMPLES else None
        return tuple(example for examples in found for example in examples[:most])

    def from_file(self, file: AnyPath) -> list[Track]:
        self.start()
        with contextlib.closing(open_recording(file)) as recording:
            if isinstance(recording.first, Photo):
                self._hold(recording.first)
            for frame in () if isinstance(recording.first, Photo) else recording:
                if frame.t > LONGEST_FILE:
                    raise TeachingError(f"{shown(file)} is over {LONGEST_FILE:.0f} s. Trim it.")
                self.see(frame)
        if not (examples := self.examples()):
            raise TeachingError(f"{shown(file)} shows no hand, or only a glimpse of one.")
        if examples[0].t[-1] > LONGEST_EXAMPLE:
            raise TeachingError(
                f"{shown(file)} has a hand up for over {LONGEST_EXAMPLE:.0f} s. Trim it."
            )
        return examples

    def _hold(self, photo: Photo) -> None:
        """A photo stands for a second of a held shape."""
        hands = np.array([hand.points for hand in self._watcher.search.in_photo(photo.image)])
        for t in np.arange(0, 1, 2 * TICK):
            self.see(Joints(float(t), hands))

    def from_camera(
        self, source: Source, count: int, prompt: Callable[[str], None]
    ) -> tuple[Track, ...]:
        examples: list[Track] = []
        misses = 0
        while len(examples) < count:
            prompt(f"Example {len(examples) + 1} of {count}. Hands down, and get ready.")
            frame = _next_frame(source)
            began = frame.t
            for second in range(COUNTDOWN):
                prompt(f"{COUNTDOWN - second}...")
                while 0 <= frame.t - began < second + 1:
                    frame = _next_frame(source)
            prompt("Sign now, then lower your hands.")
            if taken := self._take(source, frame):
                examples.append(taken)
            elif (misses := misses + 1) < MOST_MISSES:
                prompt("No hand was seen. Once more.")
            else:
                raise TeachingError("No hand was seen. Check the light, and come into view.")
        return tuple(examples)

    def _take(self, source: Source, frame: Frame | Joints) -> Track | None:
        self.start()
        began = frame.t
        while frame.t >= began:
            self.see(frame)
            if self.first_hand_at > frame.t:
                if frame.t - began > WAIT_FOR_HAND:
                    break
            elif frame.t - self.first_hand_at > TAKE or frame.t - self.last_hand_at > DROPPED:
                break
            frame = _next_frame(source)
        return next(iter(self.examples()), None)


def signs_in(folder: Path) -> Iterator[Sign]:
    """A sign for each folder inside, named after it. A ``say.txt`` there holds its phrase."""
    recorder, names = Recorder(), set[str]()
    try:
        for inside in filter(Path.is_dir, _listing(folder)):
            files = [file for file in _listing(inside) if file.name.lower() != PHRASE_FILE]
            phrases = [file for file in _listing(inside) if file not in files]
            name, phrase = checked_texts(inside.name, _phrase_in(phrases[0]) if phrases else None)
            if key(name) in names or len(names) == MOST_SIGNS:
                raise TeachingError(
                    f"{shown(inside)} repeats a name, or is over {MOST_SIGNS} signs."
                )
            names.add(key(name))
            log.info("%s", name)
            yield Sign.checked(name, phrase, _usable(recorder, files))
    except OSError as error:
        raise TeachingError(f"{shown(error.filename)}: {error.strerror}") from error
    if not names:
        raise TeachingError(f"{shown(folder)} must hold a folder of recordings for each sign.")


def _listing(folder: Path) -> list[Path]:
    """Without what file managers and archivers leave behind."""
    litter = (".", "__macosx", "thumbs.db", "desktop.ini")
    return sorted(path for path in folder.iterdir() if not path.name.lower().startswith(litter))


def _phrase_in(file: Path) -> str:
    try:
        with file.open(encoding="utf-8-sig") as text:
            return text.read(10 * LONGEST_PHRASE)
    except UnicodeError as error:
        raise TeachingError(f"Save {shown(file)} as UTF-8.") from error


def _usable(recorder: Recorder, files: Sequence[Path]) -> tuple[Track, ...]:
    """A data set has many takes and some duds, so an even spread of the good ones is kept."""
    step = max(1, len(files) // FROM_A_FOLDER)
    examples: list[Track] = []
    for file in (file for skip in range(step) for file in files[skip::step]):
        try:
            examples += recorder.from_file(file)[: 1 if len(files) >= FEWEST_EXAMPLES else None]
        except (InputError, TeachingError) as error:
            log.warning("Left out: %s", error)
        if len(examples) >= FROM_A_FOLDER:
            break
    return tuple(examples[:FROM_A_FOLDER])


def _next_frame(source: Source) -> Frame | Joints:
    try:
        while (frame := source.next_frame(0.1)) is None:
            if source.fault not in (None, STARTING):
                raise TeachingError(f"{source.fault}. {source.advice or ''}".strip())
    except EOFError:
        raise TeachingError("The source ended before the last example.") from None
    return frame
