"""What the lines chosen so far cover, and so what one more would add."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from statistics import fmean

from hermes_resume.engine.select.drafts import PossibleLine
from hermes_resume.engine.select.wants import Offer
from hermes_resume.engine.values.chronology import years_since
from pool.schema.evidence import Entry
from pool.schema.policy import SelectionPolicy

_RECENCY_HALF_LIFE_YEARS = 3
_UNDATED_AGE_YEARS = 3
# Each further line that shows a want is worth this share of the one before.
_REPEAT_WORTH = {"ask": 0.4, "evidence": 0.4, "name": 0.15, "word": 0.6}
# The same, for each further line of a role: from an old, unlike job to a current, like one, and for a project.
_OLD_JOB_ROOM, _CURRENT_JOB_ROOM, _PROJECT_ROOM = 0.62, 0.92, 0.65
# How much of a role's room goes by the resemblance of its closest lines to the job, and not by its age.
_RELEVANCE_SHARE, _LINES_JUDGED = 0.7, 3
# Employers weigh paid work above all else.
_PROJECT_WORTH = 0.6
# A full role counts only this much against a line whose impact is that of a measured change.
_RESULT_CROWDING, _MEASURED_CHANGE = 0.5, 0.6
_SAME_THING_OVERLAP = 0.6


@dataclass(frozen=True)
class RoleWeight:
    """What a role's age and kind make of its lines."""

    recency: float
    room: float
    worth: float
    # From 0 to 1: how much its closest lines resemble the job.
    relevance: float
    is_record: bool


def role_weights(
    entries: tuple[Entry, ...], as_of: date, resemblance: Mapping[PossibleLine, float]
) -> dict[str, RoleWeight]:
    alike = defaultdict(list)
    for draft, score in resemblance.items():
        alike[draft.line.role].append(score)
    ages = {role.id: years_since(role, as_of) for entry in entries for role in entry.roles}
    # Counted from the latest role, so that a career break doesn't make every job an old one.
    of_work = (ages[role.id] for entry in entries if not entry.section.is_record for role in entry.roles)
    latest = min((age for age in of_work if age is not None), default=0)
    result = {}
    for entry in entries:
        for role in entry.roles:
            age = ages[role.id]
            recency = 0.5 ** ((_UNDATED_AGE_YEARS if age is None else max(0, age - latest)) / _RECENCY_HALF_LIFE_YEARS)
            relevance = fmean(sorted(alike[role.id])[-_LINES_JUDGED:] or [0]) if any(resemblance.values()) else recency
            claim = _RELEVANCE_SHARE * relevance + (1 - _RELEVANCE_SHARE) * recency
            job_room = _OLD_JOB_ROOM + (_CURRENT_JOB_ROOM - _OLD_JOB_ROOM) * claim
            room, worth = (job_room, 1.0) if entry.is_job else (_PROJECT_ROOM, _PROJECT_WORTH)
            result[role.id] = RoleWeight(recency, room, worth, relevance, entry.section.is_record)
    return result


@dataclass
class Tally:
    offers: Mapping[PossibleLine, Offer]
    roles: Mapping[str, RoleWeight]
    policy: SelectionPolicy
    chosen: dict[PossibleLine, str] = field(default_factory=dict)
    shown: Counter[tuple[str, str]] = field(default_factory=Counter)
    lines_of_role: Counter[str] = field(default_factory=Counter)

    def gain(self, draft: PossibleLine) -> float:
        """Never rises as lines are added, which is what lets the choice be made lazily."""
        role = self.roles[draft.line.role]
        unmet = repeated = 0.0
        for kind, key, weight in self.offers[draft].wants:
            times = self.shown[kind, key]
            if times or kind == "word":
                repeated += weight * _REPEAT_WORTH[kind] ** times
            else:
                unmet += weight
        merit = self.policy.coverage_weight * repeated + self.policy.impact_weight * draft.impact
        merit += self.policy.recency_weight * role.recency
        # However full its role is, a line that is the first to show a requirement keeps that value.
        crowd = self.lines_of_role[draft.line.role] * (_RESULT_CROWDING if draft.impact >= _MEASURED_CHANGE else 1)
        room = role.room**crowd if merit > 0 else 1
        return role.worth * (self.policy.coverage_weight * unmet + merit * room)

    def add(self, draft: PossibleLine, why: str = "") -> None:
        self.chosen[draft] = why or self._why(draft)
        self.count_as_shown(draft)
        self.lines_of_role[draft.line.role] += 1

    def count_as_shown(self, draft: PossibleLine) -> None:
        self.shown.update((want.kind, want.key) for want in self.offers[draft].wants)

    def twin_of(self, draft: PossibleLine) -> PossibleLine | None:
        """A chosen line that says the same thing. Two years' prizes, or two papers, differ by only a few words."""
        if self.roles[draft.line.role].is_record:
            return None
        for other in self.chosen:
            shared = len(draft.stems & other.stems)
            is_same = shared and 2 * shared > _SAME_THING_OVERLAP * (len(draft.stems) + len(other.stems))
            if is_same and not self.roles[other.line.role].is_record:
                return other
        return None

    def copy(self) -> "Tally":
        return replace(self, chosen=dict(self.chosen), shown=self.shown.copy(), lines_of_role=self.lines_of_role.copy())

    def _why(self, draft: PossibleLine) -> str:
        labels = [requirement.label for requirement in self.offers[draft].answers]
        if first_shown := [label for label in labels if not self.shown["evidence", label]]:
            return f"It is the strongest evidence of {', '.join(first_shown)}."
        if asks := [want.key for want in self.offers[draft].wants if want.kind == "ask"]:
            return f"It is the closest answer to “{asks[0]}”."
        if labels:
            return f"It is further evidence of {', '.join(labels)}."
        return "It has a measured result." if draft.impact > 0.5 else "It rounds out this entry."
