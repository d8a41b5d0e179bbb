"""Places on the figure, and the keys that several signs share."""

import numpy as np

from edgesign.avatar.figure import ACROSS, ASIDE, DOWN, IN, OUT, UP
from edgesign.avatar.notation import Key

FOREHEAD = np.array([-0.15, -2.15, -0.1])
TEMPLE = np.array([-0.68, -2.08, -0.1])
UNDER_EYE = np.array([-0.5, -1.35, -0.15])
NOSE = np.array([0.0, -1.2, -0.3])
CHEEK = np.array([-0.58, -1.08, -0.12])
EAR = np.array([-0.88, -1.45, -0.05])
JAW = np.array([-0.48, -0.85, -0.1])
LIPS = np.array([0.0, -0.8, -0.12])
CHIN = np.array([0.0, -0.52, -0.12])
THROAT = np.array([0.0, -0.2, -0.05])
OWN_SHOULDER = np.array([-1.2, 0.45, -0.08])
HEART = np.array([0.6, 1.0, -0.08])
CHEST = np.array([0.0, 1.1, -0.08])
STOMACH = np.array([0.0, 2.05, -0.08])
FAR_ARM = np.array([1.7, 1.1, -0.2])
CENTRE = np.array([0.0, 1.25, -1.9])
"""In front of the chest, where the hands meet."""
FRONT = np.array([-1.2, 1.3, -1.9])
"""In front of the hand's own side of the chest."""
HIGH = np.array([-1.5, 0.1, -1.9])
"""In front of the hand's own shoulder."""

SLANT = ACROSS + OUT
TRAY = Key("flat, thumb out", SLANT, UP + 0.25 * OUT, "palm", CENTRE + 0.3 * DOWN)
PAGE = Key("flat", UP + OUT + 0.3 * ACROSS, ACROSS + 0.3 * IN, "palm", CENTRE + 0.3 * ASIDE)
LOW_FIST = Key("S", ACROSS + 0.5 * OUT, DOWN, "middle", CENTRE + 0.3 * DOWN)
AT_LIPS = Key("flat, thumb out", UP + 0.3 * ACROSS + 0.3 * IN, IN, "tips", LIPS + 0.15 * DOWN)
AT_TEMPLE = Key("cupped", UP + 0.3 * ACROSS, IN + ACROSS, "tips", TEMPLE)
ON_CHEST = Key("flat, thumb out", ACROSS + 0.35 * UP, IN, "palm", CHEST + 0.08 * OUT)
RAISED = Key("S", UP, OUT + 0.2 * ACROSS, "heel", HIGH + 0.6 * DOWN)
TIPPED = RAISED.turned(OUT + 0.25 * UP + 0.3 * ACROSS, DOWN)
PALM_UP = Key("curved", OUT + 0.35 * ACROSS, UP + 0.2 * ACROSS, at=FRONT + 0.3 * DOWN)
THUMB_AT_JAW = Key("thumb", UP + 0.15 * OUT, ACROSS + 0.9 * OUT, "thumb", JAW)
THUMB_ON = Key("5", UP + 0.6 * OUT + 0.15 * ASIDE, ACROSS + 0.7 * OUT, "thumb")
PERSON = Key("flat", OUT + 0.6 * UP, ACROSS + 0.3 * OUT, at=FRONT + 0.3 * ACROSS + 0.9 * UP)
PERSON_DOWN = [PERSON, PERSON.by(1.4 * DOWN)]
LEVEL_H = Key("U", SLANT + 0.25 * UP, ACROSS + IN, "top of two", CENTRE)
POINTING = Key("1", UP + 0.2 * OUT, OUT, "heel", HIGH + 0.8 * DOWN)
TIP_TO_TIP = Key("1", ACROSS + 0.2 * OUT, IN, "index", CENTRE + 0.3 * UP + 0.1 * ASIDE)
