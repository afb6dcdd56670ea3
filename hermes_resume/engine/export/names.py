"""Names that a recruiter can file, made only of letters, digits and hyphens."""

import re
import unicodedata

_DRAFT = "DRAFT-do-not-send"
OUT_OF_DATE = "OUT-OF-DATE-do-not-send"
# Two parts of this size leave a name well under the 255 bytes that file systems allow.
_PART_BYTES = 60


def file_name(person: str, what: str, employer: str, extension: str, *, draft: bool, out_of_date: bool = False) -> str:
    """What mustn't be sent says so in its name too, which is all that a file picker shows."""
    warning = OUT_OF_DATE if out_of_date else _DRAFT if draft else ""
    parts = (warning, *map(_hyphenated, (person, what, employer)))
    return f"{'-'.join(filter(None, parts))}.{extension}"


def _hyphenated(label: str) -> str:
    text = re.sub("['’]", "", unicodedata.normalize("NFKC", label))
    # Marks are kept, since many scripts write their vowels with them.
    words = "".join(letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in text).split()
    whole = "-".join(words)
    cut = whole.encode()[: _PART_BYTES + 1].decode(errors="ignore")
    return whole if cut == whole else cut.rsplit("-", 1)[0]
