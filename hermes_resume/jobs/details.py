"""What a job is listed, searched and recognised by, whether or not it has been run."""

from urllib.parse import urlsplit

from hermes_resume.engine.posting.header import read_header
from hermes_resume.engine.values.posting import Posting
from hermes_resume.jobs.fingerprint import fingerprint
from hermes_resume.jobs.models import JobPosting
from pool.errors import ConflictError


class DuplicatePostingError(ConflictError):
    def __init__(self, posting: JobPosting) -> None:
        super().__init__(f"This posting already exists, as {posting.id}.")
        self.posting = posting


def details_of(posting: Posting) -> dict[str, str]:
    """By the job's column. What the posting leaves blank is read from its text."""
    labels = {"title": posting.title, "company_name": posting.company_name, "location": posting.location}
    if not all(labels.values()):
        header = read_header(posting.job_description)
        read = {"title": header.title, "company_name": header.company, "location": header.location}
        labels = {name: posting.given_or(name, read[name]) for name in labels}
    return labels | {
        "link": posting.source_url if is_web_address(posting.source_url) else "",
        "read_fingerprint": fingerprint(posting.model_copy(update=labels)),
    }


def is_web_address(link: str) -> bool:
    """Files and scrapers supply links, and one of any other scheme could run a script when it is clicked."""
    try:
        return link.lower().startswith(("http://", "https://")) and bool(urlsplit(link).hostname)
    except ValueError:
        return False
