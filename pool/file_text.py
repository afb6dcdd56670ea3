"""The text of a file that a person gives us, as Notepad, Excel or anything else saved it."""

import math
import re

from charset_normalizer import from_bytes

from pool.errors import refusal

# Best first. UTF-16 needs its byte order mark, and nearly any bytes are valid Windows-1252.
_ENCODINGS = ["utf_16", "utf_8", "cp1252"]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
# Scraped text holds a stray one now and then. In a picture or an archive, one byte in ten is one.
_MOST_CONTROLS = 0.05


def file_text(content: bytes, name: str) -> str:
    # With no threshold and our own order, how odd a text looks decides nothing: valid UTF-8 is always read as such.
    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    reading = min(readings, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    text = str(reading)
    if reading is None or _CONTROL.subn("", text)[1] > len(text) * _MOST_CONTROLS:
        cause = "The file isn't text in UTF-8, UTF-16 or Windows-1252."
        raise refusal(name, None, cause, "Save it again as plain text, in UTF-8.")
    # PostgreSQL can't store NUL.
    return text.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
