"""A posting through the engine and the loopback endpoint."""

from datetime import date

from hermes_resume.engine.llm.endpoint import ask
from hermes_resume.engine.pipeline import next_question, tailor
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.report import RunOptions
from hermes_resume.engine.values.wording import WordingDecision
from tests.builders import sample_inputs

BACKEND = Posting(title="Backend Engineer", job_description="Requirements\n- Python\n- PostgreSQL\n- Elixir")
TRACKING = "Built a shipment tracking API for 300 depots in Python and Django"
QUERIES = "Rewrote the slowest reports, cutting PostgreSQL query time by 45%"


def options_for(endpoint, **fields):
    return RunOptions(**{"as_of": date(2026, 6, 1), "model": endpoint.settings, "force": True, **fields})


def consult(inputs, posting, options):
    calls = []
    while not any(call.error for call in calls) and (question := next_question(inputs, posting, options, calls)):
        calls.append(ask(options.model, question))
    return calls


def run(endpoint, inputs=None, posting=BACKEND, **fields):
    inputs, options = inputs or sample_inputs(), options_for(endpoint, **fields)
    return tailor(inputs, posting, options, consult(inputs, posting, options)).report


def rerun(report, verdicts, inputs=None):
    """From the stored replies, with `verdicts` by rewording id."""
    decisions = [WordingDecision(id=id, text=by_id(report)[id].text, accepted=yes) for id, yes in verdicts.items()]
    options = report.options.model_copy(update={"wording": (*report.options.wording, *decisions)})
    return tailor(inputs or sample_inputs(), BACKEND, options, report.calls).report


def by_id(report):
    return {new.id: new for new in report.rewordings}


def printed(report):
    return {line.id: line.text for line in report.lines}


def failed_checks(report):
    return {result.check for result in report.gate if not result.passed}
