import json
import operator
import sys

import click

from hermes_resume.commands._database import one_or_all


@click.command()
@click.argument("slug", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line for each candidate.")
def command(slug: str | None, as_json: bool) -> None:
    """Measure, and draft edits from the feedback on SLUG, or on every candidate. Nothing is applied."""
    candidates = one_or_all(slug)
    from feedback.sweep.status import result_of
    from feedback.sweep.sweeping import sweep

    failed = False
    for candidate in candidates:
        result = result_of(sweep(candidate, operator.call))
        if as_json:
            click.echo(json.dumps({"candidate": candidate.slug, **result.model_dump(mode="json")}))
        else:
            click.echo(
                f"{candidate.slug}: {'new in the inbox' if result.proposals or result.questions else 'nothing new'}"
            )
            for proposal in result.proposals:
                click.echo(f"  Proposal: {proposal.summary} {proposal.expected}")
            for question in result.questions:
                click.echo(f"  Question: {question.text}")
        for problem in result.problems:
            click.echo(f"{candidate.slug}: {problem}", err=True)
            failed = True
    if failed:
        sys.exit(1)
