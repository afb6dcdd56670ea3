"""Pages that people bring in place of a posting: a sign-in form, a closed job, a careers page or a list of links."""

from hermes_resume.engine.posting.header import read_header
from hermes_resume.engine.posting.header_lines import is_site_wording
from hermes_resume.engine.posting.patterns import Patterns
from hermes_resume.engine.posting.text import PostingText, Sentence, is_readable, posting_text
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.vocabulary.titles import names_an_occupation
from hermes_resume.language.words import tokens
from pool.errors import UserError

_PATTERNS = Patterns("other_pages")
_PAGES = {
    "closed": "a notice that the job is closed",
    "missing": "a notice that the page wasn't found",
    "applied": "a receipt for an application",
    "sign_in": "a sign-in page",
    "blocked": "a site's notice about cookies or access",
    "careers": "a general careers page",
    "list": "a list of jobs or links",
}
_SHORTEST_SENTENCE = 6
# A notice has a line or two of its own. More prose than this may describe a job.
_NOTICE_WORDS = 30
_CAREERS_WORDS = 250
_SHORTEST_LIST = 4
_SEVERAL = 3
_LONG_TEXT = 1500


def why_not_a_posting(job_description: str, title: str = "") -> str:
    """What the text is and what to do, or nothing if it may be a posting. Doubt passes."""
    # Most postings are told at a glance, which spares a batch from being parsed twice.
    if len(job_description) > _LONG_TEXT and _PATTERNS["sections"].search(job_description.lower()):
        return ""
    text = posting_text(job_description)
    page = None if _describes_work(text) or not is_readable(text) else _kind_of_page(text, job_description, title)
    return f"This looks like {_PAGES[page]}, not a job posting. Open the job and paste its text." if page else ""


def refuse_other_page(posting: Posting) -> None:
    if why := why_not_a_posting(posting.job_description, posting.title):
        raise UserError(why)


def _describes_work(text: PostingText) -> bool:
    under_duties_or_asks = False
    for line in text.sentences:
        is_of_site = _says("site", line)
        if text.passages[line.position].is_heading:
            # Not "Password requirements".
            under_duties_or_asks = line.section in ("duties", "required", "preferred") and not is_of_site
        elif not is_of_site and (under_duties_or_asks or _says("job", line)):
            return True
    return False


def _kind_of_page(text: PostingText, job_description: str, title: str) -> str | None:
    said = [page for page in _PAGES if page in _PATTERNS and any(_says(page, line) for line in text.sentences)]
    prose = [line for line in text.sentences if _is_prose(line)]
    words = sum(len(line.text.split()) for line in prose)
    if words > _CAREERS_WORDS or any(_says("pay", line) for line in prose):
        return None
    if words <= _NOTICE_WORDS:
        if said and said[0] in ("closed", "missing", "applied"):
            return said[0]
        if not title and _is_list(text):
            return "list"
    is_named = bool(title or read_header(job_description).title)
    if is_named or any(_names_one_occupation(line) for line in prose):
        # A job's name with a few words on it is a posting, whatever buttons stand around it.
        is_bare = not prose and all(_is_furniture(line) for line in text.sentences[_SHORTEST_LIST - 1 :])
        return next((page for page in said if page != "careers"), None) if is_bare else None
    if said and words <= _NOTICE_WORDS:
        return said[0]
    return "careers" if "careers" in said else None


def _says(page: str, line: Sentence) -> bool:
    return bool(_PATTERNS[page].search(line.lowered))


def _names_one_occupation(line: Sentence) -> bool:
    """A careers page speaks of "our engineers", or runs through several trades."""
    named = {word for word in tokens(line.lowered) if not word.endswith("s") and names_an_occupation(word)}
    return 0 < len(named) < _SEVERAL or (bool(named) and "hiring" in line.lowered)


def _is_furniture(line: Sentence) -> bool:
    return is_site_wording(line.text) or any(_says(page, line) for page in (*_PAGES, "site") if page in _PATTERNS)


def _is_prose(line: Sentence) -> bool:
    words = line.text.split()
    is_sentence = len(words) >= _SHORTEST_SENTENCE or (len(words) > 1 and line.text.endswith("."))
    return is_sentence and 2 * sum(word.islower() for word in words) >= len(words) and not _is_furniture(line)


def _is_list(text: PostingText) -> bool:
    lines = [line for line in text.sentences if not _is_prose(line)]
    titles = {line.lowered for line in lines if line.text[0].isupper() and names_an_occupation(line.text)}
    links = sum("://" in line.text or is_site_wording(line.text) for line in lines)
    if len(titles) >= _SHORTEST_LIST:
        # One advert may fill several posts, and then says something of them.
        return len(lines) == len(text.sentences) or any(map(_is_furniture, lines))
    addresses = sum("://" in line.text for line in lines)
    is_menu = not titles and links >= _SHORTEST_LIST and 3 * links >= 2 * len(text.sentences)
    return (is_menu and not any(_says("sign_in", line) for line in lines[1:-1])) or 1 < addresses == len(text.sentences)
