import shlex
from pathlib import Path

import click

from hermes_resume.convert import MAX_BYTES, convert_resume
from hermes_resume.engine.llm.endpoint.environment import configured_model
from pool.confirming import waiting_lines
from pool.errors import UserError
from pool.folder import write_candidate


@click.command()
@click.argument("resume", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--out", metavar="CANDIDATE", required=True, type=click.Path(path_type=Path), help="A new or an empty folder."
)
@click.option("--with-model", is_flag=True, help="Let the configured model help. It is sent no contact details.")
def command(resume: Path, out: Path, with_model: bool) -> None:
    """Make a draft candidate folder from RESUME: PDF, DOCX, Markdown, text, JSON Resume or RenderCV YAML."""
    settings = configured_model() if with_model else None
    if with_model and settings is None:
        raise UserError("--with-model needs a model. Set HERMES_LLM_MODEL, or leave the option out.")
    with resume.open("rb") as file:
        converted = convert_resume(file.read(MAX_BYTES + 1), resume.name)
    if settings:
        from hermes_resume.convert.assisted import convert_with_model

        converted = convert_with_model(converted, settings)
    write_candidate(converted.inputs, out)
    for hint in converted.hints:
        click.echo(f"Hint: {hint}", err=True)
    if not converted.inputs.profile.target_roles:
        click.echo("Hint: Add target_roles to profile.yaml, or a job in any line of work can pass.", err=True)
    if count := len(waiting_lines(converted.inputs)):
        lines = "1 line is in doubt or comes" if count == 1 else f"{count} lines are in doubt or come"
        confirm = shlex.join(["hermes-resume", "candidate", "confirm", str(out)])
        click.echo(f"Hint: {lines} from a paragraph. Say what may print with `{confirm}`.", err=True)
    jobs = sum(len(entry.roles) for entry in converted.inputs.entries if entry.is_job)
    facts = sum(1 for _ in converted.inputs.placed_facts())
    click.echo(f"Wrote a draft to {out} (jobs: {jobs}, facts: {facts}). Check it against the resume before you use it.")
