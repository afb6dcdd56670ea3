"""A candidate's scenarios: reading them without seeing the holdout, and changing what they expect."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from feedback.evaluation.judging.scenario import Expectation, Scenario, falls_in_holdout, parse_scenarios, scenario_line
from feedback.evaluation.judging.trial import batches
from feedback.evaluation.judging.verdict import MIN_SCENARIOS
from feedback.models import Feedback, Statement, StoredScenario, Suite
from hermes_resume.engine.values.posting import Posting
from hermes_resume.jobs.fingerprint import fingerprint
from hermes_resume.jobs.models import JobPosting
from pool.errors import ConflictError, UserError
from pool.file_text import file_text
from pool.models import Candidate
from pool.revisions import current_revision
from pool.schema.inputs import Inputs

LOOKS = 5


class AlreadyAScenarioError(ConflictError):
    def __init__(self, scenario: StoredScenario) -> None:
        state, way = (", which is retired", "restore it") if scenario.retired_at else ("", "change what it expects")
        super().__init__(f"This posting is already a scenario{state}. Nothing was changed: you can {way} instead.")
        self.scenario = scenario


class SuiteSummary(NamedTuple):
    version: int
    development: int
    holdout: int
    # How many more scenarios it takes to set a holdout aside.
    needed: int
    looks_left: int


def development_scenarios(candidate: Candidate) -> list[Scenario]:
    """The way for anything but the final test to read scenarios."""
    return [stored.value for stored in development(candidate)]


def feedback_for_proposers(candidate: Candidate) -> QuerySet[Feedback]:
    """The remarks on jobs outside the holdout. A retired holdout scenario still counts, since it may be restored."""
    remarks = candidate.remarks.exclude(run=None).order_by("created_at")
    if not is_split(candidate):
        return remarks
    held = candidate.scenarios.filter(side=StoredScenario.Side.HOLDOUT)
    return remarks.exclude(run__posting__fingerprint__in=held.values("fingerprint"))


def is_split(candidate: Candidate) -> bool:
    """A small suite can't spare a holdout, so all of it acts as development."""
    return _active(candidate)[:MIN_SCENARIOS].count() == MIN_SCENARIOS


def development(candidate: Candidate) -> QuerySet[StoredScenario]:
    active = _active(candidate)
    return active.filter(side=StoredScenario.Side.DEVELOPMENT) if is_split(candidate) else active


def holdout(candidate: Candidate) -> QuerySet[StoredScenario]:
    active = _active(candidate)
    return active.filter(side=StoredScenario.Side.HOLDOUT) if is_split(candidate) else active.none()


def suite_of(candidate: Candidate) -> Suite:
    return Suite.objects.filter(candidate=candidate).first() or Suite(candidate=candidate)


def summary_of(candidate: Candidate) -> SuiteSummary:
    suite, open_to_all, held = suite_of(candidate), development(candidate).count(), holdout(candidate).count()
    return SuiteSummary(
        suite.version, open_to_all, held, max(0, MIN_SCENARIOS - open_to_all - held), LOOKS - suite.looks
    )


def listed(candidate: Candidate, *, retired: bool) -> QuerySet[StoredScenario]:
    """The list that people see. It includes the holdout, since only a proposal's results there are secret."""
    rows = candidate.scenarios.filter(retired_at__isnull=not retired).exclude(decision="")
    return rows.defer("posting_json").order_by("-created_at", "pk")


def add_scenario(job_posting: JobPosting, expect: Expectation, *, author: str) -> StoredScenario:
    """Make a job a scenario, overruling any earlier reviews of it."""
    _refuse_facts_new_to(job_posting.candidate, [expect])
    return add_statement(job_posting, expect, Statement(source=Statement.Source.OPERATOR), author=author)


def add_statement(job: JobPosting, expect: Expectation, statement: Statement, *, author: str) -> StoredScenario:
    """Add to what a job's scenario expects. A sign-off replaces the same person's previous one."""
    with locked_suite(job.candidate) as suite:
        scenario = _scenario_of_job(job)
        if statement.source == Statement.Source.SIGN_OFF:
            scenario.statements.filter(source=statement.source, author=author).delete()
        _record(suite, scenario, expect, statement, author)
    return scenario


def withdraw(candidate: Candidate, statements: QuerySet[Statement]) -> None:
    with locked_suite(candidate) as suite:
        scenarios = list(candidate.scenarios.filter(pk__in=statements.values("scenario")))
        statements.delete()
        for scenario in scenarios:
            _add_up(suite, scenario)


