import click
import pytest
from click.testing import CliRunner

from hermes_resume.commands._confirming import confirm_folder
from pool.confirming import open_doubts
from pool.folder import read_candidate


@pytest.mark.parametrize(("ask", "typed", "left"), [(False, "", 2), (True, "y\nn\n", 1), (True, "y\ny\n", 0)])
def test_only_a_persons_yes_settles_a_folders_doubt(tmp_path, ask, typed, left):
    (tmp_path / "profile.yaml").write_text("name: Noor Vance\n")
    (tmp_path / "doubts.yaml").write_text("doubts:\n- {id: a, question: Is page 2 blank}\n- {id: b, question: And 3}\n")
    command = click.command()(lambda: confirm_folder(tmp_path, ask=ask, again=False))

    result = CliRunner().invoke(command, input=typed, catch_exceptions=False)

    assert "Is page 2 blank" in result.output
    assert len(open_doubts(read_candidate(tmp_path).inputs)) == left
