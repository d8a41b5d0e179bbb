"""Writes trained torch layers as a TFLite network, in float and in int8."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.tools import flatbuffer_utils

from edgesign.networks import quantise

_OP, _OPTIONS = schema.BuiltinOperator, schema.BuiltinOptions


class Graph:
    """Each method adds a layer and returns its output tensor's number. Channels come last."""

    def __init__(self) -> None:
        self._graph = schema.SubGraphT(tensors=[], inputs=[], outputs=[], operators=[])
        self._model = schema.ModelT(3, [], [self._graph], buffers=[schema.BufferT()])

    def input(self, *shape: int) -> int:
        self._graph.inputs.append(self._tensor(shape))
        return self._graph.inputs[-1]

    def convolution(self, source: int, layer: Any, stride: tuple[int, int]) -> int:
        """An unpadded convolution and a ReLU. One over time alone is one pixel high."""
        weights = layer.weight.detach().numpy()
        weights = (weights[:, :, None] if weights.ndim == 3 else weights).transpose(0, 2, 3, 1)
        batch, *sides, _ = self._graph.tensors[source].shape
        sides = [
            (n - k) // s + 1 for n, k, s in zip(sides, weights.shape[1:3], stride, strict=True)
        ]
        options = schema.Conv2DOptionsT(schema.Padding.VALID, stride[1], stride[0], _relu(True))
        inputs = [source, self._constant(weights), self._constant(layer.bias.detach().numpy())]
        shape = (batch, *sides, len(weights))
        return self._operator(_OP.CONV_2D, _OPTIONS.Conv2DOptions, options, inputs, shape)

    def dense(self, source: int, layers: Sequence[Any], gain: float = 1.0) -> int:
        """Dense layers with a ReLU between each two. ``gain`` scales the last one's output."""
        for layer in layers:
            last = layer is layers[-1]
            weights, bias = (p.detach().numpy() * (gain if last else 1) for p in layer.parameters())
            inputs = [source, self._constant(weights.reshape(len(bias), -1)), self._constant(bias)]
            shape = (self._graph.tensors[source].shape[0], len(bias))
            options = schema.FullyConnectedOptionsT(_relu(not last))
            source = self._operator(
                _OP.FULLY_CONNECTED, _OPTIONS.FullyConnectedOptions, options, inputs, shape
            )
        return source

    def sum(self, one: int, other: int) -> int:
        shape, options = self._graph.tensors[one].shape, schema.AddOptionsT()
        return self._operator(_OP.ADD, _OPTIONS.AddOptions, options, [one, other], shape)

    def save(
        self, output: int, samples: Iterable[Sequence[np.ndarray]], int8: Path, float32: Path
    ) -> None:
        """``samples`` are typical inputs, which set the int8 ranges."""
        self._graph.outputs = [output]
        network = bytes(flatbuffer_utils.convert_object_to_bytearray(self._model))
        float32.write_bytes(network)
        int8.write_bytes(quantise.to_int8(network, quantise.calibrate(network, samples)))

    def _tensor(self, shape: Sequence[int], buffer: int = 0) -> int:
        self._graph.tensors.append(schema.TensorT(list(shape), buffer=buffer))
        return len(self._graph.tensors) - 1

    def _constant(self, values: np.ndarray) -> int:
        content = np.frombuffer(values.astype("<f4").tobytes(), np.uint8)
        self._model.buffers.append(schema.BufferT(content))
        return self._tensor(values.shape, len(self._model.buffers) - 1)

    def _operator(
        self, code: int, kind: int, options: Any, inputs: list[int], shape: Sequence[int]
    ) -> int:
        codes = self._model.operatorCodes
        codes.append(schema.OperatorCodeT(deprecatedBuiltinCode=code, builtinCode=code))
        output = self._tensor(shape)
        self._graph.operators.append(
            schema.OperatorT(len(codes) - 1, inputs, [output], kind, options)
        )
        return output


def _relu(wanted: bool) -> int:
    return schema.ActivationFunctionType.RELU if wanted else schema.ActivationFunctionType.NONE
