"""The file in which a folder keeps a person's yes or no to each of its lines."""

import re
from collections.abc import Iterable, Mapping

from pool.confirming import EvidenceLine, answer_edits, evidence_lines
from pool.edits import apply
from pool.errors import refusal
from pool.schema.evidence import Fact
from pool.schema.inputs import Inputs

CONFIRMED_FILE = "confirmed.txt"

_HEADER = """\
# Written by Hermes Resume. Each row names a line of the pool by a digest of its words, then says how the line was
# read and whether it may print. To change the answers, run: hermes-resume candidate confirm FOLDER --again
"""
_ROW = re.compile(r"([0-9a-f]{10} (?:fact|aside)) (yes|no)")


def name_of(line: EvidenceLine) -> str:
    """The line's key and how it was read, so that the person is asked again if it is later read another way."""
    return f"{line.key} {'fact' if isinstance(line.item, Fact) else 'aside'}"


def read_answers(text: str, file: str) -> dict[str, bool]:
    answers = {}
    for number, line in enumerate(text.split("\n"), 1):
        if row := _ROW.fullmatch(" ".join(line.split())):
            answers[row[1]] = row[2] == "yes"
        elif line.strip() and not line.lstrip().startswith("#"):
            raise refusal(file, number, "This isn't an answer to a line.", "Remove it, and confirm the folder again.")
    return answers


def answers_text(answers: Mapping[str, bool], lines: Iterable[EvidenceLine]) -> str:
    """Answers to lines that have left the evidence are dropped."""
    rows = {f"{name} {'yes' if answers[name] else 'no'}\n" for name in map(name_of, lines) if name in answers}
    return _HEADER + "".join(sorted(rows))


def answers_in(inputs: Inputs) -> dict[str, bool]:
    """The answers to write with an export. A hidden fact gets a yes too, since its own mark keeps it hidden."""
    confirmed = (line for line in evidence_lines(inputs) if inputs.is_confirmed(line.item.text))
    return {name_of(line): isinstance(line.item, Fact) for line in confirmed}


def with_answers(as_read: Inputs, answers: Mapping[str, bool]) -> Inputs:
    lines = list(evidence_lines(as_read))
    waiting = {line.key for line in lines if name_of(line) not in answers}
    inputs = as_read.model_copy(update={"unconfirmed": tuple(sorted(waiting))})
    edits = answer_edits(inputs, [(line, answers[name_of(line)]) for line in lines if line.key not in waiting])
    return apply(edits, inputs) if edits else inputs
