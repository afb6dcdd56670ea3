"""The policy's forms."""

from typing import get_args

from django import forms

from hermes_resume.web.setup.editable import EditableSetup
from hermes_resume.web.setup.editors import RowEditor, SectionEditor
from hermes_resume.web.setup.fields import LineInput, LinesInput, NumberInput, Order, Percentage, Words, count, one_of
from pool.edits import AddLesson, bind
from pool.edits.draft import Node
from pool.edits.phrasing import POLICY_NAMES, contents
from pool.errors import UserError
from pool.schema.sections import SectionName

_AUTOMATIC = ("automatic", "Automatic")
THEMES = [("classic", "Classic"), ("modern", "Modern"), ("compact", "Compact")]
LESSON_KINDS = [
    ("prefer_fact", "Prefer a fact"),
    ("avoid_fact", "Avoid a fact"),
    ("avoid_phrase", "Never write a phrase"),
    ("instruction", "Give the model an instruction"),
]


class PolicySection(SectionEditor):
    part = "policy"


class ScreeningSection(PolicySection):
    slug, heading, intro = "screening", "Which jobs get a resume", "Higher limits skip more postings."
    screening__pass_score = count(POLICY_NAMES["screening.pass_score"], "Out of 100.", most=100)
    screening__min_must_haves = Percentage(POLICY_NAMES["screening.min_must_haves"])
    screening__years_tolerance = NumberInput(
        POLICY_NAMES["screening.years_tolerance"], "Beyond the profile's.", most=50
    )


class ScoringSection(PolicySection):
    slug, heading, intro = "scoring", "How a job is scored", "How much each part counts, from 0 to 100."
    screening__weights__coverage = NumberInput(POLICY_NAMES["screening.weights.coverage"])
    screening__weights__career_direction = NumberInput(POLICY_NAMES["screening.weights.career_direction"])
    screening__weights__strongest_signals = NumberInput(POLICY_NAMES["screening.weights.strongest_signals"])
    screening__weights__preferred_signals = NumberInput(POLICY_NAMES["screening.weights.preferred_signals"])


class SelectionSection(PolicySection):
    slug, heading, intro = "selection", "What goes on a resume", "Every job appears. Facts are ranked by three weights."
    selection__max_projects = count(POLICY_NAMES["selection.max_projects"], "Up to 10.", most=10)
    selection__coverage_weight = NumberInput(POLICY_NAMES["selection.coverage_weight"], "From 0 to 100.")
    selection__impact_weight = NumberInput(POLICY_NAMES["selection.impact_weight"], "From 0 to 100.")
    selection__recency_weight = NumberInput(POLICY_NAMES["selection.recency_weight"], "From 0 to 100.")


class PageSection(PolicySection):
    slug, heading, intro = "page", "The page", "To fit, a resume drops its least useful lines. The text never shrinks."
    page__theme = one_of(POLICY_NAMES["page.theme"], THEMES)
    page__paper = one_of(
        POLICY_NAMES["page.paper"],
        [_AUTOMATIC, ("letter", "US Letter"), ("a4", "A4")],
        "Automatic is A4 outside North America.",
    )
    page__pages = one_of(
        POLICY_NAMES["page.pages"],
        [_AUTOMATIC, (1, "One page"), (2, "Up to two pages")],
        "Automatic allows two pages from ten years of work on.",
        coerce=lambda choice: int(choice) if str(choice).isdigit() else choice,
    )
    page__section_order = Order(
        POLICY_NAMES["page.section_order"],
        [(name, name.replace("_", " ").capitalize()) for name in get_args(SectionName)],
        "Those that you choose come first, and the rest follow in their usual order.",
    )


class GateSection(PolicySection):
    slug, heading, intro = "gate", "When a resume is held", "The checks on truth and legibility are always on."
    gate__min_lines = count(POLICY_NAMES["gate.min_lines"], "A resume with fewer is held.", most=100)
    gate__max_gaps = count(
        POLICY_NAMES["gate.max_gaps"], "Leave it empty for no limit.", most=1_000_000, required=False
    )
    gate__acceptances = count(
        POLICY_NAMES["gate.acceptances"], "How many people must accept a resume.", least=1, most=10
    )
    gate__hold_new_wording = forms.BooleanField(label=POLICY_NAMES["gate.hold_new_wording"], required=False)


class SpellingEditor(RowEditor):
    kind, noun, has_unique_name = "term", "spelling", True
    heading, intro = "Other names for skills", "A posting that uses one of the other names asks for the same skill."
    name = LineInput("Skill", required=True)
    aliases = Words("Also written")

    @classmethod
    def summary(cls, row: Node, setup: EditableSetup) -> tuple[str, str]:
        return row["name"], ", ".join(row["aliases"])


class LessonEditor(RowEditor):
    kind, noun = "lesson", "lesson"
    heading, intro = "Lessons", "Standing instructions, most of them learned from remarks on resumes."
    teaches = one_of("What to do", LESSON_KINDS)
    fact = forms.TypedChoiceField(label="The fact", required=False, empty_value=None)
    text = LineInput("The phrase or instruction", rows=2)
    when__roles = LinesInput(POLICY_NAMES["when.roles"], "Leave it empty for all.")
    when__skills = Words(POLICY_NAMES["when.skills"], "Leave it empty for all.")
    retired = LineInput("Why it is retired", "Empty this to restore the lesson.")

    def blank(self) -> Node:
        return {"fact": None, "text": "", "when": {"roles": [], "skills": []}}

    def prepare(self) -> None:
        self.fields["teaches"].initial = self.node.get("kind")
        facts = {
            placed.fact.id: f"{placed.entry.label}: {placed.fact.text}" for placed in self.setup.inputs.placed_facts()
        }
        if self.node["fact"]:
            facts.setdefault(self.node["fact"], "A fact that has been removed")
        self.offer("fact", [("", "Choose a fact"), *facts.items()])
        if not self.node.get("retired"):
            del self.fields["retired"]
        if self.node.get("kind", "instruction") not in dict(LESSON_KINDS):
            # Words and orders are changed on a resume's page, where they can be seen. Here, only when they apply.
            for name in ("teaches", "fact", "text"):
                del self.fields[name]

    def write(self) -> None:
        if not self.has_changed():
            return
        super().write()
        self.node["kind"] = self.node.pop("teaches", self.node.get("kind"))
        if self.node["kind"] not in dict(LESSON_KINDS):
            return
        names_a_fact = self.node["kind"].endswith("_fact")
        self.node.update({"text": ""} if names_a_fact else {"fact": None})
        if not (self.node["fact"] or self.node["text"]):
            raise UserError("Choose the fact." if names_a_fact else "Write the phrase or instruction.")
        if self.is_new:
            [added] = bind([AddLesson.model_validate({"lesson": self.node})], self.setup.inputs)
            self.node.update(added.model_dump(mode="json")["lesson"])

    @classmethod
    def summary(cls, row: Node, setup: EditableSetup) -> tuple[str, str]:
        return "", contents("lesson", row, setup.draft)


PARTS: tuple[type[SectionEditor] | type[RowEditor], ...] = (
    ScreeningSection,
    ScoringSection,
    SelectionSection,
    PageSection,
    GateSection,
    SpellingEditor,
    LessonEditor,
)
