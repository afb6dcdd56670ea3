"""Which board, and which job on it, a pasted address names."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qsl, unquote, urlsplit

from hermes_resume.jobs.models import Service

_BOARD = r"/(?P<name>[^/]+)"
_UUID = r"(?:/(?P<job>[0-9a-f-]{36}))?"
_NUMBER = r"(?:/jobs/(?P<job>[0-9]+))?"
# The script that puts a Greenhouse board on an employer's own page.
_EMBEDDED = re.compile(r"greenhouse\.io/embed/job_(?:board|app)(?:/js)?\?for=([\w-]{1,100})")
_FORMS = (
    (Service.GREENHOUSE, rf"(?:job-)?boards(?:\.eu)?\.greenhouse\.io{_BOARD}{_NUMBER}"),
    (Service.GREENHOUSE, rf"boards-api\.greenhouse\.io/v1/boards{_BOARD}{_NUMBER}"),
    (Service.LEVER, rf"(?:jobs\.lever\.co|api\.lever\.co/v0/postings){_BOARD}{_UUID}"),
    (Service.LEVER_EU, rf"(?:jobs\.eu\.lever\.co|api\.eu\.lever\.co/v0/postings){_BOARD}{_UUID}"),
    (Service.ASHBY, rf"(?:jobs\.ashbyhq\.com|api\.ashbyhq\.com/posting-api/job-board){_BOARD}{_UUID}"),
)


@dataclass(frozen=True)
class BoardAddress:
    service: Service
    name: str
    job_id: str = ""

    @property
    def company(self) -> str:
        """Lever and Ashby don't name the employer, so the board's name stands in."""
        words = re.sub(r"[-_]+", " ", self.name)
        return words.title() if words.islower() else words

    def key_of(self, job_id: str) -> str:
        return f"{self.service}/{self.name}/{job_id}".lower()


def read_address(typed: str) -> BoardAddress | None:
    typed = typed.strip()
    try:
        parts = urlsplit(typed if re.match(r"https?://", typed, re.IGNORECASE) else f"https://{typed}")
    except ValueError:
        return None
    for service, form in _FORMS:
        if match := re.match(form, f"{parts.hostname}{parts.path}"):
            name, job_id = unquote(match["name"]), match["job"] or ""
            if service == Service.GREENHOUSE:
                query = dict(parse_qsl(parts.query))
                name = query.get("for", "") if name == "embed" else name
                job_id = job_id or query.get("gh_jid") or query.get("token", "")
            if re.fullmatch(r"\w[\w .&'-]{0,99}", name) and re.fullmatch(r"[0-9a-f-]{0,40}", job_id):
                return BoardAddress(service, name, job_id)
    return None


def greenhouse_job_id(url: str) -> str:
    """Greenhouse adds `gh_jid` to the address of a job that is shown on the employer's own site."""
    found = re.search(r"[?&]gh_jid=([0-9]{1,20})\b", url)
    return found[1] if found else ""


def embedded_job(page: str, job_id: str) -> BoardAddress | None:
    found = _EMBEDDED.search(page) if job_id else None
    return BoardAddress(Service.GREENHOUSE, found[1], job_id) if found else None
