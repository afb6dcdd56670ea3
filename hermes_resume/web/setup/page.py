"""One request to a set-up page: show it, open a form in it, or save."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html

from feedback.proposals.saving import ClashError, save_inputs
from hermes_resume.web.access import Request, candidate_for, person
from hermes_resume.web.pages import leave_for, next_path, posted, refusals_on, with_query
from hermes_resume.web.setup.editable import EditableSetup
from hermes_resume.web.setup.editors import Editor
from hermes_resume.web.setup.parts import act, open_editor
from pool.confirming import waiting_lines
from pool.errors import UserError
from pool.merging.clashes import Clash
from pool.models import Revision
from pool.revisions import current_revision, revert

CHOICE = "keep-"


class SetupPage:
    def __init__(self, request: Request, slug: str, *, only_adds: bool = False) -> None:
        self.request = request
        self.candidate = candidate_for(request, slug, operator=only_adds or request.method == "POST")
        # A save works on the revision that its form was opened on, whatever has happened since. A new entry
        # replaces nothing, and its ids must be clear of any that were added meanwhile.
        opened_on = None if only_adds else request.POST.get("base")
        self.base = self._revision(opened_on) if opened_on else current_revision(self.candidate)
        self.setup = EditableSetup(self.base.inputs)
        self.key = request.POST.get("key") or request.GET.get("edit", "")
        self.form: Editor | None = None
        self.clashes: tuple[Clash, ...] = ()
        self.saved: Revision | None = None
        self.next = next_path(request)

    def respond(self, template: str, **context: Any) -> HttpResponse:
        """For a page whose parts are edited in place."""
        if "undo" in self.request.POST:
            undone = self._revision(self.request.POST["undo"])
            self.saved = revert(undone, author=self._author, reason=f"Undo: {undone.reason}")
            return self.leave(self.request.path)
        if "do" in self.request.POST:
            is_done = self._save(act(self.request.POST["do"], self.key, self.setup))
        else:
            is_done = bool(self.key and self.request.is_operator) and self._edit()
        return self.leave(self.request.path) if is_done else self.show(template, **context)

    def submit(self, form: Editor) -> bool:
        """Whether the form is dealt with. If not, it holds its errors, or `clashes` awaits a choice."""
        self.form = form
        if form.is_valid():
            with refusals_on(form):
                form.write()
                return self._save(form.reason())
        return False

    def leave(self, path: str) -> HttpResponse:
        for notice in self.setup.notices if self.saved or not self.key else ():
            messages.warning(self.request, notice)
        if self.saved and self.setup.was_read and self._added_waiting_lines(self.saved):
            return leave_for(self.request, "setup-confirm", self.candidate.slug, next=self.next or path)
        if self.next and self.form:
            if self.saved:
                url = self.url("revision", str(self.saved.number))
                messages.success(
                    self.request, format_html('Saved. <a href="{}">See what changed, or undo it</a>.', url)
                )
            return redirect(self.next)
        saved = self.saved.number if self.saved else "nothing"
        return redirect(with_query(path, saved=saved, at=self.key, next=self.next))

    def show(self, template: str, **context: Any) -> HttpResponse:
        context |= {
            "form": self.form,
            "editing": self.key if self.form else "",
            "base": self.base,
            "next": self.next,
            "here": with_query(self.request.path, next=self.next),
            "at": self.request.GET.get("at", ""),
            **self._clash_context(),
            **self._saved_context(),
        }
        is_refused = self.clashes or (self.form and self.form.errors)
        return render(self.request, template, context, status=422 if is_refused else 200)

    def url(self, name: str, *args: str) -> str:
        return reverse(name, args=[self.candidate.slug, *args])

    @property
    def _author(self) -> str:
        return person(self.request).username

    def _added_waiting_lines(self, saved: Revision) -> bool:
        earlier = {line.item.id for line in waiting_lines(self.base.inputs)}
        return any(line.item.id not in earlier for line in waiting_lines(saved.inputs))

    def _edit(self) -> bool:
        try:
            form = open_editor(self.key, posted(self.request), self.setup)
        except UserError:
            if self.request.method == "POST":
                raise
            messages.warning(self.request, "Someone has changed or removed that. This is the set-up as it is now.")
            return False
        return self.submit(form)

    def _save(self, reason: str) -> bool:
        posted_values = self.request.POST.items()
        choices = {
            name.removeprefix(CHOICE): side == "yours" for name, side in posted_values if name.startswith(CHOICE)
        }
        try:
            self.saved = save_inputs(
                self.base, self.setup.freeze(), author=self._author, reason=reason, keep_yours=choices
            )
        except ClashError as error:
            self.clashes = error.clashes
        return not self.clashes

    def _revision(self, number: str) -> Revision:
        if not (number.isdecimal() and len(number) < 10):
            raise Http404
        return get_object_or_404(self.candidate.revisions.defer("inputs_json"), number=int(number))

    def _clash_context(self) -> dict[str, Any]:
        if not self.clashes:
            return {}
        newer = self.candidate.revisions.filter(number__gt=self.base.number)
        authors = newer.order_by("author").values_list("author", flat=True).distinct()
        return {"clashes": self.clashes, "other_authors": authors, "action": self.request.POST.get("do")}

    def _saved_context(self) -> dict[str, Any]:
        number = self.request.GET.get("saved")
        if number in (None, "nothing"):
            return {"saved_nothing": bool(number)}
        saved = self._revision(str(number))
        return {"saved": saved, "changes": saved.changes}
