from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, ZIP_STORED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_resume.backups.reading import DamagedBackupError, open_backup
from pool.errors import UserError

RELEASED = Path(__file__).parents[1] / "releases" / "0.1.0" / "backup.zip"


def contents(path):
    with open_backup(path) as backup:
        return backup.manifest, {table: list(backup.rows(table)) for table in backup.manifest.tables}


def zipped_again(path, method=ZIP_DEFLATED, folders=("",)):
    with ZipFile(RELEASED) as old, ZipFile(path, "w", method) as new:
        new.writestr("__MACOSX/._manifest.json", b"\0\5\26\7")
        for folder in folders:
            for name in reversed(old.namelist()):
                new.writestr(folder + name, old.read(name))
    return path


@pytest.mark.parametrize(("method", "folder"), [(ZIP_STORED, ""), (ZIP_BZIP2, "hermes/"), (ZIP_LZMA, "old/hermes 2/")])
def test_a_backup_that_was_zipped_again_reads_the_same(tmp_path, method, folder):
    assert contents(zipped_again(tmp_path / "again.zip", method, [folder])) == contents(RELEASED)


def test_a_zip_of_two_backups_is_refused(tmp_path):
    with pytest.raises(DamagedBackupError):
        contents(zipped_again(tmp_path / "two.zip", folders=["monday/", "friday/"]))


@pytest.mark.parametrize("method", [ZIP_DEFLATED, ZIP_LZMA])
def test_any_damage_is_refused_or_changes_nothing(tmp_path, method):
    path = zipped_again(tmp_path / "backup.zip", method)
    whole, expected = path.read_bytes(), contents(RELEASED)
    # The zip's directory is at its end.
    places = st.integers(0, len(whole)) | st.integers(len(whole) - 5000, len(whole))

    @settings(max_examples=40, derandomize=True, deadline=None)
    @given(places, st.sampled_from([0, 1, 4, 512, len(whole)]), st.binary(max_size=4))
    def damage(start, lost, put):
        path.write_bytes(whole[:start] + put + whole[start + len(put) + lost :])
        try:
            found = contents(path)
        except UserError:
            return
        assert found == expected

    damage()
