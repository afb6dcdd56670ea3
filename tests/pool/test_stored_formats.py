import pytest
from django.apps import apps
from django.db.models import JSONField
from django.urls import reverse

from hermes_resume.jobs.intake import submit_posting
from hermes_resume.runs.models import Run
from pool.errors import UserError
from pool.models import Revision, Versioned
from pool.revisions import current_revision
from tests.conftest import NURSING_JOB, TODAY
from tests.people import client_of, member


def test_every_row_that_holds_json_has_a_format():
    for model in apps.get_models():
        if any(isinstance(field, JSONField) or field.name.endswith("_json") for field in model._meta.fields):
            assert issubclass(model, Versioned), model


def test_a_newer_revision_is_refused(candidate):
    first = current_revision(candidate)
    Revision.objects.bulk_create(
        [Revision(candidate=candidate, number=2, parent=first, format=3, created_at=first.created_at)]
    )
    with pytest.raises(UserError, match=r"revision was saved by a newer release.*format 3"):
        current_revision(candidate)


def test_a_newer_runs_page_says_so(candidate):
    run = submit_posting(candidate, NURSING_JOB, today=TODAY)
    Run.objects.update(format=3)
    reply = client_of(member(candidate)).get(reverse("run", args=[run.pk]))
    assert (reply.status_code, b"run was saved by a newer release" in reply.content) == (400, True)
