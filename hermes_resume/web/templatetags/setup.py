from django import template
from django.utils.html import format_html

from hermes_resume.engine.values.chronology import roles_newest_first
from hermes_resume.web.pages import with_query
from hermes_resume.web.setup.evidence import NOTE_KINDS
from hermes_resume.web.setup.placing import holds_loose_notes
from pool.answering import lines_to_ask
from pool.confirming import waiting_lines
from pool.models import Candidate
from pool.periods import format_period
from pool.revisions import current_revision
from pool.schema.inputs import Inputs

register = template.Library()
register.filter(roles_newest_first)
register.filter(holds_loose_notes)
register.filter("period", format_period)


@register.filter
def note_kind(kind: str) -> str:
    return NOTE_KINDS[kind]


@register.filter
def waiting_line_count(candidate: Candidate) -> int:
    return len(lines_to_ask(current_revision(candidate).inputs))


@register.filter
def waiting_ids(inputs: Inputs) -> set[str]:
    return {line.item.id for line in waiting_lines(inputs)}


@register.simple_tag(takes_context=True)
def opens(context: template.Context, key: str = "", *, takes_focus: bool = True) -> str:
    """The attributes of a link that opens the form `key` in place or, with no key, closes the open one."""
    url = with_query(context["request"].path, edit=key, at="" if key else context["editing"], next=context["next"])
    # Focus returns to what was just changed, which without JavaScript also scrolls back to it.
    focus = " autofocus" if takes_focus and key and key == context["at"] else ""
    return format_html('href="{0}" hx-get="{0}"{1}', url, focus)
