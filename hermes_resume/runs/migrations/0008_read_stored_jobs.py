import json

from django.db import migrations

from hermes_resume.language.words import fold
from hermes_resume.engine.values.posting import Posting
from hermes_resume.jobs.details import details_of

SEARCH_LENGTH = 300


def read_stored_jobs(apps, schema_editor):
    """With today's reader, so that a stored job is listed and found as its next run will read it."""
    jobs = apps.get_model("runs", "JobPosting").objects
    for pk in list(jobs.values_list("pk", flat=True)):
        value_json, title = jobs.values_list("value_json", "title").get(pk=pk)
        details = details_of(Posting.model_construct(**json.loads(value_json)))
        details["title"] = details["title"] or title
        words = fold(" ".join(details[name] for name in ("company_name", "title", "location")))
        jobs.filter(pk=pk).update(**details, search_text=words[:SEARCH_LENGTH])


def move_applications(apps, schema_editor):
    """An application stayed with the text that was applied for, and the newest text went back in the queue."""
    jobs = apps.get_model("runs", "JobPosting").objects
    for old in list(jobs.exclude(replaced_by=None).exclude(stage="").order_by("-created_at")):
        new, seen = old, set()
        while new.replaced_by_id and new.pk not in seen:
            seen.add(new.pk)
            new = jobs.get(pk=new.replaced_by_id)
        if not new.stage:
            old.steps.update(posting=new)
            jobs.filter(pk=old.pk).update(stage="", sent_run=None)
            jobs.filter(pk=new.pk).update(stage=old.stage, sent_run=old.sent_run_id, pile="")


class Migration(migrations.Migration):
    dependencies = [("runs", "0007_job_details")]

    operations = [
        migrations.RunPython(read_stored_jobs, migrations.RunPython.noop),
        migrations.RunPython(move_applications, migrations.RunPython.noop),
    ]
