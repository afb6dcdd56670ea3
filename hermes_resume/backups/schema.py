"""Migrating a database safely, and finding the tables that a set of migrations gives, even an earlier release's."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState
from django.db.models import Model

from pool.errors import UserError

# An app's label and a migration's name.
MigrationKey = tuple[str, str]
# A table's name, and one of its columns, one of its named indexes or constraints, or columns that are unique together.
Part = tuple[str, str | frozenset[str]]


def applied_migrations() -> list[MigrationKey]:
    loader = MigrationLoader(connection)
    refuse_unknown(loader.applied_migrations, "This database")
    return sorted(key for key in loader.applied_migrations if key in loader.graph.nodes)


def refuse_unknown(migrations: Collection[MigrationKey], holder: str) -> None:
    on_disk = MigrationLoader(None).disk_migrations
    replaced = {tuple(key) for migration in on_disk.values() for key in migration.replaces}
    if unknown := set(migrations) - set(on_disk) - replaced:
        raise UserError(
            f"{holder} is from a newer release of Hermes Resume: this one lacks its migration "
            f"{'.'.join(min(unknown))}. Upgrade, then try again."
        )


def tables_after(migrations: Collection[MigrationKey]) -> dict[str, type[Model]]:
    state = MigrationLoader(None).project_state(list(migrations))
    return {model._meta.db_table: model for model in state.apps.get_models(include_auto_created=True)}


@contextmanager
def all_or_nothing() -> Iterator[None]:
    # SQLite alters tables only with its foreign key checks off, and can't turn them off inside a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def upgrade() -> None:
    """In one transaction, so that a kill or a full disk leaves the database as the earlier release had it."""
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        with all_or_nothing():
            record_committed_migrations(executor)
            migrate()


def migrate(only: Collection[MigrationKey] | None = None) -> None:
    """Forwards, inside the caller's transaction."""

    def settle(action: str, *details: object) -> None:
        # PostgreSQL won't alter a table while checks of its new rows are pending. SQLite checks after each anyway.
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, settle)
    newest = executor.loader.graph.leaf_nodes()
    plan = executor.migration_plan(newest)
    executor.migrate(newest, [step for step in plan if only is None or (step[0].app_label, step[0].name) in only])


def record_committed_migrations(executor: MigrationExecutor) -> None:
    """Mend a database whose `migrate` was killed after it had committed a migration, but before it recorded that.

    Django would fail on it ever after. The next migration counts as done if the tables have all that it adds and
    nothing that it removes. It commits as a whole, so its changes to rows were made too.
    """
    loader = executor.loader
    applied = loader.applied_migrations.keys() & loader.graph.nodes.keys()
    before = _parts_of(loader.project_state(list(applied)))
    for key in loader.graph.nodes.keys() - applied:
        if all(parent.key in applied for parent in loader.graph.node_map[key].parents):
            after = _parts_of(loader.project_state([*applied, key]))
            present = _parts_present({table for table, _ in before ^ after})
            if before != after and after - before <= present and not (before - after) & present:
                executor.record_migration(loader.graph.nodes[key])


def _parts_of(state: ProjectState) -> set[Part]:
    parts: set[Part] = set()
    for model in state.apps.get_models(include_auto_created=True):
        meta = model._meta
        columns = {field.name: str(field.column) for field in meta.local_concrete_fields}
        named = [each.name for each in (*meta.indexes, *meta.constraints)]
        unique = [frozenset(columns[name] for name in names) for names in meta.unique_together]
        parts |= {(meta.db_table, part) for part in (*columns.values(), *named, *unique)}
    return parts


def _parts_present(tables: set[str]) -> set[Part]:
    parts: set[Part] = set()
    with connection.cursor() as cursor:
        for table in tables.intersection(connection.introspection.table_names(cursor)):
            columns = [column.name for column in connection.introspection.get_table_description(cursor, table)]
            named = connection.introspection.get_constraints(cursor, table)
            unique = [frozenset(each["columns"]) for each in named.values() if each["unique"]]
            parts |= {(table, part) for part in (*columns, *named, *unique)}
    return parts
