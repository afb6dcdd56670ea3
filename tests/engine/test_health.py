from datetime import timedelta

from hermes_resume.engine.health import pool_health
from hermes_resume.engine.pipeline import assess
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.report import RunOptions
from tests.builders import fact, inputs, job, note, sample_inputs
from tests.conftest import NURSING_JOB, TODAY


def subjects(given, reports=()):
    return {topic.name: [found.subject for found in topic.findings] for topic in pool_health(given, reports, TODAY)}


def report_of(posting):
    return assess(sample_inputs(), posting, RunOptions(as_of=TODAY))


def requiring(*skills):
    asks = "".join(f"- Experience with {skill}\n" for skill in ("Python", "Django", *skills))
    return report_of(Posting(title="Backend Engineer", job_description=f"Requirements:\n{asks}"))


def test_a_sound_pool_has_nothing_to_mend():
    assert subjects(inputs(job("Cut Python build time by 40%."), skills={"provable": {"Tools": ["Python"]}})) == {}


def test_a_fact_with_no_outcome_is_listed_unless_hidden_or_followed_by_one():
    facts = [
        "Maintained the billing service.",
        "Automated the insurer report, returning 3 days a month to finance.",
        fact("Wrote the holiday rota.", hidden=True),
        fact("Built a label printer queue.", id="queue"),
        fact("It cut waiting time by 30%.", follows="queue"),
    ]
    assert subjects(inputs(job(*facts))) == {"facts": ["Maintained the billing service."]}


def test_a_skill_needs_a_fact_under_any_of_its_names():
    given = inputs(job("Cut Postgres load by 20%."), skills={"provable": {"Tools": ["PostgreSQL", "Kafka"]}})
    assert subjects(given) == {"skills": ["Kafka"]}


def test_only_asides_wait_among_the_notes():
    notes = [note("The rota was a mess.", kind="aside"), note("Sales owned pricing.", kind="ownership")]
    assert subjects(inputs(job(notes=notes))) == {"asides": ["The rota was a mess."]}


def test_certificates_come_first_and_soonest_first_unless_renewed():
    days = [("ACLS", 90), ("PALS", 91), ("BLS", -1), ("CCRN", -5), ("CCRN", 700)]
    held = [{"name": name, "expires": TODAY + timedelta(days=left)} for name, left in days]
    found = subjects(inputs(job("Maintained the ward's stock."), certifications=[*held, {"name": "CPR"}]))
    assert next(iter(found.items())) == ("certificates", ["BLS", "ACLS"])


def test_gaps_are_ranked_by_jobs_and_ignore_jobs_in_another_field():
    reports = [requiring("Terraform", "Kafka"), requiring("Kafka"), report_of(NURSING_JOB)]
    assert next(iter(subjects(sample_inputs(), reports).items())) == ("gaps", ["Kafka", "Terraform"])


def test_a_gap_goes_once_it_is_filled_or_disowned():
    since = inputs(job("Cut Kafka lag by 60%."), skills={"never_claim": ["Terraform"]})
    assert subjects(since, [requiring("Terraform", "Kafka")]) == {}
