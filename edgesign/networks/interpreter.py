"""Runs a TFLite network on one thread, with float values at both ends."""

import contextlib
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from edgesign import paths
from edgesign.errors import ModelError

try:
    from ai_edge_litert.interpreter import Interpreter
except ImportError:
    from tflite_runtime.interpreter import Interpreter


class Network:
    """Call it with its inputs in order; it returns its outputs in order.

    Float inputs are quantised where the network takes int8, and int8 outputs come back as floats.
    """

    def __init__(self, path: Path) -> None:
        try:
            self._interpreter = Interpreter(model_content=path.read_bytes(), num_threads=1)
            with hushed():
                self._interpreter.allocate_tensors()
        except (OSError, ValueError, RuntimeError) as error:
            fetched = path.parent == paths.fetched_models()
            fix = "Run `edgesign setup`" if fetched else "Install edgesign again"
            raise ModelError(f"Cannot load {path}: {error}. {fix}.") from error
        self._inputs = self._interpreter.get_input_details()
        self._outputs = self._interpreter.get_output_details()

    def __call__(self, *inputs: np.ndarray) -> list[np.ndarray]:
        for detail, value in zip(self._inputs, inputs, strict=True):
            self._interpreter.set_tensor(detail["index"], _encode(value, detail))
        self._interpreter.invoke()
        return [_decode(self._interpreter.get_tensor(d["index"]), d) for d in self._outputs]


def as_int8(image: np.ndarray) -> np.ndarray:
    """A B, G, R picture as the int8 hand networks take it: R, G, B, each less 128."""
    return (cv2.cvtColor(image, cv2.COLOR_BGR2RGB) ^ np.uint8(128)).view(np.int8)


@contextlib.contextmanager
def hushed() -> Iterator[None]:
    """The interpreter announces its delegate on standard error, and has no setting against it."""
    kept = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as sink:
            os.dup2(sink.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


def _encode(value: np.ndarray, detail: Mapping[str, Any]) -> np.ndarray:
    if value.dtype != detail["dtype"] == np.int8:
        scale, zero = detail["quantization"]
        value = np.rint(value / scale + zero).clip(-128, 127)
    return value.astype(detail["dtype"], copy=False).reshape(detail["shape"])


def _decode(value: np.ndarray, detail: Mapping[str, Any]) -> np.ndarray:
    if value.dtype != np.int8:
        return value
    scale, zero = detail["quantization"]
    return (value.astype(np.float32) - zero) * scale
