import json
import sys
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hermes_resume.commands._embedding import prepare_embedding_model
from hermes_resume.commands._postings import as_of_option, model_if_configured
from pool.errors import FileProblemsError, Problem

if TYPE_CHECKING:
    from feedback.evaluation.judging.compare import Case
    from feedback.evaluation.judging.scenario import Scenario
    from feedback.evaluation.judging.trial import Trial
    from pool.schema.inputs import Inputs


@click.command()
@click.argument("champion_folder", metavar="CHAMPION", type=click.Path(path_type=Path))
@click.argument("challenger_folder", metavar="CHALLENGER", type=click.Path(path_type=Path))
@click.argument("scenario_file", metavar="SCENARIOS.jsonl", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the result as one line of JSON.")
@as_of_option
def command(champion_folder: Path, challenger_folder: Path, scenario_file: Path, as_json: bool, as_of: date) -> None:
    """Test whether one candidate folder does better than another on postings with expected results.

    CHAMPION is the folder in use, and CHALLENGER is the edited one. Some scenarios are held back to confirm a gain.
    The counts and scores that are printed are of the others. With a model configured, both folders call it.

    \b
    With --json, the fields are:
      verdict, summary      The result, and the same in plain words
      promising             The gain earned a test on the held-back scenarios
      unconfirmed           Those scenarios didn't share the gain
      blocked, new_claims   The challenger prints new unsupported claims
      scenarios, holdout    How many were read, and how many were held back
      too_few               There are too few scenarios for the test
      tested, changed, better, worse, errors
                            Counts of scenarios
      mean_before, mean_after, mean_gain, p_better, p_worse
                            Scores from 0 to 1, and the p-value each way
      cases                 Each scenario that changed or failed
    """
    from feedback.evaluation.judging.compare import compare
    from feedback.evaluation.judging.verdict import (
        MIN_HOLDOUT,
        MIN_SCENARIOS,
        explain,
        judge_development,
        judge_holdout,
        split,
    )

    champion, challenger, scenarios = _read(champion_folder, challenger_folder, scenario_file, as_of)
    model = model_if_configured()
    prepare_embedding_model()
    development, holdout = split(scenarios)
    if len(scenarios) >= MIN_SCENARIOS and min(len(development), len(holdout)) < MIN_HOLDOUT:
        _hint("Nearly every scenario is on one side, as an employer's postings stay together. Add other employers.")

    def run(label: str, side: "Sequence[Scenario]", *, render: bool) -> "list[Case]":
        hidden = not sys.stderr.isatty()
        with click.progressbar(length=len(side), label=label, file=sys.stderr, show_pos=True, hidden=hidden) as bar:
            return compare(
                champion,
                challenger,
                side,
                model=model,
                render=render,
                progress=lambda done, _: bar.update(done - bar.pos),
            )

    cases = run("Comparing", development, render=True)
    judgement = judge_development(cases, len(scenarios))
    held_back = run("Final test", holdout, render=False) if judgement.promising else []
    judgement = judge_holdout(judgement, held_back)

    shown = sorted((case for case in cases if case.changed or case.error), key=lambda case: case.gain or 0)
    if as_json:
        sizes = {"scenarios": len(scenarios), "holdout": len(holdout)}
        rest = {"summary": explain(judgement), **sizes, "cases": list(map(_case_as_json, shown))}
        click.echo(json.dumps(judgement.model_dump() | rest))
    else:
        click.echo(f"{judgement.verdict}: {explain(judgement)}")
        if judgement.mean_before is not None and judgement.mean_after is not None:
            means = f"Mean score out of 100: {judgement.mean_before * 100:.1f} -> {judgement.mean_after * 100:.1f}"
            click.echo(f"{means}. Scenarios held back: {len(holdout)} of {len(scenarios)}.")
        for line in (*judgement.new_claims, *map(_case_as_text, shown)):
            click.echo(line)
    _report_calls([trial for case in (*cases, *held_back) for trial in (case.before, case.after)])
    for error in dict.fromkeys(case.error for case in (*cases, *held_back) if case.error):
        click.echo(error, err=True)
    if judgement.verdict == "incomplete":
        sys.exit(1)


def _read(champion: Path, challenger: Path, path: Path, as_of: date) -> "tuple[Inputs, Inputs, list[Scenario]]":
    """Raises the problems of both folders and of the scenarios together."""
    from feedback.evaluation.judging.scenario import read_scenarios
    from pool.folder import read_candidate

    problems: list[Problem] = []
    folders = {}
    for folder in dict.fromkeys((champion, challenger)):
        try:
            folders[folder] = read_candidate(folder)
        except FileProblemsError as error:
            problems += error.problems
    try:
        scenarios = read_scenarios(path, as_of)
    except FileProblemsError as error:
        problems += error.problems
    if problems:
        raise FileProblemsError(problems)

    for hint in (hint for read in folders.values() for hint in read.hints):
        _hint(hint)
    known = {placed.fact.id for read in folders.values() for placed in read.inputs.placed_facts()}
    named = {fact for scenario in scenarios for fact in (*scenario.expect.shows, *scenario.expect.omits)}
    if unknown := sorted(named - known):
        _hint(f"The scenarios name facts that neither folder has: {', '.join(unknown)}.")
    return folders[champion].inputs, folders[challenger].inputs, scenarios


def _hint(hint: object) -> None:
    click.echo(f"Hint: {hint}", err=True)


def _case_as_json(case: "Case") -> dict[str, object]:
    def side(trial: "Trial") -> dict[str, object]:
        fields = {"decision", "score", "coverage", "reasons", "met", "unmet", "unsupported", "gate", "error"}
        return trial.model_dump(include=fields) | {"lines": [line.text for line in trial.lines]}

    return {"id": case.scenario_id, "gain": case.gain, "before": side(case.before), "after": side(case.after)}


def _case_as_text(case: "Case") -> str:
    before, after = case.before, case.after
    if case.gain is None:
        return f"{'failed':>7}  {case.scenario_id}"
    change = "the resume changed" if before.decision == after.decision else f"{before.decision} -> {after.decision}"
    notes = [change, *(reason.detail for reason in after.reasons[:1])]
    if after.gate_failures:
        notes.append(f"held by {', '.join(result.check for result in after.gate_failures)}")
    return f"{case.gain * 100:+7.1f}  {case.scenario_id}  {': '.join(filter(None, notes))}"


def _report_calls(trials: "Sequence[Trial]") -> None:
    if made := sum(not call.reused for trial in trials for run in trial.calls for call in run):
        cost = sum(trial.cost for trial in trials)
        click.echo(f"Model calls: {made}.{f' Cost: {cost:.4f}.' if cost else ''}", err=True)
