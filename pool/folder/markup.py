"""Between a line of Markdown and the words in it."""

import re

from markdown_it import MarkdownIt

from pool.schema.base import one_line

# HTML stays off, so that "List<String>" and "<200 ms" are text.
_MARKDOWN = MarkdownIt("zero").enable(["emphasis", "backticks", "link", "image", "autolink", "escape", "entity"])
_HAS_MARKUP = re.compile(r"[*_`\[<\\&]")
_ESCAPE = r"\\."
# Markdown would read "3*4*5" and "__init__" as emphasis, and make 345 and init of them.
_LITERAL = re.compile(rf"{_ESCAPE}|`[^`]*`|((?<=[^\W_])\*(?=[^\W_])|\b__[a-z]+__\b)")
_HTML_STYLE = re.compile(r"</?(?:b|i|u|em|strong)>|(<br ?/?>)", re.IGNORECASE)
_LIST_PART = re.compile(rf"{_ESCAPE}|&#?\w{{1,8}};|[(),;]| [|·•] ")
_SPECIAL = re.compile(r"[*_`\[\]<>\\&!~]")
STRUCK_OUT = re.compile(r"(?<!\\)(?:~~|<(?:s|del|strike)>)", re.IGNORECASE)


def plain_text(markdown: str) -> str:
    return read_inline(markdown)[0]


def read_inline(markdown: str) -> tuple[str, list[str]]:
    """The words, and the addresses that stood behind links."""
    if not _HAS_MARKUP.search(markdown):
        return one_line(markdown), []
    source = _HTML_STYLE.sub(lambda tag: " " if tag[1] else "", markdown)
    source = _LITERAL.sub(lambda found: _escaped(found[0]) if found[1] else found[0], source)
    tokens = _MARKDOWN.parseInline(source)[0].children or []
    text = one_line("".join(token.content for token in tokens))
    addresses = [str(address) for token in tokens if (address := token.attrGet("href") or token.attrGet("src"))]
    return text, [address for address in addresses if address not in text]


def as_markdown(text: str) -> str:
    """Escaped only if it would otherwise be read as something else."""
    has_marks = "<!--" in text or "\\" in text or STRUCK_OUT.search(text)
    return _escaped(text) if has_marks or read_inline(text) != (text, []) else text


def split_list(text: str) -> list[str]:
    """The items of "SQL, AWS (S3, RDS); Go"."""
    items, start, depth = [], 0, 0
    for part in _LIST_PART.finditer(text):
        depth = max(0, depth + (part[0] == "(") - (part[0] == ")"))
        if not depth and part[0].strip() in ",;|·•":
            items.append(text[start : part.start()])
            start = part.end()
    return [item.strip() for item in [*items, text[start:]] if item.strip()]


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)
