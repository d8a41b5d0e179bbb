"""Turns any text into what the avatar does for each word. Nothing is left out unseen.

A word becomes parts: a sign, a run of letters and digits, or a pause while the caption shows what
no hand can spell. When a word could mean two things it is spelled, which keeps both.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import zip_longest

from anyascii import anyascii

from edgesign.errors import InputError

Kind = Enum("Kind", "SIGNED SPELLED SHOWN")
Head = Enum("Head", "STILL NOD SHAKE")
Brows = Enum("Brows", "LEVEL RAISED LOWERED")


@dataclass(frozen=True)
class Part:
    """``text`` is a sign's name, the capitals and digits to spell, or what is only shown."""

    kind: Kind
    text: str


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


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_APOSTROPHES = dict.fromkeys(map(ord, "\u2018\u2019\u02bc\u00b4`"), "'")
_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2212"), "-")
_SILENT = ".,;:!?'\"()[]{}-_\u2014\u2026\u201c\u201d\u201e\u00ab\u00bb\u00a1\u00bf"
_SYMBOLS = {
    "&": "and", "+": "plus", "=": "equals", "%": "percent", "@": "at", "/": "slash",
    "$": "dollar", "\u20ac": "euro", "\u00a3": "pound", "\u00b0": "degree",
}  # fmt: skip
_REWRITES = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r"(?<=\d),(?=\d{3}(?!\d))", ""),
        (r"(?<![\w.-])-(?=[$\u20ac\u00a3]?\.?\d)", " minus "),
        (r"([$\u20ac\u00a3])(\.?\d+(?:\.\d+)?)(?!\.?\w)", r"\2\1"),
        (r"(?<=\d)-(?=\d)", " dash "),
        (r"(?<=\d),(?=\d)", " comma "),
        (r"(?<![A-Za-z.])\.(?=\d)", " point "),
        (r"(?<=[a-z\d]{2})\.(?=[a-z]{2})", " dot "),
        (r"!=", " not equals "),
    )
]
_PIECES = re.compile(r"([A-Za-z0-9]+(?:'[A-Za-z]+)*)|([^A-Za-z0-9]+)")
_AUXILIARIES = _set(
    "am is are was were do does did have has had can could will would shall should may must"
)
_NOT = {
    **{
        f"{verb}nt": f"{verb} not"
        for verb in _AUXILIARIES - _set("am can will shall may") | _set("need might")
    },
    "wont": "will not",
    "shant": "shall not",
    "aint": "not",
    "cant": "cannot",
}
_ENDINGS = {"m": "am", "re": "are", "ll": "will", "ve": "have", "s": "s", "d": "d"}
_NEGATIVE = _set("no not never cannot none nothing nobody nowhere neither nor nope")
_AGREEING = _set("yes yeah yep")
_ASKING = _set("who what when where why which how whose")
_SUBJECTS = _set("i you he she it we they there this that my your")
_SIGNED_NUMBER = re.compile(r"\W*[-.]\d")
_SHORTENED = _set("dr mr mrs ms st")


def cues(text: str, lexicon: Lexicon) -> list[Cue]:
    written = _visible(text).split()
    if not written:
        raise InputError("There is nothing to sign.")
    return [cue for words in _sentences(written) for cue in _cues(words, lexicon)]


def key(phrase: str) -> str:
    """A sign's name as it is looked up: in lower case, without the punctuation round it."""
    phrase = " ".join(_visible(phrase).translate(_APOSTROPHES | _DASHES).casefold().split())
    return (phrase if _SIGNED_NUMBER.match(phrase) else phrase.lstrip(_SILENT)).rstrip(_SILENT)


def _visible(text: str) -> str:
    """Line breaks and controls part words. Soft hyphens, direction marks and their like go."""
    kept = []
    for character in text.replace("\u200b", " "):
        category = unicodedata.category(character)
        if category != "Cf" and not "\ufe00" <= character <= "\ufe0f":
            kept.append({"Cc": " ", "Cs": "\ufffd"}.get(category, character))
    return unicodedata.normalize("NFC", "".join(kept))


def _closing(word: str) -> str:
    return word[len(word.rstrip(_SILENT + "\u2019\uff1f")) :].replace("\uff1f", "?")


def _sentences(written: Sequence[str]) -> Iterator[list[str]]:
    words: list[str] = []
    for word, following in zip_longest(written, written[1:], fillvalue=""):
        words.append(word)
        shortened = key(word) in _SHORTENED or _may_mean_number(word, following)
        if not following or (set(_closing(word)) & set(".!?") and not shortened):
            yield words
            words = []


def _may_mean_number(word: str, following: str) -> bool:
    return word.lower() == "no." and following[:1].isdigit()


