"""Where the files of the sentence embedding model are, and whether they are the right ones. Nothing here fetches."""

import hashlib
import os
from functools import cache
from pathlib import Path

import platformdirs

MODEL_FILE = "onnx/model_quantized.onnx"
TOKENIZER_FILE = "tokenizer.json"
CHECKSUMS = {
    MODEL_FILE: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    TOKENIZER_FILE: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}

_SWITCH = dict.fromkeys(("", "true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


def model_folder() -> Path | None:
    """None if the model is turned off, missing or damaged."""
    folder = supplied_folder() or cache_folder()
    return folder if is_turned_on() and not faulty_files(folder) else None


def is_turned_on() -> bool | None:
    """None if the setting is neither true nor false."""
    return _SWITCH.get(os.environ.get("HERMES_EMBEDDING", "").strip().lower())


def supplied_folder() -> Path | None:
    chosen = os.environ.get("HERMES_EMBEDDING_DIR")
    return Path(chosen).expanduser() if chosen else None


def cache_folder() -> Path:
    return platformdirs.user_cache_path("hermes-resume", False) / "all-MiniLM-L6-v2"


def faulty_files(folder: Path) -> list[str]:
    """The names of those that are missing, unreadable or not the published ones."""
    return [name for name, checksum in CHECKSUMS.items() if _checksum(folder / name) != checksum]


def _checksum(path: Path) -> str | None:
    try:
        status = path.stat()
        return _read_checksum(path, (status.st_ino, status.st_size, status.st_mtime_ns))
    except OSError:
        return None


@cache
def _read_checksum(path: Path, _version: tuple[int, ...]) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
