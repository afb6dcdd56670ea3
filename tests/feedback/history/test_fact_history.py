from feedback.history.fact_history import history_of, outdated_texts, sent_with, unsent_with, withdrawn_by
from hermes_resume.jobs.models import JobPosting
from hermes_resume.runs.finishing import finish
from pool.edits import CorrectFact, HideFact, RemoveItem, RewordFact
from pool.revisions import revert
from tests.conftest import BACKEND_JOB


def test_a_facts_history_has_its_own_events_alone(candidate, revise):
    revise(CorrectFact(fact="tides", text="Wrote a tide service."))
    revise(HideFact(fact="queries"))
    revise(RewordFact(fact="tides", text="Built a tide service"))
    revise(HideFact(fact="tides"))
    revert(revise(RemoveItem(type="entry", id="tidewatch")), author="oli", reason="Back")

    assert [(event.revision.number, event.what) for event in history_of(candidate, "tides").events] == [
        (1, "Added"),
        (2, "Corrected"),
        (4, "Reworded"),
        (5, "Hidden"),
        (6, "Removed"),
        (7, "Added, hidden"),
    ]
    assert history_of(candidate, "unknown").events == []


def test_old_versions_are_found_on_sent_and_newest_resumes(candidate, run_posting, revise, run_again):
    sent, unsent, remade = (run_posting(BACKEND_JOB.model_copy(update={"company_name": name})) for name in "ABC")
    JobPosting.objects.filter(pk=sent.posting_id).update(stage="applied", sent_run=sent)
    revision = revise(CorrectFact(fact="tracking", text="Built a tracking API in Python and Django."))
    run_again(remade)

    texts = outdated_texts(history_of(candidate, "tracking"), revision.inputs, "tracking")

    assert withdrawn_by(revision.edits, revision.parent) == {"tracking": texts}
    assert list(sent_with(candidate, "tracking", texts)) == [sent]
    assert list(unsent_with(candidate, "tracking", texts)) == [unsent]


def test_finishing_twice_records_the_facts_once(run_posting):
    run = run_posting()

    assert not finish(run, run.report)
    cited = sorted(fact.id for line in run.report.lines for fact in line.facts)
    assert sorted(run.printed_facts.values_list("fact", flat=True)) == cited
