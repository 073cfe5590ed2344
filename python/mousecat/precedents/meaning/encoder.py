"""Text as vectors. Importing this takes a while, and needs the `meaning` extra."""

import os
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mousecat.precedents.meaning import files

# Its official builds report their use over the network, unless this is set before they load.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime
from tokenizers import Tokenizer

# 1.5 KB each.
_REMEMBERED_VECTORS = 2_048

Vector = NDArray[np.float32]


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / files.TOKENIZER)).compile()
        options = onnxruntime.SessionOptions()
        # A sentence is too little work to share out, and idle workers spin.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            folder / files.WEIGHTS, options, providers=["CPUExecutionProvider"]
        )
        self._remembered_vector = lru_cache(_REMEMBERED_VECTORS)(self._vector)

    def closeness(self, new: str, *olds: str) -> list[float]:
        """Cosines. Nothing is kept of `new`, which may be sensitive."""
        vector = self._vector(new)
        return [float(vector @ self._remembered_vector(old)) for old in olds]

    def _vector(self, text: str) -> Vector:
        ids = np.array([self._tokenizer.encode(text, padding=None).ids], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        mean: Vector = self._session.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)
