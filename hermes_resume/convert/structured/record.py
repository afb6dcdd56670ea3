"""The values of a parsed file, read as text whatever their shape."""

import re
from typing import Any

from hermes_resume.convert.converted import fitted
from pool.folder.markup import read_inline
from pool.schema.base import MAX_TEXT_LENGTH, one_line

_BULLET = re.compile(r"^\s*[-*•+]\s+")
# A blank line or a bullet starts a new line. Any other break only wraps one.
_LINE_BREAK = re.compile(r"\n(?=[ \t]*(?:\n|[-*•+] ))")


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def spelled_out(value: Any) -> str:
    """Any value as words, with the addresses that stood behind its links."""
    if isinstance(value, dict):
        return "; ".join(f"{key}: {text}" for key, item in value.items() if (text := spelled_out(item)))
    if isinstance(value, list):
        return ", ".join(filter(None, map(spelled_out, value)))
    text, addresses = read_inline("" if value is None else str(value))
    return " ".join([text, *(f"({address})" for address in addresses)]).strip()


class Record:
    """One mapping of the file. Reading a key takes it out, so what remains is what has no place."""

    def __init__(self, value: Any, main_key: str = "name") -> None:
        self.fields: dict[str, Any] = dict(value) if isinstance(value, dict) else {main_key: value}
        # Each address that stood behind a link, with the text that held it.
        self.addresses: dict[str, str] = {}

    def take(self, key: str) -> Any:
        return self.fields.pop(key, None)

    def text(self, *keys: str) -> str:
        """The first of these that holds one line's worth of text."""
        for key in keys:
            value = self.fields.get(key)
            if isinstance(value, str) and 0 < len(one_line(value)) <= MAX_TEXT_LENGTH // 4:
                return self._plain(self.take(key))
        return ""

    def lines(self, *keys: str) -> list[str]:
        values = (value for key in keys for value in listed(self.take(key)))
        texts = (value if isinstance(value, str) else spelled_out(value) for value in values)
        return fitted(self._plain(_BULLET.sub("", line)) for text in texts for line in _LINE_BREAK.split(text))

    def address(self, *keys: str) -> str:
        """An address is no Markdown: its underscores stay."""
        for key in keys:
            if isinstance(value := self.fields.get(key), str) and 0 < len(one_line(value)) <= MAX_TEXT_LENGTH:
                return one_line(self.take(key))
        return ""

    def address_behind(self, text: str) -> str:
        address = next((address for address, holder in self.addresses.items() if holder == text), "")
        if not address or len(address) > MAX_TEXT_LENGTH:
            return ""
        del self.addresses[address]
        return address

    def rest(self) -> list[str]:
        unread = [text for key, value in self.fields.items() if (text := spelled_out({key: value}))]
        return [*unread, *(f"Link: {address}" for address in self.addresses)]

    def _plain(self, markdown: str) -> str:
        text, addresses = read_inline(markdown)
        self.addresses |= {address: text for address in addresses if address not in self.addresses}
        return text
