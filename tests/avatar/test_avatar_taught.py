"""The user's own signs, replayed."""

import numpy as np
import pytest

from edgesign.avatar import repertoire
from edgesign.avatar.figure import AT_REST, MIRROR, seen
from edgesign.avatar.performance import Performance
from edgesign.avatar.replay import replayed
from edgesign.avatar.script import Kind
from edgesign.avatar.timeline import Timeline
from edgesign.avatar.vocabulary import VOCABULARY
from edgesign.avatar.vocabulary.common import LIPS
from edgesign.recognition.taught.signs import Sign
from edgesign.recognition.words.track import Track


def filmed(word, left=False):
    """One of the avatar's signs, as a tracker would report it."""
    timeline = Timeline(VOCABULARY[word].moves)
    t = np.arange(0, timeline.seconds, 1 / 30)
    hands = np.array([timeline.at(at).joints[::-1] for at in t])
    hands = (hands * (MIRROR if left else 1)) * 0.1 + [0.7, 0.4, 0]
    return Track(t, hands.astype(np.float32), np.tile(LIPS[:2] * 0.1 + [0.7, 0.4], (len(t), 1)))


def taught(name, phrase=None):
    return Sign.checked(name, phrase, (filmed("hello"),) * 3)


@pytest.mark.parametrize("left", [False, True])
@pytest.mark.parametrize("word", ["hello", "why", "help", "pay"])
def test_a_replay_ends_as_the_signer_did(word, left):
    original, copy = VOCABULARY[word].moves[-1].to, replayed([filmed(word, left)])[-1].to
    for one, other in ((original.strong, copy.strong), (original.weak, copy.weak)):
        ours, theirs = seen(one.hand.points)[:, :2], seen(other.hand.points)[:, :2]
        assert np.abs(ours - theirs).mean() < 0.35
        assert np.abs(one.pose.fingers - other.pose.fingers).mean() < 8
        assert np.abs(one.turn - other.turn).max() < 0.4


def test_a_track_with_gaps_and_wild_points_can_be_drawn():
    track = filmed("help")
    track.hands[5:9, 0] = np.nan
    track.hands[12] += 40
    track.mouth[:, 1] = np.nan
    track.hands[14, 1] = track.hands[14, 1, 0]
    performance = Performance("odd", taught=[Sign("odd", "odd", (track,))])
    for t in np.arange(0, performance.seconds, 0.1):
        assert np.abs(performance.arms(t).strong.hand.points).max() < 9
        performance.picture(t, (80, 64))


@pytest.mark.parametrize(
    ("text", "sign", "signed"),
    [
        ("call Mar\u00eda", taught("mar\u00eda"), ["mar\u00eda"]),
        ("Jos\u00e9", taught("Jose"), ["jose"]),
        ("we won't", taught("will"), ["we", "will", "not"]),
        ("call Maria's", taught("Maria"), ["maria"]),
        ("call MARIA", taught("Maria"), []),
        ("an x-ray?", taught("X-ray"), ["x-ray"]),
        ("tea no sugar", taught("usual", "Tea, no sugar."), ["tea no sugar"]),
        ("the usual", taught("usual", "Tea, no sugar."), ["usual"]),
        ("-10 degrees", taught("10 degrees"), []),
        ("a", taught("A"), []),
    ],
)
def test_a_taught_sign_is_found_by_its_phrase_or_name(text, sign, signed):
    parts = (part for cue in Performance(text, taught=[sign]).cues for part in cue.parts)
    assert [part.text for part in parts if part.kind is Kind.SIGNED] == signed


def test_a_taught_sign_replaces_ours_only_if_it_means_the_same():
    def hands(*signs):
        return 1 + (Performance("help", taught=signs).arms(0.9).weak.centre[1] < 4)

    assert [hands(), hands(taught("help")), hands(taught("help", "Call the police"))] == [2, 1, 2]


def test_no_asl_is_mixed_into_another_language():
    performance = Performance("help hola AA", taught=[taught("hola"), taught("A")], asl=False)
    resting = [performance.arms(word.end - 0.1) is AT_REST for word in performance.words]
    assert resting == [True, False, False]


def test_only_the_taught_signs_that_are_shown_are_replayed(monkeypatch):
    asked = []
    monkeypatch.setattr(repertoire, "replayed", lambda e: asked.append(e) or replayed(e))
    signs = [taught(name) for name in ("catalogue", "cat", "log", "A")]
    Performance("catalogue catalogue", taught=signs, asl=False)
    assert asked == [signs[0].examples]
