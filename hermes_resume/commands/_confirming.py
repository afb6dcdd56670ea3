"""Confirming a folder's lines in the terminal."""

import re
import shlex
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import click

from pool.confirming import EvidenceLine, evidence_lines, open_doubts, waiting_lines
from pool.errors import UserError
from pool.folder import read_candidate
from pool.folder.confirmations import CONFIRMED_FILE, answers_text, name_of
from pool.folder.reading import DOUBTS_FILE, Doubts
from pool.folder.yaml_text import dump_yaml
from pool.schema.evidence import Note
from pool.schema.inputs import Inputs


def remind_to_confirm(inputs: Inputs, folder: Path) -> None:
    run = f"Run: hermes-resume candidate confirm {shlex.quote(str(folder))}"
    if count := len(waiting_lines(inputs)):
        click.echo(f"Hint: Lines that wait to be confirmed: {count}. A resume that prints one is held. {run}", err=True)
    if count := len(open_doubts(inputs)):
        click.echo(f"Hint: Values that may have been misread: {count}. Every resume is held. {run}", err=True)


def confirm_folder(folder: Path, *, ask: bool, again: bool) -> None:
    read = read_candidate(folder)
    for hint in read.hints:
        click.echo(f"Hint: {hint}", err=True)
    _confirm_lines(folder, read.as_read, read.answers, ask=ask, again=again)
    _settle_doubts(folder, read.inputs, ask=ask)


def _settle_doubts(folder: Path, inputs: Inputs, *, ask: bool) -> None:
    """Only a person's own yes settles one: a script can't know whether a value is right."""
    names = {entry.id: entry.label for entry in inputs.entries}
    names |= {role.id: f"{entry.label} {role.title}".strip() for entry in inputs.entries for role in entry.roles}
    doubts, right = open_doubts(inputs), []
    for doubt in doubts:
        click.echo("\n" + ": ".join(filter(None, [names.get(doubt.about), doubt.question])))
        if ask and click.confirm("Is it right as it stands?", err=True):
            right.append(doubt)
    if right:
        left = Doubts(doubts=tuple(doubt for doubt in inputs.doubts if doubt not in right))
        _write(folder / DOUBTS_FILE, dump_yaml(left.model_dump(mode="json", exclude_defaults=True) or {"doubts": []}))
    if count := len(doubts) - len(right):
        advice = "Correct each value in its file, or run this without --yes to say that it is right."
        click.echo(f"\nDoubts still open: {count}. They hold every resume. {advice}")


def _write(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise UserError(f"{path} can't be written: {error.strerror}.") from error


def _confirm_lines(folder: Path, as_read: Inputs, answers: dict[str, bool], *, ask: bool, again: bool) -> None:
    lines = [line for line in evidence_lines(as_read) if line.prints or isinstance(line.item, Note)]
    asked = [line for line in lines if again or name_of(line) not in answers]
    if not asked:
        click.echo("Every line is confirmed already.")
        return
    ticks = {name_of(line): answers.get(name_of(line), line.prints) for line in asked}
    _show(asked, ticks)
    while ask and (chosen := _numbers_to_change(len(asked))):
        for name in {name_of(asked[number - 1]) for number in chosen}:
            ticks[name] = not ticks[name]
        _show(asked, ticks)
    path = folder / CONFIRMED_FILE
    _write(path, answers_text(answers | ticks, evidence_lines(as_read)))
    printing = sum(ticks[name_of(line)] for line in asked)
    click.echo(f"\nConfirmed: {printing} may print, and {len(asked) - printing} won't. The answers are in {path}.")


def _show(lines: Sequence[EvidenceLine], ticks: dict[str, bool]) -> None:
    by_role = groupby(enumerate(lines, 1), lambda pair: (pair[1].entry.label, pair[1].role.title))
    for names, numbered in by_role:
        click.echo("\n" + ", ".join(filter(None, names)))
        for number, line in numbered:
            doubt = f"  ({line.doubt.lower()})" if line.doubt else ""
            click.echo(f"{number:4} [{'x' if ticks[name_of(line)] else ' '}] {line.item.text}{doubt}")


def _numbers_to_change(count: int) -> list[int]:
    def numbers(typed: str) -> list[int]:
        words = re.findall(r"[^\s,]+", typed)
        if wrong := [word for word in words if not re.fullmatch(r"[0-9]{1,6}", word) or not 1 <= int(word) <= count]:
            raise click.BadParameter(f"{wrong[0]!r} isn't a number from 1 to {count}.")
        return list(map(int, words))

    question = "\nTicked lines may print. Type numbers to tick or untick, or press Enter to confirm"
    return click.prompt(question, default="", show_default=False, value_proc=numbers, err=True)
