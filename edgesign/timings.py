"""Measures the pipeline's CPU time, frame by frame and stage by stage."""

import contextlib
import pkgutil
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any
from unittest import mock

import numpy as np

from edgesign.capture.frame import Frame, Joints
from edgesign.pipeline import Pipeline

STAGES = {
    "Motion": ["vision.motion.Motion.since_last_call"],
    "Palm network": ["vision.palms.PalmFinder.find"],
    "Landmark networks": ["vision.landmarks.JointFinder.find"],
    "Optical flow": ["vision.flow.Keyframe.__init__", "vision.flow.Keyframe.drift"],
    "Head": ["vision.head.HeadTracker.track"],
    "Silhouette, thinning, fingertips": ["pipeline.outline_of"],
    "Hand-shape network": ["recognition.shapes.ShapeClassifier.scores"],
    "Timing and beam search": [
        "recognition.speller.Speller.see",
        "recognition.speller.Speller.finish",
    ],
    "Word signs": [
        "recognition.words.spotter.Spotter.see",
        "recognition.words.spotter.Spotter.finish",
    ],
}
"""The functions of each stage. None calls another."""
THE_REST = "The rest"


@dataclass
class Timings:
    """In seconds. Decoding, and whatever else makes the frames, is left out."""

    frames: list[float] = field(default_factory=list)
    stages: dict[str, float] = field(default_factory=lambda: dict.fromkeys(STAGES, 0.0))
    filmed: float = 0.0

    def add(self, pipeline: Pipeline, frames: Iterable[Frame | Joints]) -> None:
        """Time one stream. The stages are wrapped only meanwhile, so that no run pays for it."""
        t = 0.0
        with contextlib.ExitStack() as wrapped:
            for stage, functions in STAGES.items():
                for function in (f"edgesign.{name}" for name in functions):
                    timed = self._timed(stage, pkgutil.resolve_name(function))
                    wrapped.enter_context(mock.patch(function, timed))
            for frame in frames:
                start, t = time.thread_time(), frame.t
                pipeline.read(frame)
                self.frames.append(time.thread_time() - start)
            start = time.thread_time()
            pipeline.finish()
            self.frames[-1] += time.thread_time() - start
        self.filmed += t

    @property
    def total(self) -> float:
        return sum(self.frames)

    @property
    def load(self) -> float:
        """The share of one core that it takes to keep up with the camera."""
        return self.total / self.filmed

    def rows(self) -> dict[str, str]:
        """The figures, ready for a table."""
        total = self.total
        stages = self.stages | {THE_REST: total - sum(self.stages.values())}
        return {
            "ms a frame": f"{1000 * total / len(self.frames):.2f}",
            "Slowest 1% of frames, ms": f"{1000 * np.percentile(self.frames, 99):.1f}",
            "Share of one core, to keep up": f"{self.load:.0%}",
            **{stage: f"{spent / total:.0%}" for stage, spent in stages.items()},
        }

    def _timed(self, stage: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def timed(*arguments: Any) -> Any:
            start = time.thread_time()
            result = function(*arguments)
            self.stages[stage] += time.thread_time() - start
            return result

        return timed
