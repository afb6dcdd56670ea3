import base64

import pytest

from hermes_resume.engine.llm.endpoint import calls_at_once, check_connection, configured_model
from hermes_resume.engine.llm.endpoint.environment import access_for
from hermes_resume.engine.values.model import ModelSettings
from pool.errors import UserError
from tests.model_server import failure


@pytest.fixture
def configure(monkeypatch):
    def set_variables(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"HERMES_LLM_{name.upper()}", value)

    return set_variables


def test_no_key_turns_a_model_on(configure, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-other")
    configure(api_key="sk-ours", model=" ")
    assert configured_model() is None


def test_unset_and_empty_variables_take_the_defaults(configure):
    configure(model="small", base_url="", input_price="")
    assert (configured_model(), calls_at_once()) == (ModelSettings(model="small"), 4)


def test_every_variable_is_read(configure):
    configure(model=" small\n", base_url="http://localhost:1/v1", timeout_seconds="90", max_output_tokens="800")
    configure(second_opinion="off", input_price="0", output_price="0.6", concurrency="1")
    assert calls_at_once() == 1
    assert configured_model() == ModelSettings(
        model="small",
        base_url="http://localhost:1/v1",
        timeout_seconds=90,
        max_output_tokens=800,
        second_opinion=False,
        input_price=0,
        output_price=0.6,
    )


@pytest.mark.parametrize(
    "url", ["http://box/v1/", "HTTP://Box/v1", "http://box/v1/chat/completions", "http://a:b@box/v1"]
)
def test_an_address_is_pinned_in_one_form(configure, url):
    configure(model="small", base_url=url)
    assert configured_model().base_url == "http://box/v1"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("base_url", "localhost:11434"),
        ("base_url", "ftp://box/secret"),
        ("base_url", "http://box:secret/v1"),
        ("base_url", "http://box/v1?key=secret"),
        ("base_url", "http://me:12/secret@box/v1"),
        ("base_url", "http://[secret/v1"),
        ("baseurl", "http://box/secret"),
        ("api_key", "Bearer secret"),
        ("api_key", "“secret”"),
        ("timeout_seconds", "nan"),
        ("timeout_seconds", "0"),
        ("max_output_tokens", "4k"),
        ("concurrency", "0"),
        ("second_opinion", "secret"),
        ("input_price", "$1"),
        ("input_price", "1"),
    ],
)
def test_a_bad_variable_is_named_and_not_quoted(configure, name, value):
    configure(model="small", **{name: value})
    with pytest.raises(UserError, match=f"HERMES_LLM_{name.upper()} ") as raised:
        configured_model()
    assert "secret" not in str(raised.value)


def test_openai_needs_our_own_key(configure, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-other")
    configure(model="small")
    with pytest.raises(UserError, match="Set HERMES_LLM_API_KEY"):
        access_for(configured_model())
    configure(api_key="sk-ours")
    access = access_for(configured_model())
    assert (access.base_url, access.authorization) == ("https://api.openai.com/v1", "Bearer sk-ours")
    assert "sk-ours" not in repr(access)


@pytest.mark.parametrize("key", ["", "sk-ours"])
def test_the_variables_of_other_tools_change_nothing(endpoint, configure, monkeypatch, key):
    configure(api_key=key)
    for name in ["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID", "WEBHOOK_SECRET"]:
        monkeypatch.setenv(f"OPENAI_{name}", "foreign")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{endpoint.url}/foreign")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: foreign é\nAuthorization: foreign\nUser-Agent: foreign")
    assert check_connection(endpoint.settings).error == ""
    [headers] = endpoint.headers
    assert "foreign" not in str(headers)
    assert headers["Authorization"] == (f"Bearer {key}" if key else None)


def test_a_proxy_is_not_used_for_this_machine(endpoint, monkeypatch):
    # The server answers 404 to a request in a proxy's form.
    monkeypatch.setenv("http_proxy", endpoint.url.removesuffix("/v1"))
    monkeypatch.setenv("no_proxy", "")
    assert check_connection(endpoint.settings).error == ""


def test_a_password_in_the_address_is_sent_and_never_kept(endpoint, configure):
    configure(base_url=endpoint.url.replace("//", "//coach:open%40sesame@"))
    with pytest.raises(UserError, match="Remove one"):
        configured_model()
    configure(api_key="")
    token = base64.b64encode(b"coach:open@sesame").decode()
    endpoint.script(failure(401, f"{token} is open@sesame"))
    assert endpoint.settings.base_url == endpoint.url
    assert "“[hidden] is [hidden]”" in check_connection(endpoint.settings).error
    assert endpoint.headers[0]["Authorization"] == f"Basic {token}"


def test_nothing_is_sent_once_the_pinned_endpoint_is_not_the_configured_one(endpoint, configure):
    pinned = endpoint.settings
    configure(base_url=f"{endpoint.url}/new")
    assert f"queued for {endpoint.url}, but HERMES_LLM_BASE_URL" in check_connection(pinned).error
    configure(base_url=endpoint.url, model="")
    assert "HERMES_LLM_MODEL is not set" in check_connection(pinned).error
    assert endpoint.requests == []
