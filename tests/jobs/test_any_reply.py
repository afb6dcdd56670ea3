"""Whatever a board sends or a person types, the only error is the documented one."""

import json
from contextlib import suppress
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_resume.jobs.boards import services
from hermes_resume.jobs.boards.addresses import BoardAddress, read_address
from hermes_resume.jobs.fetching import Fetched, FetchError
from hermes_resume.jobs.models import Service

JOBS = {
    Service.GREENHOUSE: {
        "title": "Baker",
        "content": "&lt;p&gt;Bake.&lt;/p&gt;",
        "company_name": "Crumbwell",
        "location": {"name": "Cork"},
        "offices": [{"name": "Cork"}],
    },
    Service.LEVER: {
        "text": "Baker",
        "description": "<p>Bake.</p>",
        "lists": [{"text": "Needs", "content": "<li>Rye</li>"}],
        "categories": {"commitment": "Full-time", "location": "Cork", "allLocations": ["Cork"]},
        "workplaceType": "onsite",
        "salaryRange": {"currency": "EUR", "interval": "per-year-salary", "min": 30_000, "max": 35_000},
    },
    Service.ASHBY: {
        "title": "Baker",
        "descriptionHtml": "<p>Bake.</p>",
        "secondaryLocations": [{"location": "Cork"}],
        "employmentType": "FullTime",
        "compensation": {"scrapeableCompensationSalarySummary": "€30K"},
        "isListed": True,
    },
}
ODD = [
    None,
    True,
    -1,
    10**400,
    float("nan"),
    float("inf"),
    [],
    [None],
    {},
    "",
    "\0",
    "\ud800",
    "<![x",
    "&#99999999999;",
]
ANYTHING = st.sampled_from(ODD) | st.text(max_size=8)
seeded = settings(max_examples=80, derandomize=True, deadline=None)


def spoiled(value):
    """`value`, with one part of it replaced."""
    if isinstance(value, dict):
        return st.one_of(*(spoiled(part).map(lambda new, key=key: value | {key: new}) for key, part in value.items()))
    return ANYTHING | spoiled(value[0]).map(lambda new: [new]) if isinstance(value, list) else ANYTHING


@pytest.mark.parametrize("service", JOBS)
@seeded
@given(st.data())
def test_a_boards_reply_gives_postings_or_a_fetch_error(service, data):
    job = {"id": "1", **JOBS[service]}
    sent = data.draw(spoiled(job) | ANYTHING)
    board = [job, sent] if service == Service.LEVER else {"jobs": [job, sent], "meta": {"total": 2}}
    address = BoardAddress(service, "crumbwell", "1")

    with replying(board):
        answer = services.fetch_board(address)
    assert answer.jobs, "One bad job must not hide the others."
    for each in answer.jobs:
        with suppress(ValueError):
            assert each.posting("Crumbwell").model_dump_json().encode()

    with replying(data.draw(st.just(sent) | spoiled(board))), suppress(FetchError):
        assert services.fetch_job(address).job_description.strip()


def replying(body):
    return patch.object(services, "fetch", return_value=Fetched("", json.dumps(body).encode(), "application/json"))


PIECES = (
    "https:// jobs.lever.co boards.greenhouse.io jobs.ashbyhq.com / /embed /jobs/1 ?for= &token= %2F .. @ : [ a é #"
)


@seeded
@given(st.lists(st.sampled_from(PIECES.split()), max_size=8).map("".join))
def test_an_address_never_names_anything_but_one_step_of_a_path(typed):
    for address in filter(None, (read_address(typed), read_address(f"boards.greenhouse.io/{typed}"))):
        assert address.name[0].isalnum()
        assert not set(address.name + address.job_id) & set("/?#%")
