"""Texts as unit vectors, whose product says how alike they are: by meaning or, with no model, by shared words."""

import hashlib
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from hermes_resume.language.embedding_model import CHECKSUMS, MODEL_FILE, TOKENIZER_FILE, cache_folder, model_folder
from hermes_resume.language.stems import stems
from hermes_resume.writing import new_file

Vector = NDArray[np.float32]
# What a run records. The model's files are fixed by their checksums, so its name is enough to replay one.
LikenessName = Literal["all-MiniLM-L6-v2", "shared words"]
MEANING: LikenessName = "all-MiniLM-L6-v2"
SHARED_WORDS: LikenessName = "shared words"

# The cost goes by the token, and a sentence has said what it is about by then.
_MOST_TOKENS = 40
_MOST_CHARACTERS = 1000
_WORD_SLOTS = 2048


class MissingModelError(RuntimeError):
    pass


class Likeness:
    def __init__(self, name: LikenessName, embed: Callable[[str], Vector]) -> None:
        self.name = name
        self.vector = lru_cache(maxsize=4096)(embed)

    def vectors(self, texts: Iterable[str]) -> Vector:
        """One row a text. Each is embedded alone, since in a batch its numbers would shift with its neighbours."""
        rows = [self.vector(text) for text in texts]
        return np.stack(rows) if rows else np.zeros((0, len(self.vector(""))), np.float32)

    def example_vectors(self, texts: Iterable[str]) -> Vector:
        """As `vectors`, but the model's are kept on disk. Only for texts that come with the product, never a user's."""
        if self.name != MEANING:
            return self.vectors(texts)
        from onnxruntime import __version__ as runtime

        examples = list(texts)
        key = repr((examples, CHECKSUMS, runtime, _MOST_TOKENS, _MOST_CHARACTERS))
        path = cache_folder() / "examples" / f"{hashlib.sha256(key.encode()).hexdigest()}.npy"
        with suppress(OSError, ValueError, EOFError):
            kept: Vector = np.load(path)
            if np.allclose(np.linalg.norm(kept, axis=1), 1):
                return kept
        vectors = self.vectors(examples)
        # Where nothing can be written, each start embeds them again.
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            with new_file(path) as file:
                np.save(file, vectors)
        return vectors

    def between(self, one: str, other: str) -> float:
        """Near 0 for unrelated texts, and 1 for equal ones."""
        return round(float(self.vector(one) @ self.vector(other)), 3)


def available_likeness(pinned: LikenessName | None = None) -> LikenessName:
    """The best that this machine has, but never more than what an earlier run `pinned`."""
    return MEANING if pinned != SHARED_WORDS and model_folder() else SHARED_WORDS


@cache
def likeness_named(name: LikenessName) -> Likeness:
    return Likeness(name, _load_model() if name == MEANING else _word_vector)


def unit(vector: Vector) -> Vector:
    return (vector / (np.linalg.norm(vector) or 1)).astype(np.float32)


def _word_vector(text: str) -> Vector:
    vector = np.zeros(_WORD_SLOTS, np.float32)
    vector[[zlib.crc32(stem.encode()) % _WORD_SLOTS for stem in stems(text)]] = 1
    return unit(vector)


def _load_model() -> Callable[[str], Vector]:
    import onnxruntime
    from tokenizers import Tokenizer

    if (folder := model_folder()) is None:
        raise MissingModelError(f"This needs the {MEANING} model, which isn't here. Run `hermes-resume doctor`.")
    tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MOST_TOKENS)
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # A sentence is too small to share among threads, and a batch already has a process on each core.
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(folder / MODEL_FILE, options, providers=["CPUExecutionProvider"])

    def embed(text: str) -> Vector:
        ids = np.array([tokenizer.encode(text[:_MOST_CHARACTERS]).ids], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return unit(session.run(None, feed)[0][0].mean(axis=0))

    return embed
