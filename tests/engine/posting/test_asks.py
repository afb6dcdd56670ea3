from hermes_resume.engine.posting.reader import read_posting
from hermes_resume.engine.posting.years import years_named
from hermes_resume.engine.values.posting import Posting


def read(*lines):
    return read_posting(Posting(external_job_id="1", title="Baker", job_description="\n".join(lines)))


def quotes(*lines):
    return [ask.quote for ask in read(*lines).asks]


def test_qualifications_keep_their_words_order_and_priority():
    asks = read(
        "Requirements",
        "Calm under pressure",
        "Pastry experience is a plus",
        "Excel or SQL",
        "Nice to have",
        "Early riser",
    ).asks
    assert [(ask.quote, ask.priority) for ask in asks] == [
        ("Calm under pressure", "required"),
        ("Pastry experience is a plus", "preferred"),
        ("Excel or SQL", "required"),
        ("Early riser", "preferred"),
    ]
    assert [(skill.quote, skill.group, skill.context) for skill in asks[2].skills] == [("Excel", 1, ""), ("SQL", 1, "")]


def test_a_list_ends_at_perks_or_talk_of_the_employer():
    wanted = ["Calm under pressure", "Early riser", "Tidy and punctual"]
    assert quotes("Requirements", *wanted, "Competitive pay.", "Free bread.") == wanted
    assert quotes("Requirements", *wanted, "We opened in 1990.", "The town loves rye.") == wanted


def test_a_list_needs_no_heading():
    wanted = ["Two years of experience in a bakery.", "Tidy and punctual.", "You know how to shape a loaf."]
    assert quotes("We are a bakery by the harbour.", *wanted, "Our ovens are new.") == wanted


def test_duties_are_the_asks_where_nothing_else_is():
    duties = [f"Bake the bread for shop {number}" for number in range(15)]
    for reading in (read("Responsibilities", *duties), read(*duties)):
        assert list(reading.duties) == [ask.quote for ask in reading.asks] == duties[:12]


def test_asks_are_few_and_short_and_named_skills_stay():
    long = "Knowledge of SQL, " + "rye and spelt, " * 40
    found = quotes("Requirements", *(f"Calm in kitchen {number}" for number in range(40)), long)
    assert len(found) == 30
    assert long.startswith(found[-1])
    assert len(found[-1].split()) <= 70


def test_one_line_that_opens_like_a_duty_does_not_end_a_list():
    wanted = ["2 years of bakery experience", "Forward thinker with a tidy bench", "Calm under pressure"]
    assert quotes(*wanted, "Bake bread before the shop opens", "Order flour from the mill") == wanted


def test_a_name_stays_whole_where_line_breaks_left_no_space():
    wanted = [
        "Solid understanding of Guest Experience design principles and of the best practices of the trade",
        "Excellent conceptual skills that show a thoughtful process from the first sketch to the last",
        "Strong visual skills and a portfolio of menus, signs and packaging",
        "Ability to work on several projects at once with little direction",
    ]
    assert quotes("Requirements", "".join(wanted)) == wanted


def test_a_perk_a_denial_or_someone_elses_years_is_no_qualification():
    wanted = ["3 years in a bakery", "Teach courses in German", "Able to work with bakers who have 20 years in ovens"]
    others = [
        "Join founders who have 20 years of experience",
        "Your manager has 15 years of experience in Python",
        "A sabbatical after 5 years of service",
        "Free German lessons",
        "Travel required: No",
    ]
    assert quotes("Requirements", *wanted, *others) == wanted
    assert [years_named(quote) for quote in wanted] == [3, None, None]


def test_a_skill_that_a_perk_would_teach_is_not_required():
    reading = read("Requirements", "Excel", "Perks:", "Become fluent in German with free classes")
    assert ([skill.name for skill in reading.skills], quotes("Perks:", "Become fluent in German")) == (["Excel"], [])
