import subprocess
from contextlib import contextmanager
from http.cookiejar import CookieJar
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener


@contextmanager
def serving(command, **options):
    """Run a server command on a free port, and yield the address that ends its first line of output."""
    with subprocess.Popen([*command, "--port", "0"], stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            first_line = server.stdout.readline()
            assert first_line, "The server stopped before it was ready."
            yield first_line.split()[-1]
        finally:
            server.terminate()


def visitor():
    """An HTTP client that keeps cookies and follows redirects."""
    return build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
