"""Every employer and person here is fictional."""

import json

import pytest
from click.testing import CliRunner

from hermes_resume.cli import main
from pool.confirming import confirmation_edits, waiting_lines
from pool.errors import FileProblemsError
from pool.folder import read_candidate, write_candidate
from pool.importing import import_inputs
from pool.revisions import apply_edits, current_revision, find_candidate, revert

JOB = """company: Tern Bakery
title: Baker
dates: 2020 - Present

- Baked 300 loaves a night
- Hid a batch of burnt rolls from the owner
- Won the Orchard order (confidential)
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "noor/pool/jobs").mkdir(parents=True)
    (tmp_path / "noor/profile.yaml").write_text("name: Noor Vance\n")
    (tmp_path / "noor/pool/jobs/tern.md").write_text(JOB)
    return tmp_path / "noor"


def run(*arguments, typed=""):
    return CliRunner().invoke(main, [*map(str, arguments)], input=typed)


def printing(inputs):
    return [placed.fact.text for placed in inputs.placed_facts() if not placed.fact.hidden]


def waiting(inputs):
    return [line.item.text for line in waiting_lines(inputs)]


def rewrite(folder, old, new):
    path = folder / "pool/jobs/tern.md"
    path.write_text(path.read_text().replace(old, new))


def test_a_resume_is_held_until_its_lines_are_confirmed(folder, tmp_path):
    (tmp_path / "baker.txt").write_text("Baker\n\nWe need a baker for our night shift, who has baked bread before.")

    def tailor():
        result = run("tailor", folder, tmp_path / "baker.txt", "--out", tmp_path / "out", "--force")
        return json.loads((tmp_path / "out/baker.json").read_text()), result.stderr

    report, said = tailor()
    assert (report["status"], [check["check"] for check in report["gate"] if not check["passed"]]) == (
        "held",
        ["confirmed"],
    )
    assert "hermes-resume candidate confirm" in said
    run("candidate", "confirm", folder, typed="2\n\n")
    report, said = tailor()
    assert (report["status"], [line["text"] for line in report["lines"]]) == ("ready", ["Baked 300 loaves a night"])
    assert "confirm" not in said


def test_answers_overrule_the_reading_and_leave_the_text_alone(folder):
    result = run("candidate", "confirm", folder, typed="9\n2, 3\n\n")
    assert "3 [ ] Won the Orchard order (confidential)  (looks private)" in result.stdout
    assert "'9' isn't a number from 1 to 3" in result.stderr
    assert printing(read_candidate(folder).inputs) == [
        "Baked 300 loaves a night",
        "Won the Orchard order (confidential)",
    ]
    assert (folder / "pool/jobs/tern.md").read_text() == JOB
    run("candidate", "confirm", folder, "--again", typed="3\n\n")
    assert printing(read_candidate(folder).inputs) == ["Baked 300 loaves a night"]


def test_with_no_answer_nothing_is_confirmed(folder):
    assert run("candidate", "confirm", folder).exit_code != 0
    assert len(waiting(read_candidate(folder).inputs)) == 3


def test_only_new_lines_are_asked_again(folder):
    run("candidate", "confirm", folder, "--yes")
    rewrite(folder, "300", "900")
    assert waiting(read_candidate(folder).inputs) == ["Baked 900 loaves a night"]
    assert "burnt" not in run("candidate", "confirm", folder, "--yes").stdout
    assert run("candidate", "confirm", folder).stdout == "Every line is confirmed already.\n"


def test_a_later_sign_of_privacy_outranks_a_yes(folder):
    run("candidate", "confirm", folder, "--yes")
    rewrite(folder, "the owner", "the owner <!-- oops -->")
    assert printing(read_candidate(folder).inputs) == ["Baked 300 loaves a night"]


def test_a_damaged_record_names_its_line(folder):
    (folder / "confirmed.txt").write_text("# answers\n<<<<<<< HEAD\n")
    with pytest.raises(FileProblemsError, match=r"confirmed\.txt:2"):
        read_candidate(folder)


def test_an_export_keeps_what_waits_and_what_was_answered(folder, tmp_path):
    run("candidate", "confirm", folder, typed="2 3\n\n")
    rewrite(folder, "300", "900")
    inputs = read_candidate(folder).inputs
    write_candidate(inputs, tmp_path / "export")
    assert read_candidate(tmp_path / "export").inputs == inputs


@pytest.mark.django_db
def test_an_import_keeps_either_sides_confirmation_and_can_be_reverted_after_one(folder):
    def imported():
        import_inputs("noor", read_candidate(folder).inputs, author="Ida")
        return current_revision(find_candidate("noor"))

    def confirm_stored():
        inputs = current_revision(find_candidate("noor")).inputs
        edits = confirmation_edits(inputs, {line.key: line.prints for line in waiting_lines(inputs)})
        apply_edits(find_candidate("noor"), edits, author="Ida", reason="Confirmed")

    assert len(waiting(imported().inputs)) == 3
    confirm_stored()
    assert waiting(imported().inputs) == []
    rewrite(folder, "300", "900")
    changed = imported()
    assert waiting(changed.inputs) == ["Baked 900 loaves a night"]
    run("candidate", "confirm", folder, "--yes")
    assert waiting(imported().inputs) == []
    assert "Baked 300 loaves a night" in printing(revert(changed, author="Ida", reason="Wrong file").inputs)
