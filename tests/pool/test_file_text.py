import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hermes_resume.convert.formats import convert_resume
from hermes_resume.engine.claims.files import read_claims
from pool.errors import FileProblemsError
from pool.file_text import file_text

ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", ["", "Zoë", "ÅÄÖ éèê ñ ½ ™ •", "plain\n" * 5000 + "It’s £40k – or €45k"], ids=len)
def test_what_windows_saves_is_read(text, encoding):
    assert file_text(text.replace("\n", "\r\n").encode(encoding), "a.txt") == text


@given(st.text(st.characters(exclude_categories=["Cc", "Cs"], exclude_characters="\ufeff")))
def test_utf_8_is_never_taken_for_anything_else(text):
    assert file_text(text.encode(), "a.txt") == text


@pytest.mark.parametrize(
    "junk", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", random.Random(1).randbytes(4000), "Tern".encode("utf-16-le")], ids=len
)
def test_what_is_not_text_is_refused(junk):
    with pytest.raises(FileProblemsError, match=r"a\.txt: The file isn't text"):
        file_text(junk, "a.txt")


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_resumes_and_claims_are_read_through_it(tmp_path, encoding):
    assert convert_resume("# Zoë Marsh\nzoe@example.com".encode(encoding), "a.md").inputs.profile.name == "Zoë Marsh"
    path = tmp_path / "claims.jsonl"
    path.write_text('{"id": 1, "evidence": [], "claim": "Ran a café"}', encoding=encoding)
    assert read_claims(path)[0].claim == "Ran a café"
