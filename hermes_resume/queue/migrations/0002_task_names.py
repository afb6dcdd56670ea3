from django.db import migrations, models

NAMES = {
    "feedback.evaluations.evaluate": "evaluate",
    "feedback.evaluations.evaluate_with_model": "evaluate_with_model",
    "feedback.final_test.run_final_test": "final_test",
    "feedback.afterwards.schedule.check": "follow_up",
    "feedback.sweep.sweeping.sweep_task": "sweep",
    "hermes_resume.sources.boards.checking.check_board": "check_board",
    "hermes_resume.web.rerunning.rerun_a_batch": "rerun_affected",
    "hermes_resume.web.setup.resume_drafts.read_draft": "read_resume",
    "hermes_resume.demo.history.play": "demo_scene",
    "hermes_resume.runs.letters.write_cover_letter": "write_letter",
}


def name_tasks(apps, schema_editor):
    for model in ("Task", "Schedule"):
        for path, name in NAMES.items():
            apps.get_model("background", model).objects.filter(name=path).update(name=name)


class Migration(migrations.Migration):

    dependencies = [
        ('background', '0001_initial'),
        ('pool', '0003_format_2'),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name='schedule',
            name='one_schedule_for_a_task',
        ),
        migrations.RemoveConstraint(
            model_name='task',
            name='a_task_waits_once',
        ),
        migrations.RemoveIndex(
            model_name='task',
            name='background__subject_ea4b8d_idx',
        ),
        migrations.RenameField(
            model_name='schedule',
            old_name='function',
            new_name='name',
        ),
        migrations.RenameField(
            model_name='task',
            old_name='function',
            new_name='name',
        ),
        migrations.AddIndex(
            model_name='task',
            index=models.Index(fields=['subject', 'name', '-created_at'], name='background__subject_0a3c38_idx'),
        ),
        migrations.AddConstraint(
            model_name='schedule',
            constraint=models.UniqueConstraint(fields=('name', 'subject'), name='one_schedule_for_a_task'),
        ),
        migrations.AddConstraint(
            model_name='task',
            constraint=models.UniqueConstraint(condition=models.Q(('started_at', None)), fields=('name', 'subject'), name='a_task_waits_once'),
        ),
        migrations.RunPython(name_tasks, migrations.RunPython.noop),
    ]
