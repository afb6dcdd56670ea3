"""A job copied from a site, with its buttons and counters, and the pages that are copied in its place."""

import pytest

from hermes_resume.engine.posting.other_pages import why_not_a_posting
from hermes_resume.engine.posting.reader import read_posting
from hermes_resume.engine.values.posting import Posting

BODY = "\n\nYou will keep the ovens going from dawn.\nRequirements\n- Two years in a kitchen"


def read(heading):
    return read_posting(Posting(job_description=heading.replace(" // ", "\n") + BODY))


@pytest.mark.parametrize("title", ["Pastry Chef", "Dough Wrangler"])
@pytest.mark.parametrize(
    ("layout", "place"),
    [
        ("{title} // Wren Bakery // {place} // Full-time", "Hood River, OR"),
        ("{title} // Wren Bakery · {place}", "Greater Chicago Area"),
        ("{title} // Wren Bakery, {place}", "Elwood, IL"),
        ("{title} // Wren Bakery - {place}", "Columbus, OH (Hybrid)"),
        (
            "Skip to main content // My Network // Jobs // 3 // Messaging // Wren Bakery logo // Wren Bakery // "
            "Share // Show more options // {title} // {place} · Reposted 2 days ago · 100 people clicked apply // "
            "Promoted by hirer · Responses managed off LinkedIn // Save {title} at Wren Bakery // About the job",
            "London, England, United Kingdom",
        ),
        ("Wren Bakery // Share // {title} // {place} · 1 week ago · 9 applicants // Easy Apply", "Denver, CO"),
        (
            "{title}- job post // Wren Bakery // 3.9 // 3.9 out of 5 stars // {place} // $21 an hour - Part-time",
            "12 Mill Street, Denver, CO 80202",
        ),
        ("Wren Bakery // 4.1★ // {title} // {place} // $50K - $60K (Employer est.) // Easy Apply", "Austin, TX"),
        (
            "{title} // Posted 3 March by Wren Bakery // Easy Apply // £28,000 per annum // {place}",
            "Leeds, West Yorkshire",
        ),
        ("{title} // Wren Bakery // 3.4 // 12 reviews · View all jobs // {place} // Full time", "Parramatta NSW 2150"),
        ("{title} // Wren Bakery // Apply for this job // {place}", "Kettering, NN16 8UZ"),
        (
            "Gigboard logo // Jobs // For Recruiters // Log in // Sign up // {title} // Wren Bakery  {place}",
            "Boise, ID",
        ),
        ("{title} - (250001KX) // at Wren Bakery (View all jobs) // {place}", "Oakland, California"),
        ("{title} // Wren Bakery3.9214 Reviews // Apply externally // {place}", "Pune"),
        ("Job title // {title} // Employer name // Wren Bakery // Location // {place}", "Little Snoring"),
    ],
)
def test_a_sites_layout(layout, place, title):
    reading = read(layout.format(title=title, place=place))
    assert (reading.title, reading.company, reading.location) == (title, "Wren Bakery", place)


def test_the_heading_gives_the_place_and_the_kind_of_work():
    reading = read("Baker // Wren Bakery // London, UK · 2 days ago // Hybrid · Contract")
    assert (reading.countries, reading.places) == (("GB",), ("London, United Kingdom",))
    assert (reading.workplace, reading.employment_type) == ("hybrid", "contract")


def test_a_one_line_advert():
    reading = read("Barista wanted at Wren & Tern, Tucson, AZ. Mornings only, with tips.")
    assert (reading.title, reading.company, reading.location) == ("Barista", "Wren & Tern", "Tucson, AZ")


def test_fields_with_no_employer():
    reading = read(
        "Baker // Apply // locations // Reno, NV // Boise, ID // time type // Part time // posted on // Today"
    )
    assert (reading.company, reading.location, reading.employment_type) == ("", "Reno, NV; Boise, ID", "part_time")


