"""The screen as lines of text, for displays that scroll."""

from collections.abc import Iterator

from edgesign.devices.card import card_of
from edgesign.devices.screen import Outcome, Screen


def draft_line(screen: Screen) -> str:
    if screen.tutor:
        card = card_of(screen.tutor)
        return " | ".join(filter(None, [card.count, card.headings[0], *card.messages]))
    draft = screen.draft
    line = f"{screen.mode.capitalize()}: {draft.text}"
    if draft.unsure:
        line += "?"
    if draft.alternatives:
        line += f" or {', '.join(draft.alternatives)}"
    return f"{line} (confirm to say)" if draft.waiting else line.rstrip()


def fault_changes(old: Screen, new: Screen, in_full: bool = False) -> Iterator[str]:
    known = {str(fault) for fault in old.faults}
    yield from (f.in_full if in_full else str(f) for f in new.faults if str(f) not in known)
    faulty = {fault.part for fault in new.faults}
    yield from (f"{fault.part}: working again" for fault in old.faults if fault.part not in faulty)


def speech_changes(old: Screen, new: Screen, finished_only: bool = False) -> Iterator[str]:
    for text in new.draft.unspoken[_still_listed(old.draft.unspoken, new.draft.unspoken) :]:
        yield f"{Outcome.FAILED}: {text}"
    known = {*old.utterances, *old.captions}
    turns = [(c.number, f"{c.label}: {c.text}") for c in new.captions if c not in known]
    for utterance in new.utterances:
        if utterance not in known and not (finished_only and utterance.outcome is Outcome.SAYING):
            turns.append((utterance.number, f"{utterance.outcome}: {utterance.text}"))
    yield from (line for _, line in sorted(turns))


def changes(old: Screen | None, new: Screen) -> list[str]:
    """One line for each thing that has changed since ``old``, or for everything."""
    before = old or Screen()
    speech = list(speech_changes(before, new))
    lines = [*fault_changes(before, new), *speech]
    # A draft that was emptied by speaking it needs no line: the spoken word is the news.
    only_spoken = speech and not new.draft.text and new.mode is before.mode and not new.tutor
    if (old is None or draft_line(new) != draft_line(old)) and not only_spoken:
        lines.append(draft_line(new))
    if new.notice and new.notice != before.notice:
        lines.append(new.notice)
    if new.listening != before.listening:
        lines.append("Listening" if new.listening else "Not listening")
    if new.pairing and new.pairing != before.pairing:
        lines.append(new.pairing)
    return lines


def _still_listed(old: tuple[str, ...], new: tuple[str, ...]) -> int:
    """How many of the first words of ``new`` were in ``old``, which loses words at both ends."""
    count = 0
    remaining = iter(old)
    while count < len(new) and new[count] in remaining:
        count += 1
    return count
