"""Every parser gives a result or a UserError, for any input. The inputs are valid samples with pieces cut and added."""

import json
from contextlib import suppress
from functools import cache
from io import BytesIO

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feedback.evaluation.judging.scenario import parse_scenarios
from feedback.playbooks.file import Playbook, read_playbook, write_playbook
from hermes_resume.convert import convert_resume
from hermes_resume.engine.llm.endpoint.answers import find_answer
from hermes_resume.engine.llm.endpoint.cleaning import Cleaner
from hermes_resume.engine.llm.endpoint.replies import HttpReply, read_reply
from hermes_resume.engine.posting.files.reading import read_upload
from hermes_resume.engine.posting.files.web_pages import read_page
from hermes_resume.engine.posting.reader import read_posting
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.vocabulary.places.parsing import parse_location
from hermes_resume.jobs.boards.addresses import read_address
from hermes_resume.paths import PACKAGE_DIR
from pool.errors import UserError
from pool.folder.entries import read_entry
from pool.folder.statements import Ids
from pool.folder.uploads import read_pasted
from pool.folder.yaml_models import read_model
from pool.periods import parse_day, parse_period
from pool.schema.profile import Profile
from tests.conftest import BACKEND_JOB, TODAY

DEMO = PACKAGE_DIR / "demo" / "candidate"
ENTRY = (DEMO / "pool/work-experience/larkspindle-tickets.md").read_text(encoding="utf-8")
JOB = {"title": "Engineer", "location": "Austin, TX", "salary": "$120K/yr", "qualifications": ["3+ years of Python"]}
NESTED = {"job_url": "https://jobs.example/7", "company": {"name": "Marrow"}, "job": JOB}
SCENARIO = {"job_description": "Python", "as_of": "2026-03-09", "expect": {"decision": "apply"}}
LISTED = {
    "@type": "JobPosting",
    "title": "Engineer",
    "description": "<p>We need 3+ years of Python and Django.</p>",
    "hiringOrganization": {"name": "Marrow"},
    "jobLocation": [{"address": {"addressLocality": "Austin", "addressCountry": "US"}}],
    "baseSalary": {"currency": "USD", "value": {"minValue": 90000, "maxValue": 120000, "unitText": "YEAR"}},
}
JSON_RESUME = {
    "basics": {"name": "Noor Vance", "location": {"city": "Tacoma"}, "profiles": [{"url": "https://noor.example"}]},
    "work": [{"name": "Larkspur", "position": "Engineer", "startDate": "2021-01", "highlights": ["Built an API."]}],
    "education": [{"institution": "Alder Bay College", "endDate": "2018"}],
    "skills": [{"name": "Backend", "keywords": ["Python"]}],
}
JOB_ENTRY = {"company": "Larkspur", "position": "Engineer", "start_date": "2021-01", "highlights": ["Built an API."]}
RENDERCV = {"cv": {"name": "Noor Vance", "website": "https://noor.example", "sections": {"experience": [JOB_ENTRY]}}}
COMPLETION = {"choices": [{"message": {"content": "Hi"}, "finish_reason": "stop"}], "usage": {"prompt_tokens": 1}}

SIGNS = [*"\0\r\n\t\x1b\ufeff\u2028\"'\\[]{}<>&*#|:,-/%$²٣İ", "---\n", "&a ", "*a", "!!set ", '"\\ud800"', "&#0;"]
PIECES = st.sampled_from([*SIGNS, "0000", "99999", "1e999", "9" * 5000, "http://[", "2021-13"]) | st.text(max_size=4)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | PIECES | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["name", "value", "@type"]), inner),
    max_leaves=3,
)


@st.composite
def damaged(draw, sample):
    for _ in range(draw(st.integers(1, 4))):
        at, piece = draw(st.integers(0, len(sample))), draw(PIECES)
        sample = (
            sample[:at]
            + (piece.encode() if isinstance(sample, bytes) else piece)
            + sample[at + draw(st.integers(0, 6)) :]
        )
    return sample


@st.composite
def reshaped(draw, sample):
    """With any value in place of one of its own."""
    if not isinstance(sample, dict | list) or not draw(st.integers(0, 5)):
        return draw(VALUES)
    changed = sample.copy()
    key = draw(st.sampled_from(list(sample) if isinstance(sample, dict) else range(len(sample))))
    changed[key] = draw(reshaped(sample[key]))
    return changed


def json_like(sample):
    return reshaped(sample).map(json.dumps) | damaged(json.dumps(sample))


def upload(name):
    def read(text):
        postings = [item for _, items in read_upload(text.encode(), name) for item in items]
        return [read_posting(posting) for posting in postings if isinstance(posting, Posting)]

    return read


def resume(name):
    return lambda content: convert_resume(content if isinstance(content, bytes) else content.encode(), name)


@cache
def word_file():
    document, saved = docx.Document(), BytesIO()
    document.add_paragraph("Noor Vance")
    document.save(saved)
    return saved.getvalue()


PDF = b"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length 72>> stream
BT /F 12 Tf 72 700 Td (Noor Vance) Tj 0 -20 Td (Built an API.) Tj ET
endstream endobj
trailer <</Root 1 0 R>>"""
PARSERS = {
    "posting": (upload("job.txt"), damaged(f"Austin, TX (hybrid). $120,000 - $150,000\n{BACKEND_JOB.job_description}")),
    "postings as JSON lines": (upload("jobs.jsonl"), json_like(NESTED)),
    "postings as a table": (upload("jobs.csv"), damaged('title,description\nEngineer,"Python, Django"\n')),
    "job page": (read_page, json_like(LISTED).map('<script type="application/ld+json">{}</script>'.format)),
    "place": (parse_location, damaged("Remote (US); Austin, TX or Lisbon, Portugal")),
    "board address": (read_address, damaged("https://boards.greenhouse.io/embed/job_app?for=marrow&token=7")),
    "period": (parse_period, damaged("Mar 2021 – 06/2023")),
    "day": (parse_day, damaged("9 March 2026") | damaged("2026-03-09")),
    "entry": (lambda text: read_entry(text, "job.md", "work_experience"), damaged(ENTRY)),
    "pasted facts": (lambda text: read_pasted(text, Ids("job", set())), damaged("# Results\n- Cut costs by 4%.")),
    "profile": (
        lambda text: read_model(Profile, text, "profile.yaml"),
        damaged((DEMO / "profile.yaml").read_text(encoding="utf-8")),
    ),
    "playbook": (
        lambda text: read_playbook(text.encode(), "playbook.yaml"),
        damaged(write_playbook(Playbook(playbook_version=1))),
    ),
    "scenarios": (lambda text: parse_scenarios(text, "suite.jsonl", TODAY), json_like(SCENARIO)),
    "JSON Resume": (resume("cv.json"), json_like(JSON_RESUME)),
    "RenderCV": (resume("cv.yaml"), json_like(RENDERCV)),
    "Word": (resume("cv.docx"), st.deferred(lambda: damaged(word_file()))),
    "PDF": (resume("cv.pdf"), damaged(PDF)),
    "model's reply": (lambda text: read_reply(HttpReply(200, text)), json_like(COMPLETION)),
    "model's answer": (lambda text: find_answer(text, Profile, Cleaner([])), json_like({"name": "Noor Vance"})),
}


@pytest.mark.parametrize("name", PARSERS)
@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_any_input_gives_a_result_or_a_clear_refusal(name, data):
    parse, inputs = PARSERS[name]
    with suppress(UserError):
        parse(data.draw(inputs))
