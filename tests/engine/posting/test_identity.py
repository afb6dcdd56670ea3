"""Which job a posting is: its title, employer, level, place and language."""

import pytest
from pydantic import ValidationError

from hermes_resume.engine.posting.level import title_level
from hermes_resume.engine.posting.reader import read_posting
from hermes_resume.engine.values.posting import Posting


def read(text, **fields):
    return read_posting(Posting(job_description=text, **fields))


@pytest.mark.parametrize(
    ("text", "title", "company"),
    [
        ("Job title: Pastry Chef\nCompany: Wren Bakery\nBake daily.", "Pastry Chef", "Wren Bakery"),
        ("# Pastry Chef at Wren Bakery\nBake daily.", "Pastry Chef", "Wren Bakery"),
        ("Wren Bakery | Pastry Chef | Leeds\nBake daily.", "Pastry Chef", "Wren Bakery"),
        ("Wren Bakery is hiring a Pastry Chef to bake daily.", "Pastry Chef", "Wren Bakery"),
        ("Pastry Chef at Wren Bakery, Hood River, OR\nBake daily.", "Pastry Chef", "Wren Bakery"),
        ("Pastry Chef at Wren Bakery (Remote)\nBake daily.", "Pastry Chef", "Wren Bakery"),
        ("Job title: Pastry Chef\nCompany: Wren, LLC - Berlin, Germany\nBake daily.", "Pastry Chef", "Wren, LLC"),
        ("Pastry Chef at Hale, Jordan & Wells\nBake daily.", "Pastry Chef", "Hale, Jordan & Wells"),
        ("You will report to the Head Chef.", "", ""),
    ],
)
def test_bare_text_gives_its_title_and_employer(text, title, company):
    reading = read(text)
    assert (reading.title, reading.company) == (title, company)


@pytest.mark.parametrize(
    ("title", "level"),
    [
        ("Sr. Accountant", "senior"),
        ("Analyst II", "mid"),
        ("Senior Design Intern", "intern"),
        ("Staff Engineer", "staff"),
        ("Engineering Manager", "manager"),
        ("Head of Finance", "director"),
        ("Staff Nurse", None),
        ("Product Manager", None),
        ("Senior Living Cook", None),
        ("Assistant to the CEO", None),
        ("Junior/Senior Developer", None),
        ("Analyst I, II", None),
        ("Engineer / Senior Engineer", None),
        ("Lead Teacher", None),
        ("Software Engineer, Ads Manager", None),
        ("Data Analyst, Office of the CFO", None),
    ],
)
def test_level(title, level):
    assert title_level(title) == level


@pytest.mark.parametrize(
    ("text", "fields", "countries"),
    [
        ("Bake daily.", {"location": "Leeds, UK"}, ("GB",)),
        ("Location: Lyon, France", {"location": "N/A"}, ("FR",)),
        ("Bake daily.", {"title": "Baker (Canada)"}, ("CA",)),
        ("The role is based in Dublin.", {}, ("IE",)),
        ("You need the right to work in New Zealand.", {}, ("NZ",)),
        ("This is a remote job. We are a bakery in Berlin.", {}, ()),
        ("We have customers in Japan.", {}, ()),
        ("You have a background in IT.", {}, ()),
    ],
)
def test_countries(text, fields, countries):
    assert read(text, **fields).countries == countries


@pytest.mark.parametrize(
    ("text", "readable"),
    [
        ("Wir suchen eine Bäckerin für die Frühschicht, und das Team ist klein.", False),
        ("Nous cherchons une boulangère pour le matin, avec des horaires fixes.", False),
        ("朝のパン作りを担当する方を募集しています。経験は問いません。", False),
        ("Ищем пекаря в утреннюю смену.", False),
        ("Python, SQL, Docker", True),
        ("You will bake for our café in São Paulo.", True),
    ],
)
def test_language(text, readable):
    assert read(text).readable is readable


@pytest.mark.parametrize(
    "page",
    [
        '<div id="root"></div><script src="app.js"></script>',
        "<div></div><script>start('You will plan routes for all of our many depots')</script>",
        "<title>Careers</title><noscript>Turn on JavaScript.</noscript><div>Loading…</div><SCRIPT>go()</SCRIPT>",
        "<p>&nbsp;</p>",
    ],
)
def test_a_page_with_no_text_asks_for_the_pasted_text(page):
    with pytest.raises(ValidationError, match="paste"):
        Posting(job_description=page)


def test_a_script_beside_the_text_is_no_obstacle():
    text = "<script>go()</script><p>You have 4 years of experience planning routes for a fleet of vans.</p>"
    assert read(text).min_years == 4
