"""A playbook as a download, in YAML or as SKILL.md."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from string import Template

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from feedback.playbooks.exporting import export_playbook
from feedback.playbooks.file import FILE_NAME, Playbook, write_playbook
from pool.models import Candidate
from pool.schema.base import Value

_TEMPLATE = Template(Path(__file__).with_name("skill_template.txt").read_text(encoding="utf-8"))
# Agents give these a meaning even inside a code block: commands to run, arguments, files to read and tags.
_ACTIVE = re.compile(r"[`$@<>]")


def write_skill(playbook: Playbook) -> str:
    return _TEMPLATE.substitute(
        version=playbook.playbook_version,
        screening=_block([playbook.settings.screening]),
        selection=_block([playbook.settings.selection]),
        page=_block([playbook.settings.page]),
        gate=_block([playbook.settings.gate]),
        terms=_block(playbook.terms),
        lessons=_block(playbook.lessons),
        results=_block(playbook.card.results),
    )


def _block(values: Sequence[Value]) -> str:
    """A line of JSON for each value, so that nothing a person typed can end the block or start a section."""
    if not values:
        return "None."
    lines = "\n".join(json.dumps(value.model_dump(mode="json"), ensure_ascii=False) for value in values)
    escaped = _ACTIVE.sub(lambda found: f"\\u{ord(found[0]):04x}", lines)
    return f"```jsonl\n{escaped}\n```"


def playbook_download(candidate: Candidate) -> HttpResponse:
    return _attachment(write_playbook(export_playbook(candidate).playbook), FILE_NAME, "application/yaml")


def skill_download(candidate: Candidate) -> HttpResponse:
    return _attachment(write_skill(export_playbook(candidate).playbook), "SKILL.md", "text/markdown; charset=utf-8")


def _attachment(text: str, name: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(as_attachment=True, filename=name)}
    return HttpResponse(text, content_type=content_type, headers=headers)
