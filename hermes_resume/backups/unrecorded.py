"""Django's `migrate` commits some migrations before it records them. Killed between the two, it fails ever after."""

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState

# A table's name, and one of its columns, one of its named indexes or constraints, or columns that are unique together.
Part = tuple[str, str | frozenset[str]]


def record_committed_migrations(executor: MigrationExecutor) -> None:
    """Record a migration that was next to run if the tables show all that it adds and nothing that it removes.

    A migration commits as a whole, so its changes to rows were made too.
    """
    loader, present = executor.loader, _parts_present()
    applied = loader.applied_migrations.keys() & loader.graph.nodes.keys()
    state = loader.project_state(list(applied))
    before = _parts_of(state)
    for key in loader.graph.nodes.keys() - applied:
        if all(parent.key in applied for parent in loader.graph.node_map[key].parents):
            migration = loader.graph.nodes[key]
            after = _parts_of(migration.mutate_state(state))
            if before != after and after - before <= present and not (before - after) & present:
                executor.record_migration(migration)


def _parts_of(state: ProjectState) -> set[Part]:
    parts: set[Part] = set()
    for model in state.apps.get_models(include_auto_created=True):
        meta = model._meta
        columns = {field.name: str(field.column) for field in meta.local_concrete_fields}
        named = [each.name for each in (*meta.indexes, *meta.constraints)]
        unique = [frozenset(columns[name] for name in names) for names in meta.unique_together]
        parts |= {(meta.db_table, part) for part in (*columns.values(), *named, *unique)}
    return parts


def _parts_present() -> set[Part]:
    parts: set[Part] = set()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            columns = [column.name for column in connection.introspection.get_table_description(cursor, table)]
            named = connection.introspection.get_constraints(cursor, table)
            unique = [frozenset(each["columns"]) for each in named.values() if each["unique"]]
            parts |= {(table, part) for part in (*columns, *named, *unique)}
    return parts
