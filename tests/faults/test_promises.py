"""Whatever people do, in any order: runs never change underfoot, only people change inputs, and history only grows."""

import operator
from contextlib import contextmanager, suppress

from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from feedback.evaluations import queue_stale_evaluations
from feedback.proposals import approve, propose, reject
from hermes_resume.background.schedules import queue_due_tasks
from hermes_resume.engine.pipeline import tailor
from hermes_resume.runs.finishing import fail
from hermes_resume.runs.models import Run
from hermes_resume.runs.submit import rerun, submit_posting
from hermes_resume.runs.work import work_on
from pool.edits import CorrectFact, HideFact, RemoveItem, SetPolicy, SetProfile, apply
from pool.errors import UserError
from pool.revisions import apply_edits, current_revision, revert, verify_chain
from tests.conftest import BACKEND_JOB, TODAY

FACTS = st.sampled_from(["queries", "invoices"])
EDITS = st.one_of(
    st.builds(CorrectFact, fact=FACTS, text=st.sampled_from(["Tuned PostgreSQL reports.", "Wrote Python jobs."])),
    st.builds(HideFact, fact=FACTS, hidden=st.booleans()),
    st.builds(RemoveItem, type=st.just("fact"), id=FACTS),
    st.builds(SetProfile, field=st.just("location"), value=st.sampled_from(["Boise, ID", "Tacoma, WA"])),
    st.builds(SetPolicy, field=st.just("screening.pass_score"), value=st.sampled_from([10, 100])),
)
PINNED = ("posting_id", "posting__value_json", "revision_id", "options_json", "engine_version")


class Desk(RuleBasedStateMachine):
    def __init__(self, candidate, finish_tasks):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.candidate, self.finish_tasks = candidate, finish_tasks
        self.history = list(candidate.revisions.values())
        self.proposals, self.pins, self.finished = [], {}, {}
        self.pin(submit_posting(candidate, BACKEND_JOB, today=TODAY))

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def pin(self, run):
        assert run.revision == current_revision(self.candidate)
        self.pins[run.pk] = Run.objects.values(*PINNED).get(pk=run.pk)

    @contextmanager
    def one_revision_or_a_refusal(self):
        before = current_revision(self.candidate)
        with suppress(UserError):
            yield
            after = current_revision(self.candidate)
            assert (after.number, after.parent, after.author) == (before.number + 1, before, "ines")
            assert after.inputs == apply(after.edits, before.inputs)
            removed = {fact.id for *_, fact in before.inputs.placed_facts()}
            removed -= {fact.id for *_, fact in after.inputs.placed_facts()}
            assert removed <= {tombstone.id for tombstone in after.inputs.tombstones}
            self.history.append(self.candidate.revisions.values().get(pk=after.pk))

    @rule(edit=EDITS)
    def edit(self, edit):
        with self.one_revision_or_a_refusal():
            apply_edits(self.candidate, [edit], author="ines", reason="Checked")

    @rule(edit=EDITS)
    def propose(self, edit):
        with suppress(UserError):
            self.proposals.append(propose(current_revision(self.candidate), [edit], author="omar", summary="An idea"))

    @precondition(lambda self: self.proposals)
    @rule(data=st.data())
    def approve(self, data):
        proposal = data.draw(st.sampled_from(self.proposals))
        proposal.refresh_from_db()
        was_pending = proposal.status == "pending"
        with self.one_revision_or_a_refusal():
            approve(proposal, author="ines", reason="Agreed")
            assert was_pending

    @precondition(lambda self: self.proposals)
    @rule(data=st.data())
    def reject(self, data):
        with suppress(UserError):
            reject(data.draw(st.sampled_from(self.proposals)), author="ines")

    @precondition(lambda self: len(self.history) > 1)
    @rule(data=st.data())
    def revert(self, data):
        latest = len(self.history)
        revision = self.candidate.revisions.get(number=data.draw(st.integers(2, latest)))
        with self.one_revision_or_a_refusal():
            assert revert(revision, author="ines", reason="Undone").reverts == revision
        if revision.number == latest:
            now = current_revision(self.candidate).inputs
            assert now.model_dump(exclude={"tombstones"}) == revision.parent.inputs.model_dump(exclude={"tombstones"})

    @rule(force=st.booleans())
    def queue_a_run(self, force):
        self.pin(rerun(self.candidate.postings.get(), today=TODAY, force=force))

    @rule(data=st.data())
    def work_on_a_run_even_if_it_has_finished(self, data):
        run = Run.objects.get(pk=list(self.pins)[data.draw(st.integers(0, len(self.pins) - 1))])
        work_on(str(run.pk), operator.call)
        self.finished.setdefault(run.pk, Run.objects.values().get(pk=run.pk))
        assert not fail(run, "A second worker came too late.")

    @precondition(lambda self: self.finished)
    @rule()
    def replay_the_first_finished_run(self):
        run = Run.objects.get(pk=next(iter(self.finished)))
        assert tailor(run.revision.inputs, run.posting.value, run.options).report == run.report

    @rule()
    def do_the_background_work(self):
        queue_due_tasks(timezone.now().replace(year=2999))
        queue_stale_evaluations(timezone.now())
        self.finish_tasks()

    @invariant()
    def history_holds_what_people_applied_and_nothing_else(self):
        assert list(self.candidate.revisions.order_by("number").values()) == self.history
        assert verify_chain(self.candidate) == []

    @invariant()
    def runs_keep_their_pins_and_their_results(self):
        assert {row.pop("id"): row for row in Run.objects.values("id", *PINNED)} == self.pins
        assert {row["id"]: row for row in Run.objects.exclude(finished_at=None).values()} == self.finished


def test_the_promises_hold_in_any_order_of_edits_approvals_reverts_and_runs(candidate, finish_tasks):
    quick = settings(
        max_examples=8,
        stateful_step_count=20,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Desk(candidate, finish_tasks), settings=quick)
