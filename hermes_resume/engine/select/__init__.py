"""Which of the candidate's facts print for one posting, and in what order of value.

The page takes as many lines as fit, in this order: one for each role of a job, those that a lesson or a person's answer
asks for, a few more from the jobs and projects, the best of every other section, and then whichever adds most.
Pastimes get the room that is left.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import islice
from typing import NamedTuple

from hermes_resume.engine.match.closeness import is_filler
from hermes_resume.engine.select.drafts import PossibleLine, draft_lines
from hermes_resume.engine.select.greedy import add_best, add_in_context, add_lead
from hermes_resume.engine.select.lessons import fact_lessons
from hermes_resume.engine.select.projects import choose_projects
from hermes_resume.engine.select.records import add_assured, is_pastime, mentions
from hermes_resume.engine.select.tally import Tally, role_weights
from hermes_resume.engine.select.wants import Offer, offers, resemblance
from hermes_resume.engine.values.asks import Ask
from hermes_resume.engine.values.chronology import is_new_graduate, jobs_newest_first, roles_newest_first
from hermes_resume.engine.values.matching import Requirement
from hermes_resume.engine.values.reading import Reading
from hermes_resume.engine.values.report import RunnerUp
from hermes_resume.engine.values.resume import Line, Mention
from hermes_resume.engine.write.bold import with_bold
from hermes_resume.engine.write.defaults import page_for
from hermes_resume.language.likeness import SHARED_WORDS, Likeness, likeness_named
from pool.schema.inputs import Inputs

# More than any theme can fit.
MAX_LINES_A_PAGE = 55
MIN_PROJECT_LINES = 2
# So many lines beyond each job's first come before any other section is sure of a place.
_CORE_LINES = 5
# A new graduate's job leads if its best few lines are worth this much to the posting, as a share of their best job's.
_LEADING_SHARE, _LINES_JUDGED = 0.6, 3
FILLER = "It could be said of any job."
NO_ROOM = "The page had no room for it: the lines that print add more for this job."


class Selection(NamedTuple):
    # Every line worth printing, most valuable first.
    lines: tuple[Line, ...]
    # How many of the first lines must print: one for each role of a job.
    essential: int
    set_aside: tuple[RunnerUp, ...]
    # How many of the first lines come before the assured mentions. The spare ones come after every line.
    core: int
    assured: Sequence[Mention]
    spare: Sequence[Mention]
    # The ids of the jobs that print above newer ones.
    leading: frozenset[str]

    def with_mentions(self, lines: Sequence[Line]) -> list[Line | Mention]:
        """`lines` are this selection's, in any wording."""
        return [*lines[: self.core], *self.assured, *lines[self.core :], *self.spare]


