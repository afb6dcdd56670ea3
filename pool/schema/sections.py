"""The kinds of entry that a career is made of. A new kind is a name in `EntryType` and a row in `SECTIONS`."""

from typing import Literal, NamedTuple

EntryType = Literal[
    "work_experience",
    "career_break",
    "earlier_career",
    "personal_project",
    "oss_contribution",
    "education",
    "volunteering",
    "award",
    "publication",
    "talk",
    "membership",
    "other",
]
# In their usual order. The summary, skills and certifications come from the profile.
SectionName = Literal[
    "summary",
    "experience",
    "earlier_career",
    "projects",
    "skills",
    "education",
    "certifications",
    "volunteering",
    "awards",
    "publications",
    "talks",
    "memberships",
    "other",
]


class Section(NamedTuple):
    # What a person calls one entry.
    noun: str
    # The section that it prints in, as the policy's `section_order` names it, and that section's usual heading.
    name: SectionName
    heading: str
    folder: str
    # It has a `company` and roles with titles, as a job does, and not a `name`.
    has_company: bool = False
    # It may have no name at all, and then its facts are a list.
    may_be_a_list: bool = False
    # Its heading prints on every resume, even with none of its facts.
    always_prints: bool = False
    # How many of its section's best lines, and entries, print ahead of the jobs' lesser lines.
    assured: int = 2

    @property
    def is_project(self) -> bool:
        return self.name == "projects"

    @property
    def is_record(self) -> bool:
        """It lists things, such as grades or prizes, where a job or a project tells of work."""
        return not (self.is_project or self is SECTIONS["work_experience"])


SECTIONS: dict[EntryType, Section] = {
    "work_experience": Section("Job", "experience", "Experience", "work-experience", True, always_prints=True),
    "career_break": Section("Career break", "experience", "Experience", "career-breaks", False, True, True),
    "earlier_career": Section("Earlier job", "earlier_career", "Earlier career", "earlier-career", True, True, True),
    "personal_project": Section("Project", "projects", "Projects", "projects"),
    "oss_contribution": Section("Open-source contribution", "projects", "Projects", "oss"),
    "education": Section("School", "education", "Education", "education", True, always_prints=True),
    "volunteering": Section("Volunteering", "volunteering", "Volunteering", "volunteering", True, True),
    "award": Section("Awards", "awards", "Awards", "awards", may_be_a_list=True, assured=3),
    "publication": Section("Publications", "publications", "Publications", "publications", may_be_a_list=True),
    "talk": Section("Talks", "talks", "Talks", "talks", may_be_a_list=True),
    "membership": Section("Memberships", "memberships", "Memberships", "memberships", may_be_a_list=True),
    # Under the entry's own `heading`, such as "Leadership and activities".
    "other": Section("Other section", "other", "Other", "other", True, True),
}
