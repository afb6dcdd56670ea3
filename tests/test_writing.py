import os
import stat
from unittest.mock import Mock

import pytest

from hermes_resume.writing import new_file


@pytest.fixture(autouse=True, params=["this system", "one that can't name an open file"])
def system(request, monkeypatch):
    if request.param != "this system":
        monkeypatch.setattr(os, "link", Mock(side_effect=OSError))


def test_a_new_file_has_no_name_until_it_is_whole(tmp_path):
    with new_file(tmp_path / "new", 0o600) as file:
        file.write(b"whole")
        assert list(tmp_path.iterdir()) == []
    (path,) = tmp_path.iterdir()
    assert (path.name, path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == ("new", b"whole", 0o600)


def test_it_doesnt_replace_a_file_that_took_its_name_meanwhile(tmp_path):
    with pytest.raises(FileExistsError), new_file(tmp_path / "new"):
        (tmp_path / "new").write_text("Mine")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Mine"]
