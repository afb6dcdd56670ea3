import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_resume.engine.write.resume_form import resume_form


@pytest.mark.parametrize(
    ("sentence", "bullet"),
    [
        ("I rebuilt the kiln schedule.", "Rebuilt the kiln schedule"),
        ("I also coached the debate club.", "Coached the debate club"),
        ("Then I audited the petty cash.", "Audited the petty cash"),
        ("I have trained 12 welders.", "Trained 12 welders"),
        ("I’ve also written 30 grant reports.", "Wrote 30 grant reports"),
        ("I wrote a safety talk and have given it to 80 drivers.", "Wrote a safety talk and gave it to 80 drivers"),
        ("I had the supplier replace 40 valves.", "Had the supplier replace 40 valves"),
        ("I teach algebra to 120 pupils.", "Teach algebra to 120 pupils"),
        ("I am responsible for payroll.", "Responsible for payroll"),
        ("I was promoted to head chef.", "Promoted to head chef"),
        ("I was the site's fire warden.", "Served as the site's fire warden"),
        ("As shift lead, I opened the store.", "As shift lead, opened the store"),
        ("In 2022 I closed 14 deals.", "In 2022, closed 14 deals"),
        ("Covered the front desk, where I took bookings.", "Covered the front desk, taking bookings"),
        ("I mapped the routes and I cut fuel use by 9%.", "Mapped the routes and cut fuel use by 9%"),
        ("Complaints halved and I won the service award.", "Complaints halved; won the service award"),
        ("I ran the stocktake. I found 200 strays.", "Ran the stocktake. Found 200 strays"),
        ("Raised my students' pass rate to 91%.", "Raised the students' pass rate to 91%"),
        ("Rewrote our returns policy for my manager.", "Rewrote the returns policy for the manager"),
        ("Closed 3 sales in my first week.", "Closed 3 sales in the first week"),
        ("Ran the night shift on my own.", "Ran the night shift independently"),
        ("reconciled 9 accounts", "Reconciled 9 accounts"),
    ],
)
def test_a_sentence_loses_its_subject(sentence, bullet):
    assert resume_form(sentence) == bullet


@pytest.mark.parametrize(
    ("sentence", "bullet"),
    [
        ("We cut waste by 30%.", "Jointly cut waste by 30%"),
        ("A colleague and I built the rota.", "With a colleague, built the rota"),
        ("My manager and I chose the vendor.", "With the manager, chose the vendor"),
        ("I was mentored by a partner.", "Was mentored by a partner"),
        ("I helped draft the budget.", "Helped draft the budget"),
        ("Published my first paper.", "Published a first paper"),
    ],
)
def test_the_claim_does_not_grow(sentence, bullet):
    assert resume_form(sentence) == bullet


@pytest.mark.parametrize(
    "text",
    [
        "Staffed a Level I trauma centre and a Title I school",
        "Ran Phase II and I trials",
        "Stocked aisles H, I and J",
        "Maintained the tool that Priya and I wrote",
        "Returned to the ward where I trained",
        "Wrote the leaflet “Where is my refund, I asked”",
        "Moved My Health Portal to MySQL",
        "dbt models cut the close to 2 days",
        "I/O wait fell by 40%",
        "Finished deliveries by 7 a.m.",
        "הובלתי צוות של 5 מהנדסים",
    ],
)
def test_what_cannot_safely_change_stays(text):
    assert resume_form(text) == text


WORDS = ["I", "We", "my", "our", "and", "where", "have", "was", "the", "led", "built", "12", "4.5%", ",", ".", ";", '"']


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=12).map(" ".join))
def test_numbers_always_survive_in_order(text):
    bullet = resume_form(text)
    assert bullet
    assert re.findall(r"\d+", bullet) == re.findall(r"\d+", text)
