"""A bookmark that opens the form for a new job, filled in from the page that a person is looking at."""

import json
from typing import Any
from urllib.parse import quote

from django import forms
from django.core.validators import URLValidator

from hermes_resume.engine.values.posting import MAX_POSTING_LENGTH
from hermes_resume.sources.fetching import MAX_LINK_LENGTH
from hermes_resume.sources.links import is_link
from hermes_resume.web.forms.postings import NewJobForm

# It runs in another site's page, whose policy may forbid loading a script or posting a form, so it only opens a tab.
# The text goes in the fragment, which no server is sent; `bookmarklet.js` reads it there.
_SCRIPT = """((form, longest) => {
  const text = String(getSelection()).trim() || document.body.innerText.trim();
  if (!text) return alert("No text can be read here. Copy the posting, and paste it into Hermes Resume.");
  if (text.length > longest) return alert("That is too much text. Select the posting alone, then try again.");
  const link = /^https?:$/.test(location.protocol) ? location.href : "";
  open(form + "#" + new URLSearchParams({ posting: text, link }), "_blank", "noopener");
})"""


def bookmarklet(form_url: str) -> str:
    # Without `void`, a browser replaces the page with any text that the script returns.
    call = f"void {' '.join(_SCRIPT.split())}({json.dumps(form_url)}, {MAX_POSTING_LENGTH})"
    return f"javascript:{quote(call, safe='(),=')}"


class JobFromPageForm(NewJobForm):
    """With the address that the text came from, which is kept and never fetched."""

    source_url = forms.CharField(
        label="The page that the text is from (optional)",
        max_length=MAX_LINK_LENGTH,
        required=False,
        widget=forms.URLInput,
        validators=[URLValidator(["http", "https"], message="Give an address that starts with https:// or http://.")],
        help_text="Kept with the job, so that you can go back and apply. It isn't fetched.",
    )

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("source_url") and is_link(self.cleaned_data.get("job_description", "")):
            message = "This is only a link. Paste the posting's text, or empty the page's address to have it fetched."
            self.add_error("job_description", message)
        return self.cleaned_data
