"""A damaged file gives a draft or a refusal, and nothing else."""

import random
import zipfile
from contextlib import suppress
from io import BytesIO

import pytest

from hermes_resume.convert import convert_resume
from pool.errors import UserError
from pool.schema.inputs import Inputs
from tests.convert.pages import as_docx, as_pdf
from tests.convert.test_documents import RESUME
from tests.convert.test_structured import JSON_RESUME, RENDERCV

ROUNDS = 15
INSERTS = [b"", b"\t", b"\n", b'"', b": ", b"<", b"**", b"\\ud800", b"\\u0000", b"9" * 5000, "\u0958".encode() * 2100]


def damaged(content, chance):
    at = chance.randrange(len(content))
    return content[:at] + chance.choice(INSERTS) + content[at + chance.choice([0, 0, 1, 30]) :]


def with_a_damaged_part(content, chance):
    with zipfile.ZipFile(BytesIO(content)) as whole, zipfile.ZipFile(saved := BytesIO(), "w") as archive:
        victim = chance.choice(["word/document.xml", "word/styles.xml", "word/_rels/document.xml.rels"])
        for name in whole.namelist():
            archive.writestr(name, damaged(whole.read(name), chance) if name == victim else whole.read(name))
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "damage"),
    [
        ("a.md", RESUME.encode, damaged),
        ("a.json", JSON_RESUME.encode, damaged),
        ("a.yaml", RENDERCV.encode, damaged),
        ("a.pdf", as_pdf, damaged),
        ("a.docx", as_docx, with_a_damaged_part),
    ],
    ids=["markdown", "json", "yaml", "pdf", "docx"],
)
def test_a_damaged_file_gives_a_draft_that_can_be_stored_or_a_refusal(name, make, damage):
    content, chance = make(), random.Random(name)
    for _ in range(ROUNDS):
        with suppress(UserError):
            inputs = convert_resume(damage(content, chance), name).inputs
            assert Inputs.model_validate_json(inputs.model_dump_json()) == inputs
