"""The folder that `tailor` writes to. It replaces or removes a file only if it wrote those very bytes."""

import hashlib
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from hermes_resume.writing import new_file
from pool.errors import FileProblemsError, Problem, UserError, stop_if_too_many

if TYPE_CHECKING:
    from pool.schema.profile import Profile

# A line for each file, as `sha256sum` prints it. Lines are only added, so neither a kill nor a second run loses one.
RECORD = ".hermes-resume-files"
_UNSAFE = re.compile(r'[/\\:*?"<>|\x00-\x1f]|^[. ]+|[. ]$')
_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)", re.IGNORECASE)
# With such an id, one posting's report would take the name of another's JSON Resume.
_LIKE_AN_EXPORT = re.compile(r"\.(?=(?:resume|letter)(?:-draft)?$)", re.IGNORECASE)
_MAX_BYTES = 200


class OutFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._written: dict[str, set[str]] = {}

    def reserve(self, stems: Sequence[str], endings: Sequence[str], profile: "Profile") -> None:
        """Before any work is done or paid for, refuse if a file that isn't ours has one of these names."""
        with self._explaining():
            self.path.mkdir(parents=True, exist_ok=True)
            if (record := self.path / RECORD).exists():
                for line in record.read_text(encoding="utf-8", errors="replace").split("\n"):
                    digest, _, name = line.partition("  ")
                    self._written.setdefault(name, set()).add(digest)
            for stem in stems:
                self._recognise(stem, endings, profile)
            self._require_ours(stem + ending for stem in stems for ending in endings)

    def write(self, stem: str, files: Mapping[str, bytes | None]) -> None:
        """`files` are by the ending of their names. One with no content is removed."""
        with self._explaining():
            # Again, since someone may have saved a file here meanwhile.
            self._require_ours(stem + ending for ending in files)
            contents = {stem + ending: content for ending, content in files.items() if content}
            self._record(contents)
            # All first: an earlier run's resume must not stand beside a report that has none.
            for ending in files:
                (self.path / f"{stem}{ending}").unlink(missing_ok=True)
            for name, content in contents.items():
                with new_file(self.path / name) as file:
                    file.write(content)

    def _recognise(self, stem: str, endings: Sequence[str], profile: "Profile") -> None:
        unrecorded = {
            ending: path.read_bytes()
            for ending in endings
            if _is_plain_file(path := self.path / f"{stem}{ending}") and path.name not in self._written
        }
        if ".json" in unrecorded:
            from hermes_resume.commands._own_files import own_files

            self._record({stem + ending: unrecorded[ending] for ending in own_files(unrecorded, profile)})

    def _require_ours(self, names: Iterable[str]) -> None:
        problems = []
        for name in names:
            path, digests = self.path / name, self._written.get(name, ())
            if os.path.lexists(path) and not (_is_plain_file(path) and _digest(path.read_bytes()) in digests):
                cause = "It was changed after tailor wrote it" if digests else "There is no sign that tailor wrote it"
                fix = "Move or delete it, or choose another --out."
                problems.append(Problem(str(path), None, f"{cause}, so it won't be replaced.", fix))
                stop_if_too_many(problems)
        if problems:
            raise FileProblemsError(problems)

    def _record(self, contents: Mapping[str, bytes]) -> None:
        lines = ""
        for name, content in contents.items():
            if (digest := _digest(content)) not in (digests := self._written.setdefault(name, set())):
                digests.add(digest)
                lines += f"{digest}  {name}\n"
        if lines:
            with (self.path / RECORD).open("a", encoding="utf-8") as record:
                # A full disk may have cut the last line short.
                record.write(f"\n{lines}")

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise UserError(
                f"{error.filename or self.path}: It can't be written: {error.strerror}. Choose another --out."
            ) from error


def _is_plain_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def file_stems(posting_ids: Sequence[str]) -> list[str]:
    """A file name for each id, safe on every system. A good name is kept. Of two that clash, the later is numbered."""
    wanted = [_safe(posting_id) for posting_id in posting_ids]
    stems = list(wanted)
    first_with: dict[str, int] = {}
    for place in sorted(range(len(wanted)), key=lambda place: wanted[place] != posting_ids[place]):
        first_with.setdefault(_folded(wanted[place]), place)
    clashes: Counter[str] = Counter()
    for place, stem in enumerate(wanted):
        while first_with.setdefault(_folded(stems[place]), place) != place:
            clashes[_folded(stem)] += 1
            stems[place] = f"{stem}-{clashes[_folded(stem)] + 1}"
    return stems


def _safe(posting_id: str) -> str:
    stem = _UNSAFE.sub("_", posting_id.encode()[:_MAX_BYTES].decode(errors="ignore"))
    stem = _LIKE_AN_EXPORT.sub("_", stem)
    return f"_{stem}" if not stem or _WINDOWS_DEVICE.match(stem) else stem


def _folded(stem: str) -> str:
    """macOS and Windows take names that differ only in letter case for the same file."""
    return unicodedata.normalize("NFC", stem).casefold()
