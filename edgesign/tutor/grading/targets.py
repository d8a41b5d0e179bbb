"""Which sign a name stands for. The rules follow those of `edgesign show`."""

import difflib
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from edgesign.avatar.english import key, pieces_of, visible
from edgesign.avatar.script import Head, sign_cue, spelled_cue
from edgesign.avatar.vocabulary import SIGNS, VOCABULARY
from edgesign.errors import InputError
from edgesign.recognition.reading import Mode
from edgesign.recognition.taught.signs import LONGEST_NAME, Sign
from edgesign.recognition.taught.store import Store
from edgesign.recognition.words.manner import Movement
from edgesign.tutor.grading.descriptions import ONE_HANDED, TWO_HANDED

if TYPE_CHECKING:
    from edgesign.avatar.performance import Performance

LONGEST_SPELLING = 30
_WITH_HEAD = re.compile(r"(.+?) ?(?:\((nod|shake)\)|\+ ?(nod|shake))", re.IGNORECASE)
_NEGATED = re.compile(r"(?:not|don't|do not) (.+)")
_SPELLABLE = re.compile(r"[A-Za-z]+|[0-9]+")


class UnknownSignError(InputError):
    """A name stands for no sign that can be graded."""


class Kind(StrEnum):
    LETTER = "letter"
    DIGIT = "digit"
    SPELLED = "spelled"
    """A fingerspelled word, or a number given digit by digit."""
    WORD = "word"
    TAUGHT = "taught"


@dataclass(frozen=True, eq=False)
class Target:
    """``name`` is the same for every way of writing one target, and gives it again.

    ``sign`` is what the hands do: capitals, digits, or a word's name. ``head`` is the movement
    that must go with it. ``taught`` holds the taught signs that are its model. Unless ``asl``,
    they are another language's.
    """

    name: str
    kind: Kind
    sign: str
    head: Movement | None = None
    taught: tuple[Sign, ...] = ()
    asl: bool = True

    @property
    def mode(self) -> Mode:
        """The mode in which the pipeline must watch."""
        if self.kind in (Kind.WORD, Kind.TAUGHT):
            return Mode.WORDS
        return Mode.DIGITS if self.sign.isdigit() else Mode.LETTERS

    @property
    def description(self) -> str:
        """How to make a built-in word sign, in a line. Empty for any other target."""
        if self.kind is not Kind.WORD:
            return ""
        return ONE_HANDED.get(self.sign) or TWO_HANDED.get(self.sign, "")

    @property
    def two_handed(self) -> bool:
        """Whether the sign is made with both hands, in its usual form or in any example."""
        if self.kind is Kind.TAUGHT:
            return any(
                np.isfinite(e.hands).all(axis=(1, 2, 3)).any() for e in self.taught[0].examples
            )
        return self.kind is Kind.WORD and self.sign in TWO_HANDED

    @property
    def has_model(self) -> bool:
        """Whether the avatar can show it. A retrained network may name words that it lacks."""
        return self.kind is not Kind.WORD or self.sign in VOCABULARY

    def performance(self, speed: float = 1.0, *, left: bool = False) -> "Performance | None":
        """The avatar making the sign, with its head movement. None unless it ``has_model``."""
        from edgesign.avatar.performance import Performance

        if not self.has_model:
            return None
        if self.mode is Mode.WORDS:
            cue = sign_cue(self.sign, self.head and Head[self.head.name])
        else:
            cue = spelled_cue(self.sign)
        asl = self.asl and not self.taught
        return Performance(cue, speed, left=left, taught=self.taught, asl=asl)


class Names:
    """The signs that there are at one time. ``letters`` are the taught letters and digits."""

    def __init__(self, store: Store | None, built_in: Callable[[], Sequence[str]]) -> None:
        self._store, self._built_in = store, built_in
        self._asl = not (store and store.language())
        self.letters: dict[str, Sign] = {}
        self._taught: dict[str, str] = {}
        for sign in store.signs() if store else ():
            if sign.letter:
                self.letters[sign.letter] = sign
            else:
                self._taught[sign.name.casefold()] = sign.name
                # Another keyboard, or a lesson file, may have other apostrophes and dashes.
                self._taught.setdefault(key(sign.name) or sign.name, sign.name)

    def target(self, name: str) -> Target:
        name = " ".join(visible(name).split())
        if not 0 < len(name) <= 2 * LONGEST_NAME:
            raise UnknownSignError(f"A sign's name has 1 to {LONGEST_NAME} characters.")
        plain = "".join(piece.text for piece in pieces_of(name)).replace("'", "")
        spelled = len(plain) == 1 or plain.isupper() or name.isdigit()
        taught = self._taught.get(name.casefold())
        if spelled and not (taught == name or (taught and len(name) == 1)):
            if " " not in name and _SPELLABLE.fullmatch(plain):
                return self._spelled(plain.upper())
            if name.isupper() and name.isascii():
                raise UnknownSignError(self._unknown(name))
        if target := self._signed(name):
            return target
        raise UnknownSignError(self._unknown(name))

    def _spelled(self, letters: str) -> Target:
        if len(letters) > LONGEST_SPELLING:
            raise UnknownSignError(
                f"Up to {LONGEST_SPELLING} letters or digits are graded at once."
            )
        if not self._asl and (missing := sorted(set(letters) - self.letters.keys())):
            raise UnknownSignError(f"This sign language has no taught {', '.join(missing)}.")
        alone = Kind.DIGIT if letters.isdigit() else Kind.LETTER
        kind = Kind.SPELLED if len(letters) > 1 else alone
        own = tuple(self.letters[each] for each in set(letters) if each in self.letters)
        # The avatar cannot mix taught letters with its own in one word.
        whole = len(own) == len(set(letters))
        return Target(letters, kind, letters, taught=own if whole else (), asl=self._asl)

    def _signed(self, name: str) -> Target | None:
        if target := self._plain(name):
            return target
        if found := _WITH_HEAD.fullmatch(name):
            name, head = found[1], Movement[(found[2] or found[3]).upper()]
        elif found := _NEGATED.fullmatch(key(name)):
            name, head = found[1], Movement.SHAKE
        else:
            return None
        target = self._plain(name)
        return target and replace(target, name=f"{target.name} ({head.name.lower()})", head=head)

    def _plain(self, name: str) -> Target | None:
        taught = self._taught.get(name.casefold()) or self._taught.get(key(name))
        if sign := self._store.sign(taught) if taught and self._store else None:
            return Target(sign.name, Kind.TAUGHT, sign.name, taught=(sign,), asl=self._asl)
        word = self._words.get(key(name))
        return Target(word, Kind.WORD, word) if word else None

    @cached_property
    def _words(self) -> Mapping[str, str]:
        """Each built-in word, under its own name and any other that the avatar has for it."""
        words = {word: word for word in self._built_in()} if self._asl else {}
        for names in (entry.split(", ") for entry in SIGNS):
            if known := [name for name in names if name in words]:
                words = dict.fromkeys(names, known[0]) | words
        return words

    def _unknown(self, name: str) -> str:
        known = [*self._words, *self._taught]
        near = difflib.get_close_matches(key(name), known)
        advice = [f"No sign is named {name!r}."]
        if near:
            advice.append(f"Did you mean {' or '.join(map(repr, near))}?")
        if name.isupper():
            advice.append("Capitals are fingerspelled: one word of letters alone, or a number.")
        elif name.isalpha():
            advice.append(f"To fingerspell it, write {name.upper()}.")
        return " ".join([*advice, "`edgesign signs` lists the word signs."])
