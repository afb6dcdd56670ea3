from django.urls import reverse

from feedback.sweep.sweeping import sweep_schedule
from tests.feedback.sweep.reviews import reviewed, swept
from tests.people import client_of, member


def page(name, *more):
    return reverse(name, args=["noor", *more])


def test_an_operator_sweeps_and_sees_what_was_drafted(candidate, finish_tasks):
    client = client_of(member(candidate))
    reviewed(candidate, 2, title="Data Analyst")
    assert "No sweep has run yet" in client.get(page("sweep")).text

    assert "Sweeping." in client.post(page("sweep-start"), follow=True).text
    finish_tasks()

    shown = client.get(page("sweep")).text
    assert "Add “Data Analyst” to the roles wanted." in shown
    assert "2 wanted Data Analyst jobs are skipped." in shown
    assert "Sweeping." not in shown


def test_the_schedule_is_set_paused_and_refuses_nonsense(candidate):
    client = client_of(member(candidate))

    assert client.post(page("sweep-schedule"), {"hours": 0}).status_code == 422
    assert sweep_schedule(candidate) is None
    assert "Every 6 hours" in client.post(page("sweep-schedule"), {"hours": 6}, follow=True).text
    assert "Resume</button>" in client.post(page("sweep-schedule"), {"hours": 6, "pause": ""}, follow=True).text
    assert sweep_schedule(candidate).next_at is None


def test_a_question_waits_in_the_inbox_until_it_is_dismissed(candidate):
    client = client_of(member(candidate))
    reviewed(candidate, 3, job_description="Requirements:\n- Python, Django and PostgreSQL\n- Kafka")
    question = swept(candidate).questions.get()

    inbox = client.get(page("inbox")).text
    assert question.text in inbox
    assert f'href="{page("setup-evidence")}">Answer' in inbox
    assert question.text not in client.post(page("dismiss-question", question.pk), follow=True).text
