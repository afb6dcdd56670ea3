"""Opens a backup, and refuses one that is damaged or from a newer release."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any
from zipfile import ZipFile

from hermes_resume.backups.backup import FORMAT, MANIFEST_FILE, Manifest, table_file
from hermes_resume.backups.schema import refuse_unknown
from pool.errors import UserError

MAX_MANIFEST_BYTES = 2**20
MAX_ROW_BYTES = 128 * 2**20


class DamagedBackupError(UserError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path} is damaged, or isn't a backup: {cause}. Nothing was restored.")


@dataclass(frozen=True)
class Backup:
    path: Path
    archive: ZipFile
    # The manifest's folder in the archive. A backup that was unzipped and zipped again may have one.
    folder: str
    manifest: Manifest

    def rows(self, table: str) -> Iterator[list[Any]]:
        return map(json.loads, self._lines(table))

    def verify(self, table: str) -> None:
        digest, count = hashlib.sha256(), 0
        for line in self._lines(table):
            digest.update(line)
            count += 1
        expected = self.manifest.tables[table]
        if (count, digest.hexdigest()) != (expected.rows, expected.sha256):
            raise DamagedBackupError(self.path, f"{table_file(table)} doesn't match its checksum")

    def _lines(self, table: str) -> Iterator[bytes]:
        name = table_file(table)
        with _refusing(self.path, f"{name} can't be read"), self.archive.open(self.folder + name) as member:
            while line := member.readline(MAX_ROW_BYTES):
                if not line.endswith(b"\n"):
                    raise DamagedBackupError(self.path, f"a row of {table} is cut short or too large")
                yield line


@contextmanager
def open_backup(path: Path) -> Iterator[Backup]:
    with _refusing(path, "it isn't a whole zip file"):
        archive = ZipFile(path)
    with archive:
        with _refusing(path, f"its {MANIFEST_FILE} is missing or can't be read"):
            (name,) = (name for name in archive.namelist() if PurePosixPath(name).name == MANIFEST_FILE)
            backup = Backup(path, archive, name.removesuffix(MANIFEST_FILE), _manifest(path, archive, name))
        refuse_unknown(backup.manifest.migrations, f"{path}, made by version {backup.manifest.app_version},")
        for table in backup.manifest.tables:
            backup.verify(table)
        yield backup


def _manifest(path: Path, archive: ZipFile, name: str) -> Manifest:
    with archive.open(name) as member:
        fields = json.loads(member.read(MAX_MANIFEST_BYTES))
    # Before the rest, which a later format may lay out differently.
    if fields["format"] > FORMAT:
        raise UserError(
            f"{path} is from a newer release of Hermes Resume: it has format {fields['format']}, "
            f"and this release reads {FORMAT}. Upgrade, then try again."
        )
    return Manifest.model_validate(fields)


@contextmanager
def _refusing(path: Path, cause: str) -> Iterator[None]:
    try:
        yield
    except UserError:
        raise
    except Exception as error:
        # zipfile and its three decompressors have no common error for bytes that aren't what they should be.
        raise DamagedBackupError(path, cause) from error
