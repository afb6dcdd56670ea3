import gzip
import ssl
import time
from datetime import datetime

import pytest
import requests
import trustme

from hermes_resume.jobs.fetching import MAX_REDIRECTS, FetchError, fetch
from tests.web_sites import PUBLIC


def get(url, seconds=30):
    return fetch(url, megabytes=1, seconds=seconds)


@pytest.fixture
def authority(monkeypatch, tmp_path):
    """The only one that is trusted."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setattr(requests.adapters, "DEFAULT_CA_BUNDLE_PATH", str(tmp_path / "authority.pem"))
    return authority


def secure(sites, certificate):
    sites.tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    certificate.configure_cert(sites.tls)


def test_https_is_fetched_under_the_sites_own_name(sites, authority):
    secure(sites, authority.issue_cert(PUBLIC))
    names = []
    sites.tls.sni_callback = lambda connection, name, context: names.append(name)
    end = sites.serve("/page", "Here")
    page = get(sites.serve("/hop", status=302, Location=end))
    assert (page.url[:6], page.text, names) == ("https:", "Here", [PUBLIC, PUBLIC])


def test_a_bad_certificate_is_refused_before_anything_is_asked(sites, authority):
    expired = authority.issue_cert(PUBLIC, not_after=datetime(2020, 1, 1))
    for certificate in (expired, authority.issue_cert("other.test"), trustme.CA().issue_cert(PUBLIC)):
        secure(sites, certificate)
        with pytest.raises(FetchError, match="certificate"):
            get(sites.serve("/page", "Here"))
    assert sites.asked == []


@pytest.mark.parametrize(
    ("encoding", "content_type", "head"),
    [
        ("utf-8", "text/html", ""),
        ("utf-8-sig", "text/html", ""),
        ("utf-8", "text/html; charset=punycode", ""),
        ("cp1252", "Text/HTML; Charset=ISO-8859-1", ""),
        ("cp1252", "text/html", '<meta charset="windows-1252">'),
    ],
)
def test_a_page_is_decoded_as_a_browser_would(sites, encoding, content_type, head):
    text = f"{head}A pâtissier’s pay is €30,000."
    page = get(sites.serve("/page", text.encode(encoding), Content_Type=content_type))
    assert (page.media_type, page.text) == ("text/html", text)


def test_redirects_are_followed_up_to_a_limit(sites):
    end = sites.serve("/0", "Here", Content_Type="text/plain; charset=ISO-8859-1")
    hops = [sites.serve(f"/{n + 1}", status=302, Location=f"/{n}") for n in range(MAX_REDIRECTS + 1)]
    page = get(hops[-2])
    assert (page.url, page.text, page.media_type) == (end, "Here", "text/plain")
    with pytest.raises(FetchError, match="redirects more than"):
        get(hops[-1])


@pytest.mark.parametrize("host", ["inside.test", "127.0.0.1"])
def test_a_private_address_is_refused_at_each_hop(sites, host):
    sites.serve("/private", "Private")
    private = sites.url("/private", host)
    for url in (private, private.replace("http:", "https:"), sites.serve("/hop", status=302, Location=private)):
        with pytest.raises(FetchError, match="private network"):
            get(url)
    assert sites.asked == ["/hop"]


def test_only_plain_web_links_are_fetched(sites):
    page = sites.serve("/page", "Here")
    ftp = page.replace("http:", "ftp:")
    for url, cause in [
        (ftp, "Only http"),
        (sites.serve("/hop", status=302, Location=ftp), "Only http"),
        (page.replace("//", "//me:secret@"), "password"),
        ("http://", "valid web address"),
        ("http://[", "valid web address"),
    ]:
        with pytest.raises(FetchError, match=cause):
            get(url)
    assert sites.asked == ["/hop"]


def test_the_environment_lends_no_proxy_and_no_password(sites, monkeypatch, tmp_path):
    (tmp_path / "netrc").write_text("default login me password secret")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv("http_proxy", sites.url(""))
    get(sites.serve("/page", "Here"))
    # A proxy is asked for the whole address.
    assert sites.asked == ["/page"]
    assert "Authorization" not in sites.headers


def test_size_counts_after_decompression(sites):
    assert len(get(sites.serve("/fits", gzip.compress(b"a" * 2**20), Content_Encoding="gzip")).content) == 2**20
    with pytest.raises(FetchError, match="larger than 1 MB"):
        get(sites.serve("/big", gzip.compress(b"a" * (2**20 + 1)), Content_Encoding="gzip"))


@pytest.mark.parametrize("is_secure", [False, True])
@pytest.mark.parametrize("opening", [b"HTTP/1.0 200 OK\r\nX-Slow: ", b"HTTP/1.0 200 OK\r\n\r\n"])
def test_a_reply_that_never_ends_is_cut_off(sites, authority, opening, is_secure):
    if is_secure:
        secure(sites, authority.issue_cert(PUBLIC))

    def drip(handler):
        handler.wfile.write(opening)
        while True:
            handler.wfile.write(b"a")
            time.sleep(0.01)

    sites.pages["/slow"] = drip
    with pytest.raises(FetchError, match="took more than"):
        get(sites.url("/slow"), seconds=0.2)


def test_a_failure_is_named(sites):
    with pytest.raises(FetchError, match="status 403"):
        get(sites.serve("/shut", status=403))
    with pytest.raises(FetchError, match="broke off"):
        get(sites.serve("/cut", "Half", **{"Content-Length": 100}))
