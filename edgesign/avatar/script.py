"""Turns any text into what the avatar does for each word. Nothing is left out unseen.

A word becomes parts: a sign, a run of letters and digits, or a pause while the caption shows what
no hand can spell. When a word could mean two things it is spelled, which keeps both.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum

from anyascii import anyascii

from edgesign.errors import InputError

LONGEST_TEXT = 2000
"""Characters: about two minutes of speech."""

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
_NEW_CLAUSE = _set("but because so if although and or")
_LONGEST_PHRASE = 4


def cues(
    text: str, signs: Collection[str], only_after: Mapping[str, Collection[str]] | None = None
) -> list[Cue]:
    """``signs`` are the words and phrases that have one, each as ``key`` gives it.

    One in ``only_after`` is signed only after the words listed there, "" being a sentence's start.
    """
    if len(text) > LONGEST_TEXT:
        raise InputError(
            f"The avatar signs up to {LONGEST_TEXT} characters at a time, and this is {len(text)}."
        )
    written = _visible(text).split()
    if not written:
        raise InputError("There is nothing to sign.")
    return [cue for words in _sentences(written) for cue in _cues(words, signs, only_after or {})]


def key(phrase: str) -> str:
    """A sign's name as it is looked up: lower case, without the punctuation round its words."""
    words = _visible(phrase).translate(_APOSTROPHES).casefold().split()
    return " ".join(word.strip(_SILENT) for word in words)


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
    for word in written:
        words.append(word)
        if set(_closing(word)) & set(".!?") and key(word) not in _set("dr mr mrs ms st"):
            yield words
            words = []
    if words:
        yield words


def _cues(
    words: list[str], signs: Collection[str], only_after: Mapping[str, Collection[str]]
) -> Iterator[Cue]:
    brows, head, before, at = _brows(words), Head.STILL, "", 0
    while at < len(words):
        count = _phrase(words[at : at + _LONGEST_PHRASE], signs)
        text = " ".join(words[at : at + count])
        pieces = [Part(Kind.SPELLED, key(text))] if count else list(_pieces(words[at]))
        spelled = not count and _is_spelled(words, at)
        if not count:
            text, count = words[at], 1
        parts, said = [], set()
        for piece in pieces:
            if piece.kind is Kind.SHOWN:
                parts.append(piece)
                continue
            meant = [word for each in piece.text.split() for word in _expanded(each.lower())]
            said.update(meant)
            whole = piece.text.lower()
            if spelled or (piece.text.isupper() and piece.text[:2] not in ("I", "I'")):
                parts += _as_written(piece.text)
            else:
                for word in [whole] if whole in signs else meant:
                    known = word in signs and before in only_after.get(word, (before,))
                    parts += [Part(Kind.SIGNED, word)] if known else _as_written(word)
                    before = word.split()[-1]
            before = meant[-1]
        if said & _NEGATIVE:
            head = Head.SHAKE
        elif said & _NEW_CLAUSE:
            head = Head.STILL
        spoken = " ".join(piece.text for piece in pieces if piece.kind is not Kind.SHOWN)
        cue = Cue(text, tuple(parts) or (Part(Kind.SHOWN, text),), spoken, head, brows)
        yield replace(cue, head=Head.NOD) if said & _AGREEING and head is Head.STILL else cue
        # Captions often lack the comma of "no, I want it", where a longer shake would deny it.
        if _closing(text) or said == {"no"}:
            head = Head.STILL
        at += count


def _phrase(words: list[str], signs: Collection[str]) -> int:
    """How many of the words make one sign, or 0 if the first is to be taken apart."""
    for count in range(len(words), 0, -1):
        phrase = words[:count]
        if (
            key(" ".join(phrase)) in signs
            and (count > 1 or not phrase[0].isascii())
            and not any(_closing(word) for word in phrase[:-1])
            and not any(word.isupper() and word != "I" for word in phrase)
        ):
            return count
    return 0


def _is_spelled(words: list[str], at: int) -> bool:
    """Whether a capital marks a name, as in "ask Will", or a letter, as in "K I M"."""
    word = words[at].translate(_APOSTROPHES).strip(_SILENT)
    if word == "I":
        beside = (other.strip(_SILENT) for other in words[max(at - 1, 0) : at + 2])
        return sum(len(other) == 1 and other.isupper() for other in beside) > 1
    opens = at == 0 or bool(_closing(words[at - 1])) or words[at][0] in _SILENT
    return not opens and word[:1].isupper() and not word.startswith("I'")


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
    return [*_expanded(stem), _ENDINGS[ending]] if stem and ending in _ENDINGS else [word]


def _as_written(word: str) -> list[Part]:
    """A pause stands for the apostrophe that tells WE'LL from WELL."""
    runs = re.split(f"'(?=(?:{'|'.join(_ENDINGS)})$)", word.lower())
    return [Part(Kind.SPELLED, run.replace("'", "").upper()) for run in runs]


def _brows(words: list[str]) -> Brows:
    """Down for who, what and their like, and up for a question that takes yes or no."""
    plain = [each for word in key(" ".join(words)).split() for each in _expanded(word)]
    first, second, *_ = [*(word for word in plain if word != "not"), "", ""]
    closing = _closing(words[-1])
    opens_yes_no = first in _AUXILIARIES and second in _SUBJECTS
    if "?" in closing:
        return Brows.LOWERED if _ASKING & set(plain) and not opens_yes_no else Brows.RAISED
    if closing:
        return Brows.LEVEL
    # Captions may have no punctuation. "Do it" and "have your card ready" are orders.
    if opens_yes_no and (second in _set("i you we they") or first not in ("do", "have")):
        return Brows.LEVEL if plain[1] == "not" and "'" not in words[0] else Brows.RAISED
    asks = first in _ASKING and second in _AUXILIARIES | _set("s much many time")
    return Brows.LOWERED if asks else Brows.LEVEL
