"""Turns a float TFLite network into an int8 one, given the range of each activation."""

import contextlib
import io
import warnings
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_quantizer import quantizer, recipe

from edgesign.networks.graph import SIGNATURE, packed, unpacked
from edgesign.networks.interpreter import hushed

Ranges = dict[str, list[float]]
"""The lowest and highest value of each activation, by the tensor's number."""

# The hand networks' last layers cost nothing, and in int8 they would round joints to a pixel.
LAST_LAYERS = ("FULLY_CONNECTED", "LOGISTIC", "RESHAPE", "CONCATENATION", "OUTPUT")


def calibrate(network: bytes, samples: Iterable[Sequence[np.ndarray]]) -> Ranges:
    """Measure the activations' ranges. Each sample holds the network's inputs, in order."""
    model = unpacked(network)
    names = [str(index) for index in model.subgraphs[0].inputs]
    with _quietly():
        found = _quantizer(model).calibrate(
            {SIGNATURE: [dict(zip(names, sample, strict=True)) for sample in samples]}
        )
    return {name: [float(r["min"].min()), float(r["max"].max())] for name, r in found.items() if r}


def to_int8(network: bytes, ranges: Ranges, float_layers: Sequence[str] = ()) -> bytes:
    """Quantise weights and activations, except in the kinds of layer named in ``float_layers``."""
    model = unpacked(network)
    converter = _quantizer(model)
    for layer in float_layers:
        converter.update_quantization_recipe(".*", layer, algorithm_key="no_quantize")
    tensors = model.subgraphs[0].tensors
    bounds = {
        name: {
            key: np.full([1] * len(tensors[int(name)].shape), value, np.float32)
            for key, value in zip(("min", "max"), pair, strict=True)
        }
        for name, pair in ranges.items()
    }
    with _quietly():
        return bytes(converter.quantize(bounds).quantized_model)


def _quantizer(model: schema.ModelT) -> quantizer.Quantizer:
    return quantizer.Quantizer(bytearray(packed(model)), recipe.static_wi8_ai8())


@contextlib.contextmanager
def _quietly() -> Iterator[None]:
    """The quantiser prints its progress, and standard output is reserved for results."""
    sink = io.StringIO()
    with (
        hushed(),
        contextlib.redirect_stdout(sink),
        contextlib.redirect_stderr(sink),
        warnings.catch_warnings(action="ignore"),
    ):
        yield
