import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("runs", "0012_list_indexes")]

    operations = [
        migrations.AlterField(
            model_name="run",
            name="revision",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="runs", to="pool.revision"
            ),
        ),
    ]
