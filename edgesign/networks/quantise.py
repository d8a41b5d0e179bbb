"""Turns a float TFLite network into an int8 one, given the range of each activation."""

import contextlib
import io
import warnings
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.tools import flatbuffer_utils
from ai_edge_quantizer import quantizer, recipe

Ranges = dict[str, list[float]]
"""The lowest and highest value of each activation, by the tensor's number."""

SIGNATURE = "main"
# The landmark network's last layers cost nothing, and in int8 they would round joints to a pixel.
LANDMARK_FLOAT_LAYERS = ("FULLY_CONNECTED", "LOGISTIC", "OUTPUT")


def calibrate(network: bytes, samples: Iterable[Sequence[np.ndarray]]) -> Ranges:
    """Measure the activations' ranges. Each sample holds the network's inputs, in order."""
    model = _prepared(network)
    names = [str(index) for index in model.subgraphs[0].inputs]
    with _quietly():
        found = _quantizer(model).calibrate(
            {SIGNATURE: [dict(zip(names, sample, strict=True)) for sample in samples]}
        )
    return {name: [float(r["min"].min()), float(r["max"].max())] for name, r in found.items() if r}


def to_int8(network: bytes, ranges: Ranges, float_layers: Sequence[str] = ()) -> bytes:
    """Quantise weights and activations, except in the kinds of layer named in ``float_layers``."""
    model = _prepared(network)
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
    content = bytearray(flatbuffer_utils.convert_object_to_bytearray(model))
    return quantizer.Quantizer(content, recipe.static_wi8_ai8())


def _prepared(network: bytes) -> schema.ModelT:
    """The quantiser wants float32 weights, no unused tensors, unique names and a signature."""
    model = schema.ModelT.InitFromPackedBuf(network, 0)
    graph = model.subgraphs[0]
    _widen_weights(model)
    used = sorted({int(i) for op in graph.operators for i in (*op.inputs, *op.outputs)})
    graph.tensors = [graph.tensors[i] for i in used]
    for index, tensor in enumerate(graph.tensors):
        tensor.name = str(index).encode()
    for node in (*graph.operators, graph):
        node.inputs = [used.index(i) for i in node.inputs]
        node.outputs = [used.index(i) for i in node.outputs]
    inputs, outputs = (
        [schema.TensorMapT(name=str(i), tensorIndex=i) for i in ends]
        for ends in (graph.inputs, graph.outputs)
    )
    model.signatureDefs = [schema.SignatureDefT(inputs, outputs, signatureKey=SIGNATURE)]
    return model


def _widen_weights(model: schema.ModelT) -> None:
    graph = model.subgraphs[0]
    kept = []
    for op in graph.operators:
        if model.operatorCodes[op.opcodeIndex].builtinCode != schema.BuiltinOperator.DEQUANTIZE:
            kept.append(op)
            continue
        half, full = graph.tensors[op.inputs[0]], graph.tensors[op.outputs[0]]
        buffer = model.buffers[half.buffer]
        buffer.data = buffer.data.view(np.float16).astype(np.float32).view(np.uint8)
        full.buffer = half.buffer
    graph.operators = kept


@contextlib.contextmanager
def _quietly() -> Iterator[None]:
    """The quantiser prints its progress, and standard output is reserved for results."""
    sink = io.StringIO()
    with (
        contextlib.redirect_stdout(sink),
        contextlib.redirect_stderr(sink),
        warnings.catch_warnings(action="ignore"),
    ):
        yield
