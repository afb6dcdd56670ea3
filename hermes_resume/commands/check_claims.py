import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from hermes_resume.engine.claims.files import Claim

_CLAIMS_A_CALL = 15


@click.command()
@click.argument("claims_file", metavar="FILE.jsonl", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print each verdict as a line of JSON.")
def command(claims_file: Path, as_json: bool) -> None:
    """Say whether each claim in a file is supported by its evidence, and why not.

    Each line is {"id": ..., "evidence": [...], "claim": ...}. With a model configured, doubtful claims are sent to it
    for a second opinion. If that call fails, no verdict is printed and the exit code is 1.
    """
    from hermes_resume.engine.claims import Check, check_claim
    from hermes_resume.engine.claims.files import read_claims

    claims = read_claims(claims_file)
    checks = [check_claim(each.claim, each.evidence) for each in claims]
    # By position, since a file's own ids may repeat.
    doubtful = {str(position): each for position, each in enumerate(claims) if checks[position].verdict == "check"}
    for position in _cleared(doubtful):
        checks[int(position)] = Check("supported")

    for each, (verdict, faults) in zip(claims, checks, strict=True):
        reasons = [fault.detail for fault in faults]
        if as_json:
            result = {"id": each.id, "supported": verdict == "supported", "verdict": verdict, "reasons": reasons}
            click.echo(json.dumps(result))
        else:
            click.echo("\n  ".join([f"{each.id}: {verdict}", *reasons]))
    if not as_json:
        click.echo(f"{checks.count(Check('supported'))} of {len(claims)} supported.")


def _cleared(claims: "dict[str, Claim]") -> set[str]:
    """By the entailment model if it is installed, or else by the configured model's second opinion."""
    from hermes_resume.engine.claims.entailment import entails, has_entailment
    from hermes_resume.engine.claims.opinion import cleared, second_opinion
    from hermes_resume.engine.llm.endpoint import ask, calls_at_once, configured_model

    if has_entailment():
        return {key for key, each in claims.items() if entails(each.evidence, each.claim)}
    settings = configured_model()
    if not settings or not settings.second_opinion:
        return set()

    def judge(ids: list[str]) -> set[str]:
        call = ask(settings, second_opinion({key: (claims[key].claim, claims[key].evidence) for key in ids}))
        if call.error:
            raise click.ClickException(f"The second opinion failed, so no verdict was printed. {call.error}")
        if call.warning:
            click.echo(f"Warning: {call.warning}", err=True)
        return cleared(call).intersection(ids)

    keys = list(claims)
    batches = [keys[start : start + _CLAIMS_A_CALL] for start in range(0, len(keys), _CLAIMS_A_CALL)]
    with ThreadPoolExecutor(calls_at_once()) as pool:
        return set().union(*pool.map(judge, batches))
