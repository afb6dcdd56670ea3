import pytest
from django.db import IntegrityError, OperationalError, connection, transaction

from hermes_resume.queue.outages import outlasting_outages
from pool.models import Candidate

on_postgres = pytest.mark.skipif(connection.vendor != "postgresql", reason="`python -m tests.postgres` runs this.")


@on_postgres
def test_a_database_that_is_read_only_for_a_while_is_waited_for(transactional_db, candidate):
    pauses = []
    # This ends with the connection, as a failover does.
    connection.cursor().execute("SET default_transaction_read_only = on")

    outlasting_outages(lambda: Candidate.objects.update(name="Saved"), pauses.append)

    assert (Candidate.objects.get().name, len(pauses)) == ("Saved", 1)


def test_neither_a_fault_in_the_work_nor_part_of_a_transaction_is_tried_again(transactional_db, candidate):
    def lose_the_connection():
        raise OperationalError

    with pytest.raises(IntegrityError):
        outlasting_outages(lambda: Candidate.objects.create(slug=candidate.slug), pytest.fail)
    with pytest.raises(OperationalError), transaction.atomic():
        outlasting_outages(lose_the_connection, pytest.fail)


@on_postgres
def test_the_database_gives_up_on_a_vanished_machine_within_half_a_minute(db):
    with connection.cursor() as cursor:
        cursor.execute("SELECT name, setting::int FROM pg_settings WHERE name LIKE 'tcp_keepalives_%'")
        chosen = {name.removeprefix("tcp_keepalives_"): value for name, value in cursor.fetchall()}

    assert 0 < chosen["idle"] + chosen["count"] * chosen["interval"] <= 30
