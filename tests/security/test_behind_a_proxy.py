"""A real server with HERMES_PUBLIC_URL. The tests play the proxy, which sends plain HTTP and two headers."""

import os
import re
import socket
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

from django.urls import reverse

from tests.people import client_of, member

PUBLIC = "https://resumes.example"
PROGRAM = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]
FORWARDED = {"Host": "resumes.example", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1, 192.0.2.7"}


def environment(folder, public_url=PUBLIC):
    others = {name: value for name, value in os.environ.items() if not name.startswith("HERMES_")}
    return others | {"HERMES_DATA_DIR": str(folder), "HERMES_PUBLIC_URL": public_url, "HERMES_EMBEDDING": "false"}


def ask(port, path, headers, form=None):
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        connection.request("POST" if form else "GET", path, form and urlencode(form), headers | kind)
        reply = connection.getresponse()
        reply.read()
        return reply


def test_the_deployment_check_is_clean(tmp_path):
    command = [*PROGRAM, "django", "check", "--deploy", "--fail-level", "WARNING"]
    done = subprocess.run(command, env=environment(tmp_path), capture_output=True, text=True)
    assert "no issues (0 silenced)" in done.stdout, done.stderr


def test_a_bad_value_stops_the_start(tmp_path):
    command = [*PROGRAM, "serve", "--port", "0"]
    done = subprocess.run(command, env=environment(tmp_path, "resumes"), capture_output=True, text=True, timeout=90)
    assert done.returncode == 2
    assert done.stderr.startswith("HERMES_PUBLIC_URL must be")


def test_the_server_works_through_the_proxy_and_sends_others_there(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [*PROGRAM, "serve", "--no-worker", "--port", str(port)]
    with subprocess.Popen(command, env=environment(tmp_path), stdout=subprocess.PIPE, text=True, umask=0o022) as server:
        try:
            assert server.stdout.readline().split()[-1] == PUBLIC
            assert f"{PUBLIC}/welcome/" in server.stdout.readline()
            assert ask(port, "/healthz", {}).status == ask(port, "/readyz", {}).status == 200
            assert ask(port, "/sign-in", {}).headers["Location"] == f"{PUBLIC}/sign-in"
            assert ask(port, "/sign-in", FORWARDED | {"Host": "other.example"}).status == 400

            page = ask(port, "/sign-in", FORWARDED)
            assert page.headers["Strict-Transport-Security"].startswith("max-age=15552000")
            assert "Secure" in page.headers["Set-Cookie"]
            token = re.match(r"csrftoken=(\w+)", page.headers["Set-Cookie"])[1]
            form = {"username": "oli", "password": "wrong", "csrfmiddlewaretoken": token}
            # Some proxies name the server behind them as the host.
            headers = FORWARDED | {"Host": f"127.0.0.1:{port}", "Cookie": f"csrftoken={token}"}
            assert ask(port, "/sign-in", headers | {"Origin": PUBLIC}, form).status == 200
            assert ask(port, "/sign-in", headers | {"Origin": "https://other.example"}, form).status == 403

            assert {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.glob("*.sqlite3*")} == {0o600}
        finally:
            server.terminate()
    with closing(sqlite3.connect(tmp_path / "hermes.sqlite3")) as database:
        # The last address is the one that the proxy saw. The client could have written the others.
        assert database.execute("SELECT ip_address FROM axes_accessattempt").fetchall() == [("192.0.2.7",)]


def test_an_invitation_has_the_public_address(candidate, settings):
    settings.PUBLIC_URL = PUBLIC
    reply = client_of(member(candidate)).post(reverse("settings", args=[candidate.slug]), {"role": "reviewer"})
    assert f"{PUBLIC}/join/" in reply.text
