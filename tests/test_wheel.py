"""The built wheel, in an environment that has neither the checkout nor the development tools."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from hermes_resume.demo import CANDIDATE_DIR, POSTINGS_FILE
from tests.servers import serving, visitor

CHECKOUT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The path of the installed command."""
    folder = tmp_path_factory.mktemp("wheel")
    environment = folder / "environment"

    def uv(*arguments):
        variables = os.environ | {"UV_PROJECT_ENVIRONMENT": str(environment), "VIRTUAL_ENV": str(environment)}
        subprocess.run([sys.executable, "-m", "scripts.uv", *arguments], cwd=CHECKOUT, env=variables, check=True)

    # Builds the wheel from the source archive, so a file that either one leaves out is missed.
    uv("build", "--out-dir", folder)
    # The locked versions, so that another project's release can't fail this test.
    uv("sync", "--locked", "--no-dev", "--no-install-project", "--python", sys.executable)
    uv("pip", "install", *folder.glob("*.whl"))
    return shutil.which("hermes-resume", path=environment / ("Scripts" if os.name == "nt" else "bin"))


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HERMES_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.delenv("PYTHONPATH", raising=False)


def test_it_tailors_a_resume(installed):
    Path("job.jsonl").write_bytes(POSTINGS_FILE.read_bytes().splitlines()[0])

    subprocess.run([installed, "tailor", CANDIDATE_DIR, "job.jsonl", "--out", "out"], check=True)

    assert json.loads(Path("out/gridwillow-backend.json").read_bytes())["status"] == "ready"
    assert Path("out/gridwillow-backend.pdf").read_bytes().startswith(b"%PDF-")


def test_it_serves_a_styled_page_and_carries_the_example_data(installed):
    browser = visitor()

    with serving([installed, "demo"]) as link:
        base_url = link.partition("/sign-in")[0]
        sign_in = browser.open(f"{base_url}/sign-in").read().decode()
        assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', sign_in)
        types = {browser.open(base_url + asset).headers.get_content_type() for asset in assets}

    assert {"text/css", "text/javascript"} <= types
