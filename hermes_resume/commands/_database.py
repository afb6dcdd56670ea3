"""What the commands that use the database do first."""


def open_database() -> None:
    """Start Django, and create or upgrade the database. Import models only after this."""
    import django
    from django.conf import settings
    from django.core.management import call_command
    from filelock import FileLock

    django.setup()
    # A server and a worker that start together must not both migrate.
    with FileLock(settings.DATA_DIR / "migrate.lock"):
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
