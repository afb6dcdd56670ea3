from hermes_resume.engine.select import select
from hermes_resume.engine.values.asks import Ask
from hermes_resume.engine.values.reading import Reading
from pool.schema.evidence import Entry
from tests.builders import fact, inputs, job, project, role
from tests.engine.select.cast import TODAY, choose, ids, reasons, wants

FORECAST = fact("Built the cash forecast in Excel, cutting overdraft fees by 30%.", id="forecast")
PAYROLL = fact("Checked payroll for 400 staff in Excel, saving $8,000.", id="payroll")
INVOICES = fact("Posted supplier invoices in Xero.", id="invoices")
FILING = fact("Kept the archive in order.", id="filing")


def test_an_unmet_requirement_beats_a_second_line_on_a_met_one():
    selection = choose(
        inputs(job(FILING, PAYROLL, FORECAST, INVOICES)),
        wants("Excel", "forecast", "payroll"),
        wants("Xero", "invoices"),
    )
    assert ids(selection)[1] == "invoices"
    assert ids(selection)[3] == "filing"
    assert selection.lines[1].answers == ("Xero",)
    assert "Xero" in selection.lines[1].why


def test_a_role_leads_with_what_the_posting_wants_most():
    pool = inputs(job(FORECAST, INVOICES))
    assert (
        ids(choose(pool, wants("Xero", "invoices"), wants("Excel", "forecast", priority="mentioned")))[0] == "invoices"
    )
    assert ids(choose(pool, wants("Excel", "forecast")))[0] == "forecast"


def test_measured_results_come_before_duties_and_assisting_comes_last():
    helped = fact("Helped with the annual audit.", id="helped")
    assert ids(choose(inputs(job(helped, FILING, FORECAST)))) == ["forecast", "filing", "helped"]


def test_the_policys_weights_decide_between_coverage_and_impact():
    pool = inputs(job(INVOICES, FORECAST), policy={"selection": {"coverage_weight": 0}})
    assert ids(choose(pool, wants("Xero", "invoices")))[0] == "forecast"


def test_the_postings_own_words_count_where_no_skill_is_named():
    pool = inputs(job(FILING, fact("Pruned the apple orchards.", id="orchard")))
    assert ids(choose(pool, text="You will prune our orchard each winter."))[0] == "orchard"


def test_every_role_gets_an_essential_line_even_if_the_posting_wants_nothing_from_it():
    promoted = job(roles=[role(INVOICES, start=2019, end=2021), role(FORECAST, PAYROLL, start=2022)])
    pool = inputs(job(FILING, company="Old Mill", start=2010, end=2012), promoted, job(company="No Facts Ltd"))
    selection = choose(pool, wants("Excel", "forecast", "payroll"))
    assert selection.essential == 3
    assert ids(selection)[1:3] == ["invoices", "filing"]


def test_a_recent_job_gets_more_room():
    old = job(*(f"Sorted {n}." for n in ["mail", "parcels", "crates", "bins"]), company="Old", start=2010, end=2012)
    new = job(*(f"Checked {n}." for n in ["bills", "tills", "rotas", "leases"]), company="New", id="new")
    assert [line.entry for line in choose(inputs(old, new)).lines[:5]].count("new") == 4


def test_two_lines_never_say_the_same_thing():
    twin = fact("Built a cash forecast with Excel and cut overdraft fees 30%.", id="twin")
    selection = choose(inputs(job(FORECAST, twin, FILING)))
    assert ids(selection) == ["forecast", "filing"]
    assert "much the same as “Built the cash forecast" in reasons(selection)["twin"]


def test_only_a_few_matched_terms_are_bold():
    tools = ["Excel", "Xero", "SQL", "Tableau", "Python"]
    pool = inputs(job(fact("Reported with Excel, Xero, SQL, Tableau and Python.", id="all")))
    (line,) = choose(pool, wants("Excel", "all", priority="preferred"), *(wants(t, "all") for t in tools[1:])).lines
    assert [line.text[start:end] for start, end in line.bold] == ["Xero", "SQL", "Tableau"]


def test_a_project_arrives_with_the_line_that_says_what_it_is():
    budget = project(fact("Made a budgeting app for clubs.", id="what"), "Drew its icons.", INVOICES)
    selection = choose(inputs(job(FILING), budget), wants("Xero", "invoices"))
    assert ids(selection)[1:3] == ["what", "invoices"]
    assert {line.needs for line in selection.lines[1:]} == {("what", "invoices")}


def test_projects_are_chosen_by_what_they_add_to_the_jobs():
    pool = inputs(
        job(FORECAST),
        project(fact("Tracked club dues in Excel.", id="dues"), name="Dues"),
        project(INVOICES, name="Books"),
        policy={"selection": {"max_projects": 1}},
    )
    selection = choose(pool, wants("Excel", "forecast", "dues"), wants("Xero", "invoices"))
    assert ids(selection) == ["forecast", "invoices"]
    assert reasons(selection) == {"dues": "Other projects add more for this job."}


def test_every_fact_of_a_large_pool_is_either_offered_or_a_runner_up():
    facts = [fact(f"Opened branch b{n} in town t{n} on street s{n}.", id=f"f{n}") for n in range(300)]
    selection = choose(inputs(job(*facts)))
    assert sorted([*ids(selection), *reasons(selection)]) == sorted(f.id for f in facts)


def test_assisting_never_leads_a_role_but_still_shows_its_requirement():
    helped = fact("Assisted with the move to Xero.", id="helped")
    assert ids(choose(inputs(job(helped, FILING, FORECAST)), wants("Xero", "helped")))[:2] == ["forecast", "helped"]


def bold_words(selection):
    return [line.text[start:end] for line in selection.lines for start, end in line.bold]


def test_a_term_is_bold_at_most_twice_on_a_page():
    pool = inputs(job(FORECAST, PAYROLL, fact("Listed the leases in Excel.", id="leases")))
    assert bold_words(choose(pool, wants("Excel", "forecast", "payroll", "leases"))) == ["Excel", "Excel"]


def test_everyday_verbs_and_spoken_languages_are_not_bold():
    pool = inputs(job(fact("Presented the accounts in Welsh.", id="talk")), languages=["Welsh"])
    speaking = wants("Communication", "talk").model_copy(update={"kind": "practice", "terms": ("presented",)})
    assert bold_words(choose(pool, speaking, wants("Welsh", "talk"))) == []


def test_a_pastime_comes_after_every_line_of_work():
    duties = ["ledgers", "payroll", "audits", "invoices", "budgets", "taxes", "grants", "leases", "pensions"]
    chess = Entry(id="fun", type="other", heading="Hobbies", roles=[role(fact("Chess", id="chess"), id="fun-role")])
    assert ids(choose(inputs(job(*(f"Reviewed {duty}." for duty in duties)), chess)))[9:] == ["chess"]


def test_a_line_that_has_an_asks_unlisted_name_beats_a_measured_one():
    audits = fact("Passed the yearly QXB visit.", id="audits")
    asks = [Ask(quote="Knows QXB or a similar standard", priority="required", answer="open")]
    selection = select(inputs(job(PAYROLL, FORECAST, audits)), Reading(title="Accountant"), (), TODAY, asks=asks)
    assert "audits" in ids(selection)[:2]
