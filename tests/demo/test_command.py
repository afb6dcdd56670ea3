import sys
from pathlib import Path
from urllib.error import HTTPError

import pytest

from tests.conftest import wait_until
from tests.servers import serving, visitor

DEMO = [sys.executable, Path(__file__).parents[2] / "manage.py", "demo"]


@pytest.fixture
def data_home(tmp_path, monkeypatch):
    """The folder that holds each app's data, for a user who has chosen no HERMES_DATA_DIR."""
    if sys.platform != "linux":
        pytest.skip("Only Linux is sure to let a test move the user's data folder.")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.delenv("HERMES_DATA_DIR")
    return tmp_path


def test_the_demo_stays_away_from_real_data_and_its_link_works_once(data_home, monkeypatch):
    monkeypatch.setenv("HERMES_DATABASE_URL", f"postgresql:///real?host={data_home}")

    with serving(DEMO) as link:
        browser = visitor()
        queue = browser.open(link).url
        # A job joins the queue when its run has finished.
        wait_until(lambda: "Gridwillow" in browser.open(queue).read().decode())
        with pytest.raises(HTTPError, match="403"):
            visitor().open(link)

    assert [path.name for path in data_home.iterdir()] == ["hermes-resume-demo"]
