from datetime import timedelta

from hermes_resume.engine.advice.health import advice_topics
from tests.builders import fact, inputs, job
from tests.conftest import TODAY


def subjects(given, reports=()):
    return {topic.name: [found.subject for found in topic.findings] for topic in advice_topics(given, reports, TODAY)}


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


def test_certificates_come_first_and_soonest_first_unless_renewed():
    days = [("ACLS", 90), ("PALS", 91), ("BLS", -1), ("CCRN", -5), ("CCRN", 700)]
    held = [{"name": name, "expires": TODAY + timedelta(days=left)} for name, left in days]
    found = subjects(inputs(job("Maintained the ward's stock."), certifications=[*held, {"name": "CPR"}]))
    assert next(iter(found.items())) == ("certificates", ["BLS", "ACLS"])
