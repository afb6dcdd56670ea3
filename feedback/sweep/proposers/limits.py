"""What a proposer may change. Whatever says what the candidate did, can do or is allowed to do is a person's to say."""

from feedback.sweep.proposers.interface import Doubt, Idea
from pool.edits import AddLesson, AddToProfile, Edit, EditLesson, RemoveFromProfile, SetPolicy, SetProfile

# The fields of the profile that say which jobs are sought, and claim nothing.
JOBS_SOUGHT = frozenset(
    {
        "target_roles",
        "excluded_roles",
        "excluded_companies",
        "excluded_industries",
        "seniority",
        "minimum_salary",
        "search",
    }
)
_TUNABLE = frozenset({"screening", "selection"})


def within_limits(draft: Idea | Doubt) -> Idea | Doubt:
    """An idea that oversteps becomes a question. Everything that a proposer yields goes through here."""
    if isinstance(draft, Doubt) or all(map(_is_allowed, draft.edits)):
        return draft
    is_about_profile = all(isinstance(edit, SetProfile | AddToProfile | RemoveFromProfile) for edit in draft.edits)
    return Doubt(
        text=f"Is this true? {draft.summary} {draft.expected}".strip(),
        topic=draft.summary,
        answered_in="profile" if is_about_profile else "evidence",
        scenarios=draft.scenarios,
        remarks=draft.remarks,
    )


def _is_allowed(edit: Edit) -> bool:
    if isinstance(edit, SetProfile | AddToProfile | RemoveFromProfile):
        return edit.field.partition(".")[0] in JOBS_SOUGHT
    if isinstance(edit, SetPolicy):
        return edit.field.partition(".")[0] in _TUNABLE
    return isinstance(edit, AddLesson | EditLesson)
