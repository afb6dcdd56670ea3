"""The tables as a given set of migrations leaves them, which may be an earlier release's."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from hermes_resume.backups.unrecorded import record_committed_migrations
from pool.errors import UserError

# An app's label and a migration's name.
MigrationKey = tuple[str, str]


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
