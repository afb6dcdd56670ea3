import pytest
from django.db import OperationalError, connection


@pytest.mark.parametrize("path", ["/healthz", "/readyz"])
def test_a_probe_needs_no_session_and_no_known_host_name(db, client, path):
    reply = client.get(path, headers={"Host": "web-7.example"})

    assert (reply.status_code, reply.content) == (200, b"ok\n")


def test_without_its_database_a_server_is_alive_but_not_ready(db, client):
    def away(*_):
        raise OperationalError

    with connection.execute_wrapper(away):
        assert [client.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 503]
