import json

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


def gather_rulings(apps, schema_editor):
    """Decisions were kept in runs' options, in rejected proposals and in revisions. Put them in the order made."""
    Ruling = apps.get_model("runs", "WordingRuling")
    for candidate in apps.get_model("pool", "Candidate").objects.all():
        found = [*_from_runs(apps, candidate), *_from_proposals(apps, candidate), *_from_revisions(apps, candidate)]
        found.sort(key=lambda fields: fields["decided_at"])
        Ruling.objects.bulk_create(Ruling(candidate=candidate, **fields) for fields in found)


def _from_runs(apps, candidate):
    """Each run carried its job's earlier decisions, and was queued by those that it added."""
    runs = apps.get_model("runs", "Run").objects.filter(posting__candidate=candidate).order_by("created_at")
    previous = {}
    for pk, job, at, options in runs.values_list("pk", "posting", "created_at", "options_json").iterator():
        decisions = json.loads(options).get("wording", [])
        seen, carried = previous.get(job, (None, 0))
        for decision in decisions[carried:]:
            yield _ruling(decision["id"], decision["text"], decision["accepted"], "", at) | {"run_id": seen}
        previous[job] = pk, len(decisions)


def _from_proposals(apps, candidate):
    rejected = apps.get_model("feedback", "Proposal").objects.filter(candidate=candidate, status="rejected")
    revisions = apps.get_model("pool", "Revision").objects.filter(candidate=candidate).order_by("-number")
    for proposal in rejected.filter(edits_json__contains="reword_fact"):
        then = revisions.filter(created_at__lte=proposal.decided_at).first() or proposal.base
        stored = _wordings(then.inputs_json)
        for edit in json.loads(proposal.edits_json):
            if edit["op"] == "reword_fact" and edit["text"] not in ("", stored.get(edit["fact"])):
                yield _ruling(edit["fact"], edit["text"], False, proposal.decided_by, proposal.decided_at)


def _from_revisions(apps, candidate):
    revisions = apps.get_model("pool", "Revision").objects.filter(candidate=candidate).order_by("number")
    before = None
    for revision in revisions.iterator(chunk_size=50):
        after = _wordings(revision.inputs_json)
        for fact, wording in after.items():
            if before is not None and (old := before.get(fact, "")) != wording:
                changes = ((old, False), (wording, True))
                yield from (_ruling(fact, text, yes, revision.author, revision.created_at) for text, yes in changes if text)
        before = after


def _wordings(inputs_json):
    roles = (role for entry in json.loads(inputs_json)["entries"] for role in entry["roles"])
    return {fact["id"]: fact["wording"] for role in roles for fact in role["facts"]}


def _ruling(subject, text, accepted, author, at):
    return {"subject": subject, "text": text, "accepted": accepted, "author": author, "decided_at": at}


class Migration(migrations.Migration):

    dependencies = [
        ('feedback', '0003_trial_calls'),
        ('pool', '0002_revisions_never_change'),
        ('runs', '0004_accepted_lines'),
    ]

    operations = [
        migrations.CreateModel(
            name='WordingRuling',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('subject', models.TextField()),
                ('text', models.TextField()),
                ('accepted', models.BooleanField()),
                ('author', models.CharField(max_length=150)),
                ('decided_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('candidate', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='wording_rulings', to='pool.candidate')),
                ('run', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='wording_rulings', to='runs.run')),
            ],
        ),
        migrations.RunPython(gather_rulings, migrations.RunPython.noop),
    ]
