"""What the word network is shown. Training and reading share these functions.

A window is ``(STEPS, 2, 21, 3)``: both hands at even steps through a stretch of any length.
"""

import numpy as np

from edgesign.vision.hands import PALM, PARENTS, TIPS, WRIST, hand_size, palm_centre

STEPS = 16
FEATURES = 160
# The training videos are framed alike. These give the mouth's height and a palm's length there.
MOUTH, PALM_LENGTH = 0.34, 0.105
WAIST = 0.95
"""A hand below this is out of the training videos' frame, and takes no part in a sign."""

_USUAL_PALMS = (0.055, 0.19)
_HANGING = 3.8
_ONE, _OTHER = np.array(
    [(4, 8), (4, 12), (4, 16), (4, 20), (8, 12), (12, 16), (16, 20), *((0, tip) for tip in TIPS)]
).T
_MARKS = [4, 8, 12, 20, 9]
# Columns of the features.
_SEEN = 154
_PLACE_AND_TIPS = [135, 136, *(20 * axis + tip - 1 for axis in (0, 1) for tip in (4, 8, 12))]


def windows_of(ticks: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """A window from each start to each end, which count ticks and may fall between them."""
    at = starts[:, None] + (ends - starts)[:, None] * np.linspace(0, 1, STEPS)
    return sampled(ticks, at)


def show_hands(windows: np.ndarray) -> np.ndarray:
    """For each window, whether a hand is in enough of it to be judged."""
    return np.isfinite(windows[..., 0, 0]).any(axis=2).mean(axis=1) >= 0.6


def sampled(ticks: np.ndarray, at: np.ndarray) -> np.ndarray:
    at = at.clip(0, len(ticks) - 1)
    nearest = np.rint(at).astype(int)
    other = (nearest + np.sign(at - nearest)).astype(int)
    share = np.abs(at - nearest).astype(np.float32)[..., None, None, None]
    windows = ticks[nearest]
    change = ticks[other] - windows
    change[np.isnan(change[..., 0, 0])] = 0
    change *= share
    return windows + change


def features(windows: np.ndarray, seconds: np.ndarray, mouth: np.ndarray) -> np.ndarray:
    """``(windows, 2, STEPS, FEATURES)``, the same for a signer and their mirror image.

    ``mouth`` is its height in each window. With NaN, a frame of the usual size is taken to be
    framed in the usual way. With infinity, the hands' height on the body is left out.
    """
    # With coordinates and joints first, each step below runs over long rows.
    points = np.ascontiguousarray(windows.transpose(4, 3, 0, 2, 1), np.float32)
    seen = ~np.isnan(points[0, 0])
    points[:, :, ~seen] = 0
    bones = points[:, 1:] - points[:, PARENTS[1:]]
    lengths = _norm(bones) + 1e-6
    sizes = lengths.sum(axis=0) / 8.5
    size = _mean(sizes, seen, (1, 2)) + 1e-6
    palms = points[:, PALM].mean(axis=1)
    height, placed = _height(palms[1], size, mouth[:, None, None])
    seen &= ~(placed & (height > WAIST))
    seen &= ~_hanging(palms[1] / size, seen)
    shape = (points - palms[:, None]) / sizes
    bones /= lengths

    places = palms[:2] / size
    swap, flip = _leading_hand(shape, places, seen)
    for values in (shape, bones, places):
        values[0] *= flip
    both = seen.all(axis=1, keepdims=True)
    marks = shape[:2, _MARKS] + places[:, None]
    to_other = marks[..., ::-1, :] - marks
    from_index = _norm(marks[..., ::-1, :] - marks[:, 1:2])
    leader = seen & (np.arange(2)[:, None] == swap[:, None, None])
    moves = _steps(marks[:, [4, 1]], seen)
    along, across = shape[:, 9] - shape[:, WRIST], shape[:, 5] - shape[:, 17]
    parts = [
        1.5 * shape[:, 1:],
        bones,
        2 * _norm(shape[:, _ONE] - shape[:, _OTHER]) - 1.5,
        2 * np.cross(along, across, axis=0),
        np.arcsinh(places - _mean(places, leader, (2, 3))),
        0.7 * np.arcsinh(6 * moves),
        3 * np.log(sizes / (_mean(sizes, seen, (2,)) + 1e-5) + 1e-6),
        np.arcsinh(to_other[:, [4, 1]]) * both,
        2 * np.exp(-1.5 * from_index) * both,
        placed * 5 * (height - 0.55),
        placed * 5 * (height + PALM_LENGTH * shape[1, [4, 8]] - 0.45),
        *(np.broadcast_to(v, seen.shape) for v in (1, both, placed)),
        np.broadcast_to(np.log(seconds + 0.1)[:, None, None], seen.shape),
    ]
    rows = [part.reshape(-1, *seen.shape) for part in parts]
    rows.append(np.zeros((FEATURES - sum(map(len, rows)), *seen.shape), np.float32))
    table = np.concatenate(rows, dtype=np.float32)
    table *= seen
    table = np.ascontiguousarray(table.clip(-2.5, 2.5, out=table).transpose(1, 2, 3, 0))
    table[swap] = table[swap, ::-1]
    return table


def travel(table: np.ndarray) -> np.ndarray:
    """How much the leading hand moves in each window's features: 0 for a hold, 2 for a sweep."""
    seen = table[:, 0, :, _SEEN : _SEEN + 1]
    hand = table[:, 0][..., _PLACE_AND_TIPS]
    count = np.maximum(seen.sum(axis=1, keepdims=True), 1)
    apart = (hand - hand.sum(axis=1, keepdims=True) / count) * seen
    return np.log1p(4 * np.sqrt((apart * apart).sum(axis=(1, 2)) / count.ravel()))


def two_handed(table: np.ndarray) -> np.ndarray:
    return table[:, 1, :, _SEEN].mean(axis=1) > 0.4


def whereabouts(windows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The upper hand's usual place in each window and its reach from there, in palm lengths."""
    centres = palm_centre(windows)
    upper = np.nan_to_num(centres[..., 1:], nan=np.inf).argmin(axis=2)
    centres = np.take_along_axis(centres, upper[..., None], axis=2)[:, :, 0]
    centres /= np.nanmean(hand_size(windows[-1]))
    places = np.nanmean(centres, axis=1)
    return places, 1.5 * np.nanmean(np.linalg.norm(centres - places[:, None], axis=2), axis=1)


def _height(y: np.ndarray, size: np.ndarray, mouth: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each palm's height as the training videos would frame it, and whether that is known."""
    faced = np.isfinite(mouth)
    usual = np.isnan(mouth) & (size > _USUAL_PALMS[0]) & (size < _USUAL_PALMS[1])
    by_face = MOUTH + (y - np.where(faced, mouth, 0)) * PALM_LENGTH / size
    return np.where(faced, by_face, y).astype(np.float32), faced | usual


def _hanging(heights: np.ndarray, seen: np.ndarray) -> np.ndarray:
    """A hand that stays far below the other is at rest, however the picture is framed."""
    highest = np.where(seen, heights, np.inf).min(axis=2, keepdims=True)
    usual = np.where(seen.any(axis=2, keepdims=True), _mean(heights, seen, (2,)), np.inf)
    return highest > usual[:, ::-1] + _HANGING


def _leading_hand(
    shape: np.ndarray, places: np.ndarray, seen: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Whether the second slot leads the sign, and -1 where the leader is a left hand."""
    tips = shape[:2, [4, 8, 12]] + places[:, None]
    busy = np.minimum(_norm(_steps(tips, seen)), 0.5).mean(axis=(0, 3))
    presence = seen.mean(axis=2)
    lowness = _mean(places[1], seen, (2,))[..., 0]
    claim = 4 * busy + presence - 0.5 * lowness - 1e3 * (presence < 0.2)
    swap = claim[:, 1] > claim[:, 0]
    role = np.where(swap[:, None] == np.arange(2), 1, -1)[..., None].astype(np.float32)
    # Fingers curl toward the palm, and each hand keeps to its own side.
    wrist = shape[:, WRIST]
    normal = np.cross(shape[:, 5] - wrist, shape[:, 17] - wrist, axis=0)
    curl = (normal * (shape[:, [2, 3, *TIPS]].mean(axis=1) - wrist)).sum(axis=0)
    side = np.tanh(places[0, :, ::-1] - places[0]) * seen.all(axis=1, keepdims=True)
    lean = shape[0, 9] - wrist[0]
    rightness = (np.tanh(12 * curl) * (1 + 0.5 * role) + side + 0.5 * lean) * seen * role
    return swap, np.where(rightness.sum(axis=(1, 2), keepdims=True) < 0, -1, 1).astype(np.float32)


def _steps(values: np.ndarray, seen: np.ndarray) -> np.ndarray:
    steps = np.zeros_like(values)
    steps[..., 1:] = np.diff(values) * (seen[..., 1:] & seen[..., :-1])
    return steps


def _mean(values: np.ndarray, seen: np.ndarray, axes: tuple[int, ...]) -> np.ndarray:
    weights = np.broadcast_to(seen, values.shape).astype(np.float32)
    return (values * weights).sum(axes, keepdims=True) / (weights.sum(axes, keepdims=True) + 1e-6)


def _norm(vectors: np.ndarray) -> np.ndarray:
    return np.sqrt((vectors * vectors).sum(axis=0))
