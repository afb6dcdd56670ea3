"""Whatever people do, in any order: runs never change underfoot, only people change inputs, and history only grows.

Nothing unsent passes for ready while it holds a text that has been taken back.
"""

import operator
from contextlib import contextmanager, suppress

from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from feedback.evaluation.development import queue_stale_evaluations
from feedback.proposals.deciding import approve, reject
from feedback.proposals.proposing import propose
from hermes_resume.engine.pipeline import tailor
from hermes_resume.jobs.intake import submit_posting
from hermes_resume.jobs.status import tally
from hermes_resume.queue.tasks import queue_due_tasks
from hermes_resume.runs.download import letter_response, resume_response
from hermes_resume.runs.finishing import fail
from hermes_resume.runs.letters import letter_state, request_letter
from hermes_resume.runs.models import CoverLetter, Run
from hermes_resume.runs.out_of_date import out_of_date_runs
from hermes_resume.runs.sign_off import accept
from hermes_resume.runs.submit import rerun
from hermes_resume.runs.wording import record_rulings
from hermes_resume.runs.work import work_on
from pool.edits import ConfirmLines, CorrectFact, HideFact, RemoveItem, RewordFact, SetPolicy, SetProfile, apply
from pool.errors import UserError
from pool.ids import line_key
from pool.revisions import apply_edits, current_revision, revert, verify_chain
from tests.conftest import BACKEND_JOB, TODAY
from tests.people import member
from tests.sample_jobs import set_gate
from tests.writers import writing

MODELS_LINE = "Developed a shipment tracking API in Python and Django for 300 depots"
FACTS = st.sampled_from(["queries", "invoices"])
EDITS = st.one_of(
    st.builds(CorrectFact, fact=FACTS, text=st.sampled_from(["Tuned PostgreSQL reports.", "Wrote Python jobs."])),
    st.builds(HideFact, fact=FACTS, hidden=st.booleans()),
    st.builds(RewordFact, fact=st.just("invoices"), text=st.sampled_from(["", "Automated invoice exports"])),
    st.builds(RemoveItem, type=st.just("fact"), id=FACTS),
    st.builds(SetProfile, field=st.just("location"), value=st.sampled_from(["Boise, ID", "Tacoma, WA"])),
    st.builds(SetPolicy, field=st.just("screening.pass_score"), value=st.sampled_from([10, 100])),
)
PINNED = ("posting_id", "posting__value_json", "revision_id", "options_json", "engine_version")


class People(RuleBasedStateMachine):
    def __init__(self, candidate, reviewer, finish_tasks, seen):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.candidate, self.finish_tasks = candidate, finish_tasks
        self.reviewer, self.seen, self.rejected = reviewer, seen, set()
        self.history = list(candidate.revisions.values())
        self.proposals, self.pins, self.finished = [], {}, {}
        run = submit_posting(candidate, BACKEND_JOB, today=TODAY)
        self.pin(run)
        self.work_on(run)
        request_letter(Run.objects.get())
        finish_tasks()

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
        self.work_on(Run.objects.get(pk=list(self.pins)[data.draw(st.integers(0, len(self.pins) - 1))]))

    def work_on(self, run):
        work_on(str(run.pk), operator.call)
        self.finished.setdefault(run.pk, Run.objects.values().get(pk=run.pk))
        assert not fail(run, "A second worker came too late.")

    @rule(fact=FACTS, confirmed=st.booleans())
    def confirm_a_line_or_take_that_back(self, fact, confirmed):
        if placed := current_revision(self.candidate).inputs.find_fact(fact):
            self.edit(ConfirmLines(lines=(line_key(placed.fact.text),), confirmed=confirmed))

    @rule(accepted=st.booleans())
    def decide_on_the_models_line(self, accepted):
        record_rulings(self.candidate.pk, {("tracking", MODELS_LINE): accepted}, author="ines")
        self.rejected = set() if accepted else {MODELS_LINE}

    @rule()
    def accept_the_newest_resume(self):
        run = self.candidate.postings.get().latest_run
        with suppress(UserError):
            accept(run, self.reviewer)
            assert not self.faults_of_resume(run)

    @rule(data=st.data())
    def ask_for_any_runs_letter(self, data):
        with suppress(UserError):
            request_letter(Run.objects.get(pk=list(self.finished)[data.draw(st.integers(0, len(self.finished) - 1))]))
            self.finish_tasks()

    @rule()
    def replay_the_first_finished_run(self):
        run = Run.objects.get(pk=next(iter(self.finished)))
        assert tailor(run.revision.inputs, run.posting.value, run.options, run.report.calls).report == run.report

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

    @invariant()
    def no_resume_passes_for_ready_with_a_withdrawn_text(self):
        listed = out_of_date_runs(list(self.finished))
        for run in Run.objects.filter(status="ready"):
            faults = self.faults_of_resume(run)
            self.seen.update(faults or {"current"})
            says_so = resume_response(run, "txt").text.startswith("OUT OF DATE")
            assert says_so == (run.pk in listed) == bool(faults), faults
            assert not (faults and tally(run).fit_to_send)

    @invariant()
    def no_letter_passes_for_ready_with_a_withdrawn_text(self):
        for stored in CoverLetter.objects.all():
            if stored.value.status == "ready":
                faults = self.faults(stored.run, [fact for sentence in stored.value.claims for fact in sentence.facts])
                says_so = letter_response(stored, "txt").text.startswith("OUT OF DATE")
                assert says_so == (letter_state(stored.run).status != "ready") == bool(faults), faults

    def faults_of_resume(self, run):
        faults = self.faults(run, [fact for line in run.report.lines for fact in line.facts])
        return faults | {"rejected" for line in run.report.lines if line.text in self.rejected}

    def faults(self, run, cited):
        then, now = run.revision.inputs, current_revision(self.candidate).inputs
        faults = set() if then.profile.location == now.profile.location else {"superseded"}
        for citation in cited:
            old, new = then.find_fact(citation.id).fact, now.find_fact(citation.id)
            if new is None or new.fact.hidden:
                faults.add("hidden")
            elif (old.text, old.wording) != (new.fact.text, new.fact.wording):
                faults.add("superseded")
            if line_key(citation.text) in now.unconfirmed:
                faults.add("unconfirmed")
        return faults


def test_the_promises_hold_in_any_order_of_edits_approvals_reverts_and_runs(candidate, endpoint, finish_tasks):
    endpoint.answer = writing({"tracking": MODELS_LINE})
    set_gate(candidate, hold_new_wording=False)
    reviewer, seen = member(candidate), set()
    quick = settings(
        max_examples=8,
        stateful_step_count=20,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: People(candidate, reviewer, finish_tasks, seen), settings=quick)
    assert seen == {"current", "unconfirmed", "hidden", "rejected", "superseded"}
