import os
import re
import subprocess
import sys
from pathlib import Path

from pdfminer.high_level import extract_text

from tests.servers import serving

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")


def test_the_commands_on_the_page_lead_from_a_key_to_a_pdf(transactional_db, candidate, tmp_path):
    settings, *commands = re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)
    assert re.findall(r"^(\w+)=", settings, re.MULTILINE) == ["SLUG", "API"]

    with serving([sys.executable, ROOT / "manage.py", "serve"]) as address:
        origin = re.match(r"http://[^/]+", address)[0]
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        env = {**os.environ, "PATH": path, "SLUG": candidate.slug, "API": f"{origin}/api", "no_proxy": "*"}
        script = ["bash", "-eu", "-o", "pipefail", "-c", "".join(commands)]
        subprocess.run(script, cwd=tmp_path, env=env, check=True, timeout=120)

    assert "Noor Vance" in extract_text(tmp_path / "resume.pdf")


def test_the_interactive_docs_load_only_our_own_files(client):
    page = client.get("/api/docs")
    files = re.findall(r'(?:src|href)="([^"]+)"', page.text)

    assert "default-src 'self'" in page["Content-Security-Policy"]
    assert any("swagger-ui-bundle" in file for file in files)
    for file in files:
        assert file.startswith("/static/")
        reply = client.head(file)
        assert reply.status_code == 200
