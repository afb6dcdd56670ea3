import pytest

from feedback.sweep.proposers.repeats import _roles
from feedback.sweep.questions import dismiss, open_questions
from pool.errors import ConflictError
from tests.feedback.sweep.reviews import reviewed, summaries, swept
from tests.sample_jobs import edit

NEEDS_KAFKA = "Requirements:\n- Python, Django and PostgreSQL\n- Experience with Kafka\n"


def test_titles_that_are_wrongly_skipped_become_one_role(candidate):
    remarks = [
        *reviewed(candidate, title="Senior Data Analyst, Pricing"),
        *reviewed(candidate, title="Marketing Data Analyst II"),
    ]

    (proposal,) = swept(candidate).proposals.all()

    assert [(one.field, one.value) for one in proposal.edits] == [("target_roles", "Data Analyst")]
    assert set(proposal.evidence.all()) == set(remarks)
    assert proposal.proposer == "rules"
    assert proposal.expected.startswith("Of 2 past jobs, 2 better and none worse: +")


def test_one_wanted_job_is_enough_for_a_role_unless_it_does_harm(candidate):
    reviewed(candidate, title="Data Analyst")
    reviewed(candidate, title="Security Architect")
    reviewed(candidate, title="Security Architect", decision="skip")

    record = swept(candidate)

    assert summaries(record) == ["Add “Data Analyst” to the roles wanted."]
    assert "A wanted Data Analyst job is skipped." in record.repeats


def test_a_strict_pass_score_does_not_hide_the_harm_that_a_role_would_do(candidate):
    edit(candidate, op="set_policy", field="screening.pass_score", value=100)
    reviewed(candidate, title="Data Analyst")
    reviewed(candidate, title="Security Architect")
    reviewed(candidate, title="Security Architect", decision="skip")

    assert summaries(swept(candidate)) == ["Add “Data Analyst” to the roles wanted."]


def test_one_unwanted_job_is_not_a_pattern(candidate):
    reviewed(candidate, decision="skip")

    assert summaries(swept(candidate)) == []


@pytest.mark.parametrize(
    ("titles", "roles"),
    [
        (["RESEARCH AND ENGINEER", "Certified Engineer", "Civil Engineer"], ["Civil Engineer"]),
        (["Engineer", "Civil Engineer", "Civil Engineer II"], ["Civil Engineer"]),
        (["Senior Electrician", "Marine Electrician"], ["Electrician"]),
        (["Registered Nurse", "Senior Accountant"], ["Registered Nurse", "Accountant"]),
        (["Software Engineer", "Software Engineer II", "DevOps Engineer"], ["Software Engineer"]),
    ],
)
def test_a_role_is_no_broader_than_the_titles_need_and_stands_for_its_neighbours(titles, roles):
    assert [repeat.subject for repeat in _roles({title: title for title in titles})] == roles


def test_a_role_that_would_let_in_more_unwanted_jobs_is_not_offered(candidate):
    reviewed(candidate, 2, title="Data Analyst")
    reviewed(candidate, 3, title="Data Analyst", decision="skip")

    assert summaries(swept(candidate)) == []


def test_one_wanted_job_is_enough_for_a_place(candidate):
    edit(candidate, op="set_profile", field="search.places", value=["Tacoma, WA"])
    reviewed(candidate, location="Denver, CO", more="\nThis role is on-site.")

    (proposal,) = swept(candidate).proposals.all()

    assert proposal.edits[0].field == "search.places"
    assert "Denver" in proposal.edits[0].value


def test_a_role_that_keeps_passing_wrongly_is_ruled_out(candidate):
    reviewed(candidate, 2, title="Payments Software Engineer", decision="skip")
    reviewed(candidate, 2)

    assert summaries(swept(candidate)) == ["Rule out work as “Payments Software Engineer”."]


def test_a_fact_that_keeps_being_unwanted_becomes_a_lesson_for_their_role(candidate):
    reviewed(candidate, 2, omits=["mentoring"])

    (proposal,) = swept(candidate).proposals.all()

    lesson = proposal.edits[0].lesson
    assert (lesson.kind, lesson.fact, lesson.when.roles) == ("avoid_fact", "mentoring", ("Backend Engineer",))


def test_a_fact_that_keeps_being_asked_for_is_preferred_for_every_job(candidate):
    reviewed(candidate, 2, shows=["tides"])
    reviewed(candidate, shows=["tides"], title="Data Analyst")

    assert summaries(swept(candidate)) == [
        "Use “Wrote a tide forecast service that caches readings in Redis.” for every job.",
        "Add “Data Analyst” to the roles wanted.",
    ]


def test_a_clearance_is_asked_about_and_never_claimed(candidate):
    edit(candidate, op="add_to_profile", field="authorization.citizen_of", value="US")
    reviewed(candidate, 2, more="\nRequirements:\n- Must hold an active Secret security clearance")

    assert summaries(swept(candidate)) == []
    (question,) = open_questions(candidate)
    assert question.text.startswith("Is this true? The candidate holds an active security clearance.")
    assert question.answered_in == "profile"


def test_a_repeated_gap_is_asked_once_and_settled_by_evidence(candidate):
    reviewed(candidate, 3, job_description=NEEDS_KAFKA)
    swept(candidate)
    swept(candidate)
    (question,) = open_questions(candidate)
    assert question.text.startswith("3 wanted jobs require")
    assert "Kafka" in question.text

    edit(candidate, op="add_fact", role="larkspur-role", text="Moved depot events onto Kafka.")
    edit(candidate, op="add_to_profile", field="skills.provable.Backend", value="Kafka")
    swept(candidate)

    assert not open_questions(candidate)


def test_a_skill_that_may_never_be_claimed_is_not_asked_about(candidate):
    edit(candidate, op="add_to_profile", field="skills.never_claim", value="kafka")
    reviewed(candidate, 3, job_description=NEEDS_KAFKA)

    assert not swept(candidate).questions.all()


def test_a_dismissed_question_returns_only_when_its_evidence_doubles(candidate):
    reviewed(candidate, 3, job_description=NEEDS_KAFKA)
    question = swept(candidate).questions.get()
    dismiss(question, author="oli")
    with pytest.raises(ConflictError, match="already dismissed"):
        dismiss(question, author="oli")

    reviewed(candidate, 2, job_description=NEEDS_KAFKA)
    assert not swept(candidate).questions.all()
    reviewed(candidate, job_description=NEEDS_KAFKA)
    assert swept(candidate).questions.count() == 1
