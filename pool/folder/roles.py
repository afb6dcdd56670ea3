"""From drafts to roles: each role takes its own fields first, then those given for the whole entry."""

import re
from dataclasses import replace

from pool.doubts import doubt_about, is_deed
from pool.errors import FileReport, UserError
from pool.folder.blocks import Block
from pool.folder.drafts import EntryDraft, RoleDraft, SectionText
from pool.folder.labels import is_blank, key_of, section_of
from pool.folder.markup import plain_text, split_list
from pool.folder.statements import Ids, read_statements
from pool.ids import role_id
from pool.periods import parse_period, refuse_month_or_years, runs_backwards
from pool.schema.base import MAX_TEXT_LENGTH
from pool.schema.evidence import Period, Role
from pool.schema.sections import SECTIONS, EntryType

MAX_SHARED_LIMITS = 10_000

_LIMITING_NOTES = {"cannot_prove", "weak_proof"}
_SKILL_GROUP = re.compile(r"^[\w &/*]{1,40}:\** ")


def read_roles(draft: EntryDraft, ids: Ids, report: FileReport, type_: EntryType) -> tuple[Role, ...]:
    shared, drafts = draft.shared, draft.roles
    if not drafts or _is_a_role_itself(shared, drafts):
        shared, drafts = RoleDraft(shared.line), [shared, *drafts]
    for role in (shared, *drafts):
        _settle_open_text(role, report, is_preamble=role is shared)
    periods = [read_period(role, report) for role in drafts]
    if len(drafts) == 1 and periods[0] == Period():
        periods = [read_period(shared, report)]
    latest = max(range(len(drafts)), key=lambda i: recency(periods[i]))
    _share_out(shared, drafts, drafts[latest], report)
    return tuple(_role(role, shared, period, ids, report, type_) for role, period in zip(drafts, periods, strict=True))


def field_text(block: Block | None, report: FileReport) -> str:
    text = plain_text(block.text) if block else ""
    if block and len(text) > MAX_TEXT_LENGTH:
        report.error(block.line, f"This is over {MAX_TEXT_LENGTH:,} characters long.", "Shorten it.")
    return text[:MAX_TEXT_LENGTH]


def _role(draft: RoleDraft, shared: RoleDraft, period: Period, ids: Ids, report: FileReport, type_: EntryType) -> Role:
    section, is_job = SECTIONS[type_], type_ == "work_experience"
    title = _title(draft, shared, report) if section.has_company or draft.id else ""
    if is_job and not title:
        report.error(draft.line, "This job has no title.", 'Add a line like "title: Head Baker".')
    if period == Period() and not draft.id and not section.may_be_a_list:
        report.hint(draft.line, "No dates are given.", 'Add a line like "dates: Mar 2021 – Jun 2023".')
    facts, notes = read_statements([*draft.passages, *_spare_fields(draft)], ids, report)
    # A project that was written out with its id and no facts is a place for notes, as `convert` makes one.
    if not facts and (is_job or not (draft.id or section.has_company or section.may_be_a_list)):
        cause = f"Nothing {f'under {title} ' if title else ''}plainly says what was done, so no bullet can print."
        report.hint(draft.line, cause, 'Under "## What was done", add bullets that start with a verb.')
    return Role(
        id=draft.id or ids.claim(role_id(ids.entry, title)),
        title=title,
        period=period,
        location=field_text(draft.first("location") or shared.first("location"), report),
        employment_type=field_text(draft.first("employment_type") or shared.first("employment_type"), report),
        skills=(*_skills(draft, report), *_skills(shared, report)),
        facts=tuple(facts),
        notes=tuple(notes),
    )


def _title(draft: RoleDraft, shared: RoleDraft, report: FileReport) -> str:
    as_role = next((block for block, _ in draft.passages if block.key == "role"), None)
    if as_role and not draft.first("title") and not draft.title and len(as_role.text.split()) < 9:
        draft.passages = [passage for passage in draft.passages if passage.block is not as_role]
        return field_text(as_role, report)
    own = field_text(draft.first("title"), report) or draft.title[:MAX_TEXT_LENGTH]
    return own or field_text(shared.first("title"), report)


def _is_a_role_itself(shared: RoleDraft, drafts: list[RoleDraft]) -> bool:
    """Whether the top of the file is the first role, and not a summary of the roles below."""
    title = shared.first("title")
    others = {key_of(block.text if (block := role.first("title")) else role.title) for role in drafts}
    is_unlisted = title is not None and key_of(title.text) not in others and "" not in others
    has_deeds_first = any(
        block.line < drafts[0].line and (section == "deeds" or (section == "open" and block.kind == "bullet"))
        for block, section in shared.passages
    )
    return is_unlisted and has_deeds_first


