from datetime import datetime, timedelta
from typing import Any

from django import template
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.timesince import timesince

from pool.word_diff import word_diff

register = template.Library()

_DIFF_TAGS = {"same": "span", "removed": "del", "added": "ins"}


@register.inclusion_tag("fragments/tab.html", takes_context=True)
def tab(
    context: template.Context, url_name: str, label: str, count: str = "", *, exact: bool = False, also: str = ""
) -> dict[str, Any]:
    """It is current on its page and, unless `exact`, on those whose addresses are under it or under `also`."""
    href = reverse(url_name, args=[context["candidate"].slug])
    here = context["request"].path
    current = here == href if exact else here.startswith((href, also or href))
    return {"href": href, "label": label, "count": count, "current": current}


@register.simple_tag
def diff(before: str, after: str) -> str:
    spans = ((_DIFF_TAGS[span.kind], span.text) for span in word_diff(before, after))
    return format_html_join("", "<{0}>{1}</{0}>", spans)


@register.filter
def ago(moment: datetime) -> str:
    words = "just now" if timezone.now() - moment < timedelta(minutes=1) else f"{timesince(moment, depth=1)} ago"
    exact = f"{timezone.localtime(moment):%Y-%m-%d %H:%M %Z}"
    return format_html('<time datetime="{}" title="{}">{}</time>', moment.isoformat(), exact, words)


@register.filter
def in_words(name: str) -> str:
    return name.replace("_", " ").capitalize()
