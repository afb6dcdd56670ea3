"""Makes an endpoint's text fit to store and show."""

import json
import re
from collections.abc import Iterable
from typing import Any

from pool.schema.base import one_line

_HIDDEN = "[hidden]"
_QUOTE_LENGTH = 300
# Shorter keys are placeholders such as "none" or "ollama", which may also be words of an honest line.
_SHORTEST_REAL_SECRET = 8
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


class Cleaner:
    def __init__(self, secrets: Iterable[str]) -> None:
        self._spellings = [spelling for secret in secrets for spelling in _spellings(secret)]

    def text(self, text: str) -> str:
        text = _UNSTORABLE.sub("", text)
        for secret in self._spellings:
            if len(secret) >= _SHORTEST_REAL_SECRET:
                text = text.replace(secret, _HIDDEN)
        return text

    def value(self, value: Any) -> Any:
        """Decoded JSON, whose escapes may have hidden anything from `text`."""
        if isinstance(value, dict):
            return {self.text(key): self.value(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.value(item) for item in value]
        return self.text(value) if isinstance(value, str) else value

    def quote(self, text: str) -> str:
        """One short line for an error message."""
        text = self.text(one_line(text))
        for secret in self._spellings:
            text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", _HIDDEN, text)
        # OpenAI echoes both ends of a wrong key, with stars between.
        text = " ".join(_HIDDEN if "****" in word else word for word in text.split())
        return f"“{text[:_QUOTE_LENGTH]}…”" if len(text) > _QUOTE_LENGTH else f"“{text}”"


def _spellings(secret: str) -> list[str]:
    escaped = json.dumps(secret)[1:-1]
    return [escaped.replace("/", r"\/"), escaped, secret]
