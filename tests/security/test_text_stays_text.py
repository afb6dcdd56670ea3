import csv
import io
import zipfile
from urllib.parse import quote

import docx
import pytest
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.urls import reverse
from lxml import html
from pdfminer.high_level import extract_text

from feedback.reviews.remarks import give_feedback
from hermes_resume.accounts.keys import create_key
from hermes_resume.engine.values.posting import Posting
from hermes_resume.logs import TextLines
from pool.revisions import create_candidate
from tests import builders
from tests.conftest import BACKEND_JOB
from tests.people import client_of
from tests.site import OWNER, address, routes, sample_values

MARKUP = '"><img src=planted.png><b id=planted>'
TEMPLATE = "{{ 7|add:70 }} {{ 7*11 }} {% now 'Y' %}"
BREAKS = "\r\nX-Planted: yes\x1b[2J\0\x07\u2028"
ODD = f"=1+1 {MARKUP} {TEMPLATE}{BREAKS}"
NAME = f"=Noor <b id=planted>{{{{ 7*11 }}}} ../Vance{BREAKS}"


@pytest.fixture
def candidate(db):
    data = builders.sample_inputs().model_dump(mode="json")
    data["profile"]["name"] = NAME
    data["entries"][0]["roles"][0]["facts"][2]["text"] = f"Built Python and Django services named {ODD}."
    return create_candidate("noor", type(builders.sample_inputs()).model_validate(data), author=OWNER)


def test_odd_text_stays_text_everywhere(candidate, run_posting, caplog):
    values = sample_values(candidate, run_posting)
    # A posting may be HTML, so its markup is escaped to reach the readers as text.
    text = f"{BACKEND_JOB.job_description}- Python {ODD} {MARKUP.replace('<', '&lt;')}"
    run = run_posting(Posting(job_description=text, title=f"Backend Engineer {ODD}", company_name=ODD, source_url=ODD))
    remark = give_feedback(run, author=OWNER, comment=ODD.replace("\0", ""), rating=2)
    values |= {"run_id": run.pk, "posting_id": run.posting_id, "remark_id": remark.pk, "fact_id": "mentoring"}
    client = client_of(User.objects.get(username=OWNER))

    replies = {route.name: client.get(address(route, values)) for route in routes() if ":" not in route.name}

    for name, reply in replies.items():
        assert "X-Planted" not in reply.headers
        assert all(value.isprintable() for value in reply.headers.values()), name
        if reply.status_code == 200 and reply["Content-Type"].startswith("text/html") and reply.text.strip():
            assert not html.fromstring(reply.text).xpath("//*[@id='planted' or @src='planted.png']"), name
    for name in ("run", "jobs"):
        assert f"{MARKUP} {TEMPLATE}" in html.fromstring(replies[name].text).text_content()

    pdf, word = (io.BytesIO(replies[name].content) for name in ("run-pdf", "run-docx"))
    for printed in (extract_text(pdf), " ".join(each.text for each in docx.Document(word).paragraphs)):
        squeezed = "".join(printed.split()).casefold()
        assert "<bid=planted>{{7*11}}" in squeezed
        assert "<imgsrc=planted.png>" in squeezed
        assert not set(printed) & set("\0\x07\x1b")
    assert b"planted" not in zipfile.ZipFile(word).read("word/_rels/document.xml.rels")
    for name in ("run-pdf", "run-docx"):
        file_name = replies[name]["Content-Disposition"].removeprefix("attachment; filename=").strip('"')
        assert file_name.rpartition(".")[0].replace("-", "").isalnum()

    cells = [cell for row in csv.reader(io.StringIO(replies["jobs-csv"].getvalue().decode())) for cell in row]
    assert any("=1+1" in cell for cell in cells)
    assert not any(cell.startswith("=") for cell in cells)

    client.get(f"/{quote(ODD)}")
    client.post("/sign-in", {"username": ODD, "password": "wrong"})
    logged = [TextLines().format(record) for record in caplog.records]
    assert logged
    assert all(line.isprintable() and "planted" not in line.lower() for line in logged)


def test_nul_in_a_form_a_query_or_a_cookie_never_reaches_the_database(candidate, run_posting):
    """SQLite would take it, but PostgreSQL answers with an error."""
    values = sample_values(candidate, run_posting)
    client = client_of(User.objects.get(username=OWNER))
    key = {"Authorization": f"Bearer {create_key(candidate, 'operate')}"}
    names = "search q status source cursor before after next page comment reason name username password text title note"
    sent = dict.fromkeys(names.split(), "a\0b")

    def without_nul(execute, sql, parameters, many, context):
        assert not any(isinstance(each, str) and "\0" in each for each in parameters or ()), sql
        return execute(sql, parameters, many, context)

    with connection.execute_wrapper(without_nul):
        for route in routes():
            if route.name in {"sign-out", "sign-in"}:
                continue
            path = address(route, values)
            kind = {"content_type": "application/json"} if route.name.startswith("api:") else {}
            with transaction.atomic():
                assert client.get(path, sent, headers=key).status_code < 500, route.name
                assert client.post(path, sent, headers=key, **kind).status_code < 500, route.name
                transaction.set_rollback(True)
        assert client.get("/join/a%00b").status_code in {403, 404}
        assert client.post("/sign-in", sent).status_code == 200
        del client.cookies["sessionid"]
        reply = client.get(reverse("jobs", args=["noor"]), headers={"Cookie": r'sessionid="abcdefgh\000"'})
        assert reply.status_code == 302
