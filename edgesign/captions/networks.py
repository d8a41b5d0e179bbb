"""The two networks: Silero's voice detector and Moonshine tiny."""

import os
import re
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from edgesign.captions import store
from edgesign.captions.projection import in_eight_bits
from edgesign.captions.sentences import FRAME, RATE

_CONTEXT = 64
_START, _END = 1, 2
_TOKENS_PER_S = 7
"""More than anyone speaks. It ends the decoder when it repeats itself."""
_LEVEL = 0.05
_MOST_DOUBT = 0.5
"""The mean negative log chance of a token."""


def _session(model: Path | bytes) -> Any:
    # Or it would keep an identifier and report to its maker. Its own switch comes too late.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # One thread leaves the other cores to the camera.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # No two sentences have the same length, so memory that is kept for the next one is wasted.
    options.enable_mem_pattern = options.enable_cpu_mem_arena = False
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    session._model_bytes = None  # 20 MB, which it keeps only to change provider
    return session


class VoiceDetector:
    """Gives the chance of speech in each frame of one stream."""

    def __init__(self, folder: Path) -> None:
        self._session = _session(folder / store.DETECTOR)
        self._state = np.zeros((2, 1, 128), np.float32)
        self._window = np.zeros((1, _CONTEXT + FRAME), np.float32)

    def __call__(self, frame: np.ndarray) -> float:
        self._window[0, :_CONTEXT] = self._window[0, -_CONTEXT:]
        self._window[0, _CONTEXT:] = frame
        inputs = {"input": self._window, "state": self._state, "sr": np.array(RATE)}
        chance, self._state = self._session.run(None, inputs)
        return float(chance[0, 0])


class _Vocabulary(msgspec.Struct):
    vocab: dict[str, int]


class _Tokenizer(msgspec.Struct):
    model: _Vocabulary


class Transcriber:
    def __init__(self, folder: Path) -> None:
        # The larger first, so that the other fits in what loading it leaves free.
        self._decoder = _session(in_eight_bits((folder / store.DECODER).read_bytes()))
        self._encoder = _session(folder / store.ENCODER)
        self._caches = [i.name for i in self._decoder.get_inputs() if i.name.startswith("past")]
        tokenizer = msgspec.json.decode((folder / store.TOKENS).read_bytes(), type=_Tokenizer)
        self._pieces = {n: _spelled(piece) for piece, n in tokenizer.model.vocab.items()}

    def __call__(self, sound: np.ndarray) -> str:
        """One sentence's text."""
        sound = sound - sound.mean()
        sound *= _LEVEL / max(float(sound.std()), 1e-5)
        tokens = self._decode(sound, limit=4 + int(_TOKENS_PER_S * len(sound) / RATE))
        text = b"".join(self._pieces.get(token, b"") for token in tokens if token > _END)
        sentence = " ".join(text.decode(errors="ignore").split())
        return sentence if any(map(str.isalnum, sentence)) else ""  # for music it writes notes

    def _decode(self, sound: np.ndarray, limit: int) -> list[int]:
        encoded = self._encoder.run(None, {"input_values": sound[None]})[0]
        caches = dict.fromkeys(self._caches, np.zeros((0, 8, 1, 36), np.float32))
        tokens, doubts, reluctant = [_START], [], False
        while tokens[-1] != _END and len(tokens) <= limit:
            first = len(tokens) == 1
            inputs = {
                "input_ids": np.array([tokens[-1:]]),
                "encoder_hidden_states": encoded,
                "use_cache_branch": np.array([not first]),
            }
            scores, *present = self._decoder.run(None, inputs | caches)
            # Only the first step computes the encoder's caches.
            caches |= {
                name: cache
                for name, cache in zip(self._caches, present, strict=True)
                if first or ".decoder." in name
            }
            scores = scores[0, -1]
            # It often gives up at once on short, clear speech. It is made to try, and is
            # believed if it is then sure of itself.
            if first and (reluctant := scores.argmax() == _END):
                scores[_END] = -np.inf
            tokens.append(int(scores.argmax()))
            if reluctant:
                doubts.append(np.log(np.exp(scores - scores.max()).sum()))
        return [] if reluctant and np.mean(doubts) > _MOST_DOUBT else tokens


def _spelled(piece: str) -> bytes:
    if byte := re.fullmatch("<0x(..)>", piece):
        return bytes.fromhex(byte[1])
    return piece.replace("\u2581", " ").encode()
