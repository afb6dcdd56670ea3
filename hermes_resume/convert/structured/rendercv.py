"""RenderCV's YAML. A section may have any title, so an entry's keys say what it is and the title only helps."""

import re
import tomllib
from pathlib import Path
from typing import Any

from hermes_resume.convert.converted import Converted
from hermes_resume.convert.structured.collector import Collector
from hermes_resume.convert.structured.record import Record, listed, spelled_out
from hermes_resume.convert.words import mentions
from hermes_resume.language.words import fold, words_of
from pool.errors import FileReport, UserError
from pool.folder.markup import split_list
from pool.folder.yaml_text import Node, parse_yaml
from pool.schema.sections import EntryType

_WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
# These say how RenderCV draws the page.
_FILE_KEYS = ("design", "locale", "locale_catalog", "settings", "rendercv_settings")
_TEXT_KEYS = ("bullet", "number", "reversed_number")
_LISTS: dict[str, EntryType] = {kind: kind for kind in ("volunteering", "award", "publication", "talk", "membership")}


def read_rendercv(text: str) -> Converted:
    file, draft = Record(_parsed(text)), Collector()
    for key in _FILE_KEYS:
        file.take(key)
    cv = Record(file.take("cv"))
    _header(cv, draft)
    if isinstance(cv.fields.get("sections"), dict):
        for title, entries in cv.take("sections").items():
            heading = spelled_out(title).replace("_", " ")
            for entry in listed(entries):
                _entry(Record(entry, "bullet"), heading[:1].upper() + heading[1:], draft)
    draft.keep("Other", [*cv.rest(), *file.rest()])
    return draft.finish(text)


def _parsed(text: str) -> dict[str, Any]:
    report = FileReport("The resume")
    data = _bare(parse_yaml(text, report))
    report.raise_errors()
    if not isinstance(data, dict) or not isinstance(data.get("cv"), dict):
        raise UserError('This YAML isn\'t a RenderCV file: it has no "cv:" with the resume under it.')
    return data


def _bare(node: Node) -> Any:
    if isinstance(node.value, dict):
        return {key: _bare(child) for key, child in node.value.items() if child.value is not None}
    return [_bare(child) for child in node.value] if isinstance(node.value, list) else node.value


def _header(cv: Record, draft: Collector) -> None:
    draft.profile |= {
        "name": cv.text("name"),
        "headline": cv.text("headline", "label"),
        "location": cv.text("location"),
    }
    for key in ("email", "phone"):
        first, *others = listed(cv.take(key)) or [""]
        contact = Record(first, key)
        draft.profile[key] = contact.address(key).removeprefix("tel:")
        draft.keep(key.capitalize(), [*contact.rest(), *map(spelled_out, others)])
    for item in [
        *listed(cv.take("website")),
        *listed(cv.take("social_networks")),
        *listed(cv.take("custom_connections")),
    ]:
        link = Record(item, "url")
        link.take("fontawesome_icon")
        draft.profile["links"].append(link.address("url") or _profile_address(link))
        draft.keep("Profile", [spelled_out(link.fields)])


def _profile_address(link: Record) -> str:
    pattern = _WORDS["networks"].get(spelled_out(link.fields.get("network")).casefold())
    if not pattern or not (username := link.address("username")):
        return ""
    link.take("network")
    user, _, host = username.removeprefix("@").partition("@")
    return username if "://" in username else str(pattern).format(user=user, host=host)


def _topic(heading: str) -> str:
    words = set(words_of(fold(heading)))
    if words == {"languages"}:
        return "languages"
    return next((topic for topic, cues in _WORDS["topics"].items() if words.intersection(cues)), "")


def _entry(entry: Record, heading: str, draft: Collector) -> None:
    keys, topic = entry.fields.keys(), _topic(heading)
    if keys & {"company", "position"}:
        _role("volunteering" if topic == "volunteering" else "work_experience", entry.text("company"), entry, draft)
    elif "institution" in keys:
        degree = ", ".join(filter(None, [entry.text("degree"), entry.text("area")]))
        draft.add_degree(entry, degree, draft.period(entry, "start_date", "end_date"))
    elif topic == "certificates":
        name = entry.text("name", "title", "label", *_TEXT_KEYS)
        draft.add_certificate(entry, name, entry.text("issuer"))
    elif "name" in keys and topic == "jobs":
        _role("work_experience", entry.text("name"), entry, draft)
    elif "name" in keys and topic in {"projects", "contributions"}:
        kind: EntryType = "oss_contribution" if topic == "contributions" else "personal_project"
        _role(kind, entry.text("name"), entry, draft)
    elif (topic or _topic(spelled_out(entry.fields.get("label")))) in {"skills", "languages"}:
        _skills(entry, heading, draft)
    elif topic == "summary" and keys & _TEXT_KEYS:
        draft.profile["summary"] = " ".join([draft.profile.get("summary", ""), *entry.lines(*_TEXT_KEYS)]).strip()
        draft.keep(heading, entry.rest())
    elif topic == "references":
        draft.keep(heading, [spelled_out(entry.fields)])
    else:
        _other(_LISTS.get(topic, "publication" if "authors" in keys else "other"), entry, draft, heading)


def _other(kind: EntryType, entry: Record, draft: Collector, heading: str) -> None:
    if entry.fields.get("highlights") and (name := entry.text("name")):
        _role(kind, name, entry, draft, heading)
        return
    for ours, theirs in (("startDate", "start_date"), ("endDate", "end_date")):
        entry.fields[ours] = entry.take(theirs)
    labelled = ": ".join(entry.lines("label", "details"))
    parts = [labelled, *entry.lines("name", "title", *_TEXT_KEYS, "authors", "journal", "location")]
    draft.add_line(kind, entry, parts, heading=heading)


def _role(kind: EntryType, label: str, entry: Record, draft: Collector, heading: str = "") -> None:
    draft.add_role(
        kind,
        label,
        entry,
        title=entry.text("position"),
        period=draft.period(entry, "start_date", "end_date"),
        location=entry.text("location"),
        heading=heading,
        summary=entry.lines("summary"),
        highlights=[part for line in entry.lines("highlights") for part in _with_sub_bullets(line)],
    )


def _with_sub_bullets(line: str) -> list[str]:
    """YAML folds a nested list into its parent's line. A single dash is more likely to be punctuation."""
    parts = re.split(r" - (?=[A-Z])", line)
    return parts if len(parts) > 2 else [line]


def _skills(entry: Record, heading: str, draft: Collector) -> None:
    label, details = entry.text("label", "name"), entry.lines("details", "summary", "highlights", *_TEXT_KEYS)
    if not label and len(details) == 1 and ": " in details[0]:
        label, _, details[0] = details[0].partition(": ")
    items = [item for line in details for item in split_list(line)]
    # "Languages" are those of people or of computers.
    said = " ".join([label, *items])
    is_spoken = mentions(said, "spoken") or mentions(said, "fluency")
    if is_spoken and "languages" in {_topic(heading), *fold(label).split()}:
        is_one_language = label and items and "languages" not in fold(label)
        draft.profile["languages"] += [f"{label} ({', '.join(items)})"] if is_one_language else items or [label]
    else:
        draft.add_skills(label if items else "", items or [label])
    draft.keep(label or heading, entry.rest())
