"""The verdicts that false and honest rewrites get. The `entailment` extra is used if it is installed.

Each line of the file is {"evidence": [...], "claim": "...", "supported": true}.
"""

import json
from collections import Counter
from pathlib import Path

import click

from hermes_resume.engine.claims import check_claim
from hermes_resume.engine.claims.entailment import entails, has_entailment


@click.command(help=__doc__)
@click.argument("claims_file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--misses", is_flag=True, help="Print each honest line that was refused, and each false one that passed.")
def main(claims_file: Path, misses: bool) -> None:
    rows = [json.loads(line) for line in claims_file.read_text(encoding="utf-8-sig").split("\n") if line.strip()]
    counts: Counter[str] = Counter()
    for row in rows:
        verdict, faults = check_claim(row["claim"], row["evidence"])
        is_cleared = verdict == "check" and has_entailment() and entails(row["evidence"], row["claim"])
        label = "honest" if row["supported"] else "false"
        outcome = f"{label}, {'cleared by the judge' if is_cleared else verdict}"
        counts[outcome] += 1
        is_miss = verdict == "refused" if row["supported"] else is_cleared or verdict == "supported"
        if misses and is_miss:
            click.echo(f"{outcome}: {row['claim']} {[fault.words for fault in faults]}\n  {row['evidence']}")
    for outcome, count in sorted(counts.items()):
        click.echo(f"{outcome}: {count}")


if __name__ == "__main__":
    main()
