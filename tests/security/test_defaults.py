import stat

import pytest
from django.conf import settings
from django.urls import reverse

from hermes_resume import safe_settings
from hermes_resume.accounts.keys import create_key
from pool.errors import UserError
from tests.people import client_of, member


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_debug_is_off_and_only_this_machines_names_are_answered(client, db, monkeypatch):
    monkeypatch.delenv("HERMES_DEBUG", raising=False)
    assert safe_settings.debug() is False
    assert client.get("/sign-in", headers={"Host": "localhost:8000"}).status_code == 200
    assert client.get("/sign-in", headers={"Host": "other.example"}).status_code == 400
    assert settings.PROXY_OPTIONS == {}


def test_each_data_folder_gets_a_secret_of_its_own_and_keeps_it(tmp_path, monkeypatch):
    monkeypatch.delenv("HERMES_SECRET_KEY", raising=False)
    one, two = tmp_path / "one", tmp_path / "two"
    for folder in (one, two):
        safe_settings.make_private(folder)

    assert safe_settings.secret_key(one) == safe_settings.secret_key(one) != safe_settings.secret_key(two)
    assert len(safe_settings.secret_key(one)) == 50
    assert (mode(one), mode(one / "secret-key")) == (0o700, 0o600)


def test_a_folder_that_was_there_is_closed_with_its_databases(tmp_path):
    files = [tmp_path / name for name in ("hermes.sqlite3", "hermes.sqlite3-wal", "queue.sqlite3", "secret-key")]
    for file in files:
        file.touch()
        file.chmod(0o644)
    tmp_path.chmod(0o755)

    safe_settings.make_private(tmp_path)

    assert (mode(tmp_path), {mode(file) for file in files}) == (0o700, {0o600})


def test_a_folder_for_everyone_is_refused_and_left_as_it_is(tmp_path):
    tmp_path.chmod(0o1777)
    with pytest.raises(UserError, match="shared with other users"):
        safe_settings.make_private(tmp_path)
    assert mode(tmp_path) == 0o1777


def test_a_file_is_no_data_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match="HERMES_DATA_DIR"):
        safe_settings.make_private(tmp_path / "file")


@pytest.mark.parametrize(
    "variables",
    [
        {"HERMES_PUBLIC_URL": "resumes.example"},
        {"HERMES_PUBLIC_URL": "http://resumes.example"},
        {"HERMES_PUBLIC_URL": "https://resumes.example/hermes"},
        {"HERMES_PUBLIC_URL": "https://*.example"},
        {"HERMES_PUBLIC_URL": "https://me:secret@resumes.example"},
        {"HERMES_PUBLIC_URL": "https://resumes.example:70000"},
        {"HERMES_DEBUG": "maybe"},
        {"HERMES_DEBUG": "true", "HERMES_PUBLIC_URL": "https://resumes.example"},
        {"HERMES_SECRET_KEY": "change-me"},
        {"HERMES_DATABASE_URL": "mysql://hermes@db.example/hermes"},
        {"HERMES_DATABASE_URL": '"postgresql://hermes@db.example/hermes"'},
        {"HERMES_DATABASE_URL": "postgresql://db.example"},
        {"HERMES_DATABASE_URL": "postgresql://hermes:pass/word@db.example/hermes"},
        {"HERMES_DATABASE_URL": "postgresql://hermes:12/34@db.example/hermes"},
        {"HERMES_TIME_ZONE": "Europe"},
        {"HERMES_TIME_ZONE": "Mars/Olympus"},
    ],
    ids=str,
)
def test_a_bad_value_is_refused_by_name(variables, monkeypatch, tmp_path):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(UserError, match=next(iter(variables))):
        _ = (
            safe_settings.public_url(),
            safe_settings.debug(),
            safe_settings.time_zone(),
            safe_settings.secret_key(tmp_path),
            safe_settings.database(tmp_path),
        )


def test_the_public_url_becomes_an_origin_as_browsers_send_it(monkeypatch):
    monkeypatch.setenv("HERMES_PUBLIC_URL", " https://Resumes.Example:443/ ")
    assert safe_settings.public_url() == "https://resumes.example"


def test_private_replies_are_not_cached_or_framed_and_run_only_our_scripts(candidate):
    client = client_of(member(candidate))
    key = {"Authorization": f"Bearer {create_key(candidate, 'operate')}"}
    for path in (reverse("jobs", args=["noor"]), reverse("jobs-csv", args=["noor"]), "/api/job-descriptions", "/none"):
        reply = client.get(path, headers=key)
        assert "no-store" in reply["Cache-Control"], path
        assert (reply["X-Content-Type-Options"], reply["Referrer-Policy"]) == ("nosniff", "same-origin")
        assert set(reply["Content-Security-Policy"].split("; ")) == {
            "default-src 'self'",
            "base-uri 'none'",
            "form-action 'self'",
            "frame-ancestors 'none'",
            "object-src 'none'",
        }
    assert "no-store" not in client.get(reverse("resume-themes"))["Cache-Control"]
