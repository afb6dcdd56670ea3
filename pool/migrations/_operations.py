from django.db import migrations


class ChangeDefault(migrations.AlterField):
    """A default isn't kept in the database, but `AlterField` would copy the whole table on SQLite for it."""

    def state_forwards(self, app_label, state):
        state.models[app_label, self.model_name_lower].fields[self.name] = self.field

    def database_forwards(self, *arguments):
        pass
