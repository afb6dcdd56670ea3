"""Adding the job that a link leads to."""

import hashlib
import re
from datetime import date
from urllib.parse import urldefrag

from pydantic import ValidationError

from hermes_resume.engine.posting.files.web_pages import MAX_PAGE_MEGABYTES, read_page
from hermes_resume.engine.posting.markup import plain_lines
from hermes_resume.engine.posting.other_pages import refuse_other_page
from hermes_resume.engine.values.posting import MAX_POSTING_LENGTH, Posting
from hermes_resume.jobs.boards.addresses import BoardAddress, embedded_job, greenhouse_job_id, read_address
from hermes_resume.jobs.boards.services import fetch_job, find_greenhouse_job
from hermes_resume.jobs.fetching import MAX_LINK_LENGTH, FetchError, fetch
from hermes_resume.jobs.intake import Taken, take_listed
from pool.errors import UserError
from pool.models import Candidate

PAGE_SECONDS = 20
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*://", re.IGNORECASE)
_BARE_LINK = re.compile(r"www\.|[\w.-]+\.[a-z]{2,}/", re.IGNORECASE)
_PAGES = ("text/html", "application/xhtml+xml")


def is_link(typed: str) -> bool:
    words = typed.split(maxsplit=1)
    return len(words) == 1 and bool(_SCHEME.match(words[0]) or _BARE_LINK.match(words[0][:300]))


def add_link(candidate: Candidate, link: str, *, today: date, labels: dict[str, str] | None = None) -> Taken:
    """`labels` are a title, company or location that a person typed, which outrank the page's."""
    link = link.strip()
    if len(link) > MAX_LINK_LENGTH or not is_link(link):
        raise UserError(f"Give one link, starting with https://, of up to {MAX_LINK_LENGTH:,} characters.")
    url = link if _SCHEME.match(link) else f"https://{link}"
    try:
        key, posting = _from_board(address) if (address := read_address(url)) else _from_page(url)
    except FetchError as error:
        raise UserError(f"{error} Open the posting in your browser and paste its text.") from None
    return take_listed(candidate, key, posting, today=today, typed=labels)


def _from_board(address: BoardAddress) -> tuple[str, Posting]:
    if not address.job_id:
        raise UserError("That link is to a whole job board. Open one job and use its link, or watch it under Boards.")
    return address.key_of(address.job_id), fetch_job(address)


def _from_page(url: str) -> tuple[str, Posting]:
    job_id = greenhouse_job_id(url)
    if job_id and (address := find_greenhouse_job(job_id)):
        return _from_board(address)
    page = fetch(url, megabytes=MAX_PAGE_MEGABYTES, seconds=PAGE_SECONDS)
    if address := read_address(page.url) or embedded_job(page.text, greenhouse_job_id(page.url)):
        # A short link to a board, a closed job that leads back to its board's list, or a board in a frame.
        return _from_board(address)
    if page.media_type not in (*_PAGES, "text/plain", "text/markdown"):
        raise FetchError("That link isn't to a web page.")
    fields = read_page(page.text) if page.media_type in _PAGES else {"job_description": page.text}
    try:
        posting = Posting(**fields, source="link", source_url=url[:MAX_LINK_LENGTH])
    except ValidationError:
        raise FetchError(f"The page holds no posting of up to {MAX_POSTING_LENGTH:,} characters.") from None
    refuse_other_page(posting)
    # An address that now shows another title or headline shows another job, not a new text of the same one.
    name = posting.title or next((line.text for line in plain_lines(posting.job_description)), "")
    return hashlib.sha256(f"{urldefrag(url).url} {name}".encode(errors="replace")).hexdigest(), posting
