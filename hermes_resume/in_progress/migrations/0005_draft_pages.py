from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("web", "0004_draft_remark_revision")]

    operations = [
        migrations.AddField("resumedraft", "pages", models.JSONField(default=list)),
        migrations.AddField("resumedraft", "revised_json", models.TextField(blank=True, default="")),
    ]
