import os
import shutil
import sys

import pytest

from scripts.chromium import find_chromium
from scripts.system_packages import Need, provide

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The stand-ins for apt and sudo are shell scripts.")


@pytest.fixture
def add_command(tmp_path, monkeypatch):
    """Empties PATH, so that no test reaches the machine's own apt, and returns a function that adds a script to it."""
    (tmp_path / "env").symlink_to(shutil.which("env"))
    monkeypatch.setenv("PATH", str(tmp_path))

    def add(name, script=""):
        command = tmp_path / name
        command.write_text(f"#!/bin/sh\n{script}\n")
        command.chmod(0o755)
        return str(command)

    return add


@pytest.fixture
def apt_log(add_command, tmp_path, monkeypatch):
    """What apt was asked, by root."""
    log = tmp_path / "apt.log"
    log.touch()
    add_command("apt-get", f'echo "$@" >> "{log}"')
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    return log


def need(is_met=lambda: False, **fields):
    return Need("Ink", is_met, ("libink1",), macos="brew install ink", windows="winget install Ink", **fields)


def test_apt_is_left_alone_when_nothing_is_missing(apt_log):
    assert provide([need(lambda: True)])
    assert apt_log.read_text() == ""


def test_a_missing_package_is_installed(apt_log):
    assert provide([need(lambda: "libink1" in apt_log.read_text())])


def test_someone_who_is_not_root_installs_through_sudo(apt_log, add_command, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    add_command("sudo", '[ "$1" = --non-interactive ] && shift; [ "$1" = true ] || exec "$@"')

    assert provide([need(lambda: "libink1" in apt_log.read_text())])


def test_someone_who_may_not_use_sudo_gets_the_command(apt_log, add_command, monkeypatch, capsys):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    add_command("sudo", "exit 1")

    assert not provide([need()])
    assert apt_log.read_text() == ""
    assert "sudo apt-get install libink1" in capsys.readouterr().err


def test_without_apt_the_command_for_each_system_is_printed(add_command, capsys):
    assert not provide([need()])

    advice = capsys.readouterr().err
    assert all(command in advice for command in ("apt-get install libink1", "brew install ink", "winget install Ink"))


def test_a_missing_optional_package_stops_nothing(add_command, capsys):
    assert provide([need(optional=True)])
    assert "Missing: Ink" in capsys.readouterr().err


def test_a_chosen_browser_wins_over_the_one_on_path(add_command, monkeypatch):
    add_command("chromium")
    chosen = add_command("other-browser")
    monkeypatch.setenv("HERMES_CHROMIUM", chosen)

    assert find_chromium() == chosen
