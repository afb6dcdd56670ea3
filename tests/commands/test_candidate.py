import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from hermes_resume.cli import main
from pool.confirming import waiting_lines
from pool.edits import CorrectFact, HideFact, RemoveItem, RewordFact
from pool.folder import read_candidate
from pool.revisions import apply_edits, current_revision, find_candidate

# Commands migrate first, which SQLite can't do inside a test's transaction.
pytestmark = pytest.mark.django_db(transaction=True)

ENTRY = """---
type: work_experience
---

**company:** Crumb & Co
**title:** Baker

## What was done

- Managed four deck ovens through the early shift.
- Handled wholesale orders from twelve cafes.
- Trained three apprentices in lamination.
- Reduced flour waste by 8%.
"""


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", os.environ["DJANGO_SETTINGS_MODULE"])
    Path("mine/pool").mkdir(parents=True)
    Path("mine/profile.yaml").write_text("name: Noor Vance\n")
    Path("mine/pool/crumb.md").write_text(ENTRY)


def run(command):
    return CliRunner().invoke(main, ["candidate", *command.split()], catch_exceptions=False)


def now():
    return current_revision(find_candidate("noor")).inputs


def retype(folder, old, new):
    [file] = Path(folder).rglob("*.md")
    file.write_text(file.read_text().replace(old, new))


@pytest.fixture
def _reviewed():
    assert run("import mine --slug noor").stdout == "Imported noor as revision 1.\n"
    ovens, orders, training, waste = (placed.fact.id for placed in now().placed_facts())
    edits = [
        CorrectFact(fact=ovens, text="Managed three deck ovens through the early shift."),
        HideFact(fact=orders),
        RewordFact(fact=training, text="Taught lamination to three apprentices."),
        RemoveItem(type="fact", id=waste),
    ]
    apply_edits(find_candidate("noor"), edits, author="omar", reason="Review")


def test_show_prints_the_inputs_and_keeps_hints_out_of_them():
    result = run("show mine --json")

    assert json.loads(result.stdout)["entries"][0]["roles"][0]["title"] == "Baker"
    assert "Hint: " in result.stderr
    assert "  fact    Reduced flour waste by 8%.\n" in run("show mine").stdout


@pytest.mark.usefixtures("_reviewed")
def test_an_export_holds_everything_and_neither_folder_changes_anything():
    run("export noor copy")

    copied = read_candidate(Path("copy")).inputs
    assert copied.model_dump(exclude={"unconfirmed"}) == now().model_dump(exclude={"unconfirmed"})
    assert waiting_lines(copied) == waiting_lines(now())
    assert run("import copy --slug noor").stdout == "Nothing new for noor.\n"
    old = run("import mine --slug noor")
    assert old.stdout == "Nothing new for noor.\n"
    assert "three deck ovens" in old.stderr


@pytest.mark.usefixtures("_reviewed")
def test_a_corrected_fact_can_be_edited_in_an_export_but_not_in_the_old_folder():
    run("export noor copy")
    retype("mine", "four", "five")
    retype("copy", "three deck", "two deck")

    refused = run("import mine --slug noor")
    assert (refused.exit_code, "revision 2" in refused.stderr) == (2, True)
    assert run("import copy --slug noor").stdout == "Imported noor as revision 3.\n"
    assert next(now().placed_facts()).fact.text.startswith("Managed two deck ovens")


def test_exporting_an_unknown_candidate_writes_nothing():
    result = run("export nobody copy")

    assert (result.exit_code, Path("copy").exists()) == (2, False)
    assert "no candidate “nobody”" in result.stderr
