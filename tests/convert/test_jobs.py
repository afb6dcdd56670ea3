import pytest

from hermes_resume.convert import convert_resume
from pool.periods import format_period


def jobs(text):
    entries = convert_resume(f"Imre Calloway\n\nEXPERIENCE\n\n{text}".encode(), "resume.txt").inputs.entries
    return [
        (entry.company, role.title, format_period(role.period), [fact.text for fact in role.facts])
        for entry in entries
        for role in entry.roles
        if entry.is_job
    ]


@pytest.mark.parametrize(
    "heading",
    [
        "Line Cook, Quillon, Salem, OR (2019 - 2021)",
        "Quillon | Line Cook | 2019–21",
        "2019 to 2021    Line Cook at Quillon",
        "Quillon, Salem, OR — Line Cook\n2019 – 2021",
        "Line Cook\nQuillon · Full-time\n2019 - 2021 · 2 yrs 3 mos\nSalem, Oregon, United States",
        "Company: Quillon\nTitle: Line Cook\nDates: 2019 - 2021",
        "**Line Cook** Quillon 2019 - 2021",
        "Quillon (Remote)    2019 - 2021\nLine Cook",
        "Quillon\nA family restaurant with forty seats and a short menu.\n\nLine Cook, 2019 - 2021",
        "- **Line Cook**, Quillon (2019 - 2021)",
        "Line Cook / Quillon / 2019 - 2021",
        "Line Cook    Quillon    Salem, OR    2019 - 2021",
        "2019 - 2021\nLine Cook | Quillon | Salem, OR",
        "Quillon    Salem, OR\nLine Cook    2019 - 2021",
        "Line Cook\nQuillon - Salem, OR 97301\n2019 to 2021",
        "Line Cook, 2019 to 2021\nQuillon – Nether Wallop, Hampshire",
        "Line Cook, 2019 - 2021\nQuillon \uff0d Salem, OR",
        "Line Cook \u2502 Quillon \uff5c 2019 - 2021",
        "Line Cook @ Quillon [2019 - 2021]",
        "Line Cook, Quillon, Sweden (2019 - 2021)",
    ],
)
def test_a_heading_is_read_in_any_order(heading):
    assert jobs(f"{heading}\n- Weekly ordering") == [("Quillon", "Line Cook", "2019 – 2021", ["Weekly ordering"])]


def test_a_job_with_no_bullets_keeps_none_of_its_neighbours():
    assert jobs("Baker\nQuillon, 2021 - 2022\nCook\nTern, Inc., 2019 - 2021\n- Ran the grill") == [
        ("Quillon", "Baker", "2021 – 2022", []),
        ("Tern, Inc.", "Cook", "2019 – 2021", ["Ran the grill"]),
    ]


@pytest.mark.parametrize("employer", ["Quillon", "Quillon    2015 - 2022", "Quillon, Salem, OR"])
def test_roles_share_the_employer_above_them(employer):
    text = f"{employer}\nManager, Catering    2019 - 2022\n- Hired six\n\nCook    2015 - 2019\n- Ran the grill"
    assert jobs(text) == [
        ("Quillon", "Manager, Catering", "2019 – 2022", ["Hired six"]),
        ("Quillon", "Cook", "2015 – 2019", ["Ran the grill"]),
    ]


def test_a_sub_heading_does_not_end_its_job():
    text = "Cook, Quillon, 2019 - 2021\n- Ran the grill\n\nKey Achievements:\n- Cut waste\n\nWinter Menu\n- Wrote it"
    assert jobs(text) == [("Quillon", "Cook", "2019 – 2021", ["Ran the grill", "Cut waste", "Wrote it"])]


def test_a_wrapped_bullet_is_one_fact_and_years_in_it_start_no_job():
    text = "Cook, Quillon, 2019 - 2021\n• Led the 2019 - 2020 refit with the head chef and\n  two builders\n• Cut waste"
    assert jobs(text)[0][3] == ["Led the 2019 - 2020 refit with the head chef and two builders", "Cut waste"]


def test_lines_with_no_bullet_marks_are_facts():
    text = "Cook\nQuillon\n2021 - 2022\nRan the grill\nMenu planning\nBaker\nTern Foods\n2019 - 2021\nBaked bread daily"
    assert jobs(text) == [
        ("Quillon", "Cook", "2021 – 2022", ["Ran the grill", "Menu planning"]),
        ("Tern Foods", "Baker", "2019 – 2021", ["Baked bread daily"]),
    ]


def test_a_trailing_line_of_tools_is_no_part_of_the_next_heading():
    text = "Cook, Quillon, 2021 - 2022\n- Ran it\n\nPython, Go, Redis\n\nBaker, Tern Foods, 2019 - 2021\n- Baked it"
    assert [job[:2] for job in jobs(text)] == [("Quillon", "Cook"), ("Tern Foods", "Baker")]


def test_a_freelancer_is_not_given_the_employer_above():
    text = "Cook, Quillon, 2021 - 2022\n- Ran the grill\n\nFreelance Writer, 2019 - 2021\n- Wrote recipes"
    assert jobs(text)[1][:2] == ("Self-employed", "Freelance Writer")