def select(
    inputs: Inputs,
    reading: Reading,
    requirements: Sequence[Requirement],
    as_of: date,
    posting_text: str = "",
    asks: Sequence[Ask] = (),
    likeness: Likeness | None = None,
) -> Selection:
    lessons = fact_lessons(inputs.policy.lessons, reading)
    drafts, refused = draft_lines(inputs, lessons)
    likeness = likeness or likeness_named(SHARED_WORDS)
    record_ids = {entry.id for entry in inputs.entries if entry.section.is_record}
    filler = {
        draft
        for draft in drafts
        if draft.line.entry not in record_ids
        and is_filler(draft.line.facts[0].text, likeness)
        and draft.line.id not in lessons.preferred
    }
    refused += [RunnerUp(line=draft.line, reason=FILLER) for draft in drafts if draft in filler]
    drafts = [draft for draft in drafts if draft not in filler]
    alike = resemblance(drafts, reading, likeness)
    offered = offers(alike, requirements, asks, reading.title, posting_text)
    tally = Tally(offered, role_weights(inputs.entries, as_of, alike), inputs.policy.selection)
    roles, projects = _grouped(drafts, inputs)

    for role_lines in roles:
        add_lead(role_lines, tally)
    essential = len(tally.chosen)

    preferred = [draft for draft in drafts if not lessons.preferred.isdisjoint(draft.fact_ids)]
    for draft in preferred:
        add_in_context(draft, projects.get(draft.line.entry, ()), tally, "A lesson asks for it in jobs like this.")

    confirmed = {ask.evidence[0].id: ask for ask in asks if ask.basis == "person" and ask.proofs}
    for draft in drafts:
        if ask := next(filter(None, map(confirmed.get, draft.fact_ids)), None):
            preferred.append(draft)
            add_in_context(
                draft, projects.get(draft.line.entry, ()), tally, f"A person said that it shows “{ask.quote}”."
            )
    asked_for = list(dict.fromkeys(draft.line.entry for draft in preferred if draft.line.entry in projects))
    job_lines = [draft for role_lines in roles for draft in role_lines]
    kept = {key: projects[key] for key in choose_projects(projects, asked_for, job_lines, tally)}
    work = job_lines + [draft for project in kept.values() for draft in project]
    pastime_ids = {entry.id for entry in inputs.entries if is_pastime(entry)}
    pastimes = [draft for draft in drafts if draft.line.entry in pastime_ids and not offered[draft].answers]
    records = [draft for draft in drafts if draft.line.entry in record_ids and draft not in pastimes]
    add_best(work, kept, tally, essential + _CORE_LINES)
    core = len(tally.chosen)
    add_assured(records, inputs, as_of, tally)
    for rest in (work + records, pastimes):
        add_best(rest, kept, tally, MAX_LINES_A_PAGE * page_for(inputs, as_of).pages)

    lines = tuple(with_bold(_chosen_lines(tally, kept), requirements, inputs.profile.languages))
    lost = (
        RunnerUp(line=_line(draft, offered[draft]), reason=_why_it_lost(draft, projects, kept, tally))
        for draft in sorted(drafts, key=tally.gain, reverse=True)
        if draft not in tally.chosen
    )
    leading = _closest_jobs(inputs, tally) if is_new_graduate(inputs, as_of) else frozenset()
    return Selection(lines, essential, (*lost, *refused), core, *mentions(inputs, reading, likeness), leading)


def _closest_jobs(inputs: Inputs, tally: Tally) -> frozenset[str]:
    blank = Tally(tally.offers, tally.roles, tally.policy)
    gains = defaultdict(list)
    for draft in tally.offers:
        gains[draft.line.entry].append(blank.gain(draft))
    jobs = {job.id: sum(sorted(gains[job.id])[-_LINES_JUDGED:]) for job in inputs.entries if job.is_job}
    least = _LEADING_SHARE * max(jobs.values(), default=0)
    # With nothing to put lower, a career break keeps its place among the jobs.
    is_any_lower = any(worth < least for worth in jobs.values())
    return frozenset(job for job, worth in jobs.items() if is_any_lower and worth >= least)


def _grouped(
    drafts: Sequence[PossibleLine], inputs: Inputs
) -> tuple[list[list[PossibleLine]], dict[str, list[PossibleLine]]]:
    """The lines of each job's role, newest first, and of each project by its id."""
    by_role = defaultdict(list)
    for draft in drafts:
        by_role[draft.line.role].append(draft)
    roles = [by_role[role.id] for job in jobs_newest_first(inputs.entries) for role in roles_newest_first(job)]
    projects = {
        entry.id: [draft for role in entry.roles for draft in by_role[role.id]]
        for entry in inputs.entries
        if entry.section.is_project
    }
    return [lines for lines in roles if lines], {key: lines for key, lines in projects.items() if lines}


def _line(draft: PossibleLine, offer: Offer) -> Line:
    return draft.line.model_copy(update={"answers": tuple(requirement.label for requirement in offer.answers)})


def _chosen_lines(tally: Tally, projects: Mapping[str, object]) -> Iterator[Line]:
    for draft, why in tally.chosen.items():
        of_project = (other.line.id for other in tally.chosen if other.line.entry == draft.line.entry)
        needs = tuple(islice(of_project, MIN_PROJECT_LINES)) if draft.line.entry in projects else ()
        yield _line(draft, tally.offers[draft]).model_copy(update={"why": why, "needs": needs})


def _why_it_lost(draft: PossibleLine, projects: Mapping[str, object], kept: Mapping[str, object], tally: Tally) -> str:
    if draft.line.entry in projects and draft.line.entry not in kept:
        return "Other projects add more for this job." if kept else "The policy leaves projects out."
    if twin := tally.twin_of(draft):
        return f"It says much the same as “{twin.line.text}”."
    return NO_ROOM
