"""Turns any text into what the avatar does for each word. Nothing is left out unseen.

A word becomes parts: a sign, a run of letters and digits, or a pause while the caption shows what
no hand can spell. When a word could mean two things it is spelled, which keeps both.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import zip_longest

from edgesign.avatar.english import (
    APOSTROPHES,
    AUXILIARIES,
    SILENT,
    Kind,
    Part,
    as_written,
    closing,
    expanded,
    key,
    pieces_of,
    plain_words,
    set_of,
    visible,
)
from edgesign.errors import InputError

Head = Enum("Head", "STILL NOD SHAKE")
Brows = Enum("Brows", "LEVEL RAISED LOWERED")


@dataclass(frozen=True)
class Cue:
    """A word as written, or the few words of one sign. ``spoken`` is what the lips form."""

    text: str
    parts: tuple[Part, ...]
    spoken: str = ""
    head: Head = Head.STILL
    brows: Brows = Brows.LEVEL


@dataclass(frozen=True)
class Lexicon:
    """The words and phrases that have ``signs``, each as ``key`` gives it.

    ``names`` keep their sign under a capital. A word in ``only_after`` has its sign only after
    the words listed there, "" being the start of a sentence.
    """

    signs: Collection[str]
    names: Collection[str]
    only_after: Mapping[str, Collection[str]]

    @cached_property
    def longest_phrase(self) -> int:
        return max((len(sign.split()) for sign in self.signs), default=0)

    def has(self, word: str, before: str) -> bool:
        return word in self.signs and before in self.only_after.get(word, (before,))


_NEGATIVE = set_of("no not never cannot none nothing nobody nowhere neither nor nope")
_AGREEING = set_of("yes yeah yep")
_ASKING = set_of("who what when where why which how whose")
_SUBJECTS = set_of("i you he she it we they there this that my your")
_SHORTENED = set_of("dr mr mrs ms st")


def cues(text: str, lexicon: Lexicon) -> list[Cue]:
    written = visible(text).split()
    if not written:
        raise InputError("There is nothing to sign.")
    return [cue for words in _sentences(written) for cue in _cues(words, lexicon)]


def sign_cue(name: str, head: Head | None = None) -> Cue:
    """Exactly this sign, whatever English would make of its name. ``head`` replaces its own."""
    spoken = plain_words(name)
    parts = (Part(Kind.SIGNED, key(name) or name),)
    return Cue(name, parts, spoken, head or _head(spoken.split()), _brows(name.split()))


def spelled_cue(letters: str) -> Cue:
    """Exactly these capitals or digits."""
    return Cue(letters, (Part(Kind.SPELLED, letters),), letters)


def _sentences(written: Sequence[str]) -> Iterator[list[str]]:
    words: list[str] = []
    for word, following in zip_longest(written, written[1:], fillvalue=""):
        words.append(word)
        shortened = key(word) in _SHORTENED or _may_mean_number(word, following)
        if not following or (set(closing(word)) & set(".!?") and not shortened):
            yield words
            words = []


def _may_mean_number(word: str, following: str) -> bool:
    return word.lower() == "no." and following[:1].isdigit()


def _cues(words: list[str], lexicon: Lexicon) -> Iterator[Cue]:
    brows, before, at = _brows(words), "", 0
    while at < len(words):
        count = _phrase(words[at : at + lexicon.longest_phrase], lexicon)
        text = " ".join(words[at : at + max(count, 1)])
        pieces = list(pieces_of(text))
        runs = [piece.text for piece in pieces if piece.kind is Kind.SPELLED]
        meant = [word for run in runs for word in expanded(run.lower())]
        if _may_mean_number(text, "".join(words[at + 1 : at + 2])):
            parts, meant = as_written("no"), []
        elif count:
            parts = [Part(Kind.SIGNED, key(text))]
        else:
            # The i of "i.e." and the help of "help@home.org" are not words.
            spelled = len(runs) != 1 or _asks_for_spelling(words, at, lexicon.names)
            parts = list(_parts(pieces, None if spelled else lexicon, before))
        # The shake stays on its own word. In "if it doesn't hurt go home" a longer one would
        # deny the going.
        head = _head(meant)
        yield Cue(text, tuple(parts) or (Part(Kind.SHOWN, text),), " ".join(runs), head, brows)
        before, at = meant[-1] if meant else before, at + max(count, 1)


def _head(words: list[str]) -> Head:
    if _NEGATIVE.intersection(words):
        return Head.SHAKE
    return Head.NOD if _AGREEING.intersection(words) else Head.STILL


def _phrase(words: list[str], lexicon: Lexicon) -> int:
    """How many of the words make one sign, or 0 if the first is a plain word or has none."""
    for count in range(len(words), 0, -1):
        name = key(" ".join(words[:count]))
        plain = name.isascii() and name.isalnum()
        if name in lexicon.signs and not plain and not any(map(_in_capitals, words[:count])):
            return count
    return 0


def _in_capitals(word: str) -> bool:
    return word.isupper() and key(word) != "i"


def _asks_for_spelling(words: list[str], at: int, names: Collection[str]) -> bool:
    """Capitals do. So does one that marks a name, as in "Mr Good", or a letter, as in "K I M"."""
    word, name = words[at].translate(APOSTROPHES).strip(SILENT), key(words[at])
    if name == "i":
        beside = (key(other) for other in words[max(at - 1, 0) : at + 2])
        return sum(len(other) == 1 and other.isalpha() and other != "a" for other in beside) > 1
    if word.isupper():
        return True
    after_stop = bool(closing(words[at - 1])) and key(words[at - 1]) not in _SHORTENED
    opens = at == 0 or after_stop or words[at][0] in SILENT
    return word[:1].isupper() and not (
        opens or word.startswith("I'") or name.removesuffix("'s") in names
    )


def _parts(pieces: list[Part], lexicon: Lexicon | None, before: str) -> Iterator[Part]:
    """With no ``lexicon``, they are spelled as written."""
    for piece in pieces:
        if piece.kind is Kind.SHOWN:
            yield piece
        elif lexicon is None:
            yield from as_written(piece.text)
        else:
            for word in expanded(piece.text.lower()):
                signed = lexicon.has(word, before)
                yield from [Part(Kind.SIGNED, word)] if signed else as_written(word)
                before = word


def _brows(words: list[str]) -> Brows:
    """Down for who, what and their like, and up for a question that takes yes or no."""
    plain = [each for word in words for each in expanded(key(word))]
    first, second, *_ = [*(word for word in plain if word != "not"), "", ""]
    marks = closing(words[-1])
    opens_yes_no = first in AUXILIARIES and second in _SUBJECTS
    if "?" in marks:
        return Brows.LOWERED if _ASKING & set(plain) and not opens_yes_no else Brows.RAISED
    if marks:
        return Brows.LEVEL
    # Captions may have no punctuation. "Do it" and "have your card ready" are orders.
    if opens_yes_no and (second in set_of("i you we they") or first not in ("do", "have")):
        return Brows.LEVEL if plain[1] == "not" and key(words[0]) == first else Brows.RAISED
    asks = first in _ASKING and second in AUXILIARIES | set_of("s much many time")
    return Brows.LOWERED if asks else Brows.LEVEL
