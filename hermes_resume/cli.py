"""The `hermes-resume` command. Each subcommand is a module of `hermes_resume.commands` that defines `command`."""

import atexit
import gc
import importlib
import os
import pkgutil
import sys
from typing import Any, cast

import click

from hermes_resume import commands
from hermes_resume.writing import MAKE_ROOM, why_unwritable
from pool.errors import UserError

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class Subcommands(click.Group):
    """Imports only the subcommand that was asked for, so that `screen` starts without Django or WeasyPrint."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Nearly all that a command loads lives until it ends. Searching that for garbage, every 700 objects and again
        # on the way out, would take a fifth of a first resume's time.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
        # Our matrices are too small to share among threads, and NumPy's idle ones spin on the other cores.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        return super().main(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules(commands.__path__)
        return sorted(module.name.replace("_", "-") for module in modules if not module.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"{commands.__name__}.{cmd_name.replace('-', '_')}")
        return cast(click.Command, module.command)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            click.echo(str(error), err=True)
            sys.exit(2)
        except Exception as error:
            # Any write of any command can be the one that finds the disk full.
            if not (cause := why_unwritable(error)):
                raise
            click.echo(f"{cause}, so the command stopped. {MAKE_ROOM}", err=True)
            sys.exit(2)


@click.group(cls=Subcommands)
@click.version_option(package_name="hermes-resume")
def main() -> None:
    """Tailored resumes in which every line has a source."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "hermes_resume.settings"
