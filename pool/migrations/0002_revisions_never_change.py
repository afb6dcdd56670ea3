from django.db import migrations

# SQLite drops a table's triggers whenever a migration rebuilds it, so such a migration must create this one again.
STATEMENTS = {
    "sqlite": [
        "CREATE TRIGGER revisions_never_change BEFORE UPDATE ON pool_revision "
        "BEGIN SELECT RAISE(ABORT, 'A revision never changes.'); END"
    ],
    "postgresql": [
        "CREATE FUNCTION refuse_revision_update() RETURNS trigger LANGUAGE plpgsql AS "
        "$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'A revision never changes.'; END $$",
        "CREATE TRIGGER revisions_never_change BEFORE UPDATE ON pool_revision "
        "FOR EACH ROW EXECUTE FUNCTION refuse_revision_update()",
    ],
}


def refuse_updates(apps, schema_editor):
    for statement in STATEMENTS[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("pool", "0001_initial")]
    operations = [migrations.RunPython(refuse_updates)]
