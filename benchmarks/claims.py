"""How many unsupported claims the rules catch, and how many supported ones they accept.

Each line of the file is {"evidence": [...], "claim": "...", "supported": true}, with an optional "kind".
"""

import json
import time
from collections import Counter
from pathlib import Path

import click

from hermes_resume.engine.claims import check_claim


@click.command(help=__doc__)
@click.argument("claims_file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--misses", is_flag=True, help="Print each claim that was judged wrongly.")
@click.option("--kinds", is_flag=True, help="Print the figures for each kind of claim.")
def main(claims_file: Path, misses: bool, kinds: bool) -> None:
    rows = [json.loads(line) for line in claims_file.read_text(encoding="utf-8-sig").split("\n") if line.strip()]
    check_claim("Loaded the word lists", ["The word lists load on first use."])
    started = time.process_time()
    verdicts = [check_claim(row["claim"], row["evidence"]) for row in rows]
    seconds = time.process_time() - started

    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for row, faults in zip(rows, verdicts, strict=True):
        group = "supported accepted" if row["supported"] else "unsupported caught"
        is_right = row["supported"] != bool(faults)
        for name in (group, f"{group}, {row.get('kind', 'other')}") if kinds else (group,):
            total[name] += 1
            right[name] += is_right
        if misses and not is_right:
            click.echo(f"{'Refused' if faults else 'Accepted'}: {row['claim']}\n  Facts: {' '.join(row['evidence'])}")
            for fault in faults:
                click.echo(f"  {fault.kind}: {fault.detail}")
    for name in sorted(total):
        click.echo(f"{name}: {right[name]} of {total[name]} ({right[name] / total[name]:.0%})")
    click.echo(f"{1000 * seconds / max(1, len(rows)):.1f} ms of processor time a claim")


if __name__ == "__main__":
    main()