def _settle_open_text(draft: RoleDraft, report: FileReport, *, is_preamble: bool) -> None:
    """Text under no heading, or under a topic's, counts as work done, unless a heading such as "Duties" holds that."""
    has_deeds = is_preamble or any(section == "deeds" for _, section in draft.passages)
    unknown_heading = None
    for position, (block, section) in enumerate(draft.passages):
        if section == "open" and (not has_deeds or (block.kind == "bullet" and not is_preamble)):
            draft.passages[position] = SectionText(block, "deeds")
        if block.kind == "heading" or section != "other":
            unknown_heading = block if block.kind == "heading" else None
        elif unknown_heading and not has_deeds and _is_under_a_topic(block, unknown_heading):
            draft.passages[position] = SectionText(block, "deeds")
        elif unknown_heading and block.kind == "bullet" and not block.mark and is_deed(plain_text(block.text)[:500]):
            cause = f'"{unknown_heading.text}" isn\'t a known heading, so the bullets under it are notes.'
            report.hint(unknown_heading.line, cause, 'To print them, put it under a "What was done" heading.')
            unknown_heading = None


def _is_under_a_topic(block: Block, heading: Block) -> bool:
    """A bullet under "Classroom" or "Fundraising", where a person has sorted their deeds by subject."""
    topic = plain_text(heading.text)[:500]
    return block.kind == "bullet" and not block.key and not section_of(topic) and not doubt_about(topic)


def _share_out(shared: RoleDraft, drafts: list[RoleDraft], latest: RoleDraft, report: FileReport) -> None:
    """Hands the text outside all roles to the latest one. Notes that limit claims are copied to every role."""
    deeds = [block for block, section in shared.passages if section == "deeds" and is_deed(block.text[:500])]
    if deeds and len(drafts) > 1:
        cause = "These deeds stand under none of the roles, so they count for the latest."
        report.hint(deeds[0].line, cause, "Put each under a heading with its role's title.")
    latest.passages += [*shared.passages, *_spare_fields(shared)]
    limits = [passage for passage in shared.passages if passage.section in _LIMITING_NOTES and not passage.block.mark]
    if len(limits) * len(drafts) > MAX_SHARED_LIMITS:
        cause = f"Repeated for each role, the limits on proof come to more than {MAX_SHARED_LIMITS:,} notes."
        report.error(limits[0].block.line, cause, "Put each under the role that it is about.")
        return
    for role in drafts:
        if role is not latest:
            role.passages += limits


def _spare_fields(draft: RoleDraft) -> list[SectionText]:
    """Second values, and remarks beside dates, which would otherwise be lost."""
    repeats = [block for name in ("location", "employment_type") for block in draft.fields.get(name, [])[1:]]
    dated = [
        block for name in ("dates", "started", "ended") for block in draft.fields.get(name, []) if "(" in block.text
    ]
    return [SectionText(block, "other") for block in repeats + dated]


def _skills(draft: RoleDraft, report: FileReport) -> list[str]:
    return [
        skill
        for block in draft.fields.get("skills", [])
        for item in split_list(block.text if draft.id else _SKILL_GROUP.sub("", block.text).removesuffix("."))
        if (skill := field_text(replace(block, text=item), report)) and (draft.id or not is_blank(skill))
    ]


def recency(period: Period) -> tuple[bool, int, int]:
    last = period.end or period.start
    return period.ongoing, last.year if last else 0, (last.month or 0) if last else 0


def read_period(draft: RoleDraft, report: FileReport) -> Period:
    """From `started:` and `ended:`, from `dates:`, or from the role's heading."""
    started, ended = _dates(draft, "started", report), _dates(draft, "ended", report)
    if not (started or ended):
        return _dates(draft, "dates", report) or _parsed(draft.dates, draft.line, report) or Period()
    started, ended, flag = started or Period(), ended or Period(), draft.first("ongoing")
    is_ongoing = ended.ongoing or started.ongoing or (flag is not None and key_of(flag.text) in {"true", "yes"})
    period = Period(start=started.start, end=ended.end, ongoing=is_ongoing)
    if runs_backwards(period):
        report.error(draft.fields["ended"][0].line, "This ends before it starts.", "Correct one of the two dates.")
    return period


def _dates(draft: RoleDraft, name: str, report: FileReport) -> Period | None:
    given = [
        (block, _parsed(plain_text(block.text), block.line, report, is_one_date=name != "dates"))
        for block in draft.fields.get(name, [])
    ]
    read = [(block, period) for block, period in given if period]
    for block, period in read[1:]:
        if period != read[0][1]:
            cause = f"These dates differ from those on line {read[0][0].line}."
            report.error(block.line, cause, "Keep one, or give each role its own heading.")
    return read[0][1] if read else None


def _parsed(text: str, line: int, report: FileReport, *, is_one_date: bool = False) -> Period | None:
    if is_blank(text):
        return None
    try:
        if not is_one_date:
            refuse_month_or_years(text)
        return parse_period(text)
    except UserError as error:
        report.error(line, "The dates are unclear:", str(error))
        return None
