import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from hermes_resume.commands._database import open_database
from pool.errors import UserError


def test_a_database_that_a_newer_release_upgraded_is_refused(db):
    MigrationRecorder(connection).record_applied("pool", "9999_from_the_future")
    with pytest.raises(UserError, match="from a newer release"):
        open_database()
