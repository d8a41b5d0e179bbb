"""Says what a new sign could be mistaken for."""

from collections.abc import Collection

import numpy as np

from edgesign.recognition.reading import SURE, Mode
from edgesign.recognition.shapes import SHAPES
from edgesign.recognition.taught.knowledge import HELD, Knowledge, form_of, model_of
from edgesign.recognition.taught.signs import Sign, key
from edgesign.recognition.words.lexicon import TAUGHT_FROM, TAUGHT_SURE, Lexicon, Model


def warnings(sign: Sign, knowledge: Knowledge) -> list[str]:
    """``knowledge`` is what was known before, which may include an older form of the sign."""
    if sign.letter:
        mode = Mode.DIGITS if sign.letter.isdigit() else Mode.LETTERS
        return _like_a_letter(sign, knowledge, mode)
    model = model_of(sign.phrase, sign.examples, knowledge.network)
    found = _like_a_word(sign, model, knowledge) + _uneven(sign, knowledge)
    return found + (_like_a_letter(sign, knowledge, Mode.LETTERS) if model.travel < HELD else [])


def among(names: Collection[str], knowledge: Knowledge) -> list[str]:
    """The taught sign that each of these, which are taught already, is too much like."""
    models = knowledge.models()
    lexicon, order = knowledge.lexicon(), list(models)
    pairs = set()
    for name in models.keys() & names:
        likeness = _likeness(models[name], lexicon)
        likeness[[other.phrase == models[name].phrase for other in models.values()]] = 0
        if likeness.max() > TAUGHT_SURE:
            pairs.add(tuple(sorted([name, order[likeness.argmax()]])))
    return [_confusable(*pair) for pair in sorted(pairs)]


def _confusable(name: str, other: str) -> str:
    return f"{name!r} looks like the taught sign {other!r}. The two may be confused."


def _like_a_letter(sign: Sign, knowledge: Knowledge, mode: Mode) -> list[str]:
    shapes = knowledge.shapes()
    scores = np.mean([shapes.scores(pose, None, mode) for pose in form_of(sign)], axis=0)[:-1]
    letter = SHAPES[mode][scores.argmax()]
    if scores.max() < SURE or letter == sign.letter:
        return []
    return [f"{sign.name!r} looks like {letter}, and may be read in its place in spelling."]


def _like_a_word(sign: Sign, model: Model, knowledge: Knowledge) -> list[str]:
    others = {n: m for n, m in knowledge.models().items() if key(n) != key(sign.name)}
    vocabulary = knowledge.network.vocabulary
    likeness = _likeness(model, Lexicon(vocabulary, list(others.values())))
    found = [
        _confusable(sign.name, name)
        for (name, other), alike in zip(others.items(), likeness, strict=True)
        if alike > TAUGHT_SURE and other.phrase != sign.phrase
    ]
    word = Lexicon(vocabulary, built_in=not knowledge.language).word(
        model.description, likeness[:0]
    )
    if word and word.confidence >= SURE and key(word.text) != key(sign.phrase):
        found.append(f"{sign.name!r} looks like the built-in {word.text!r}, and may replace it.")
    return found


def _uneven(sign: Sign, knowledge: Knowledge) -> list[str]:
    each = np.array([model_of("", [e], knowledge.network).description for e in sign.examples])
    nearest = (each @ each.T - np.eye(len(each))).max(axis=1)
    return [
        f"Example {number + 1} of {sign.name!r} is unlike the others. It may be worth redoing."
        for number in np.flatnonzero(nearest < TAUGHT_FROM - 0.1)
    ]


def _likeness(model: Model, lexicon: Lexicon) -> np.ndarray:
    measures = np.array([model.seconds]), np.array([model.travel])
    return lexicon.likeness(model.description[None], *measures)[0]
