import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from hermes_resume.engine.claims.files import Claim
    from hermes_resume.engine.values.wording import ClaimFault

_CLAIMS_A_CALL = 15


@click.command()
@click.argument("claims_file", metavar="FILE.jsonl", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print each verdict as a line of JSON.")
def command(claims_file: Path, as_json: bool) -> None:
    """Say whether each claim in a file is supported by its evidence, and why not."""
    from hermes_resume.engine.claims import check_claim
    from hermes_resume.engine.claims.files import read_claims

    claims = read_claims(claims_file)
    faults = [check_claim(each.claim, each.evidence) for each in claims]
    # By position, since a file's own ids may repeat.
    accepted = {str(position): each for position, each in enumerate(claims) if not faults[position]}
    for position, fault in _second_opinions(accepted).items():
        faults[int(position)] = (fault,)

    for each, found in zip(claims, faults, strict=True):
        reasons = [fault.detail for fault in found]
        if as_json:
            click.echo(json.dumps({"id": each.id, "supported": not found, "reasons": reasons}))
        else:
            click.echo("\n  ".join([f"{each.id}: {'refused' if found else 'supported'}", *reasons]))
    if not as_json:
        click.echo(f"{faults.count(())} of {len(claims)} supported.")


def _second_opinions(claims: "dict[str, Claim]") -> "dict[str, ClaimFault]":
    from hermes_resume.engine.claims import refusals, second_opinion
    from hermes_resume.engine.endpoint import ask, calls_at_once, configured_model

    settings = configured_model()
    if not settings or not settings.second_opinion:
        return {}

    def judge(ids: list[str]) -> "dict[str, ClaimFault]":
        call = ask(settings, second_opinion({key: (claims[key].claim, claims[key].evidence) for key in ids}))
        if call.error:
            raise click.ClickException(f"The second opinion failed, so no verdict was printed. {call.error}")
        if call.warning:
            click.echo(f"Warning: {call.warning}", err=True)
        return refusals(call, ids)

    keys = list(claims)
    batches = [keys[start : start + _CLAIMS_A_CALL] for start in range(0, len(keys), _CLAIMS_A_CALL)]
    with ThreadPoolExecutor(calls_at_once()) as pool:
        return {key: fault for refused in pool.map(judge, batches) for key, fault in refused.items()}