def parse_upload(content: bytes, name: str, today: date) -> list[Scenario]:
    return parse_scenarios(file_text(content, name), name, today)


def import_scenarios(candidate: Candidate, scenarios: Sequence[Scenario], *, author: str) -> list[StoredScenario]:
    """Import all or none. A known posting keeps its side, is restored if retired, and takes the file's expectation."""
    _refuse_facts_new_to(candidate, [scenario.expect for scenario in scenarios])
    with locked_suite(candidate) as suite:
        # On SQLite every other writer waits for this, so a row must not take queries of its own.
        return [row for batch in batches(scenarios) for row in _import(suite, batch, author)]


def import_upload(candidate: Candidate, content: bytes, name: str, *, author: str) -> int:
    """Return how many different scenarios the file held."""
    return len(set(import_scenarios(candidate, parse_upload(content, name, timezone.localdate()), author=author)))


def add_posting(candidate: Candidate, posting: Posting, expect: Expectation, *, author: str) -> StoredScenario:
    """Add a posting as a scenario without adding it as a job."""
    scenario = Scenario(id="", posting=posting, expect=expect, as_of=timezone.localdate())
    _refuse_facts_new_to(candidate, [expect])
    with locked_suite(candidate) as suite:
        if known := candidate.scenarios.filter(fingerprint=fingerprint(posting)).exclude(decision="").first():
            raise AlreadyAScenarioError(known)
        return _import(suite, [scenario], author)[0]


def set_expectation(scenario: StoredScenario, expect: Expectation, *, author: str) -> None:
    """Overrule all earlier reviews. A retired scenario stays retired."""
    _refuse_facts_new_to(scenario.candidate, [expect])
    with locked_suite(scenario.candidate) as suite:
        scenario.refresh_from_db()
        _record(suite, scenario, expect, Statement(source=Statement.Source.OPERATOR), author)


def export_scenarios(candidate: Candidate) -> str:
    return "".join(f"{scenario_line(stored.value)}\n" for stored in _active(candidate))


def set_retired(scenario: StoredScenario, retired: bool, *, author: str) -> None:
    with locked_suite(scenario.candidate) as suite:
        scenario.refresh_from_db()
        _set_retired(suite, scenario, retired, author)


def spend_look(suite: Suite) -> None:
    """After the last look the holdout is no longer a fair test. It joins development, and new scenarios refill it."""
    suite.looks += 1
    if suite.looks >= LOOKS:
        holdout(suite.candidate).update(side=StoredScenario.Side.DEVELOPMENT)
        suite.looks = 0
        _touch(suite)


@contextmanager
def locked_suite(candidate: Candidate) -> Iterator[Suite]:
    """Lock the candidate's scenarios. If any change inside, the suite's version rises by one."""
    with transaction.atomic():
        suite, _ = Suite.objects.select_for_update().get_or_create(candidate=candidate)
        last_change = suite.changed_at
        yield suite
        suite.version += suite.changed_at is not last_change
        suite.save()


def _touch(suite: Suite) -> None:
    suite.changed_at = timezone.now()


def _active(candidate: Candidate) -> QuerySet[StoredScenario]:
    return StoredScenario.objects.active().filter(candidate=candidate).order_by("created_at", "pk")


def refuse_unknown_facts(inputs: Inputs, expectations: Iterable[Expectation], also: Collection[str] = ()) -> None:
    """Only `shows` is checked, because `omits` may name a fact that has been removed."""
    known = {*also, *(placed.fact.id for placed in inputs.placed_facts())}
    if unknown := sorted({fact for expect in expectations for fact in expect.shows} - known):
        raise UserError(f"A scenario expects the fact “{unknown[0]}” to appear, and this candidate has no such fact.")


def _refuse_facts_new_to(candidate: Candidate, expectations: Iterable[Expectation]) -> None:
    """Facts that a scenario already asks for are allowed: they may await approval, or have been removed since."""
    asked_for = Statement.objects.filter(scenario__candidate=candidate).values_list("shows", flat=True)
    known = {fact for shows in asked_for for fact in shows}
    refuse_unknown_facts(current_revision(candidate).inputs, expectations, also=known)


def _scenario_of_job(job: JobPosting) -> StoredScenario:
    scenario = job.candidate.scenarios.filter(fingerprint=job.fingerprint).first()
    if scenario:
        _link(scenario, job)
    else:
        as_of = job.latest_run.options.as_of if job.latest_run else timezone.localdate()
        scenario = _new_scenario(job.candidate, job.value, as_of, job)
        scenario.save()
    return scenario


