from datetime import date
from pathlib import Path

import click

from hermes_resume.commands._postings import as_of_option, candidate_argument, read_files
from hermes_resume.writing import new_file
from pool.errors import UserError


@click.command()
@candidate_argument
@click.option(
    "--out", metavar="FILE.pdf", required=True, type=click.Path(dir_okay=False, path_type=Path), help="A new file."
)
@as_of_option
def command(candidate: Path, out: Path, as_of: date) -> None:
    """Write the complete resume as a PDF, for no posting and with no page budget."""
    from hermes_resume.engine.complete import complete_resume

    if out.suffix.lower() != ".pdf":
        raise UserError(f"The resume is a PDF, so give --out a name that ends in .pdf, not {out.name}.")
    if out.exists():
        raise UserError(f"{out} exists already. Remove it, or choose another name.")
    inputs, _ = read_files(candidate, ())
    complete = complete_resume(inputs, as_of)
    out.parent.mkdir(parents=True, exist_ok=True)
    with new_file(out) as file:
        file.write(complete.pdf)
    for sentence in complete.left_out:
        click.echo(f"Hint: {sentence}", err=True)
    click.echo(f"{'held' if complete.faults else 'ready':<8} {out}  {' '.join(complete.faults)}".rstrip())
