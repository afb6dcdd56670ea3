from django.urls import reverse

from hermes_resume.runs.models import CompleteResume
from tests.people import client_of, member


def test_a_reviewer_asks_for_a_letter_and_sees_its_sources(candidate, run_posting, finish_tasks):
    client, run = client_of(member(candidate, "reviewer")), run_posting()
    page, progress = reverse("letter", args=[run.id]), reverse("letter-progress", args=[run.id])
    assert f'formaction="{page}"' in client.get(reverse("run", args=[run.id])).text
    assert client.get(reverse("letter-pdf", args=[run.id])).url == page

    assert "Writing and checking" in client.post(page, follow=True).text
    assert client.get(progress).status_code == 204
    finish_tasks()

    assert client.get(progress)["HX-Refresh"] == "true"
    assert "“Built a shipment tracking API in Python and Django for 300 depots.”" in client.get(page).text


def test_the_complete_resume_is_made_by_the_worker_and_is_not_served_another_day(candidate, finish_tasks):
    client = client_of(member(candidate, "reviewer"))
    page, progress, pdf = (reverse(f"complete{end}", args=[candidate.slug]) for end in ("", "-progress", "-pdf"))
    assert f'action="{page}"' in client.get(reverse("setup-evidence", args=[candidate.slug])).text

    assert "Making and checking" in client.post(page, follow=True).text
    assert client.get(progress).status_code == 204
    finish_tasks()

    assert "Download PDF" in client.get(page).text
    assert "Noor-Vance-Resume.pdf" in client.get(pdf)["Content-Disposition"]
    assert client.get(pdf).content.startswith(b"%PDF")
    CompleteResume.objects.update(as_of="2020-01-01")
    assert client.get(pdf).url == page


def test_the_list_offers_its_own_filter_as_csv(candidate, run_posting):
    client, _ = client_of(member(candidate)), run_posting()
    link = reverse("jobs-csv", args=[candidate.slug])

    assert (
        f'href="{link}?search=marrow"' in client.get(reverse("jobs", args=[candidate.slug]), {"search": "marrow"}).text
    )
    assert b"Marrow Logistics" in client.get(link, {"search": "marrow"}).getvalue()
    assert b"Marrow Logistics" not in client.get(link, {"search": "fennel"}).getvalue()
