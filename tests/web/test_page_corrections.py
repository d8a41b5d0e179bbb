import pytest

from edgesign.conversation.conversation import Conversation
from edgesign.conversation.timing import Timing
from edgesign.recognition.reading import Action, Mode, Reading, Word


def signed(conversation, text, confidence, *alternatives):
    return conversation.take(Reading(0, Mode.LETTERS, word=Word(text, confidence, alternatives)))


@pytest.mark.parametrize("confidence", [0.2, 0.9])
def test_one_choice_corrects_a_word_whether_it_waits_or_was_spoken(confidence):
    conversation = Conversation()
    signed(conversation, "MET", confidence, "NET", "SET")
    assert conversation.choose("SET") == ["SET"]
    assert (conversation.draft.text, conversation.choices) == ("", ("SET", "MET", "NET"))


def test_a_choice_for_a_word_that_has_gone_says_nothing():
    conversation = Conversation()
    signed(conversation, "MET", 0.2, "NET")
    signed(conversation, "YOU", 0.9)
    assert conversation.choose("NET") == []
    assert conversation.choose("MET") == ["MET"]  # it was listed as passed over
    assert conversation.draft.unspoken == ()


def test_a_choice_waits_for_its_sentence_and_typing_leaves_the_draft():
    conversation = Conversation(Timing.CONFIRM)
    signed(conversation, "WE", 0.9)
    signed(conversation, "NET", 0.2, "MET")
    assert conversation.choose("MET") == []
    assert conversation.typed("Wait") == ["Wait"]
    assert conversation.take(Reading(0, Mode.LETTERS, action=Action.REPEAT)) == ["Wait"]
    assert conversation.take(Reading(0, Mode.LETTERS, action=Action.CONFIRM)) == ["WE MET"]
