from click.testing import CliRunner

from hermes_resume.cli import main
from pool.folder import write_candidate
from tests.builders import sample_inputs
from tests.engine.pages import page_texts


def test_it_writes_the_whole_pool_and_never_over_another_file(tmp_path):
    write_candidate(sample_inputs(), tmp_path / "noor")
    out = tmp_path / "new" / "noor.pdf"
    arguments = ["resume", str(tmp_path / "noor"), "--out", str(out)]

    assert CliRunner().invoke(main, arguments).exit_code == 0
    assert "tide forecast service" in page_texts(out.read_bytes())[0]

    out.write_bytes(b"mine")
    again = CliRunner().invoke(main, arguments)
    assert (again.exit_code, "exists already" in again.stderr, out.read_bytes()) == (2, True, b"mine")
