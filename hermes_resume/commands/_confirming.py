"""Confirming a folder's lines in the terminal."""

import re
import shlex
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import click

from pool.confirming import PoolLine, pool_lines, waiting_lines
from pool.errors import UserError
from pool.folder import read_candidate
from pool.folder.confirmations import CONFIRMED_FILE, answers_text, name_of
from pool.schema.evidence import Note
from pool.schema.inputs import Inputs


def remind_to_confirm(inputs: Inputs, folder: Path) -> None:
    if count := len(waiting_lines(inputs)):
        run = f"Run: hermes-resume candidate confirm {shlex.quote(str(folder))}"
        click.echo(f"Hint: Lines that wait to be confirmed: {count}. A resume that prints one is held. {run}", err=True)


def confirm_folder(folder: Path, *, ask: bool, again: bool) -> None:
    read = read_candidate(folder)
    for hint in read.hints:
        click.echo(f"Hint: {hint}", err=True)
    lines = [line for line in pool_lines(read.as_read) if line.prints or isinstance(line.item, Note)]
    asked = [line for line in lines if again or name_of(line) not in read.answers]
    if not asked:
        click.echo("Every line is confirmed already.")
        return
    ticks = {name_of(line): read.answers.get(name_of(line), line.prints) for line in asked}
    _show(asked, ticks)
    while ask and (chosen := _numbers_to_change(len(asked))):
        for name in {name_of(asked[number - 1]) for number in chosen}:
            ticks[name] = not ticks[name]
        _show(asked, ticks)
    path = folder / CONFIRMED_FILE
    try:
        path.write_text(answers_text(read.answers | ticks, pool_lines(read.as_read)), encoding="utf-8")
    except OSError as error:
        raise UserError(f"{path} can't be written: {error.strerror}.") from error
    printing = sum(ticks[name_of(line)] for line in asked)
    click.echo(f"\nConfirmed: {printing} may print, and {len(asked) - printing} won't. The answers are in {path}.")


def _show(lines: Sequence[PoolLine], ticks: dict[str, bool]) -> None:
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
