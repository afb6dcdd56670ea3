"""What a person's answers teach: python -m benchmarks.learning DATA_FOLDER POSTINGS_FILE [--person NAME]...

The folder holds labels.jsonl, and under people/ a folder for each candidate that the labels name. Each of a person's
postings is tried twice: with no answers, and after a scripted person has answered the asks of all their others.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any

import click

from hermes_resume.engine.match.asks import answer_asks
from hermes_resume.engine.posting.files.reading import read_posting_files
from hermes_resume.engine.posting.reader import read_posting
from hermes_resume.engine.values.reading import Qualification
from hermes_resume.language.likeness import Likeness, available_likeness, likeness_named
from hermes_resume.language.stems import stems
from pool.edits import AnswerAsk, apply, bind
from pool.folder import read_candidate
from pool.schema.inputs import Inputs

Label = dict[str, Any]
# A posting's asks as the engine read them, each with its label. One that it didn't read is None.
Labelled = list[tuple[Qualification | None, Label]]
AS_OF = date(2026, 12, 31)
COLUMNS = ("Asks", "Right before", "Right after", "Gained", "Lost")
_SAME_ASK = 0.8


def counterpart(quote: str, asks: Sequence[Qualification]) -> Qualification | None:
    """The ask that holds most of the labelled one, or is a part of it."""
    wanted = set(stems(quote))
    worded = [(ask, set(stems(ask.quote))) for ask in asks]
    near = {
        ask: len(shared) / len(wanted | words)
        for ask, words in worded
        if (shared := wanted & words) and len(shared) >= _SAME_ASK * min(len(wanted), len(words))
    }
    return max(near, key=near.__getitem__, default=None)


def scripted_answers(inputs: Inputs, postings: Sequence[Labelled]) -> Iterator[AnswerAsk]:
    """A yes picks one line, as one click does. Where the labels say neither met nor gap, the person skips."""
    ids = {placed.fact.text: placed.fact.id for placed in inputs.placed_facts()}
    labels = {ask.quote: label for posting in postings for ask, label in posting if ask}
    for quote, label in labels.items():
        if label["answer"] == "met":
            yield AnswerAsk(ask=quote, facts=tuple(ids[text] for text in label["facts"][:1]))
        elif label["answer"] == "gap":
            yield AnswerAsk(ask=quote, has=False)


def right_first_lines(inputs: Inputs, posting: Labelled, likeness: Likeness) -> list[bool]:
    """For each labelled ask that some line proves."""
    answers = {ask.quote: ask for ask in answer_asks([ask for ask, _ in posting if ask], inputs, AS_OF, likeness)}
    return [
        ask is not None and any(fact.text in label["facts"] for fact in answers[ask.quote].evidence[:1])
        for ask, label in posting
        if label["facts"]
    ]


def learning(inputs: Inputs, postings: Sequence[Labelled], likeness: Likeness) -> Counter[str]:
    tally: Counter[str] = Counter()
    for posting in postings:
        answers = list(scripted_answers(inputs, [other for other in postings if other is not posting]))
        taught = apply(bind(answers, inputs), inputs)
        tries = (right_first_lines(given, posting, likeness) for given in (inputs, taught))
        for before, after in zip(*tries, strict=True):
            tally.update(dict(zip(COLUMNS, map(int, (1, before, after, after > before, before > after)), strict=True)))
    return tally


def _row(name: str, tally: Mapping[str, object]) -> str:
    return f"{name:<20}" + "".join(f"{tally[column]:>14}" for column in COLUMNS)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("postings_file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--person", "people", multiple=True, help="Only this person. It may be repeated.")
def main(folder: Path, postings_file: Path, people: tuple[str, ...]) -> None:
    postings = {posting.external_job_id: posting for posting in read_posting_files([postings_file])}
    rows = defaultdict(list)
    for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        rows[row["candidate"]].append(row)
    if unknown := set(people) - rows.keys():
        raise click.BadParameter(f"The labels don't name {', '.join(sorted(unknown))}.", param_hint="--person")
    likeness = likeness_named(available_likeness())
    click.echo(f"Likeness: {likeness.name}\n{_row('', dict(zip(COLUMNS, COLUMNS, strict=True)))}")
    total: Counter[str] = Counter()
    for name in sorted(set(people) or rows):
        labelled = []
        for row in rows[name]:
            asks = read_posting(postings[row["posting"]]).asks
            labelled.append([(counterpart(label["quote"], asks), label) for label in row["asks"]])
        tally = learning(read_candidate(folder / "people" / name).inputs, labelled, likeness)
        total.update(tally)
        click.echo(_row(name, tally))
    click.echo(_row("All", total))


if __name__ == "__main__":
    main()