def test_a_job_that_names_no_employer_is_not_given_its_neighbours():
    text = "Cook, Quillon, 2021 - 2022\n- Ran the grill\n\nTutor, 2019 - 2021\n- Taught algebra"
    assert jobs(text)[1][:2] == ("Employer not found", "Tutor")


def test_a_title_with_a_dash_keeps_the_employer_below_it():
    assert jobs("Cook — Pastry    2019 - 2021\nQuillon\n- Baked")[0][:2] == ("Quillon", "Cook — Pastry")


def test_a_lower_heading_is_no_part_of_the_jobs_own():
    assert jobs("### Quillon — Cook, 2019 - 2021\n#### Winter menu\n- Wrote it") == [
        ("Quillon", "Cook", "2019 – 2021", ["Wrote it"])
    ]


def test_a_terminals_colour_codes_hide_no_bullet():
    assert jobs("Cook, Quillon, 2019 - 2021\n\x1b[31m- Weekly ordering\x1b[0m")[0][3] == ["Weekly ordering"]


def test_an_employers_dates_go_to_its_only_role():
    about = "A family restaurant with forty seats and a short menu."
    text = (
        f"Quillon | 2021 - 2023\n{about}\n\nChef\n- Hired six\n\n"
        f"Tern | 2015 - 2021\n{about}\n\nBaker\n- Made bread\n\nCook\n- Ran the grill"
    )
    assert jobs(text) == [
        ("Quillon", "Chef", "2021 – 2023", ["Hired six"]),
        ("Tern", "Baker", "", ["Made bread"]),
        ("Tern", "Cook", "", ["Ran the grill"]),
    ]


@pytest.mark.parametrize("heading", ["EDUCAT ION", "E D U C A T I O N", "ED UC ATI ON"])
def test_a_heading_with_gaps_in_its_word_ends_the_jobs(heading):
    text = f"Cook, Quillon, 2019 - 2021\n- Ran the grill\n\n{heading}\n\nAlder College\nB.A., 2011 - 2015"
    assert jobs(text) == [("Quillon", "Cook", "2019 – 2021", ["Ran the grill"])]


@pytest.mark.parametrize(
    ("written", "dates"),
    [
        ("June 2019 - Till Date", "Jun 2019 – Present"),
        ("June 2019 till present", "Jun 2019 – Present"),
        ("2019 thru 2021", "2019 – 2021"),
        ("2019 ~ 2021", "2019 – 2021"),
        ("3rd June 2019 to 15 May 2021", "Jun 2019 – May 2021"),
        ("03-Jun-2019 to 15-May-2021", "Jun 2019 – May 2021"),
        ("June 3rd, 2019 - May 1st, 2021", "Jun 2019 – May 2021"),
        ("2019-06-03 - 2021-05-15", "Jun 2019 – May 2021"),
        ("03-06-2019 - 15-05-2021", "Jun 2019 – May 2021"),
        ("06/03/2019 - 05/15/2021", "Jun 2019 – May 2021"),
        ("01.03.2019 – CURRENT", "2019 – Present"),
        ("01/03/19 – 04/05/21", ""),
        ("Summers 2018, 2019", ""),
        ("Summer 2018 & Summer 2019", ""),
    ],
)
def test_dates_are_taken_whole(written, dates):
    assert jobs(f"Quillon, Housekeeper, {written}\n- Linen") == [("Quillon", "Housekeeper", dates, ["Linen"])]


@pytest.mark.parametrize(
    "heading",
    [
        "{dates} Lisbon, Portugal\nCOOK {employer}",
        "{dates} – Lisbon, Portugal\nCOOK – {employer}",
        "COOK\n{employer} [ {dates} ]\nCity: Lisbon | Country: Portugal",
    ],
)
def test_in_a_europass_one_date_settles_the_order_of_all(heading):
    latest = heading.format(dates="01/03/2019 – CURRENT", employer="Quillon")
    earlier = heading.format(dates="01/06/2016 – 28/02/2019", employer="Tern")
    assert jobs(f"{latest}\n- Ran the grill\n\n{earlier}\n- Baked") == [
        ("Quillon", "COOK", "Mar 2019 – Present", ["Ran the grill"]),
        ("Tern", "COOK", "Jun 2016 – Feb 2019", ["Baked"]),
    ]


def test_angle_brackets_are_text_unless_they_are_html():
    assert jobs("Cook, Quillon, 2019\n- Sorted a <b>long</b> List<String>")[0][3] == ["Sorted a long List<String>"]


def test_a_titles_grade_is_no_day():
    assert jobs("Quillon\nCook 2 June 2019 - May 2021") == [("Quillon", "Cook 2", "Jun 2019 – May 2021", [])]


@pytest.mark.parametrize("area", ["Greater Boston Area", "San Francisco Bay Area", "Dallas-Fort Worth Metroplex"])
def test_a_metropolitan_area_is_no_employer(area):
    text = f"Quillon\nChef\n2021 - 2023\n{area}\n- Hired six\n\nCook\n2019 - 2021\n{area}\n- Ran the grill"
    assert [job[:2] for job in jobs(text)] == [("Quillon", "Chef"), ("Quillon", "Cook")]
