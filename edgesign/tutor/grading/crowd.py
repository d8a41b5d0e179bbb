"""Tells the learner's hands from a neighbour's, by size and place alone: never by their shape."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from edgesign.tutor.grading.footage import Glimpse, Moment
from edgesign.vision.hands import hand_size, palm_centre

FAR_SMALLER, SMALLER = 0.6, 0.82
"""Of the learner's hand. A person's two hands differ by less, unless they are working together."""
EDGE, RIM = 0.25, 0.32
"""Shares of the picture's width, from its middle. Past the rim, even a lone hand is doubted."""
ARMS_SPAN, TOGETHER = 6.0, 2.5
"""Palm lengths."""
FORESHORTENED = 0.35
"""Of the leading hand. A second hand that is edge on, or half hidden, can measure this little."""
_CLOSE_UP, _DESK = 0.15, 0.85
"""Of the picture's height."""
_SAME_HAND = 2.5
_ESTABLISHED = 5
"""Frames. A false hand seldom lasts so long."""


@dataclass(eq=False)
class _Trail:
    """One hand over time, with its mean size, height, and distance from the picture's middle."""

    place: np.ndarray
    size: float
    aside: float = 0.0
    y: float = 0.0
    frames: int = 0
    nearest: dict["_Trail", float] = field(default_factory=dict)
    """How near it has come, from side to side, to each hand that was in view with it."""

    @property
    def prominence(self) -> float:
        return self.size * (1 - 4 * self.aside**2) ** 2 * min(self.frames / _ESTABLISHED, 1)


class Crowd:
    """For a ``two_handed`` sign, a hand within reach of the learner's only one is their other."""

    def __init__(self, two_handed: bool) -> None:
        self._two_handed = two_handed
        self._trails: list[_Trail] = []
        self._trail_of: dict[Glimpse, _Trail] = {}
        self._likely_width = 4 / 3

    def see(self, moment: Moment) -> None:
        joints = moment.joints
        if joints[..., 0].max(initial=0) > 1.4:
            self._likely_width = 16 / 9
        places, sizes = palm_centre(joints), hand_size(joints).tolist()
        trails = self._matched(places, sizes)
        for glimpse, trail, place, size in zip(moment.glimpses, trails, places, sizes, strict=True):
            aside = min(abs(float(place[0]) / (moment.width or self._likely_width) - 0.5), 0.49)
            trail.place, trail.frames = place, trail.frames + 1
            trail.size += (size - trail.size) / trail.frames
            trail.aside += (aside - trail.aside) / trail.frames
            trail.y += (float(place[1]) - trail.y) / trail.frames
            self._trail_of[glimpse] = trail
        for trail in trails:
            for other in set(trails) - {trail}:
                apart = abs(float(trail.place[0] - other.place[0]))
                trail.nearest[other] = min(trail.nearest.get(other, math.inf), apart)

    def learners(self, moment: Moment) -> Moment:
        """A moment that has been seen, without anyone else's hands, the most prominent first."""
        if not moment.glimpses:
            return moment
        chief = max(self._trails, key=lambda trail: trail.prominence)
        if moment.width and chief.aside > RIM and chief.size < _CLOSE_UP:
            return replace(moment, glimpses=())
        own = [g for g in moment.glimpses if self._goes_with(self._trail_of[g], chief)]
        own.sort(key=lambda glimpse: -self._trail_of[glimpse].prominence)
        if self._two_handed and len(own) == 1:
            lead = own[0]
            own += [g for g in moment.glimpses if g is not lead and self._partners(g, lead)][:1]
        return replace(moment, glimpses=tuple(own))

    def _partners(self, glimpse: Glimpse, lead: Glimpse) -> bool:
        trail, chief = self._trail_of[glimpse], self._trail_of[lead]
        apart = trail.nearest[chief] / chief.size
        within_reach = apart < TOGETHER or (apart < ARMS_SPAN and trail.aside < RIM)
        return within_reach and trail.size > FORESHORTENED * chief.size

    def _goes_with(self, trail: _Trail, chief: _Trail) -> bool:
        share = trail.size / chief.size
        at_the_edge = trail.aside > max(EDGE, chief.aside + 0.15)
        if chief not in trail.nearest:  # It may be the same hand, lost and found again.
            return not (at_the_edge or (share < FAR_SMALLER and trail.aside > chief.aside))
        # A hand left on the desk is nearer the camera than the one that signs.
        if chief.y > _DESK and trail.aside < chief.aside + 0.05:
            return share > FAR_SMALLER
        return share > SMALLER and not at_the_edge and trail.nearest[chief] < ARMS_SPAN * chief.size

    def _matched(self, places: np.ndarray, sizes: list[float]) -> list[_Trail]:
        pairs = sorted(
            (math.dist(place, trail.place) / size + 4 * abs(math.log(size / trail.size)), new, old)
            for new, (place, size) in enumerate(zip(places, sizes, strict=True))
            for old, trail in enumerate(self._trails)
        )
        found: dict[int, _Trail] = {}
        for unlike, new, old in pairs:
            if unlike < _SAME_HAND and self._trails[old] not in found.values():
                found.setdefault(new, self._trails[old])
        for new in sorted(set(range(len(sizes))) - found.keys()):
            found[new] = _Trail(places[new], sizes[new])
            self._trails.append(found[new])
        return [found[new] for new in range(len(sizes))]
