"""What grading keeps of each reading: joints, the head, and how well each hand could be seen."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from edgesign.capture.files import AnyPath, Recording, open_recording, shown
from edgesign.capture.frame import Frame, Joints
from edgesign.capture.photos import Photo
from edgesign.errors import InputError
from edgesign.pipeline import Pipeline
from edgesign.recognition.reading import Reading
from edgesign.recognition.timing import Throttle
from edgesign.recognition.words.track import Row, Track
from edgesign.vision.crop import Square
from edgesign.vision.hands import Hand
from edgesign.vision.head import Head
from edgesign.vision.light import TOO_DARK, brightness
from edgesign.vision.outline import Outline, outline_of
from edgesign.vision.search import HandSearch

LONGEST_FILE, _AN_INSTANT = 120.0, 0.3
"""Seconds. A file that lasts only an instant is judged as a photo."""
DARK = "Too dark: add light in front of you"
CUT_OFF = "Keep your whole hand in the picture"
SMALL = "Come closer to the camera"
BLURRED = "Too blurred: hold steady, or add light"
# Past these, letters of the training photos began to be misread.
_LEAST_MARGIN, _LEAST_PALM_PIXELS, _LEAST_SHARPNESS = 0.05, 12, 1.38
_CUT_SIZE = 64
_ASIDE = 0.18
"""Of the picture's width, from its middle."""


@dataclass(frozen=True, eq=False)
class Glimpse:
    """One hand at one moment. ``flaw`` is the advice to give if it could not be seen well."""

    hand: Hand
    trusted: bool
    outline: Outline | None
    flaw: str


@dataclass(frozen=True, eq=False)
class Moment:
    """``width`` is the picture's, in units of its height, and None if there is no picture."""

    t: float
    glimpses: tuple[Glimpse, ...]
    head: Head | None = None
    width: float | None = None
    dark: bool = False

    @property
    def joints(self) -> np.ndarray:
        return np.array([glimpse.hand.points for glimpse in self.glimpses]).reshape(-1, 21, 3)

    @property
    def upper(self) -> Glimpse:
        return min(self.glimpses, key=lambda glimpse: glimpse.hand.centre[1])


@dataclass(frozen=True, eq=False)
class Footage:
    """A whole file. In a ``still``, the moments are several looks at one picture."""

    moments: Sequence[Moment]
    still: bool


def moment_of(reading: Reading, frame: Frame | Joints | None) -> Moment | None:
    """None for a reading that did not look at its frame."""
    if not (scene := reading.scene):
        return None
    image = frame.image if isinstance(frame, Frame) else None
    glimpses = tuple(
        Glimpse(
            hand,
            hand in scene.trusted,
            reading.outline if hand is reading.signer else None,
            _flaw(hand, image),
        )
        for hand in scene.hands
        if np.ptp(hand.points[:, :2], axis=0).min() > 0
    )
    return Moment(reading.t, glimpses, scene.head, _width(image), reading.too_dark)


def track_of(moments: Sequence[Moment]) -> Track | None:
    """From the first sight of a hand to the last, with times from 0."""
    handed = [number for number, moment in enumerate(moments) if moment.glimpses]
    if not handed:
        return None
    moments = moments[handed[0] : handed[-1] + 1]
    return Track.of(Row.of(m.t - moments[0].t, m.joints, m.head) for m in moments)


def footage_of(path: AnyPath, pipeline: Pipeline) -> Footage:
    """Raises ``InputError`` if the file cannot be read, or is too long."""
    with contextlib.closing(open_recording(path, wanted=Throttle().admits)) as recording:
        if isinstance(recording.first, Photo):
            return still_of(recording.first, pipeline.watcher.search)
        return footage_from(_if_short(recording, path), pipeline)


def footage_from(frames: Iterable[Frame | Joints], pipeline: Pipeline) -> Footage:
    moments = []
    try:
        for frame in frames:
            if moment := moment_of(pipeline.read(frame), frame):
                moments.append(moment)
    finally:
        pipeline.finish()
    if moments and moments[-1].t - moments[0].t < _AN_INSTANT:
        return Footage([max(moments, key=lambda moment: len(moment.glimpses))], still=True)
    return Footage(moments, still=False)


def _if_short(recording: Recording, path: AnyPath) -> Iterator[Frame | Joints]:
    stated = recording.count / recording.rate if recording.rate else 0.0
    for frame in recording:
        if max(frame.t, stated) > LONGEST_FILE:
            raise InputError(f"{shown(path)}: over {LONGEST_FILE:.0f} s. Trim it to one attempt.")
        yield frame


def still_of(photo: Frame, search: HandSearch) -> Footage:
    image, each = photo.image, []
    for hand in _hands_in(image, search):
        looks = search.looks(image, hand)
        usual = Hand(np.median([look.points for look in looks], axis=0))
        outline, flaw = outline_of(photo, usual), _flaw(usual, image)
        each.append([Glimpse(look, True, outline, flaw) for look in looks])
    count, dark = max(map(len, each), default=1), brightness(image) < TOO_DARK
    moments = [
        Moment(0.0, tuple(looks[n % len(looks)] for looks in each), None, _width(image), dark)
        for n in range(count)
    ]
    return Footage(moments, still=True)


def _hands_in(image: np.ndarray, search: HandSearch) -> list[Hand]:
    """The search stops at its first find. Off to one side, that may be a neighbour's hand."""
    hands, (height, width) = search.in_photo(image), image.shape[:2]
    places = [float(hand.centre[0]) * height / width - 0.5 for hand in hands]
    if not hands or min(map(abs, places)) < _ASIDE:
        return hands
    left, right = (width - height * 4 // 3) // 2, (width + height * 4 // 3) // 2
    for hand, place in zip(hands, places, strict=True):
        columns = hand.points[:, 0] * height
        if place < 0:
            left = max(left, int(columns.max()))
        else:
            right = min(right, int(columns.min()))
    left, right = max(left, 0), min(right, width)
    if right - left < height / 2:
        return hands
    more = search.in_photo(np.ascontiguousarray(image[:, left:right]))
    shift = np.array([left / height, 0, 0], np.float32)
    more = [replace(hand, points=hand.points + shift) for hand in more]
    return hands + [new for new in more if not any(map(new.is_on, hands))]


def _width(image: np.ndarray | None) -> float | None:
    return None if image is None else image.shape[1] / image.shape[0]


def _flaw(hand: Hand, image: np.ndarray | None) -> str:
    # The wrist and the thumb's root can be out of view and do no harm.
    fingers = hand.points[2:, :2]
    margin = np.minimum(fingers, (_width(image) or np.inf, 1) - fingers).min()
    if margin < _LEAST_MARGIN * hand.size:
        return CUT_OFF
    if image is None:
        return ""
    if hand.size * len(image) < _LEAST_PALM_PIXELS:
        return SMALL
    cut = Square.around(hand.points, np.array([0, -1]), 1.2).cut(image, _CUT_SIZE)
    if brightness(cut) < TOO_DARK:
        return DARK
    grey = cv2.cvtColor(cut, cv2.COLOR_BGR2GRAY).astype(np.float32)
    return BLURRED if _edges(grey, 0.7) < _LEAST_SHARPNESS * _edges(grey, 2.5) else ""


def _edges(grey: np.ndarray, blur: float) -> float:
    """Their strength across the direction that has least, as a moving hand blurs along one."""
    slopes = np.reshape(np.gradient(cv2.GaussianBlur(grey, (0, 0), blur)), (2, -1))
    return float(np.sqrt(abs(np.linalg.eigvalsh(slopes @ slopes.T)[0])))
