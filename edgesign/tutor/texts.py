"""The one form in which names, titles and notes are kept."""

from typing import Annotated

from msgspec import Meta

from edgesign.texts import one_line

LONGEST_NAME, LONGEST_NOTE = 100, 500
_PRINTABLE = r"\A[^\x00-\x1f\x7f-\x9f]*\Z"
Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME, pattern=_PRINTABLE)]
Note = Annotated[str, Meta(max_length=LONGEST_NOTE, pattern=_PRINTABLE)]

# Word processors curl quotes by themselves, and pasted text brings marks that take no room.
_PLAIN = str.maketrans("\u2018\u2019\u201c\u201d\u201e", '\'\'"""', "\ufeff\u200b\u00ad")


def tidy(text: str) -> str:
    """One printable line, the same however it was typed or pasted."""
    return one_line(text.translate(_PLAIN))


def key(text: str) -> str:
    """Names that differ only in case or spacing are one name."""
    return tidy(text).casefold()
