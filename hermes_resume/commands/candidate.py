from collections.abc import Iterator
from pathlib import Path
from textwrap import shorten

import click

from hermes_resume.commands._confirming import confirm_folder, remind_to_confirm
from hermes_resume.commands._database import open_database
from pool.confirming import waiting_lines
from pool.errors import UserError
from pool.folder import read_candidate, write_candidate
from pool.periods import format_period
from pool.schema.inputs import Inputs

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.group()
def command() -> None:
    """Look at or confirm a candidate folder, move it into and out of the database, or erase a candidate."""


@command.command()
@click.argument("folder", metavar="CANDIDATE", type=FOLDER)
@click.option("--json", "as_json", is_flag=True, help="Print everything as one line of JSON.")
def show(folder: Path, as_json: bool) -> None:
    """Print the folder CANDIDATE as it is read: which lines are facts, and which are notes that never print."""
    inputs = _read(folder)
    with_degrees = inputs.model_copy(
        update={"profile": inputs.profile.model_copy(update={"education": inputs.degrees})}
    )
    click.echo(with_degrees.model_dump_json() if as_json else "\n".join(_outline(inputs)))
    remind_to_confirm(inputs, folder)


@command.command()
@click.argument("folder", metavar="CANDIDATE", type=FOLDER)
@click.option("--yes", is_flag=True, help="Confirm the lines as they were read, without asking.")
@click.option("--again", is_flag=True, help="Also ask about the lines that were confirmed before.")
def confirm(folder: Path, yes: bool, again: bool) -> None:
    """Say which new lines of the folder CANDIDATE may print. A resume with an unconfirmed line is held."""
    confirm_folder(folder, ask=not yes, again=again)


@command.command("import")
@click.argument("folder", metavar="CANDIDATE", type=FOLDER)
@click.option("--slug", required=True, help="The candidate's short name in addresses and commands.")
def import_(folder: Path, slug: str) -> None:
    """Add the folder CANDIDATE to the database, or merge in what has changed in it."""
    inputs = _read(folder)
    open_database()
    from hermes_resume.accounts.first_account import adopt_local_candidates
    from pool.importing import export_id_of, import_inputs, missing_from_folder
    from pool.revisions import LOCAL_OPERATOR, current_revision, find_candidate

    export_id = export_id_of(folder)
    revision = import_inputs(slug, inputs, author=LOCAL_OPERATOR, export_id=export_id)
    adopt_local_candidates()
    click.echo(f"Imported {slug} as revision {revision.number}." if revision else f"Nothing new for {slug}.")
    if waiting := len(waiting_lines(current_revision(find_candidate(slug)).inputs)):
        advice = "Confirm them in the browser, or run `hermes-resume candidate confirm` and import again."
        click.echo(f"Lines that wait to be confirmed: {waiting}. {advice}", err=True)
    if kept := missing_from_folder(find_candidate(slug), export_id):
        click.echo("The database keeps these changes, which the folder lacks. Export to get them:", err=True)
        for change in kept:
            click.echo(f"- {change.label}: {shorten(change.after or change.before, 100)}", err=True)


@command.command()
@click.argument("slug")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def export(slug: str, folder: Path) -> None:
    """Write the current revision of the candidate SLUG to the folder DIR."""
    open_database()
    from pool.importing import mark_export
    from pool.revisions import current_revision, find_candidate

    revision = current_revision(find_candidate(slug))
    write_candidate(revision.inputs, folder)
    mark_export(revision, folder)
    click.echo(f"Exported revision {revision.number} of {slug} to {folder}.")


@command.command("export-all")
@click.argument("slug")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def export_all(slug: str, file: Path) -> None:
    """Write all that is held about the candidate SLUG to the new zip FILE."""
    open_database()
    from hermes_resume.backups.export import export_candidate
    from hermes_resume.backups.files import new_private_file
    from pool.revisions import find_candidate

    candidate = find_candidate(slug)
    with new_private_file(file) as archive:
        export_candidate(candidate, archive)
    click.echo(f"Exported all of {slug} to {file}.")


@command.command()
@click.argument("slug")
@click.option("--confirm", metavar="SLUG", help="The slug again, in place of typing it when asked.")
def erase(slug: str, confirm: str | None) -> None:
    """Erase the candidate SLUG and all that is held about them. This can't be undone."""
    open_database(finish_erasing=False)
    from hermes_resume.backups.erase import erase_candidate, erase_remains
    from pool.models import Candidate

    if candidate := Candidate.objects.filter(slug=slug).first():
        if confirm is None:
            confirm = click.prompt(f"This erases {candidate.name} for good. Type “{slug}” to confirm", err=True)
        if confirm.strip() != slug:
            raise UserError(f"That isn't “{slug}”, so nothing was erased.")
        erase_candidate(candidate)
    elif not erase_remains(slug):
        raise UserError(f"There is no candidate “{slug}”. If they were erased earlier, nothing of them remains.")
    click.echo(f"Erased {slug}. Backups and exports made earlier still hold their data.")


def _read(folder: Path) -> Inputs:
    candidate = read_candidate(folder)
    for hint in candidate.hints:
        click.echo(f"Hint: {hint}", err=True)
    return candidate.inputs


def _outline(inputs: Inputs) -> Iterator[str]:
    yield inputs.profile.name
    for entry in inputs.entries:
        for role in entry.roles:
            yield "\n" + ", ".join(filter(None, [entry.label, role.title, format_period(role.period)]))
            for fact in role.facts:
                yield f"  {'hidden' if fact.hidden else 'fact':6}  {fact.text}"
                if fact.wording:
                    yield f"          Prints as: {fact.wording}"
            for note in role.notes:
                yield f"  note    {note.text}"
