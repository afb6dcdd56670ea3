"""Where the files of the sentence embedding model are."""

import os
from pathlib import Path

import platformdirs

MODEL_FILE = "onnx/model_quantized.onnx"
TOKENIZER_FILE = "tokenizer.json"


def model_folder() -> Path | None:
    chosen = os.environ.get("HERMES_EMBEDDING_DIR")
    folder = Path(chosen) if chosen else platformdirs.user_cache_path("hermes-resume", False) / "all-MiniLM-L6-v2"
    return folder if (folder / MODEL_FILE).exists() and (folder / TOKENIZER_FILE).exists() else None
