"""The tutor's view in few words, for displays of characters."""

from dataclasses import dataclass, replace

from edgesign.tutor.view import Outcome, Phase, Prompt, Step, View

_LEADS = {"right": "Right", "wrong": "Not yet", "unseen": "Not seen"}
_LISTED = 8


@dataclass(frozen=True)
class Card:
    """``headings`` say one thing, each more briefly than the last.

    ``subject`` must be read somewhere, if not in the heading then below it. ``keys`` is for
    displays with room to spare.
    """

    headings: tuple[str, ...]
    count: str = ""
    messages: tuple[str, ...] = ()
    keys: str = ""
    subject: str = ""


def card_of(view: View) -> Card:
    card = _of_step(view)
    return replace(card, messages=(view.notice, *card.messages)) if view.notice else card


def _of_step(view: View) -> Card:
    if view.prompt:
        return _of_prompt(view.prompt)
    if view.step is Step.LEFT_OUT:
        signs = _some([sign for sign, _ in view.left_out])
        return Card(("Not known",), "", (f"Left out: {signs}",), "Confirm to go on")
    if view.step is Step.SUMMARY:
        return _of_summary(view)
    option = view.options[view.cursor]
    headings = (
        ("Who are you?", "Who?") if view.step is Step.LEARNER else ("Which lesson?", "Lesson")
    )
    count = f"{view.cursor + 1}/{len(view.options)}"
    return Card(headings, count, (f">{option.label}",), "Next, or Confirm")


def _of_prompt(prompt: Prompt) -> Card:
    name, count = prompt.target.name, f"{prompt.number}/{prompt.total}"
    if not prompt.grade:
        lower = (Phase.LOWER.value,) if prompt.phase is Phase.LOWER else ()
        messages = lower or tuple(filter(None, (prompt.how, prompt.note)))
        return Card((f"Sign {name}", name, "Sign"), count, messages, subject=name)
    lead = _LEADS[prompt.grade.verdict]
    headings = (f"{lead}: {name}", lead)
    if prompt.phase is Phase.LOWER:
        return Card(headings, count, (*prompt.grade.hints[:1], prompt.phase.value))
    return Card(headings, count, prompt.grade.hints[:1] or ("Well done",))


def _of_summary(view: View) -> Card:
    right = sum(outcome in (Outcome.KNOWN, Outcome.LEARNED) for _, outcome in view.outcomes)
    weak = [sign for sign, outcome in view.outcomes if outcome in (Outcome.MISSED, Outcome.LEARNED)]
    messages = (f"{right} of {len(view.outcomes)} right", *[f"Practise {_some(weak)}"] * bool(weak))
    return Card(("Lesson done",), "", messages, "Repeat, or Confirm")


def _some(signs: list[str]) -> str:
    return ", ".join(signs[:_LISTED]) + "..." * (len(signs) > _LISTED)
