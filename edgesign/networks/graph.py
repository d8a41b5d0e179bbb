"""Reshapes a float TFLite network, without changing what it has learnt."""

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.tools import flatbuffer_utils

SIGNATURE = "main"
_Op = schema.BuiltinOperator
_UNREAD = 1e-4
_LANES = 16
"""The interpreter works on this many channels at once."""


def unpacked(network: bytes) -> schema.ModelT:
    """As the quantiser wants it: float32 weights, no unused tensors, unique names, a signature."""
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


def packed(model: schema.ModelT) -> bytes:
    return bytes(flatbuffer_utils.convert_object_to_bytearray(model))


def heads(network: bytes) -> set[str]:
    """The names of the tensors that a detector lays out in rows, one for each anchor."""
    model = unpacked(network)
    operators = model.subgraphs[0].operators
    return {str(op.inputs[0]) for op in operators if _kind(model, op) == _Op.RESHAPE}


def resized(network: bytes, size: int) -> bytes:
    """A convolutional network that takes a square picture of another ``size``."""
    model = unpacked(network)
    graph = model.subgraphs[0]
    ratio = size / graph.tensors[graph.inputs[0]].shape[1]
    for index in (*graph.inputs, *(op.outputs[0] for op in graph.operators)):
        tensor = graph.tensors[index]
        # Four dimensions hold a picture, and three a row for each of its anchors.
        scales = {4: (1, ratio, ratio, 1), 3: (1, ratio**2, 1)}.get(len(tensor.shape), 1)
        tensor.shape = np.rint(np.multiply(tensor.shape, scales)).astype(np.int32)
    for op in graph.operators:
        if _kind(model, op) == _Op.RESIZE_BILINEAR:
            _set_values(model, op.inputs[1], graph.tensors[op.outputs[0]].shape[1:3])
    return packed(model)


def pruned(network: bytes) -> bytes:
    """Without the channels that no later layer reads, as over half of some layers' are."""
    model = unpacked(network)
    graph = model.subgraphs[0]

    def readers_of(op: schema.OperatorT) -> list[schema.OperatorT]:
        return [reader for reader in graph.operators if op.outputs[0] in reader.inputs]

    for maker in graph.operators:
        # The layers that keep each channel apart, from the convolution that makes them.
        chain, readers = [maker], readers_of(maker)
        while len(readers) == 1 and _kind(model, readers[0]) in (_Op.DEPTHWISE_CONV_2D, _Op.MEAN):
            chain, readers = chain + readers, readers_of(readers[0])
        mixing = (_kind(model, reader) in (_Op.CONV_2D, _Op.FULLY_CONNECTED) for reader in readers)
        if _kind(model, maker) == _Op.CONV_2D and readers and all(mixing):
            _prune(model, chain, readers)
    return packed(model)


def _prune(
    model: schema.ModelT, chain: list[schema.OperatorT], readers: list[schema.OperatorT]
) -> None:
    weights = (_values(model, reader.inputs[1]) for reader in readers)
    read = np.abs(np.concatenate([w.reshape(-1, w.shape[-1]) for w in weights])).max(axis=0)
    count = -(-np.count_nonzero(read > _UNREAD) // _LANES) * _LANES
    kept = np.sort(np.argsort(-read, kind="stable")[:count])
    maker, *others = chain
    first = maker.inputs[1:]
    last = [i for op in others if _kind(model, op) != _Op.MEAN for i in op.inputs[1:]]
    for axis, tensors in ((0, first), (-1, last + [reader.inputs[1] for reader in readers])):
        for index in tensors:
            _set_values(model, index, _values(model, index).take(kept, axis))
    for op in chain:
        tensor = model.subgraphs[0].tensors[op.outputs[0]]
        tensor.shape, tensor.shapeSignature = [*tensor.shape[:-1], len(kept)], None


def _widen_weights(model: schema.ModelT) -> None:
    graph = model.subgraphs[0]
    for op in graph.operators:
        if _kind(model, op) == _Op.DEQUANTIZE:
            half, full = graph.tensors[op.inputs[0]], graph.tensors[op.outputs[0]]
            buffer = model.buffers[half.buffer]
            buffer.data = buffer.data.view(np.float16).astype(np.float32).view(np.uint8)
            full.buffer = half.buffer
    graph.operators = [op for op in graph.operators if _kind(model, op) != _Op.DEQUANTIZE]


def _kind(model: schema.ModelT, op: schema.OperatorT) -> int:
    return int(model.operatorCodes[op.opcodeIndex].builtinCode)


def _values(model: schema.ModelT, index: int) -> np.ndarray:
    tensor = model.subgraphs[0].tensors[index]
    return np.reshape(model.buffers[tensor.buffer].data.view(np.float32), tensor.shape)


def _set_values(model: schema.ModelT, index: int, values: np.ndarray) -> None:
    tensor = model.subgraphs[0].tensors[index]
    tensor.shape, tensor.shapeSignature = values.shape, None
    model.buffers[tensor.buffer].data = values.ravel().view(np.uint8)
