"""Reads one written word: its letters, numbers, symbols and contractions."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from anyascii import anyascii

Kind = Enum("Kind", "SIGNED SPELLED SHOWN")


@dataclass(frozen=True)
class Part:
    """``text`` is a sign's name, the capitals and digits to spell, or what is only shown."""

    kind: Kind
    text: str


def set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


APOSTROPHES = dict.fromkeys(map(ord, "\u2018\u2019\u02bc\u00b4`"), "'")
_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2212"), "-")
SILENT = ".,;:!?'\"()[]{}-_\u2014\u2026\u201c\u201d\u201e\u00ab\u00bb\u00a1\u00bf"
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
AUXILIARIES = set_of(
    "am is are was were do does did have has had can could will would shall should may must"
)
_NOT = {
    **{
        f"{verb}nt": f"{verb} not"
        for verb in AUXILIARIES - set_of("am can will shall may") | set_of("need might")
    },
    "wont": "will not",
    "shant": "shall not",
    "aint": "not",
    "cant": "cannot",
}
_ENDINGS = {"m": "am", "re": "are", "ll": "will", "ve": "have", "s": "s", "d": "d"}
_SIGNED_NUMBER = re.compile(r"\W*[-.]\d")


def key(phrase: str) -> str:
    """A sign's name as it is looked up: in lower case, without the punctuation round it."""
    phrase = " ".join(visible(phrase).translate(APOSTROPHES | _DASHES).casefold().split())
    return (phrase if _SIGNED_NUMBER.match(phrase) else phrase.lstrip(SILENT)).rstrip(SILENT)


def visible(text: str) -> str:
    """Line breaks and controls part words. Soft hyphens, direction marks and their like go."""
    kept = []
    for character in text.replace("\u200b", " "):
        category = unicodedata.category(character)
        if category != "Cf" and not "\ufe00" <= character <= "\ufe0f":
            kept.append({"Cc": " ", "Cs": "\ufffd"}.get(category, character))
    return unicodedata.normalize("NFC", "".join(kept))


def closing(word: str) -> str:
    """The punctuation at its end."""
    return word[len(word.rstrip(SILENT + "\u2019\uff1f")) :].replace("\uff1f", "?")


def pieces_of(word: str) -> Iterator[Part]:
    """Runs of plain letters and digits, symbols by name, and whatever can only be shown."""
    word = "".join(map(_plain, word.translate(APOSTROPHES | _DASHES)))
    for pattern, words in _REWRITES:
        word = pattern.sub(words, word)
    word = "".join(f" {_SYMBOLS[c]} " if c in _SYMBOLS else c for c in word)
    for letters, others in _PIECES.findall(word):
        if letters:
            yield Part(Kind.SPELLED, letters)
        elif shown := others.strip(SILENT + " "):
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


def expanded(word: str) -> list[str]:
    """The words of a contraction."""
    if word.replace("'", "") in _NOT:
        return _NOT[word.replace("'", "")].split()
    stem, _, ending = word.rpartition("'")
    if stem and ending in _ENDINGS:
        return [*_NOT.get(stem.replace("'", ""), stem).split(), _ENDINGS[ending]]
    return [word]


def as_written(word: str) -> list[Part]:
    """A pause stands for the apostrophe that tells WE'LL from WELL."""
    runs = re.split(f"'(?=(?:{'|'.join(_ENDINGS)})$)", word.lower())
    return [Part(Kind.SPELLED, run.replace("'", "").upper()) for run in runs]


def plain_words(text: str) -> str:
    """The text as its words are looked up one by one: "José can't" is "jose cannot"."""
    pieces = (piece for word in visible(text).split() for piece in pieces_of(word))
    return " ".join(word for piece in pieces for word in expanded(piece.text.lower()))
