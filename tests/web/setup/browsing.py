"""Using the set-up pages as a browser would: open a form, change some controls, and send all of them."""

import re
from html.parser import HTMLParser

from django.urls import reverse

from pool.revisions import current_revision


class EditorControls(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.values, self.is_inside, self.name, self.is_text = {}, False, None, False
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self.is_inside = "editor" in attributes.get("class", "")
        if not self.is_inside:
            return
        if tag == "input" and (attributes["type"] not in ("radio", "checkbox") or "checked" in attributes):
            unnamed = "on" if attributes["type"] == "checkbox" else ""
            self.values.setdefault(attributes["name"], []).append(attributes.get("value", unnamed))
        elif tag in ("select", "textarea"):
            self.name, self.is_text = attributes["name"], tag == "textarea"
        elif tag == "option" and (self.name not in self.values or "selected" in attributes):
            self.values[self.name] = attributes["value"]

    def handle_data(self, data):
        if self.is_text:
            self.values[self.name] = data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self.is_text = False
        self.is_inside &= tag != "form"


class OpenForm:
    def __init__(self, client, page, key="", query=""):
        self.client, self.url = client, f"{url_of(page)}?{query}"
        self.shown = client.get(f"{self.url}&edit={selected(client, page, key)}")
        self.values = EditorControls(self.shown).values
        assert self.values, "No form is open."

    def save(self, **changes):
        self.shown = self.client.post(self.url, self.values | changes, follow=True)
        self.values = EditorControls(self.shown).values
        return self.shown

    def keep(self, side):
        return self.save(**{clash_name(clash): side for clash in self.shown.context["clashes"]})


def selected(client, page, key):
    """`group.0` stands for the first skill group on the page."""
    kind, _, position = key.partition(".")
    if not position.isdecimal() or len(position) > 2:
        return key
    return re.findall(rf'name="key" value="({kind}\.[^"]+)"', client.get(url_of(page)).text)[int(position)]


def clash_name(clash):
    return f"keep-{clash.key}"


def url_of(page):
    return reverse(f"setup-{page}", args=["noor"])


def press(client, candidate, page, action, key, base=None):
    data = {"do": action, "key": selected(client, page, key), "base": base or current_revision(candidate).number}
    return client.post(url_of(page), data, follow=True)


def now(candidate):
    return current_revision(candidate).inputs
