"""The tutor's two clips: the avatar making a sign, and the avatar repeating an attempt at it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np

from edgesign.avatar import stage
from edgesign.avatar.face import Face
from edgesign.avatar.figure import RESTING, SPELLING_PLACE, SQUARE_ON, Arm, Arms, seen
from edgesign.avatar.replay import replayed
from edgesign.avatar.timeline import Timeline
from edgesign.errors import InputError
from edgesign.recognition.reading import Mode
from edgesign.recognition.timing import TICK
from edgesign.recognition.words.track import Track, core_of, reframed
from edgesign.tutor.grading import Target
from edgesign.vision.hands import CHAINS, FINGERS, hand_size

SIDE = 480
# Corner and side in palms. A hand shape is shown from close by, with the face for scale.
_CLOSE_UP = np.array([-3.6, -2.6]), 4.5
_MOST_TURN, _MOST_TIP = 0.3, 0.25
_AMBER, _INK = (40, 200, 255), (30, 30, 30)

_stage = lru_cache(2)(stage.Stage)


@dataclass(frozen=True)
class Clip:
    seconds: float
    arms: Callable[[float], Arms]
    face: Callable[[float], Face]
    close_up: bool
    marked: Sequence[str]

    def picture(self, t: float) -> np.ndarray:
        corner, palms = _CLOSE_UP
        side = round(SIDE * 2 * stage.HALF_WIDTH / palms) if self.close_up else SIDE
        figure, arms = _stage((side, side)), self.arms(t)
        image = figure.draw(arms, self.face(t))
        origin = np.array([side / 2, side - stage.BOTTOM * figure.palm])
        joints = origin + seen(arms.strong.hand.points)[:, :2] * figure.palm
        if self.marked:
            _mark(image, joints[CHAINS[[*map(FINGERS.index, self.marked)]]], figure.palm)
        left, top = np.rint(origin + corner * figure.palm).clip(0).astype(int) * self.close_up
        return image[top : top + SIDE, left : left + SIDE]


def of_model(target: Target, marked: Sequence[str]) -> Clip:
    """It ends on the sign, before the hands drop, so that a held shape stays on show."""
    if not (shown := target.performance()):
        raise InputError("The avatar cannot show this sign.")
    return Clip(shown.words[-1].end, shown.arms, shown.face, _is_spelled(target), marked)


def of_attempt(target: Target, track: Track, marked: Sequence[str]) -> Clip:
    moves, spelled = replayed([track]), _is_spelled(target)
    if spelled:
        middles = [move.to.strong.hand.points.mean(axis=0) for move in moves]
        by = SPELLING_PLACE - np.median(middles, axis=0)
        moves = [replace(move, to=Arms(_presented(move.to.strong, by), RESTING)) for move in moves]
    timeline = Timeline(moves)
    seconds = _steadiest(timeline) if is_held(target) else timeline.seconds
    return Clip(seconds, timeline.at, _head_of(track), spelled, marked)


def _is_spelled(target: Target) -> bool:
    return target.mode is not Mode.WORDS


def is_held(target: Target) -> bool:
    return _is_spelled(target) and len(target.sign) == 1 and target.sign not in "JZ"


def _presented(arm: Arm, by: np.ndarray) -> Arm:
    """Where the model spells, and turned so that the viewer sees what the camera saw."""
    return Arm(arm.pose, SQUARE_ON @ arm.turn, arm.centre + by)


def _steadiest(timeline: Timeline[Arms]) -> float:
    """The last moment at which the hand has the shape that it had for most of the time."""
    times = np.arange(0, timeline.seconds + TICK, TICK)
    hands = np.array([timeline.at(t).strong.hand.points for t in times])
    off = np.abs(hands - np.median(hands, axis=0)).mean(axis=(1, 2))
    return float(times[off <= np.median(off)][-1])


def _head_of(track: Track) -> Callable[[float], Face]:
    """The head follows the mouth, over the stretch that ``replayed`` keeps."""
    found = np.isfinite(track.mouth[:, 0])
    if not found.any():
        return lambda _: Face()
    mouth = track.mouth[found]
    x, y = ((mouth - np.median(mouth, axis=0)) / np.nanmedian(hand_size(track.hands))).T
    times = track.t[found] - track.t[0] - core_of(reframed(track.ticks()))[0] * TICK
    turns, tips = x.clip(-_MOST_TURN, _MOST_TURN), y.clip(-_MOST_TIP, _MOST_TIP)
    return lambda t: Face(float(np.interp(t, times, turns)), float(np.interp(t, times, tips)))


def _mark(image: np.ndarray, fingers: np.ndarray, palm: float) -> None:
    """One outline round them all, which hides none of them and does not rely on colour."""
    area = np.zeros(image.shape[:2], np.uint8)
    cv2.polylines(area, list(np.rint(fingers).astype(np.int32)), False, 255, round(0.4 * palm))
    edges = cv2.findContours(area, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    for colour, width in ((_INK, 0.075), (_AMBER, 0.035)):
        cv2.polylines(image, edges, True, colour, max(round(width * palm), 2), cv2.LINE_AA)