@pytest.mark.parametrize(
    "heading",
    [
        "Site Engineer // Reliability // Denver, CO",
        "Site Engineer // Denver, CO // Engineering – Platform / // Full-time /",
        "Site Engineer // Orion Team // Denver, CO",
        "Site Engineer // Department: Orion // Denver, CO",
        "Site Engineer // Reports to // Dana Whitlock // Denver, CO",
        "Site Engineer // ABOUT THE DEPARTMENT // It keeps the lights on.",
        "Site Engineer // Reliability is the first thing that a customer sees.",
        "Site Engineer // Apply now // Denver, CO",
    ],
)
def test_a_team_a_person_or_a_button_is_no_employer(heading):
    reading = read(heading)
    assert (reading.title, reading.company) == ("Site Engineer", "")


def test_what_a_source_says_outranks_the_heading():
    text = "Baker\nWren Bakery\nDenver, CO" + BODY
    reading = read_posting(Posting(job_description=text, company_name="Tern", location="Paris, France"))
    assert (reading.company, reading.location, reading.countries) == ("Tern", "Paris, France", ("FR",))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (
            "Sign in // Stay updated on your professional world // Email or phone // Password // Forgot password?",
            "sign-in",
        ),
        ("Please log in to view this job.", "sign-in"),
        ("Baker // Wren Bakery // This job is no longer available. // Similar jobs // Chef // Cook", "closed"),
        ("Sorry, this position has been filled.", "closed"),
        ("404 // The page you are looking for doesn't exist.", "wasn't found"),
        ("Just a moment... // Verify you are human by completing the action below.", "access"),
        ("Life at Wren // We believe that good bread brings a town together. // See our open roles", "careers"),
        (
            "Open positions // Baker // Leeds // Pastry Chef // York // Van Driver // Hull // Shop Manager // Leeds",
            "list",
        ),
        ("https://example.com/jobs/1 // https://example.com/jobs/2", "list"),
        (
            "Create account // Password requirements: // Eight characters // Password // Forgot your password?",
            "sign-in",
        ),
        ("Thank you for applying! // We have received your application for Baker.", "receipt"),
        ("Home // About us // Careers // Blog // Contact", "list"),
    ],
)
def test_another_page_is_named(text, kind):
    assert kind in why_not_a_posting(text.replace(" // ", "\n"))


@pytest.mark.parametrize(
    "text",
    [
        "Baker",
        "Python, SQL, Docker",
        "Dishwasher wanted, evenings. Call Sam.",
        "Sign in // Baker // Wren Bakery // Bake bread from five each morning. // Forgot password?",
        "Help Desk Technician // Reset passwords and help staff sign in.",
        "Receptionist // Sign in visitors and answer the phone.",
        "Baker // Open until the position is filled.",
        "Baker // No longer accepting applications" + BODY,
        "We need a baker for weekends. See our other open roles too.",
        "Now hiring // Baker // Cook // Cashier // Driver // Weekend shifts at $18 an hour, starting in May.",
    ],
)
def test_a_short_posting_passes(text):
    assert why_not_a_posting(text.replace(" // ", "\n")) == ""


@pytest.mark.parametrize(
    ("fields", "workplace"),
    [
        ("Remote job // No", "onsite"),
        *((f"Remote{mark} // No", "onsite") for mark in ("", ":", "?")),
        ("Remote job // No // Telework eligible // Yes—as the agency decides.", "hybrid"),
        ("Remote job // Yes // Telework eligible // No", "remote"),
    ],
)
def test_a_label_is_read_with_the_answer_under_it(fields, workplace):
    denied = "Internship // No // US citizenship required // No // Security clearance // Not Required"
    reading = read(f"Baker // Wren Bakery // Denver, CO // {fields} // {denied}")
    assert (reading.company, reading.workplace, reading.employment_type) == ("Wren Bakery", workplace, None)
    assert (reading.citizenship_required, reading.clearance) == (False, "none")


@pytest.mark.parametrize(
    ("heading", "employer"),
    [
        ("Tidewater Lodge // Share // Show more options // Front Office Manager", "Tidewater Lodge"),
        ("Front Office Manager // Tidewater Lodge", "Tidewater Lodge"),
        ("Front Office Manager // Customer Service", ""),
        ("Gigboard // Jobs // Sign in // Front Office Manager", ""),
    ],
)
def test_counters_end_a_heading_that_has_no_place(heading, employer):
    reading = read(f"{heading} // 2 days ago · 48 applicants // Apply // Save // About the job")
    assert (reading.title, reading.company) == ("Front Office Manager", employer)
