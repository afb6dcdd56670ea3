"""Fetching the embedding model's files, once. Run as a module, it fetches them or fails, for builds and tests."""

import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from hermes_resume.language.embedding_model import CHECKSUMS, cache_folder, faulty_files, is_turned_on, supplied_folder
from pool.errors import UserError

REPOSITORY = "Xenova/all-MiniLM-L6-v2"

_SECONDS_TO_ANSWER = 5
_SECONDS_BETWEEN_TRIES = 24 * 60 * 60
# Holds the cause, and its date is that of the last try.
_FAILURE_FILE = "fetch-failed.txt"


def prepare_embedding_model(*, try_again: bool = False) -> None:
    """What a command does before it answers asks. Only a wrong setting stops it."""
    if problem := embedding_problem(try_again=try_again):
        click.echo(f"Hint: {problem}", err=True)


@contextmanager
def embedding_meanwhile() -> Iterator[Callable[[Iterable[str]], object]]:
    """Load the model on another core, if it is here, and embed the texts that the block hands over, until it ends.

    What isn't done by then, or fails, is done when it is needed.
    """
    from hermes_resume.language.likeness import available_likeness, likeness_named

    thread = ThreadPoolExecutor(1)
    loading = thread.submit(lambda: likeness_named(available_likeness()))
    try:
        yield lambda texts: thread.map(lambda text: loading.result().vector(text), texts)
    finally:
        thread.shutdown(cancel_futures=True)


def embedding_problem(*, try_again: bool) -> str:
    """Fetch the model if it is wanted and missing. Empty, or why shared words must do instead."""
    if (wanted := is_turned_on()) is None:
        raise UserError("HERMES_EMBEDDING must be true or false.")
    if not wanted:
        return ""
    if supplied := supplied_folder():
        if faulty := faulty_files(supplied):
            raise UserError(
                f"HERMES_EMBEDDING_DIR must hold the files of {REPOSITORY}. "
                f"Missing or different in {supplied}: {', '.join(faulty)}."
            )
        return ""
    folder = cache_folder()
    if not faulty_files(folder):
        return ""
    cause = (not try_again and _recent_failure(folder)) or _fetch(folder)
    return cause and (
        f"The embedding model couldn't be fetched ({cause}), so shared words alone rank the facts. "
        "`hermes-resume doctor` tries again. Offline, set HERMES_EMBEDDING_DIR, or HERMES_EMBEDDING=false."
    )


def _recent_failure(folder: Path) -> str:
    record = folder / _FAILURE_FILE
    with suppress(OSError):
        if abs(time.time() - record.stat().st_mtime) < _SECONDS_BETWEEN_TRIES:
            return record.read_text(encoding="utf-8", errors="replace")
    return ""


def _fetch(folder: Path) -> str:
    """Empty, or the cause of the failure. A file takes its place whole and checked, so commands can race."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        scratch = tempfile.TemporaryDirectory(dir=folder, ignore_cleanup_errors=True)
    except OSError:
        return f"{folder} can't be written to"
    with scratch:
        cause = _download(Path(scratch.name), folder)
    with suppress(OSError):
        if cause:
            (folder / _FAILURE_FILE).write_text(cause, encoding="utf-8")
        else:
            (folder / _FAILURE_FILE).unlink()
    return cause


def _download(scratch: Path, folder: Path) -> str:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    click.echo(f"Fetching the embedding model {REPOSITORY} (24 MB), once, into {folder}", err=True)
    try:
        for name in CHECKSUMS:
            # With no network, a download would retry for minutes. This asks once.
            get_hf_file_metadata(hf_hub_url(REPOSITORY, name), token=False, timeout=_SECONDS_TO_ANSWER)
            hf_hub_download(REPOSITORY, name, local_dir=scratch, token=False)
        if faulty := faulty_files(scratch):
            return f"wrong checksum: {', '.join(faulty)}"
        for name in CHECKSUMS:
            (folder / name).parent.mkdir(exist_ok=True)
            (scratch / name).replace(folder / name)
    # The hub, its HTTP client and its transfer library share no class of error, and none is worth stopping for.
    except Exception as error:
        return str(error).strip().partition("\n")[0][:200].rstrip(".") or type(error).__name__
    return ""


if __name__ == "__main__":
    sys.exit(embedding_problem(try_again=True) or 0)
