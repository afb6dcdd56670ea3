"""Reactive Resume's JSON, versions 4 and 5, rewritten as the JSON Resume that it descends from."""

from collections import defaultdict
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import chain
from typing import Any

from hermes_resume.convert.structured.record import listed, spelled_out
from pool.folder.markup import as_markdown
from pool.schema.base import one_line

# These say how the page is drawn.
_LOOKS = {"id", "visible", "hidden", "icon", "iconColor", "picture", "options", "level", "customFields", "roles"}
_KEYS = {"headline": "label", "period": "date", "degree": "studyType", "website": "url"}
_LISTS = {"experience": "work", "certifications": "certificates"}
_SAME_LISTS = {"education", "projects", "volunteer", "awards", "publications", "interests", "skills", "languages"}
_RICH_TEXT = ("summary", "description", "content", "highlights")


def is_reactive_resume(data: dict[str, Any]) -> bool:
    return isinstance(data.get("sections"), dict) and "work" not in data


def as_json_resume(data: dict[str, Any]) -> tuple[dict[str, Any], list[Any]]:
    """The resume, and the items that its owner hid."""
    resume: dict[str, Any] = defaultdict(list)
    hidden: list[Any] = []
    basics = _item(data.get("basics"))
    profiles = list(map(_item, listed(_mapping(data.get("basics")).get("customFields"))))
    summary: list[str] = []
    for kind, title, section in _sections(data):
        items = listed(section.get("items")) or [{"content": section.get("content")}]
        for item in chain.from_iterable(map(_roles, map(_mapping, items))):
            if not (fields := _item(item)):
                continue
            if _is_hidden(section) or _is_hidden(item):
                hidden.append(fields)
            elif kind == "summary":
                summary += [*fields.get("summary", []), *fields.get("highlights", [])]
            elif kind == "profiles":
                profiles.append(fields)
            elif kind in {"references", "cover-letter"}:
                resume["references"].append(fields)
            elif kind in _LISTS or kind in _SAME_LISTS:
                if kind == "languages" and "summary" in fields:
                    fields["fluency"] = " ".join(fields.pop("summary"))
                has_heading = title and kind not in {"education", "certifications", "skills", "languages"}
                resume[_LISTS.get(kind, kind)].append(fields | ({"section": title} if has_heading else {}))
            else:
                resume["projects"].append({**fields, "kind": "other", "section": title})
    return {**resume, "basics": {**basics, "summary": summary, "profiles": profiles}}, hidden


def _sections(data: dict[str, Any]) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Each section's kind, the title of one that the person added, and the section."""
    sections = dict(data["sections"])
    added = [*_mapping(sections.pop("custom", {})).values(), *listed(data.get("customSections"))]
    for kind, section in [("summary", data.get("summary")), *sections.items()]:
        yield kind, "", _mapping(section)
    for section in map(_mapping, added):
        kind, title = spelled_out(section.get("type")), spelled_out(section.get("title") or section.get("name"))
        # An added section of free text is no part of the summary.
        yield "" if kind == "summary" else kind, as_markdown(title), section


def _roles(item: dict[str, Any]) -> list[dict[str, Any]]:
    """Version 5 may list the titles held at one employer, and then shows their text in place of the employer's."""
    roles = [item | {"description": ""} | _mapping(role) for role in listed(item.get("roles"))]
    unshown = [{"hidden": True, "description": item.get("description")}]
    return [*roles, *unshown] if roles else [item]


def _item(item: Any) -> dict[str, Any]:
    fields: dict[str, Any] = defaultdict(list)
    for key, value in _mapping(item).items():
        if key in _LOOKS or not value:
            continue
        if key in _RICH_TEXT:
            for is_bullet, line in _RichText(value if isinstance(value, str) else spelled_out(value)).lines:
                fields["highlights" if is_bullet else "summary"].append(as_markdown(line))
        elif key in {"url", "website", "link"}:
            fields["url"] = value.get("href") or value.get("url") if isinstance(value, dict) else value
        else:
            fields[_KEYS.get(key, key)] = value
    return {key: value for key, value in fields.items() if value}


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {"name": value} if value else {}


def _is_hidden(part: dict[str, Any]) -> bool:
    return part.get("hidden") is True or part.get("visible") is False


class _RichText(HTMLParser):
    """The editor's HTML as lines, each with whether it is a bullet."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.lines: list[tuple[bool, str]] = []
        self._text, self._lists = "", 0
        self.feed(html)
        self.close()
        self._break("p", 0)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._break(tag, 1)

    def handle_endtag(self, tag: str) -> None:
        self._break(tag, -1)

    def handle_data(self, data: str) -> None:
        self._text += data

    def _break(self, tag: str, step: int) -> None:
        if tag == "br":
            self._text += " "
        if tag in {"p", "li", "ul", "ol", "div", "td", "h1", "h2", "h3", "h4", "h5", "h6"}:
            if line := one_line(self._text):
                self.lines.append((self._lists > 0, line))
            self._text = ""
        if tag in {"ul", "ol"}:
            self._lists += step
