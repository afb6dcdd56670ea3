"""Asking a board's public API for its jobs."""

import json
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit

from hermes_resume.engine.values.posting import Posting
from hermes_resume.jobs.boards.addresses import BoardAddress, read_address
from hermes_resume.jobs.boards.replies import AshbyJob, BoardJob, GreenhouseJob, LeverJob
from hermes_resume.jobs.fetching import FetchError, fetch
from hermes_resume.jobs.models import Service

BOARD_MEGABYTES = 50
BOARD_SECONDS = 120
JOB_SECONDS = 20
LEVER_PAGE = 100
LEVER_PAGES = 50
# Pages overlap, so that a job which moves up while they are read isn't missed and taken for closed.
_LEVER_OVERLAP = 5
_GREENHOUSE_FORM = "https://boards.greenhouse.io/embed/job_app"
_NOT_JOBS = "The board's answer isn't a list of jobs."


class _Api(NamedTuple):
    # With `{}` for the board's name.
    url: str
    job_type: type[BoardJob]
    board_query: str
    job_query: str = ""


_APIS = {
    Service.GREENHOUSE: _Api("https://boards-api.greenhouse.io/v1/boards/{}/jobs", GreenhouseJob, "?content=true"),
    Service.LEVER: _Api("https://api.lever.co/v0/postings/{}", LeverJob, "?mode=json", "?mode=json"),
    Service.LEVER_EU: _Api("https://api.eu.lever.co/v0/postings/{}", LeverJob, "?mode=json", "?mode=json"),
    Service.ASHBY: _Api("https://api.ashbyhq.com/posting-api/job-board/{}", AshbyJob, "?includeCompensation=true"),
}


@dataclass(frozen=True)
class BoardJobs:
    jobs: list[BoardJob]
    # Only then does a job's absence mean that it has closed.
    complete: bool


def fetch_board(address: BoardAddress, seconds: float = BOARD_SECONDS) -> BoardJobs:
    job_type = _APIS[address.service].job_type
    sent, complete = _lever_pages(address, seconds) if job_type is LeverJob else _whole_list(address, seconds)
    jobs = []
    for item in sent:
        with suppress(ValueError):
            jobs.append(job_type.model_validate(item))
    return BoardJobs(list({job.id: job for job in jobs}.values()), complete and len(jobs) == len(sent))


def fetch_job(address: BoardAddress) -> Posting:
    try:
        if address.service == Service.ASHBY:
            # Its public API has no route for one job.
            (job,) = (job for job in fetch_board(address, JOB_SECONDS).jobs if job.id == address.job_id)
        else:
            api = _APIS[address.service]
            job = api.job_type.model_validate(_ask(address, f"/{address.job_id}{api.job_query}", JOB_SECONDS))
        return job.posting(address.company)
    except ValueError:
        raise FetchError("The board has no text for that job, which may have closed.") from None


def find_greenhouse_job(job_id: str) -> BoardAddress | None:
    """The API needs the board's name. A job's form redirects to an address that has it, though no docs promise so."""
    try:
        form = fetch(f"{_GREENHOUSE_FORM}?token={job_id}", megabytes=BOARD_MEGABYTES // 10, seconds=JOB_SECONDS)
    except FetchError:
        return None
    return read_address(f"{_GREENHOUSE_FORM}?{urlsplit(form.url).query}&gh_jid={job_id}")


def _whole_list(address: BoardAddress, seconds: float) -> tuple[list[Any], bool]:
    match _ask(address, _APIS[address.service].board_query, seconds):
        case {"jobs": list(sent), "meta": {"total": int(total)}}:
            return sent, len(sent) >= total
        case {"jobs": list(sent)}:
            return sent, True
    raise FetchError(_NOT_JOBS)


def _lever_pages(address: BoardAddress, seconds: float) -> tuple[list[Any], bool]:
    deadline = time.monotonic() + seconds
    sent: list[Any] = []
    for number in range(LEVER_PAGES):
        if (left := deadline - time.monotonic()) <= 0:
            break
        skip = number * (LEVER_PAGE - _LEVER_OVERLAP)
        query = f"{_APIS[address.service].board_query}&skip={skip}&limit={LEVER_PAGE}"
        page = _ask(address, query, left, megabytes=BOARD_MEGABYTES // 10)
        if not isinstance(page, list):
            raise FetchError(_NOT_JOBS)
        sent += page
        if len(page) < LEVER_PAGE:
            return sent, True
    return sent, False


def _ask(address: BoardAddress, ending: str, seconds: float, megabytes: int = BOARD_MEGABYTES) -> Any:
    url = _APIS[address.service].url.format(quote(address.name)) + ending
    try:
        return json.loads(fetch(url, megabytes=megabytes, seconds=seconds).content)
    except (ValueError, RecursionError):
        raise FetchError(_NOT_JOBS) from None
    except FetchError as error:
        if error.status != 404:
            raise
        missing = "such job on" if address.job_id else "board called"
        raise FetchError(f"{address.service.label} has no {missing} “{address.name}”.", 404) from None
