from django.db import migrations, models


def name_candidates(apps, schema_editor):
    remarks = apps.get_model("feedback", "Feedback").objects
    for candidate in apps.get_model("pool", "Candidate").objects.all():
        remarks.filter(run__posting__candidate=candidate).update(candidate=candidate)
        remarks.filter(pushed_resume__candidate=candidate).update(candidate=candidate)
    # PostgreSQL alters no table while checks of its rows are still deferred.
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("feedback", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="feedback",
            name="candidate",
            field=models.ForeignKey(
                db_index=False, null=True, on_delete=models.CASCADE, related_name="remarks", to="pool.candidate"
            ),
        ),
        migrations.RunPython(name_candidates, migrations.RunPython.noop),
        migrations.AlterField(
            model_name="feedback",
            name="candidate",
            field=models.ForeignKey(
                db_index=False, on_delete=models.CASCADE, related_name="remarks", to="pool.candidate"
            ),
        ),
        migrations.RemoveIndex(model_name="feedback", name="feedback_fe_status_f144cf_idx"),
        migrations.AddIndex(
            model_name="feedback",
            index=models.Index(fields=["candidate", "status", "created_at"], name="remarks_by_status"),
        ),
        migrations.AddIndex(
            model_name="feedback",
            index=models.Index(
                condition=models.Q(("comment", ""), _negated=True),
                fields=["candidate", "status", "proposal", "created_at"],
                name="remarks_with_words",
            ),
        ),
    ]
