"""Turns the kept examples into what the pipeline matches against. Nothing is trained."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from edgesign.recognition.shapes import ShapeClassifier
from edgesign.recognition.taught import memo
from edgesign.recognition.taught.letters import OwnShapes, held_poses
from edgesign.recognition.taught.signs import Sign
from edgesign.recognition.taught.store import Store
from edgesign.recognition.timing import TICK
from edgesign.recognition.words.features import features, travel, windows_of
from edgesign.recognition.words.lexicon import VARIANTS, Lexicon, Model
from edgesign.recognition.words.network import WordNetwork, unit
from edgesign.recognition.words.track import Track, core_of, reframed

_CROPS = np.array([(0, 1), (0.15, 1), (0, 0.85), (-0.1, 1.1)])
"""Each example is looked at through these shares of its sign, as a stream may cut it."""
HELD = 0.5
"""Travel below which a sign is a held shape."""
_LONGEST, _HOLD = 2.0, 1.4


def model_of(phrase: str, examples: Iterable[Track], network: WordNetwork) -> Model:
    windows, seconds, mouths = [], [], []
    for example in examples:
        ticks = example.ticks()
        first, last = core_of(reframed(ticks, 0.4))
        starts, ends = (first + _CROPS * (last - first)).T
        windows.append(windows_of(ticks, starts, ends))
        seconds.append((ends - starts) * TICK)
        mouths += [example.mouth_height] * len(_CROPS)
    lengths = np.concatenate(seconds).clip(0.3, _LONGEST)
    table = features(np.concatenate(windows), lengths, np.array(mouths))
    each = unit(network.describe(table)[0].reshape(len(windows), len(_CROPS), -1).mean(axis=1))
    description = unit(each.mean(axis=0))
    variants = each[np.resize(np.argsort(each @ description), VARIANTS)]
    moved = float(np.median(travel(table)))
    # How long a shape was held is no part of it.
    return Model(
        phrase, description, variants, float(np.median(lengths)) if moved > HELD else _HOLD, moved
    )


def form_of(sign: Sign) -> np.ndarray:
    return np.concatenate([held_poses(example) for example in sign.examples])


class Knowledge:
    """What a pipeline reads with: the built-in signs, and whatever the store holds."""

    def __init__(self, store: Store | None = None, network: Path | None = None) -> None:
        self.store, self._network = store, network
        self._stamp = store and store.stamp()
        self._lexicon: Lexicon | None = None
        self.language = store.language() if store else None

    @cached_property
    def network(self) -> WordNetwork:
        """Loaded on first use, because spelling needs none of it."""
        return WordNetwork(self._network)

    def changed(self) -> bool:
        """Whether the store has changed since the last call. If so, ask for everything again."""
        if not self.store or (stamp := self.store.stamp()) == self._stamp:
            return False
        self._stamp = stamp
        self.language, self._lexicon = self.store.language(), None
        return True

    def shapes(self) -> ShapeClassifier:
        signs = self.store.signs(longest_name=1) if self.store else ()
        forms = {sign.letter: form_of(sign) for sign in signs if sign.letter}
        return OwnShapes(forms, built_in=not self.language) if forms else ShapeClassifier()

    def models(self) -> dict[str, Model]:
        """Each taught word by its name. Only examples that are new are described again."""
        if not self.store:
            return {}
        file = self.store.path.with_suffix(".cache")
        before, now, named = memo.load(file), {}, {}
        words = [(s.name, s.phrase, self._digest(s)) for s in self.store.signs() if not s.letter]
        # Describing hundreds takes a small board minutes, for which the store must not be held.
        for name, phrase, digest in words:
            if digest in before:
                now[digest] = before[digest]
            elif sign := self.store.sign(name):
                phrase, digest = sign.phrase, self._digest(sign)
                now[digest] = model_of("", sign.examples, self.network)
            else:  # it was forgotten meanwhile
                continue
            named[name] = replace(now[digest], phrase=phrase)
        if now.keys() != before.keys():
            memo.keep(file, now)
        return named

    def lexicon(self) -> Lexicon:
        if not self._lexicon:
            models = list(self.models().values())
            self._lexicon = Lexicon(self.network.vocabulary, models, built_in=not self.language)
        return self._lexicon

    def _digest(self, sign: Sign) -> str:
        return memo.digest(sign, self.network.digest)
