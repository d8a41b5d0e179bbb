"""Counts errors and prints tables, for the tools that measure."""

from collections.abc import Iterable, Sequence

from rapidfuzz.distance import Levenshtein

from edgesign.capture.frame import Frame, Joints
from edgesign.pipeline import Pipeline
from edgesign.recognition.reading import Reading, Word


def readings(pipeline: Pipeline, frames: Iterable[Frame | Joints]) -> list[Reading]:
    return [*map(pipeline.read, frames), pipeline.finish()]


def words_of(found: Iterable[Reading]) -> list[Word]:
    return [word for reading in found for word in reading.words]


def errors(truth: str, words: Sequence[Word]) -> int:
    """Characters wrong, missing or added. A break within a word counts as one."""
    return Levenshtein.distance(truth, " ".join(word.text for word in words))


def errors_within(truth: str, words: Sequence[Word]) -> int:
    """``errors`` in the stretch that fits best, for a name among other signs."""
    text = " ".join(word.text for word in words)
    spans = ((start, end) for end in range(len(text) + 1) for start in range(end + 1))
    return min(Levenshtein.distance(truth, text[start:end]) for start, end in spans)


def share(count: float, total: float) -> str:
    return f"{100 * count / total:.1f}% ({count:g}/{total:g})" if total else "-"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """In Markdown, as the docs have it."""
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)
