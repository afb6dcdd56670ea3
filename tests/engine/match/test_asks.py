"""Every employer and person here is fictional."""

from datetime import date

import pytest

from hermes_resume.engine.match.gist import gist
from hermes_resume.engine.pipeline import assess, preview
from hermes_resume.engine.select import select
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.report import RunOptions
from hermes_resume.language.likeness import MEANING, SHARED_WORDS, likeness_named
from pool.edits import AnswerAsk, HideFact, apply, bind, invert
from tests.builders import fact, inputs, job

TODAY = date(2026, 6, 1)
pytestmark = pytest.mark.usefixtures("meaning")

CHEF = inputs(
    job(
        fact("In charge of 14 cooks and porters on the dinner shift", id="crew"),
        fact("Kept food spend within $40,000 a month and cut it by 8%", id="spend"),
        fact("Calmed guests who were unhappy with their meal and won them back", id="guests"),
        fact("Wrote a new autumn menu of 22 dishes", id="menu"),
        fact("Other duties as assigned", id="filler"),
        company="The Salt Heron",
        title="Head Chef",
        start=2019,
    ),
    job(fact("Tracked stock in QuickBooks", id="stock"), company="Tern Cafe", title="Cook", start=2014, end=2018),
    education=[{"school": "Alder Bay College", "degree": "Associate degree in Culinary Arts"}],
    certifications=[{"name": "Oregon Food Handler Certificate"}],
    languages=["English", "Spanish"],
    skills={"never_claim": ["Salesforce"]},
)


def posting(*asks, title="Kitchen Manager"):
    return Posting(title=title, job_description="Requirements\n" + "".join(f"- {ask}\n" for ask in asks))


def answered(ask, candidate=CHEF, **options):
    (answer,) = assess(candidate, posting(ask), RunOptions(as_of=TODAY, force=True, **options)).asks
    return answer


def test_the_gist_leaves_out_what_every_ask_says():
    assert gist("3+ years of proven experience in managing a budget is a plus") == "managing a budget"


@pytest.mark.parametrize(
    ("ask", "answer"),
    [
        ("Experience with QuickBooks", "met"),
        ("High school diploma or GED", "met"),
        ("Fluent Spanish", "met"),
        ("5+ years of experience", "met"),
        ("5+ years as a chef", "met"),
        ("20 years of experience", "gap"),
        ("Bachelor's degree", "gap"),
        ("Fluent German", "gap"),
        ("Experience with Tableau", "gap"),
        ("Experience with Salesforce", "gap"),
        ("Master's degree or equivalent experience", "open"),
        ("Associate degree in accounting", "open"),
        ("Texas Food Handler Certificate", "open"),
        ("Background in marine insurance underwriting", "open"),
    ],
)
def test_rules_settle_what_is_exact_and_doubt_is_never_red(ask, answer):
    assert answered(ask).answer == answer


def test_a_language_held_in_part_does_not_meet_an_ask():
    assert answered("Bilingual in Spanish", inputs(languages=["Spanish (basic)"])).answer == "likely"


def test_a_degree_cites_no_fact():
    assert answered("High school diploma").evidence == ()


def test_a_preferred_extra_is_no_gap_in_a_required_ask():
    assert answered("Associate degree required; MBA preferred").answer == "met"


@pytest.mark.parametrize(
    ("ask", "proof"),
    [
        ("Supervisory experience", "crew"),
        ("Able to manage a budget", "spend"),
        ("Skilled at resolving customer complaints", "guests"),
    ],
)
def test_meaning_finds_a_proof_in_other_words_and_calls_it_only_likely(ask, proof):
    answer = answered(ask)
    assert (answer.answer, answer.evidence[0].id) == ("likely", proof)
    assert "filler" not in [cited.id for cited in answer.evidence]


def test_only_the_person_can_answer_for_a_working_condition():
    answer = answered("Must be able to lift 40 lbs and stand all shift")
    assert (answer.answer, answer.is_personal) == ("open", True)


