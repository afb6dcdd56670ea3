"""The profile's forms."""

from typing import get_args

from hermes_resume.web.setup.editable import EditableSetup
from hermes_resume.web.setup.editors import RowEditor, SectionEditor
from hermes_resume.web.setup.fields import (
    Amount,
    Countries,
    Currency,
    Employers,
    Expiry,
    LineInput,
    LinesInput,
    NumberInput,
    Words,
    any_of,
    one_of,
)
from pool.edits.draft import Node
from pool.schema.profile import EmploymentType, Seniority

WORKPLACES = [("remote", "Remote"), ("hybrid", "Hybrid"), ("onsite", "On site")]
CLEARANCES = [("none", "None"), ("obtainable", "Could obtain one"), ("active", "Holds an active one")]


def _named(choices: object) -> list[tuple[str, str]]:
    return [(choice, choice.replace("_", "-").capitalize()) for choice in get_args(choices)]


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


class ProfileSection(SectionEditor):
    part = "profile"


class ContactSection(ProfileSection):
    slug, heading, intro = "contact", "Name and contact", "These print at the top of every resume, exactly as typed."
    name = LineInput("Name", required=True)
    credentials = Words("Letters after the name", "Such as RN or CPA.")
    email = LineInput("Email")
    phone = LineInput("Phone")
    location = LineInput("Lives in", "Such as Portland, OR.")
    links = LinesInput("Links", "A portfolio or a public profile.")


class IntroductionSection(ProfileSection):
    slug, heading, intro = "introduction", "Introduction", "Who this is, in brief."
    headline = LineInput("Headline", "A few words under the name.")
    summary = LineInput("Summary", "Two or three true sentences.", rows=3)
    years_of_experience = NumberInput(
        "Years of experience", "Compared with what a posting asks.", most=80, required=False
    )
    languages = Words("Languages", "Such as Spanish (fluent).")


class WantedSection(ProfileSection):
    slug, heading = "wanted", "Jobs wanted"
    intro = "A posting outside these limits is skipped. An empty one sets no limit."
    target_roles = LinesInput("Job titles")
    seniority = any_of("Levels", _named(Seniority))
    search__employment_types = any_of("Kinds of employment", _named(EmploymentType))
    search__workplaces = any_of("Ways of working", WORKPLACES)
    search__countries = Countries("Countries")
    search__places = LinesInput("Towns and regions", "These limit on-site and hybrid jobs only.")
    minimum_salary = Amount("Lowest yearly pay")
    salary_currency = Currency("Currency", "Such as USD.")


class UnwantedSection(ProfileSection):
    slug, heading, intro = "unwanted", "Jobs to skip", "A posting that matches one of these is skipped."
    excluded_roles = LinesInput("Job titles to skip")
    excluded_companies = Employers("Employers to skip")
    excluded_industries = Words("Industries to skip")


class RightToWorkSection(ProfileSection):
    slug, heading, intro = "right-to-work", "Right to work", "Checked against what a posting demands."
    authorization__citizen_of = Countries("Citizen of")
    authorization__may_work_in = Countries("May also work in", "With no sponsor.")
    authorization__needs_sponsorship_in = Countries("Needs a visa sponsor in")
    authorization__clearance = one_of("Security clearance", CLEARANCES)


class SignalsSection(ProfileSection):
    slug, heading, intro = "signals", "What makes a good fit", "A posting scores higher when it mentions these."
    career_direction = LinesInput("Work to move toward", "Short phrases, as a posting would put them.")
    strongest_signals = LinesInput("Greatest strengths")
    preferred_signals = LinesInput("Nice to have in a job")


class NeverClaimSection(ProfileSection):
    slug, heading, intro = "never-claim", "Never claim", "These never print, whatever a posting asks for."
    skills__never_claim = Words("Skills never to claim")


class SkillGroupEditor(RowEditor):
    kind, noun, has_unique_name = "group", "skill group", True
    heading, intro = "Skills", "What would stand up in an interview, in the groups that a resume lists them under."
    name = LineInput("Group", "Such as Languages, or Clinical.", required=True)
    skills = Words("Skills", required=True)

    def prepare(self) -> None:
        self.fields["skills"].required = self.is_new or bool(self.node["skills"])

    @classmethod
    def summary(cls, row: Node, setup: EditableSetup) -> tuple[str, str]:
        return row["name"], ", ".join(row["skills"])


class FramedSkillEditor(RowEditor):
    kind, noun, has_unique_name = "framing", "limited skill", True
    heading, intro = "Skills with limits", "Each prints only inside a fact that shows how far it goes."
    name = LineInput("Skill", required=True)
    framing = LineInput("How far it goes", "Such as “used in one project, never ran it”.")

    def blank(self) -> Node:
        return {"framing": ""}

    @classmethod
    def summary(cls, row: Node, setup: EditableSetup) -> tuple[str, str]:
        return row["name"], row["framing"]


class SchoolEditor(RowEditor):
    kind, noun = "education", "school"
    heading, intro = "Education", "Printed as typed, in this order."
    school = LineInput("School", required=True)
    degree = LineInput("Degree or course")
    dates = LineInput("Dates", "Such as 2014 – 2018.")

    @classmethod
    def summary(cls, row: Node, setup: EditableSetup) -> tuple[str, str]:
        return row["school"], _joined(row["degree"], row["dates"])


class CertificateEditor(RowEditor):
    kind, noun = "certification", "certificate"
    heading, intro = "Certificates and licences", "One that has expired no longer counts."
    name = LineInput("Certificate or licence", required=True)
    issuer = LineInput("Issued by")
    expires = Expiry("Expires", "Such as Apr 2030. Leave it empty if it doesn't.")

    @classmethod
    def summary(cls, row: Node, setup: EditableSetup) -> tuple[str, str]:
        return row["name"], _joined(row["issuer"], f"expires {row['expires']}" if row["expires"] else "")


PARTS: tuple[type[SectionEditor] | type[RowEditor], ...] = (
    *(ContactSection, IntroductionSection, WantedSection, UnwantedSection, RightToWorkSection, SignalsSection),
    *(SkillGroupEditor, FramedSkillEditor, NeverClaimSection, SchoolEditor, CertificateEditor),
)