def _cues(words: list[str], lexicon: Lexicon) -> Iterator[Cue]:
    brows, before, at = _brows(words), "", 0
    while at < len(words):
        count = _phrase(words[at : at + lexicon.longest_phrase], lexicon)
        text = " ".join(words[at : at + max(count, 1)])
        pieces = list(_pieces(text))
        runs = [piece.text for piece in pieces if piece.kind is Kind.SPELLED]
        meant = [word for run in runs for word in _expanded(run.lower())]
        if _may_mean_number(text, "".join(words[at + 1 : at + 2])):
            parts, meant = _as_written("no"), []
        elif count:
            parts = [Part(Kind.SIGNED, key(text))]
        else:
            # The i of "i.e." and the help of "help@home.org" are not words.
            spelled = len(runs) != 1 or _asks_for_spelling(words, at, lexicon.names)
            parts = list(_parts(pieces, None if spelled else lexicon, before))
        # The shake stays on its own word. In "if it doesn't hurt go home" a longer one would
        # deny the going.
        denying = _NEGATIVE & set(meant)
        head = Head.SHAKE if denying else Head.NOD if _AGREEING & set(meant) else Head.STILL
        yield Cue(text, tuple(parts) or (Part(Kind.SHOWN, text),), " ".join(runs), head, brows)
        before, at = meant[-1] if meant else before, at + max(count, 1)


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
    word, name = words[at].translate(_APOSTROPHES).strip(_SILENT), key(words[at])
    if name == "i":
        beside = (key(other) for other in words[max(at - 1, 0) : at + 2])
        return sum(len(other) == 1 and other.isalpha() and other != "a" for other in beside) > 1
    if word.isupper():
        return True
    after_stop = bool(_closing(words[at - 1])) and key(words[at - 1]) not in _SHORTENED
    opens = at == 0 or after_stop or words[at][0] in _SILENT
    return word[:1].isupper() and not (
        opens or word.startswith("I'") or name.removesuffix("'s") in names
    )


def _parts(pieces: list[Part], lexicon: Lexicon | None, before: str) -> Iterator[Part]:
    """With no ``lexicon``, they are spelled as written."""
    for piece in pieces:
        if piece.kind is Kind.SHOWN:
            yield piece
        elif lexicon is None:
            yield from _as_written(piece.text)
        else:
            for word in _expanded(piece.text.lower()):
                signed = lexicon.has(word, before)
                yield from [Part(Kind.SIGNED, word)] if signed else _as_written(word)
                before = word


def _pieces(word: str) -> Iterator[Part]:
    """Runs of plain letters and digits, symbols by name, and whatever can only be shown."""
    word = "".join(map(_plain, word.translate(_APOSTROPHES | _DASHES)))
    for pattern, words in _REWRITES:
        word = pattern.sub(words, word)
    word = "".join(f" {_SYMBOLS[c]} " if c in _SYMBOLS else c for c in word)
    for letters, others in _PIECES.findall(word):
        if letters:
            yield Part(Kind.SPELLED, letters)
        elif shown := others.strip(_SILENT + " "):
            yield Part(Kind.SHOWN, shown)


def _plain(character: str) -> str:
    """A Latin letter without its accent, and any script's digit as ours. Never a fraction."""
    category = unicodedata.category(character)
    if category == "Nd":
        return str(unicodedata.digit(character))
    if "\u0300" <= character <= "\u036f":
        return ""
    base = unicodedata.normalize("NFKC", character)[0]
    if category in ("Lu", "Ll") and unicodedata.name(base, "").startswith("LATIN"):
        return anyascii(character) or character
    return character


def _expanded(word: str) -> list[str]:
    """The words of a contraction."""
    if word.replace("'", "") in _NOT:
        return _NOT[word.replace("'", "")].split()
    stem, _, ending = word.rpartition("'")
    if stem and ending in _ENDINGS:
        return [*_NOT.get(stem.replace("'", ""), stem).split(), _ENDINGS[ending]]
    return [word]


def _as_written(word: str) -> list[Part]:
    """A pause stands for the apostrophe that tells WE'LL from WELL."""
    runs = re.split(f"'(?=(?:{'|'.join(_ENDINGS)})$)", word.lower())
    return [Part(Kind.SPELLED, run.replace("'", "").upper()) for run in runs]


def _brows(words: list[str]) -> Brows:
    """Down for who, what and their like, and up for a question that takes yes or no."""
    plain = [each for word in words for each in _expanded(key(word))]
    first, second, *_ = [*(word for word in plain if word != "not"), "", ""]
    closing = _closing(words[-1])
    opens_yes_no = first in _AUXILIARIES and second in _SUBJECTS
    if "?" in closing:
        return Brows.LOWERED if _ASKING & set(plain) and not opens_yes_no else Brows.RAISED
    if closing:
        return Brows.LEVEL
    # Captions may have no punctuation. "Do it" and "have your card ready" are orders.
    if opens_yes_no and (second in _set("i you we they") or first not in ("do", "have")):
        return Brows.LEVEL if plain[1] == "not" and key(words[0]) == first else Brows.RAISED
    asks = first in _ASKING and second in _AUXILIARIES | _set("s much many time")
    return Brows.LOWERED if asks else Brows.LEVEL
