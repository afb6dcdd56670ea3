"""An evaluation's cases, as a reviewer reads them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from feedback.evaluation.judging.trial import Trial
from feedback.models import StoredCase
from hermes_resume.engine.render.paragraphs import paragraphs
from pool.schema.inputs import Inputs


class Expected(NamedTuple):
    words: str
    met_before: bool
    met_after: bool

    @property
    def changed(self) -> bool:
        return self.met_before != self.met_after


class Printed(NamedTuple):
    kind: str
    text: str
    differs: bool


@dataclass(frozen=True)
class CaseRow:
    stored: StoredCase
    fact_texts: dict[str, str]

    @cached_property
    def outcome(self) -> tuple[str, str]:
        """A badge's class and its word."""
        case = self.stored.value
        if case.gain is None:
            return "warn", "Not tested"
        if case.gain:
            return ("good", "Better") if case.gain > 0 else ("bad", "Worse")
        return ("info", "Changed") if case.changed else ("", "Same")

    @cached_property
    def stands_out(self) -> bool:
        return self.stored.own or self.stored.value.changed or bool(self.stored.value.error)

    @cached_property
    def expectations(self) -> list[Expected]:
        """Those that the change made a difference to come first."""
        return sorted(self._expectations(), key=lambda expected: not expected.changed)

    @cached_property
    def coverage(self) -> tuple[float, float] | None:
        """In percent, before and after, if it changed."""
        before, after = self.stored.value.before.coverage, self.stored.value.after.coverage
        return None if before is None or after is None or before == after else (100 * before, 100 * after)

    @property
    def differs_in_other_runs(self) -> bool:
        """With a model, the score is an average of several runs, and the checks are the first run's."""
        is_explained = self.coverage or any(expected.changed for expected in self.expectations)
        return bool(self.stored.value.gain) and not is_explained

    def _expectations(self) -> Iterator[Expected]:
        expect, before, after = self.stored.expect, self.stored.value.before, self.stored.value.after
        words = "Gets a resume" if expect.decision == "pass" else "Is skipped"
        yield Expected(words, before.decision == expect.decision, after.decision == expect.decision)
        for check in sorted({*after.met, *after.unmet}, key=lambda check: (check.kind, check.fact)):
            verb = "Shows" if check.kind == "shows" else "Leaves out"
            text = self.fact_texts.get(check.fact, "a fact that has been removed")
            yield Expected(f"{verb} “{text}”", check in before.met, check in after.met)

    def sides(self) -> list[tuple[str, Trial, list[Printed]]]:
        before, after = self.stored.value.before, self.stored.value.after
        return [("Before", before, _printed(before, after)), ("After", after, _printed(after, before))]


def rows_of(cases: Iterable[StoredCase], inputs: Inputs) -> list[CaseRow]:
    texts = fact_texts(inputs)
    return [
        CaseRow(case, texts | {fact.id: fact.text for line in case.value.after.lines for fact in line.facts})
        for case in cases
    ]


def fact_texts(inputs: Inputs) -> dict[str, str]:
    return {placed.fact.id: placed.fact.text for placed in inputs.placed_facts()}


def _printed(trial: Trial, other: Trial) -> list[Printed]:
    if trial.resume is None:
        return []
    page = paragraphs(trial.resume)
    # Against a skip, every line would be marked, which says nothing.
    shared = {paragraph.text for paragraph in (paragraphs(other.resume) if other.resume else page)}
    return [Printed(paragraph.kind, paragraph.text, paragraph.text not in shared) for paragraph in page]
