"""A file name for each posting id that is safe on every system and unlike all the others."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

_UNSAFE = re.compile(r'[/\\:*?"<>|\x00-\x1f]|^[. ]+|[. ]$')
_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)", re.IGNORECASE)
# With such an id, one posting's report would take the name of another's JSON Resume.
_LIKE_AN_EXPORT = re.compile(r"\.(?=(?:resume|letter)(?:-draft)?$)", re.IGNORECASE)
_MAX_BYTES = 200


def file_stems(posting_ids: Sequence[str]) -> list[str]:
    """An id that is already a good name is kept as it is. Of two that clash, the later gets a number."""
    wanted = [_safe(posting_id) for posting_id in posting_ids]
    stems = list(wanted)
    first_with: dict[str, int] = {}
    for place in sorted(range(len(wanted)), key=lambda place: wanted[place] != posting_ids[place]):
        first_with.setdefault(_folded(wanted[place]), place)
    clashes: Counter[str] = Counter()
    for place, stem in enumerate(wanted):
        while first_with.setdefault(_folded(stems[place]), place) != place:
            clashes[_folded(stem)] += 1
            stems[place] = f"{stem}-{clashes[_folded(stem)] + 1}"
    return stems


def _safe(posting_id: str) -> str:
    stem = _UNSAFE.sub("_", posting_id.encode()[:_MAX_BYTES].decode(errors="ignore"))
    stem = _LIKE_AN_EXPORT.sub("_", stem)
    return f"_{stem}" if not stem or _WINDOWS_DEVICE.match(stem) else stem


def _folded(stem: str) -> str:
    """macOS and Windows take names that differ only in letter case for the same file."""
    return unicodedata.normalize("NFC", stem).casefold()
