"""How strict, how long and in what style: every number that the engine may be tuned by."""

from operator import not_
from typing import Annotated, Literal

from pydantic import Field

from pool.schema.base import FilledText, Id, Text, Value
from pool.schema.sections import SectionName

Theme = Literal["classic", "modern", "compact"]
Weight = Annotated[float, Field(ge=0, le=100)]
# These lessons are about how a model writes. Every other kind is about the candidate's own resume.
STYLE_KINDS = ("avoid_phrase", "instruction")


class ScoreWeights(Value):
    coverage: Weight = 40
    career_direction: Weight = 30
    strongest_signals: Weight = 20
    preferred_signals: Weight = 10


class ScreeningPolicy(Value):
    pass_score: int = Field(default=40, ge=0, le=100)
    weights: ScoreWeights = ScoreWeights()
    # The share of a posting's required skills that must be provable.
    min_must_haves: float = Field(default=0.2, ge=0, le=1)
    # How many years more than the candidate has a posting may ask for.
    years_tolerance: float = Field(default=2, ge=0, le=50)


class SelectionPolicy(Value):
    max_projects: int = Field(default=3, ge=0, le=10)
    coverage_weight: Weight = 60
    impact_weight: Weight = 25
    recency_weight: Weight = 15


class PagePolicy(Value):
    theme: Theme = "classic"
    # Automatic is A4 outside North America, and two pages from ten years of work on.
    paper: Literal["automatic", "letter", "a4"] = "automatic"
    pages: Literal["automatic", 1, 2] = "automatic"
    # Sections left out of the list follow in their usual order. An empty list suits the order to the candidate.
    section_order: tuple[SectionName, ...] = ()


class GatePolicy(Value):
    """Reasons to hold a resume that are a matter of taste. The checks on truth and legibility are always on."""

    min_lines: int = Field(default=1, ge=0, le=100)
    max_gaps: int | None = Field(default=None, ge=0)
    # Whether a model's new wording waits for a person, even when the claim checker accepts it.
    hold_new_wording: bool = True
    # How many different people must accept a ready resume before it counts as accepted.
    acceptances: int = Field(default=1, ge=1, le=10)


class Term(Value):
    """A skill and the other spellings that mean the same for this candidate."""

    name: FilledText
    aliases: tuple[FilledText, ...] = ()


class Condition(Value):
    """Holds when the posting's title is one of `roles` and it requires one of `skills`. An empty list always holds."""

    roles: tuple[FilledText, ...] = ()
    skills: tuple[FilledText, ...] = ()
    # The key of the one posting that it holds for, and what people call that posting.
    posting: Text = Field(default="", exclude_if=not_)
    posting_name: Text = Field(default="", exclude_if=not_)

    @property
    def narrowness(self) -> int:
        return 2 if self.posting else int(bool(self.roles or self.skills))


class Lesson(Value):
    """A standing instruction.

    `prefer_fact`, `avoid_fact` and `wording` name a `fact`. `order` lists `facts`, and a `summary` or a `headline` may
    cite some. All but `prefer_fact`, `avoid_fact` and `order` carry `text`.
    """

    id: Id
    kind: Literal["prefer_fact", "avoid_fact", "avoid_phrase", "instruction", "wording", "summary", "headline", "order"]
    fact: Id | None = None
    text: Text = ""
    when: Condition = Condition()
    # Why it no longer applies; empty while it does.
    retired: Text = ""
    # The fields below are left out of the JSON when empty, since a lesson's id and its measures depend on that JSON.
    facts: tuple[Id, ...] = Field(default=(), exclude_if=not_)
    # A digest of what its facts said when `text` was written. The lesson lapses once they say something else.
    basis: Text = Field(default="", exclude_if=not_)
    # Whether its author stands by a wording that the claim checker doesn't support.
    vouched: bool = Field(default=False, exclude_if=not_)

    @property
    def is_about_style(self) -> bool:
        return self.kind in STYLE_KINDS

    @property
    def named_facts(self) -> tuple[str, ...]:
        return (self.fact, *self.facts) if self.fact else self.facts


class Policy(Value):
    screening: ScreeningPolicy = ScreeningPolicy()
    selection: SelectionPolicy = SelectionPolicy()
    page: PagePolicy = PagePolicy()
    gate: GatePolicy = GatePolicy()
    terms: tuple[Term, ...] = ()
    lessons: tuple[Lesson, ...] = ()
