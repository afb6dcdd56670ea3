"""What makes two postings the same job.

Fingerprints are stored, so text is reduced here and not by the engine or `language`, whose rules may change.
"""

import hashlib
import html
import re
import unicodedata

from hermes_resume.engine.values.posting import Posting

_TAG = re.compile(r"</?[a-z][a-z0-9:]*(?:\s[^<>]*|/)?>")
# A dash or hash that follows a word is part of it, as in "3-5" and "C#". Elsewhere it marks a bullet or a heading.
_LAYOUT = re.compile(r"(?<!\w)[-#–—]+|[\s*_`•·▪◦●\u00ad\u200b-\u200f\ufeff]+")
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


def fingerprint(posting: Posting) -> str:
    """One text is often posted for several employers, titles or cities, and each may be screened differently."""
    parts = (posting.company_name, posting.title, posting.location, posting.job_description)
    return hashlib.sha256("\n".join(map(_bare, parts)).encode()).hexdigest()


def _bare(text: str) -> str:
    # Some boards escape their HTML, and with it the entities that it already had.
    unescaped = html.unescape(html.unescape(text))
    folded = unicodedata.normalize("NFKC", unescaped).casefold().translate(_STRAIGHT_QUOTES)
    return _LAYOUT.sub("", _TAG.sub(" ", folded))
