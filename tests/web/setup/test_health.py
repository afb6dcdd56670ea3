import html
import re

from pool.revisions import create_candidate
from tests.builders import fact, inputs, job
from tests.people import client_of, member


def test_each_finding_links_to_where_it_is_mended(db):
    given = inputs(
        job(fact("Maintained the ward's stock.", id="stock")),
        certifications=[{"name": "CPR"}, {"name": "BLS", "expires": "2020-01-31"}],
    )
    client = client_of(member(create_candidate("ada", given, author="ada")))
    page = client.get("/c/ada/setup/health").text
    links = re.findall(r'class="button small at-end" href="([^"]+)"', page)
    certificate, outcome = (client.get(html.unescape(link)) for link in links)

    assert "Expired 31 January 2020" in page
    assert certificate.context["form"]["name"].value() == "BLS"
    assert outcome.context["form"]["text"].value() == "Maintained the ward's stock."