def _import(suite: Suite, scenarios: Sequence[Scenario], author: str) -> list[StoredScenario]:
    candidate, digests = suite.candidate, [fingerprint(scenario.posting) for scenario in scenarios]
    jobs = {job.fingerprint: job for job in candidate.postings.filter(fingerprint__in=digests)}
    rows = {row.fingerprint: row for row in candidate.scenarios.filter(fingerprint__in=digests)}
    new, statements = [], []
    for digest, scenario in dict(zip(digests, scenarios, strict=True)).items():
        statement = Statement(source=Statement.Source.OPERATOR)
        if row := rows.get(digest):
            _link(row, jobs.get(digest))
            _fill(statement, row, scenario.expect, author)
            _set_retired(suite, row, False, author)
            if not _expect(suite, row, [statement]):
                # The file agrees with the reviews. No statement is added, so each reviewer can still withdraw theirs.
                continue
        else:
            row = rows[digest] = _new_scenario(candidate, scenario.posting, scenario.as_of, jobs.get(digest))
            _fill(statement, row, scenario.expect, author)
            row.decision, row.shows, row.omits = _sum_of([statement])
            new.append(row)
            _touch(suite)
        statements.append(statement)
    StoredScenario.objects.bulk_create(new)
    Statement.objects.bulk_create(statements)
    return [rows[digest] for digest in digests]


def _link(scenario: StoredScenario, job: JobPosting | None) -> None:
    """An imported posting may arrive as a job later."""
    if job and not scenario.job_id:
        scenario.job = job
        scenario.save(update_fields=["job"])


def _new_scenario(candidate: Candidate, posting: Posting, as_of: date, job: JobPosting | None) -> StoredScenario:
    named = job or posting
    held = falls_in_holdout(posting, named.company_name)
    return StoredScenario(
        candidate=candidate,
        job=job,
        posting_json=posting.model_dump_json(),
        fingerprint=job.fingerprint if job else fingerprint(posting),
        title=named.title,
        company_name=named.company_name,
        as_of=as_of,
        side=StoredScenario.Side.HOLDOUT if held else StoredScenario.Side.DEVELOPMENT,
    )


def _set_retired(suite: Suite, scenario: StoredScenario, retired: bool, author: str) -> None:
    if retired != bool(scenario.retired_at):
        scenario.retired_at, scenario.retired_by = (timezone.now(), author) if retired else (None, "")
        scenario.save(update_fields=["retired_at", "retired_by"])
        _touch(suite)


def _record(suite: Suite, scenario: StoredScenario, expect: Expectation, statement: Statement, author: str) -> None:
    _fill(statement, scenario, expect, author)
    statement.save()
    _add_up(suite, scenario)


def _fill(statement: Statement, scenario: StoredScenario, expect: Expectation, author: str) -> None:
    statement.scenario, statement.author = scenario, author
    statement.decision, statement.shows, statement.omits = expect.decision, list(expect.shows), list(expect.omits)


def _add_up(suite: Suite, scenario: StoredScenario) -> None:
    _expect(suite, scenario, list(scenario.statements.order_by("pk")))


def _expect(suite: Suite, scenario: StoredScenario, statements: Sequence[Statement]) -> bool:
    """Set what the scenario expects from these statements, and return whether it changed."""
    expected = _sum_of(statements)
    if expected == (scenario.decision, scenario.shows, scenario.omits):
        return False
    scenario.decision, scenario.shows, scenario.omits = expected
    scenario.save(update_fields=["decision", "shows", "omits"])
    if not scenario.retired_at:
        _touch(suite)
    return True


def _sum_of(statements: Sequence[Statement]) -> tuple[str, list[str], list[str]]:
    """The decision, the facts to show and the facts to leave out.

    The latest statement on each wins, but an implied decision never overrides a stated one. An operator's statement
    cancels all before it.
    """
    by_operators = (n for n, statement in enumerate(statements) if statement.source == Statement.Source.OPERATOR)
    statements = statements[max(by_operators, default=0) :]
    said = [statement for statement in statements if not statement.implied] or statements
    decision = said[-1].decision if said else ""
    appears: dict[str, bool] = {}
    for statement in statements if decision == "pass" else ():
        appears |= dict.fromkeys(statement.shows, True) | dict.fromkeys(statement.omits, False)
    shows = sorted(fact for fact, wanted in appears.items() if wanted)
    omits = sorted(fact for fact, wanted in appears.items() if not wanted)
    return decision, shows, omits
