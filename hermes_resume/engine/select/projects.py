"""Which projects earn a place, by what they add to the jobs and to each other."""

from collections.abc import Mapping, Sequence

from hermes_resume.engine.select.drafts import PossibleLine
from hermes_resume.engine.select.tally import Tally

_LINES_JUDGED = 3


def choose_projects(
    projects: Mapping[str, Sequence[PossibleLine]],
    asked_for: Sequence[str],
    job_lines: Sequence[PossibleLine],
    tally: Tally,
) -> list[str]:
    """The ids of those that a lesson asks for, then of the best others up to the policy's limit."""
    trial = tally.copy()
    for draft in job_lines:
        for want in trial.offers[draft].wants:
            trial.shown[want.kind, want.key] = 1

    def worth(entry_id: str) -> float:
        return sum(sorted(map(trial.gain, projects[entry_id]), reverse=True)[:_LINES_JUDGED])

    chosen: list[str] = []
    waiting = list(asked_for)
    while waiting or len(chosen) < min(len(projects), tally.policy.max_projects):
        entry_id = waiting.pop(0) if waiting else max((key for key in projects if key not in chosen), key=worth)
        chosen.append(entry_id)
        for draft in projects[entry_id]:
            trial.count_as_shown(draft)
    return chosen
