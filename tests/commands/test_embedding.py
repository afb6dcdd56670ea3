"""Fetching the embedding model, from a stand-in for the hub on loopback."""

import hashlib
import os
import queue
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from huggingface_hub import constants

from hermes_resume.commands import _embedding
from hermes_resume.commands._embedding import embedding_meanwhile, embedding_problem, prepare_embedding_model
from hermes_resume.language import embedding_model
from hermes_resume.language.embedding_model import CHECKSUMS, MODEL_FILE, TOKENIZER_FILE, model_folder
from hermes_resume.language.likeness import MEANING, SHARED_WORDS, Likeness, available_likeness, likeness_named
from pool.errors import UserError

FILES = {MODEL_FILE: b"weights", TOKENIZER_FILE: b"{}"}


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(self.headers)
        body = self.server.files.get(self.path.partition("/resolve/main/")[2])
        if body is not None:
            self.send_response(200)
            headers = {"Content-Length": len(body), "ETag": hashlib.sha256(body).hexdigest(), "X-Repo-Commit": "a" * 40}
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
        return body

    def do_GET(self):
        self.wfile.write(self.do_HEAD() or b"")

    def log_message(self, *args):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """It hangs up on a request for anything but its `files`."""
    monkeypatch.setenv("HERMES_EMBEDDING", "true")
    monkeypatch.setenv("HF_TOKEN", "hf_fictional")
    monkeypatch.delenv("HERMES_EMBEDDING_DIR", raising=False)
    monkeypatch.setattr(embedding_model.platformdirs, "user_cache_path", lambda *_: tmp_path)
    for name, body in FILES.items():
        monkeypatch.setitem(CHECKSUMS, name, hashlib.sha256(body).hexdigest())
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files, server.requests = dict(FILES), []
        url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(constants, "ENDPOINT", url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", url + "/{repo_id}/resolve/{revision}/{filename}")
        threading.Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        yield server
        server.shutdown()


def test_it_is_fetched_once_with_no_token_and_again_if_damaged(hub, capsys):
    assert available_likeness() == SHARED_WORDS
    assert not hub.requests
    prepare_embedding_model()
    assert available_likeness() == MEANING
    assert not any("Authorization" in headers for headers in hub.requests)
    assert capsys.readouterr().out == ""

    hub.requests.clear()
    prepare_embedding_model()
    assert (hub.requests, capsys.readouterr().err) == ([], "")

    (model_folder() / MODEL_FILE).write_bytes(b"wei")
    assert available_likeness() == SHARED_WORDS
    prepare_embedding_model()
    assert available_likeness() == MEANING


def test_a_file_with_another_checksum_is_not_kept(hub, tmp_path):
    hub.files[MODEL_FILE] = b"other weights"
    assert f"wrong checksum: {MODEL_FILE}" in embedding_problem(try_again=False)
    assert not list(tmp_path.rglob("*.onnx"))


@pytest.mark.parametrize("by_doctor", [True, False])
def test_with_no_network_it_asks_once_and_says_so_each_time_until_doctor_or_the_next_day(
    hub, tmp_path, capsys, by_doctor
):
    hub.files = {}
    for _ in range(2):
        prepare_embedding_model()
        assert "shared words alone" in capsys.readouterr().err
    assert sum("hf_hub" in headers["User-Agent"] for headers in hub.requests) == len(hub.requests) == 1

    hub.files = FILES
    if not by_doctor:
        os.utime(next(tmp_path.rglob("fetch-failed.txt")), (0, 0))
    assert embedding_problem(try_again=by_doctor) == ""
    assert available_likeness() == MEANING


def test_a_cache_that_cannot_be_written_stops_nothing(hub, tmp_path):
    embedding_model.cache_folder().write_text("in the way")
    assert "can't be written to" in embedding_problem(try_again=False)


def test_a_supplied_folder_is_checked_and_never_fetched_into(hub, tmp_path, monkeypatch):
    folder = tmp_path / "supplied"
    (folder / "onnx").mkdir(parents=True)
    (folder / MODEL_FILE).write_bytes(FILES[MODEL_FILE])
    (folder / TOKENIZER_FILE).write_bytes(b"another")
    monkeypatch.setenv("HERMES_EMBEDDING_DIR", str(folder))
    with pytest.raises(UserError, match=f"HERMES_EMBEDDING_DIR .*: {TOKENIZER_FILE}"):
        prepare_embedding_model()
    assert model_folder() is None
    (folder / TOKENIZER_FILE).write_bytes(FILES[TOKENIZER_FILE])
    prepare_embedding_model()
    assert (model_folder(), hub.requests) == (folder, [])


def test_the_setting_turns_it_off_and_a_wrong_value_is_refused(hub, monkeypatch):
    monkeypatch.setenv("HERMES_EMBEDDING", "off")
    assert (embedding_problem(try_again=True), hub.requests) == ("", [])
    monkeypatch.setenv("HERMES_EMBEDDING", "perhaps")
    with pytest.raises(UserError, match="HERMES_EMBEDDING must be true or false"):
        prepare_embedding_model()


def test_with_the_files_in_place_neither_the_hub_nor_the_runtime_is_imported(meaning):
    code = f"import sys, {_embedding.__name__} as e; e.prepare_embedding_model(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"huggingface_hub", "onnxruntime", "numpy"} & set(loaded)


def test_examples_are_embedded_once_and_again_if_their_file_is_damaged(hub, tmp_path):
    def start(texts):
        likeness = Likeness(MEANING, likeness_named(SHARED_WORDS).vector)
        assert np.array_equal(likeness.example_vectors(texts), likeness_named(SHARED_WORDS).vectors(texts))
        return likeness.vector.cache_info().misses

    examples = ["Led a team", "Kept the books"]
    assert [start(examples), start(examples)] == [2, 0]
    [file] = tmp_path.rglob("*.npy")
    whole = file.read_bytes()
    for damaged in (b"", whole[:-9], whole[:200].ljust(len(whole), b"\0")):
        file.write_bytes(damaged)
        assert [start(examples), start(examples)] == [2, 0]
    assert start(["Led a team", "Kept the peace"]) == 2


def test_examples_need_no_cache_that_can_be_written_to(hub, tmp_path):
    embedding_model.cache_folder().write_text("A file in the folder's place")
    assert len(Likeness(MEANING, likeness_named(SHARED_WORDS).vector).example_vectors(["Led a team"])) == 1


def test_texts_are_embedded_meanwhile_in_another_thread(monkeypatch):
    embedded = queue.Queue()
    likeness = Likeness(SHARED_WORDS, lambda text: embedded.put((text, threading.current_thread())))
    monkeypatch.setattr("hermes_resume.language.likeness.likeness_named", lambda name: likeness)
    with embedding_meanwhile() as embed:
        embed(["Led a team"])
        text, thread = embedded.get(timeout=30)
    assert (text, thread.is_alive()) == ("Led a team", False)
