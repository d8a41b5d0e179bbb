"""The one form that typed text is brought to."""

import re
import unicodedata

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def one_line(text: str) -> str:
    """Safe to print or speak, and the same from any keyboard. Control characters become spaces."""
    return " ".join(unicodedata.normalize("NFC", _UNPRINTABLE.sub(" ", text)).split())


def is_plain(text: str) -> bool:
    """Whether ``one_line`` would change no more than its spacing and the form of its accents."""
    return not _UNPRINTABLE.search("".join(text.split()))
