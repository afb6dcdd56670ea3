from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("sources", "0002_job_details")]

    operations = [
        migrations.AddField("board", "employer", models.CharField(blank=True, max_length=300)),
        migrations.AddField("listing", "fingerprint", models.CharField(blank=True, max_length=64)),
    ]
