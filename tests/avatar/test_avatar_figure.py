"""The figure's movements and pictures."""

import numpy as np
import pytest

from edgesign.avatar import caption, lips, stage
from edgesign.avatar.face import Face
from edgesign.avatar.figure import (
    ACROSS,
    FOREARM,
    IN,
    OUT,
    RESTING,
    SHOULDER,
    UP,
    UPPER_ARM,
    Arms,
    seen,
)
from edgesign.avatar.notation import Key
from edgesign.avatar.performance import Performance
from edgesign.avatar.timeline import Timeline
from edgesign.avatar.vocabulary import SIGNS, TOPICS, VOCABULARY
from edgesign.avatar.vocabulary.meanings import ONLY_AFTER, TITLES
from edgesign.errors import InputError

SMALL = (160, 120)


def during(word, count=20):
    return np.linspace(word.start, word.end, count, endpoint=False)


def test_each_sign_stays_in_reach_in_view_and_outside_the_body():
    for name, sign in SIGNS.items():
        for move in sign.moves:
            for arm in {move.to.strong, move.to.weak} - {RESTING}:
                x, y, _ = seen(arm.hand.points).T
                assert np.abs(x).max() < stage.HALF_WIDTH, name
                assert y.min() > stage.TOP and y.max() < stage.BOTTOM, name
                assert np.linalg.norm(arm.wrist - SHOULDER) < UPPER_ARM + FOREARM, name
                assert arm.hand.points[np.abs(x) < 0.7, 2].max(initial=0) < 0.15, name


def test_no_two_signs_are_alike():
    def trace(sign):
        timeline = Timeline(sign.moves)
        moments = map(timeline.at, np.linspace(0, timeline.seconds, 8))
        return [[arms.strong.hand.points, arms.weak.hand.points] for arms in moments]

    traces = np.array([trace(sign) for sign in SIGNS.values()], np.float32).reshape(len(SIGNS), -1)
    apart = [np.abs(traces[:n] - traces[n]).max(axis=1).min() for n in range(1, len(traces))]
    assert min(apart) > 0.3
    assert len(VOCABULARY) == sum(
        len(names.split(", ")) for topic in TOPICS for names in topic.SIGNS
    )
    assert {*TITLES, *ONLY_AFTER} <= VOCABULARY.keys()


def test_hands_and_elbows_never_jump():
    performance = Performance("hello JQZ drink, don't know 11 teacher \u4f60 how")
    arms = [performance.arms(t).strong for t in np.arange(0, performance.seconds, 0.02)]
    points = np.array([[*arm.hand.points, arm.elbow] for arm in arms])
    assert np.linalg.norm(np.diff(points, axis=0), axis=2).max() < 0.9


@pytest.mark.parametrize("front", ["strong", "weak"])
def test_the_nearer_hand_hides_the_other(front):
    near = Key("flat", UP, OUT, at=np.array([0, 1.0, -2.2])).arm()
    far = Key("flat", UP + 0.1 * ACROSS, IN, at=np.array([0, 1.2, -1.2])).arm()
    scene = stage.Stage((240, 200))

    def middle(one, other):
        arms = Arms(one, other) if front == "strong" else Arms(other, one)
        return scene.draw(arms, Face())[132:142, 116:124]

    assert (middle(near, far) == middle(near, RESTING)).all()
    assert (middle(RESTING, far) != middle(RESTING, RESTING)).any()


def test_a_picture_depends_on_the_time_alone():
    first, second = Performance("no, A"), Performance("no, A", speed=2)
    times = np.linspace(0, first.seconds, 9)
    forward = [first.picture(t, SMALL) for t in times]
    first.picture(1.0, SMALL)[:] = 0
    backward = [second.picture(t / 2, SMALL) for t in times[::-1]]
    assert np.array_equal(forward, backward[::-1])
    assert np.array_equal(first.picture(-5, SMALL), first.picture(float("inf"), SMALL))


def test_a_held_letter_is_drawn_once(monkeypatch):
    performance, drawn, painted = Performance("B"), [], stage.painted
    end = performance.words[0].end
    performance.picture(end - 0.4, SMALL)
    monkeypatch.setattr(stage, "painted", lambda *given: drawn.append(1) or painted(*given))
    for t in np.linspace(end - 0.4, end - 0.01, 5):
        performance.picture(t, SMALL)
    assert not drawn
    performance.picture(end + 0.1, SMALL)
    assert drawn


def test_a_left_handed_figure_is_a_mirror_image_but_its_caption_is_not():
    right, left = (Performance("hello", left=left).picture(0.9, SMALL) for left in (False, True))
    assert np.array_equal(right[:106], left[:106, ::-1])
    assert np.array_equal(right[106:], left[106:])


@pytest.mark.parametrize("size", [(64, 64), (65, 301), (501, 67), (321, 243)])
def test_any_size_is_filled(size):
    picture = Performance("father").picture(0.9, size)
    assert picture.shape == (size[1], size[0], 3) and picture.dtype == np.uint8


def test_an_absurd_size_is_refused():
    with pytest.raises(InputError, match="64 to 4096"):
        Performance("a").picture(0, (50000, 10))


def test_the_mark_moves_along_the_caption():
    performance = Performance("yes no help")

    def marked(t):
        strip = performance.picture(t, (320, 240))[-29:]
        return np.flatnonzero((strip == caption.MARK).all(axis=2).any(axis=0))

    first, second, third = (marked(word.start + 0.1).mean() for word in performance.words)
    assert first < second < third
    assert not len(marked(0))


def test_a_long_word_is_shown_whole_over_several_lines():
    strip = caption.Caption(["abcdefghij" * 5], (160, 20))
    lines = {strip.picture(0, share).tobytes() for share in np.arange(0, 1, 0.02)}
    assert len(lines) >= 2
    assert (strip.picture(0, 0)[:, [0, -1]] != caption.MARK).any(axis=2).all()


def test_what_the_font_lacks_is_named():
    assert caption.legible("a\u4f60\U0001f44e") == "a[Ni:thumbsdown:]"


def test_the_lips_form_each_words_sounds():
    bee, silent, moo, father = lips.mouths(["bee", "", "moo", "father"])
    assert bee[0].pressed == moo[0].pressed == 1 and silent == []
    assert bee[1].wide > 0.5 > -0.5 > moo[1].wide
    assert father[0].teeth == father[1].open == father[2].tongue == 1


def test_odd_words_keep_the_lips_in_step():
    odd = ["9" * 300, "x" * 300, "a b c 1 2 3 " * 9, "Dr", "can't", "0"]
    assert lips.mouths([*odd, "moo"])[-1] == lips.mouths(["moo"])[0] != []


def test_without_espeak_the_hands_still_sign(monkeypatch, caplog):
    monkeypatch.setenv("PATH", "")
    performance = Performance("hello")
    assert {performance.face(t).mouth for t in during(performance.words[0])} == {lips.SHUT}
    assert "espeak-ng" in caplog.text


def test_the_face_follows_the_words():
    performance = Performance("Yes. Not now. Who?")
    yes, not_, _, who = ([performance.face(t) for t in during(w)] for w in performance.words)
    assert np.ptp([face.tip for face in yes]) > 0.15 and not any(face.turn for face in yes)
    assert np.ptp([face.turn for face in not_]) > 0.3
    assert who[-1].brows == -1
    widths = [face.mouth.wide for face in who]
    assert min(widths) < -0.8 and len(set(widths)) > 5
    assert performance.face(performance.seconds) == Face()
