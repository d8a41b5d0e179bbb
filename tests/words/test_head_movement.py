import cv2
import numpy as np
import pytest

from edgesign.capture.files import open_recording
from edgesign.capture.frame import Frame
from edgesign.conversation.conversation import Conversation
from edgesign.conversation.timing import Timing
from edgesign.recognition.reading import Action, Mode, Origin, Reading, Word
from edgesign.recognition.words.manner import HeadMovements, Movement, refined
from edgesign.vision.faces import Face, FaceFinder
from edgesign.vision.hands import Hand
from edgesign.vision.head import HeadTracker
from tests.words.made_up import pose

PATHS = {
    "shake": lambda t: (0.08 * np.sin(15 * t), 0),
    "nod": lambda t: (0, 0.08 * np.sin(15 * t)),
    "still": lambda t: (0, 0),
    "tremor": lambda t: (0.01 * np.sin(25 * t), 0),
    "look and return": lambda t: (np.interp(t, [0.2, 0.5, 1.1, 1.4], [0, 0.3, 0.3, 0]), 0),
    "look both ways": lambda t: (np.interp(t, [0.1, 0.4, 0.8, 1.1], [0, 0.3, -0.3, 0]), 0),
    "sway": lambda t: (0.2 * np.sin(5 * t), 0),
}
MEANS = {"shake": Movement.SHAKE, "nod": Movement.NOD}


class OneFace:
    def find(self, image, view):
        return Face(np.array([0.5, 0.5]), 0.3, np.array([0.5, 0.58]))


def moved(image, x, y):
    shift = np.float32([[1, 0, x], [0, 1, y]])
    return cv2.warpAffine(image, shift, image.shape[1::-1], borderMode=cv2.BORDER_REFLECT)


def movement(frames, faces, hands=lambda t: ()):
    tracker, movements = HeadTracker(faces), HeadMovements()
    for frame in frames:
        movements.see(frame.t, tracker.track(frame, hands(frame.t)).step)
    return movements.during(0, 2)


@pytest.fixture(scope="module")
def texture():
    coarse = np.random.default_rng(0).integers(0, 255, (20, 20, 3), np.uint8)
    return cv2.resize(coarse, (200, 200), interpolation=cv2.INTER_CUBIC)


@pytest.mark.parametrize("fps", [10, 20])
@pytest.mark.parametrize("name", PATHS)
def test_flow_tells_nods_and_shakes_from_looking_about(texture, name, fps):
    times = np.arange(0, 1.6, 1 / fps)
    frames = (Frame(t, moved(texture, *(60 * np.array(PATHS[name](t))))) for t in times)
    assert movement(frames, OneFace()) is MEANS.get(name)


def test_a_hand_that_waves_before_the_face_is_no_shake(texture):
    def hand(t):
        return [Hand(2 * pose("open") + np.array([0.5 + 0.3 * PATHS["shake"](t)[0], 0.5, 0]))]

    times = np.arange(0, 1.6, 0.05)
    frames = (Frame(t, moved(texture, 60 * PATHS["shake"](t)[0], 0)) for t in times)
    assert movement(frames, OneFace(), hand) is None


def test_a_real_face_is_found_and_followed(data):
    video = data / "measure/videos/intel_not_signing/head-pose-face-detection-male.mp4"
    image = open_recording(video).first.image
    frames = (Frame(t, moved(image, 60 * PATHS["shake"](t)[0], 0)) for t in np.arange(0, 1.5, 0.05))
    assert movement(frames, FaceFinder()) is Movement.SHAKE


@pytest.mark.parametrize("people", ["male", "female", "female-and-male"])
def test_real_people_who_turn_their_heads_negate_nothing(data, people):
    video = data / f"measure/videos/intel_not_signing/head-pose-face-detection-{people}.mp4"
    tracker, movements, found = HeadTracker(FaceFinder()), HeadMovements(), []
    for frame in open_recording(video):
        if head := tracker.track(frame):
            movements.see(frame.t, head.step)
            found.append(movements.during(frame.t - 2.5, frame.t))
    assert len(found) > 15
    assert Movement.SHAKE not in found


def signed(text, confidence=0.95, *alternatives, origin=Origin.SIGNED):
    return Word(text, confidence, alternatives, origin)


def say(conversation, *words, action=None):
    *earlier, last = words or (None,)
    return conversation.take(Reading(0, Mode.AUTO, "", last, action, earlier=tuple(earlier)))


@pytest.mark.parametrize(
    ("text", "negated"), [("understand", "not understand"), ("want", "don't want")]
)
def test_a_negation_is_offered_and_spoken_only_on_a_confirm(text, negated):
    conversation, word = Conversation(), refined(signed(text, 1.0), Movement.SHAKE)
    assert say(conversation, word) + say(conversation, word) == []
    assert (conversation.draft.text, conversation.draft.alternatives) == (negated, (text,))
    assert say(conversation, action=Action.CONFIRM) == [negated]


def test_a_false_negation_is_one_step_from_the_plain_word():
    conversation = Conversation()
    say(conversation, refined(signed("understand"), Movement.SHAKE))
    say(conversation, action=Action.NEXT)
    assert say(conversation, action=Action.CONFIRM) == ["understand"]


@pytest.mark.parametrize("text", ["no", "don't want", "never", "where", "sorry"])
def test_a_shake_never_doubles_a_negative_or_negates_a_question(text):
    word = refined(signed(text), Movement.SHAKE)
    assert (word.text, word.origin) == (text, Origin.SIGNED)


def test_a_nod_affirms_but_never_overrules_the_hands():
    assert refined(signed("yes", 0.5), Movement.NOD).confidence > 0.7
    assert refined(signed("can", 0.4, "yes"), None).text == "can"
    assert refined(signed("shoes", 0.4, "yes"), Movement.NOD).text == "yes"
    assert refined(signed("shoes", 0.9, "yes"), Movement.NOD).text == "shoes"


def test_a_shake_holds_back_a_taught_phrase_without_changing_it():
    conversation = Conversation()
    assert say(conversation, refined(signed("faham", origin=Origin.TAUGHT), Movement.SHAKE)) == []
    assert conversation.draft.text == "faham"


@pytest.mark.parametrize("timing", [Timing.WORD, Timing.LETTER])
def test_words_that_end_together_are_all_spoken_whole(timing):
    assert say(Conversation(timing), signed("my"), signed("name")) == ["my", "name"]


def test_delete_takes_a_whole_sign():
    conversation = Conversation()
    say(conversation, signed("water", 0.3))
    say(conversation, action=Action.DELETE)
    assert conversation.draft.text == ""


def test_a_sign_never_joins_a_half_spelled_word():
    conversation = Conversation()
    conversation.interrupt(Word("AN", 0.9))
    assert say(conversation, signed("water")) == ["water"]
    assert conversation.draft.unspoken == ("AN",)


def test_a_doubtful_sign_is_not_lost_to_one_that_is_spelt_alike():
    conversation = Conversation()
    say(conversation, signed("mother", 0.3), signed("brother"))
    assert conversation.draft.unspoken == ("mother",)