def test_a_persons_answer_settles_an_ask_and_starts_the_same_one_in_other_words():
    taught = apply([AnswerAsk(ask="Experience of product development.", facts=["menu"])], CHEF)
    same, other = answered("experience of Product Development", taught), answered("Developing new products", taught)
    assert (same.answer, same.basis, same.evidence[0].id) == ("met", "person", "menu")
    assert (other.answer, other.basis, other.evidence[0].id) == ("likely", "earlier", "menu")
    assert answered("Experience of product development", apply([HideFact(fact="menu")], taught)).answer != "met"


def test_a_no_is_a_gap_and_can_be_undone():
    edits = bind([AnswerAsk(ask="Supervisory experience", has=False)], CHEF)
    refused = apply(edits, CHEF)
    assert assess(refused, posting("Supervisory experience"), RunOptions(as_of=TODAY)).gaps == (
        "Supervisory experience",
    )
    assert apply(invert(edits), refused) == CHEF


def test_a_yes_does_not_lift_a_bar():
    assert answered("Salesforce", apply([AnswerAsk(ask="Salesforce")], CHEF)).answer == "gap"


def test_shared_words_rank_the_facts_when_a_run_pins_them():
    report = assess(CHEF, posting("Writing seasonal menus"), RunOptions(as_of=TODAY, likeness=SHARED_WORDS))
    assert (report.options.likeness, report.asks[0].evidence[0].id) == (SHARED_WORDS, "menu")
    assert assess(CHEF, posting("Writing seasonal menus"), RunOptions(as_of=TODAY)).options.likeness == MEANING


def test_nothing_is_embedded_for_a_job_that_a_hard_rule_skips():
    embedded = likeness_named(MEANING).vector.cache_info
    before = embedded().misses
    report = assess(CHEF, posting("18 years of experience", "Banquets at sea"), RunOptions(as_of=TODAY))
    assert (report.status, embedded().misses) == ("skipped", before)


def test_filler_does_not_print():
    report = preview(CHEF, posting("Supervisory experience"), RunOptions(as_of=TODAY))
    assert [(other.line.id, other.reason) for other in report.runners_up] == [
        ("filler", "It could be said of any job.")
    ]


def test_relevance_beats_recency():
    changed = inputs(
        job(
            *(f"Fixed {part} bugs in the billing server" for part in ("login", "cache", "export", "queue")), start=2022
        ),
        job(
            "Launched a cereal range in 300 supermarkets",
            "Planned the advertising and packaging for a juice brand",
            "Ran shopper surveys to position a snack line",
            company="Oatfield",
            title="Product Marketer",
            start=2012,
            end=2016,
        ),
    )
    text = "Responsibilities\n- Own the brand's consumer campaigns and launches\n- Study what shoppers want\n"
    report = assess(changed, brand := Posting(title="Brand Manager", job_description=text), RunOptions(as_of=TODAY))
    selection = select(changed, report.reading, (), TODAY, brand.job_description, report.asks, likeness_named(MEANING))
    assert {line.entry for line in selection.lines[2:4]} == {changed.entries[1].id}


def test_a_job_far_below_the_candidate_passes_low_and_says_so():
    def screening(title):
        return assess(CHEF, posting("Experience with QuickBooks", title=title), RunOptions(as_of=TODAY)).screening

    low, usual = screening("Junior Cook"), screening("Cook")
    assert (low.decision, [reason.rule for reason in low.reasons]) == ("pass", ["below_level"])
    assert low.score < usual.score - 20


def test_the_evidence_decides_for_a_title_that_may_be_a_neighbour():
    seeking = CHEF.model_copy(
        update={"profile": CHEF.profile.model_copy(update={"target_roles": ("Kitchen Manager",)})}
    )

    def decision(*asks):
        return assess(seeking, posting(*asks, title="Catering Supervisor"), RunOptions(as_of=TODAY)).screening.decision

    assert decision("5+ years as a chef", "Writing menus", "Experience with QuickBooks") == "pass"
    assert decision("Experience with Tableau", "Bachelor's degree", "Fluent German") == "skip"
