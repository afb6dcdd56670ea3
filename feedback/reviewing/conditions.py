from hermes_resume.engine.titles import kind_of_job, title_matches
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.report import Report
from pool.schema.policy import Condition
from pool.schema.profile import Profile

_MOST_SKILLS_OFFERED = 8


def this_job(posting: Posting) -> Condition:
    name = " at ".join(filter(None, (posting.title, posting.company_name)))
    return Condition(posting=posting.key, posting_name=name[:200])


def conditions_like(report: Report, profile: Profile) -> dict[str, Condition]:
    """What "jobs like this" may mean, by how it reads. Each holds for this posting, and the last always does."""
    conditions = {}
    if title := report.reading.title if report.reading else "":
        # The candidate's own name for the role also covers postings that word their title differently.
        role = next((role for role in profile.target_roles if title_matches(title, role)), kind_of_job(title))
        conditions[f"for {role} jobs"] = Condition(roles=(role,))
    required = [wanted.names[0] for wanted in report.requirements if wanted.priority == "required"]
    for skill in required[:_MOST_SKILLS_OFFERED]:
        conditions[f"for jobs that require {skill}"] = Condition(skills=(skill,))
    return {**conditions, "for every job": Condition()}
