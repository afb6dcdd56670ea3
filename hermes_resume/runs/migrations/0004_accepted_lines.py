"""Lines on a resume that someone accepted or sent count as confirmed."""

import hashlib
import json

from django.db import migrations
from django.db.models import Q


def keep_accepted_lines(apps, schema_editor):
    runs = apps.get_model("runs", "Run").objects.exclude(report_json="")
    accepted = apps.get_model("runs", "SignOff").objects.filter(verdict="accepted").values("run")
    sent = apps.get_model("runs", "JobPosting").objects.exclude(sent_run=None).values("sent_run")
    for candidate in apps.get_model("pool", "Candidate").objects.all():
        seen = runs.filter(Q(pk__in=accepted) | Q(pk__in=sent), posting__candidate=candidate, status="ready")
        reports = map(json.loads, seen.values_list("report_json", flat=True).iterator(chunk_size=50))
        texts = {fact["text"] for report in reports for line in report["lines"] for fact in line["facts"]}
        candidate.accepted_lines = " ".join(sorted(hashlib.sha256(text.encode()).hexdigest()[:10] for text in texts))
        candidate.save(update_fields=["accepted_lines"])


class Migration(migrations.Migration):
    dependencies = [("runs", "0003_format_2"), ("pool", "0003_format_2")]

    operations = [migrations.RunPython(keep_accepted_lines, migrations.RunPython.noop)]
