"""Keeps the last layer of Moonshine's decoder in eight bits.

As published, it unpacks 38 MB of floats for each token, which takes half of all the time. The two
nodes that do so give way to one that is as long as both, so every other length in the file still
holds. Its checksum pins each byte, so this needs no ONNX library and no second copy of the model.
"""

from collections.abc import Sequence

_HIDDEN = "/model/decoder/norm/Mul_output_0"
_TABLE = "model.decoder.embed_tokens.weight"
_PACKED = (
    f"{_TABLE}_transposed_quantized",
    f"{_TABLE}_merged_0_scale",
    f"{_TABLE}_merged_0_zero_point",
)
_UNPACKED = f"{_TABLE}_transposed"


def in_eight_bits(decoder: bytes) -> bytes:
    unpack = _node("DequantizeLinear", _PACKED, _UNPACKED, f"{_UNPACKED}_DequantizeLinear")
    multiply = _node("MatMul", (_HIDDEN, _UNPACKED), "logits", "/proj_out/MatMul")
    names = ("_" * length for length in range(len(unpack)))
    inputs = _HIDDEN, *_PACKED
    nodes = (_node("DynamicQuantizeMatMul", inputs, "logits", n, "com.microsoft") for n in names)
    fused = next(node for node in nodes if len(node) == len(unpack + multiply))
    return decoder.replace(unpack, b"").replace(multiply, fused)


def _node(kind: str, inputs: Sequence[str], output: str, name: str, domain: str = "") -> bytes:
    """An ONNX NodeProto, as it stands in its graph."""
    fields = (*((1, each) for each in inputs), (2, output), (3, name), (4, kind), (7, domain))
    return _field(1, b"".join(_field(number, text.encode()) for number, text in fields if text))


def _field(number: int, content: bytes) -> bytes:
    """A protobuf field of under 16 kB."""
    high, low = divmod(len(content), 128)
    return bytes([number << 3 | 2, *([low | 128, high] if high else [low])]) + content
