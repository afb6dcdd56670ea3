import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from feedback.history import reruns
from hermes_resume.runs.models import Run
from hermes_resume.web.setup import confirming
from hermes_resume.web.setup.first_steps import first_steps
from pool.confirming import waiting_lines
from pool.ids import line_key
from pool.revisions import current_revision
from tests.conftest import BACKEND_JOB, NURSING_JOB
from tests.sample_jobs import edit, job_like, run_again, set_gate
from tests.web.setup.browsing import OpenForm, now, press, url_of

BAKED, CUT, PAY = "Baked 900 loaves a night", "Cut flour waste from 9% to 4%", "My salary was $41,000, keep it private"


def paste(client, *lines, label="Millrace", query=""):
    bullets = "\n".join(f"- {line}" for line in lines)
    return OpenForm(client, "entry-new", query=query).save(label=label, title="Baker", bullets=bullets)


def ticks(page):
    return {row["line"].item.text: row["is_ticked"] for row in page.context["lines"]}


def answer(client, page, *ticked):
    data = {"shown": " ".join(map(line_key, ticks(page))), "line": list(map(line_key, ticked))}
    return client.post(f"{url_of('confirm')}?{page.request['QUERY_STRING']}", data, follow=True)


def waiting(candidate):
    return [line.item.text for line in waiting_lines(now(candidate))]


def printing(candidate):
    return [fact.text for fact in now(candidate).entries[-1].roles[0].facts if not fact.hidden]


def unconfirm_all(candidate):
    lines = [line_key(placed.fact.text) for placed in now(candidate).placed_facts()]
    edit(candidate, op="confirm_lines", lines=lines, confirmed=False)


def test_a_paste_leads_to_the_screen_and_only_what_is_ticked_prints(operator, candidate):
    page = paste(operator, BAKED, CUT, PAY)
    assert ticks(page) == {BAKED: True, CUT: True, PAY: False}
    assert page.context["lines"][2]["line"].doubt in page.text
    assert not first_steps(candidate)[1].is_done

    done = answer(operator, page, BAKED)

    assert (waiting(candidate), printing(candidate)) == ([], [BAKED])
    assert done.request["PATH_INFO"] == reverse("setup-entry", args=["noor", "millrace"])
    assert first_steps(candidate)[1].is_done


def test_a_doubtful_line_that_is_ticked_prints(operator, candidate):
    answer(operator, paste(operator, PAY), PAY)
    assert (waiting(candidate), printing(candidate)) == ([], [PAY])


def test_an_upload_waits_too(operator, candidate):
    file = SimpleUploadedFile("mill.md", f"company: Mill\ntitle: Baker\n\n## What was done\n- {BAKED}\n".encode())
    assert ticks(OpenForm(operator, "upload").save(markdown=[file])) == {BAKED: True}


def test_only_the_lines_that_were_shown_are_answered(operator, candidate):
    page = paste(operator, BAKED)
    paste(operator, CUT, label="Quern")
    assert ticks(answer(operator, page, BAKED, CUT)) == {CUT: True}
    assert (waiting(candidate), printing(candidate)) == ([CUT], [CUT])


def test_only_new_lines_are_asked_again_and_a_no_is_not_lost(operator, candidate):
    answer(operator, paste(operator, BAKED, CUT), BAKED)
    assert list(ticks(paste(operator, BAKED, CUT, label="Quern"))) == [CUT]


def test_the_same_words_under_two_jobs_are_asked_once(operator, candidate):
    paste(operator, BAKED)
    page = paste(operator, BAKED, label="Quern")
    assert len(page.context["lines"]) == 1
    answer(operator, page)
    assert [placed.fact.hidden for placed in now(candidate).placed_facts() if placed.fact.text == BAKED] == [True] * 2


def test_an_answer_that_comes_second_is_never_dropped_in_silence(operator, candidate):
    page = paste(operator, BAKED, CUT)
    answer(operator, page, BAKED, CUT)
    assert answer(operator, page, BAKED, CUT).status_code == 200
    refused = answer(operator, page, BAKED)
    assert (refused.status_code, f"“{CUT}” has been answered already" in refused.text) == (422, True)
    assert current_revision(candidate).number == 3


def test_a_pool_too_long_for_one_form_is_asked_in_parts(operator, candidate, monkeypatch):
    monkeypatch.setattr(confirming, "MAX_LINES", 1)
    page = paste(operator, BAKED, CUT)
    assert ticks(answer(operator, page, BAKED)) == {CUT: True}


def test_a_fact_typed_or_chosen_by_hand_is_confirmed_at_once(operator, candidate):
    paste(operator, BAKED, CUT, PAY)
    role = now(candidate).entries[-1].roles[0]
    OpenForm(operator, "evidence", "new-fact.larkspur-role").save(text=BAKED)
    OpenForm(operator, "evidence", "new-fact.larkspur-role").save(text="Ran 9 drills")
    press(operator, candidate, "evidence", "promote", f"note.{role.notes[0].id}")
    assert waiting(candidate) == [CUT]


def test_pages_link_to_the_screen_only_while_lines_wait(operator, reviewer, candidate, run_posting):
    unconfirm_all(candidate)
    held = reverse("run", args=[run_posting().pk])
    pages = [held, url_of("evidence"), *(reverse(name, args=["noor"]) for name in ("setup", "jobs"))]
    for page in pages:
        assert url_of("confirm") in operator.get(page).text, page
        assert "to be confirmed by an operator" in reviewer.get(page).text, page
    assert operator.get(url_of("evidence")).text.count("Not confirmed") == 5

    answer(operator, operator.get(url_of("confirm")))

    assert not any("to be confirmed" in operator.get(page).text for page in pages)


@pytest.mark.parametrize("batch", [1, 100])
def test_one_click_reruns_the_jobs_that_were_held_for_it(
    operator, candidate, run_posting, finish_runs, finish_tasks, monkeypatch, batch
):
    monkeypatch.setattr(reruns, "JOBS_A_BATCH", batch)
    set_gate(candidate, min_lines=20)
    too_short = run_posting(BACKEND_JOB.model_copy(update={"company_name": "Quern"}))
    set_gate(candidate, min_lines=1)
    unconfirm_all(candidate)
    held = run_posting()
    twin = job_like(held, "Python Engineer", 70)
    forced = run_again(run_posting(NURSING_JOB), finish_runs, force=True)
    assert {run.status for run in (too_short, held, twin, forced)} == {"held"}

    page = operator.get(url_of("confirm"))
    assert "3 resumes were held" in answer(operator, page, *ticks(page)).text
    for _ in range(2):
        operator.post(reverse("rerun-held", args=["noor"]))
    finish_tasks()
    finish_runs()

    again = Run.objects.filter(revision=current_revision(candidate))
    assert sorted((run.posting_id, run.status) for run in again) == sorted(
        (run.posting_id, "ready") for run in (held, twin, forced)
    )


def test_settling_a_doubt_offers_to_rerun_what_it_held(operator, candidate, run_posting, finish_runs):
    title = now(candidate).entries[0].roles[0].title
    doubt = {"id": "title", "about": "larkspur-role", "field": "title", "value": title, "question": "Is it?"}
    edit(candidate, op="add_item", type="doubt", value=doubt)
    held = run_posting()
    assert "Rerun that job" not in operator.get(url_of("evidence")).text

    press(operator, candidate, "evidence", "settle", "doubt.title")
    assert "Rerun that job" in operator.get(url_of("evidence")).text
    operator.post(reverse("rerun-held", args=["noor"]))
    finish_runs()

    assert (held.status, Run.objects.get(revision=current_revision(candidate)).status) == ("held", "ready")
