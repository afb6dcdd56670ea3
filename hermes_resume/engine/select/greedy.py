"""Adding lines one at a time, each the one that adds most."""

import heapq
from collections.abc import Mapping, Sequence

from hermes_resume.engine.select.drafts import PossibleLine
from hermes_resume.engine.select.tally import Tally

# A role's first bullet is the one that is read, so its result counts again, as a share of the impact weight.
_LEAD_IMPACT = 1.5
# People list their main work first.
_LISTED_FIRST = 0.6


def add_lead(role_lines: Sequence[PossibleLine], tally: Tally) -> None:
    """A role opens with what this posting wants most from it, even if another role shows that too."""
    blank = Tally(tally.offers, tally.roles, tally.policy)

    def merit(draft: PossibleLine) -> tuple[bool, float]:
        presence = _LEAD_IMPACT * draft.impact + _LISTED_FIRST * (draft is role_lines[0])
        is_own_work = draft.impact >= 0
        return is_own_work, blank.gain(draft) + tally.gain(draft) + tally.policy.impact_weight * presence

    ranked = sorted(role_lines, key=merit, reverse=True)
    tally.add(next((draft for draft in ranked if not tally.twin_of(draft)), ranked[0]))


def add_best(
    drafts: Sequence[PossibleLine], projects: Mapping[str, Sequence[PossibleLine]], tally: Tally, limit: int
) -> None:
    # Gains only fall, so a line that still tops the heap after its gain is refreshed is the best of all.
    heap = [(-tally.gain(draft), place, draft) for place, draft in enumerate(drafts)]
    heapq.heapify(heap)
    while heap and len(tally.chosen) < limit:
        _, place, draft = heapq.heappop(heap)
        refreshed = (-tally.gain(draft), place, draft)
        if heap and refreshed > heap[0]:
            heapq.heappush(heap, refreshed)
        elif draft not in tally.chosen and not tally.twin_of(draft):
            add_in_context(draft, projects.get(draft.line.entry, ()), tally)


def add_in_context(draft: PossibleLine, project: Sequence[PossibleLine], tally: Tally, why: str = "") -> None:
    """A project arrives with the line that says what it is, and with one more where it has one."""
    if project and project[0] not in tally.chosen:
        opening, *others = project
        tally.add(opening, why if draft is opening and why else "It says what the project is.")
        if draft is opening:
            draft = max((other for other in others if not tally.twin_of(other)), key=tally.gain, default=opening)
            why = ""
    if draft not in tally.chosen:
        tally.add(draft, why)
