from dataclasses import replace
from datetime import date
from functools import cache

import pytest

from hermes_resume.engine.gate import run_gate
from hermes_resume.engine.render.fitting import fit
from hermes_resume.engine.values.resume import Citation, Credential
from tests import builders
from tests.engine.pages import composer, fitted, line, many_lines

TODAY = date(2026, 3, 9)
TEXT = "Cut report time by 45%"


def pool(*facts, **profile):
    return builders.inputs(
        builders.job(*facts or [builders.fact(TEXT, id="cut")], id="job0", company="Swift River Freight"),
        builders.job(builders.fact("Trained 12 clerks", id="trained"), id="job1", title="Machine Learning Intern"),
        **profile,
    )


def citing(text, *ids):
    return line(text, facts=[Citation(id=id, text=text) for id in ids or ["cut"]])


@cache
def page_of(*lines):
    return fit(lines, len(lines), composer())


def faults(result, inputs=None, gaps=()):
    results = run_gate(result, inputs or pool(), gaps, TODAY)
    assert all(outcome.detail for outcome in results)
    return {outcome.check: outcome.detail for outcome in results if not outcome.passed}


def test_a_true_and_legible_resume_passes():
    assert faults(page_of(citing(TEXT))) == {}


@pytest.mark.parametrize(
    ("bullet", "reason"),
    [
        (citing(TEXT, "gone"), "no source"),
        (citing(TEXT, "cut", "trained"), "another role"),
    ],
)
def test_a_bullet_must_rest_on_its_own_roles_facts(bullet, reason):
    assert reason in faults(page_of(bullet))["citations"]


def test_a_hidden_fact_is_no_source():
    assert "hidden" in faults(page_of(citing(TEXT)), pool(builders.fact(TEXT, id="cut", hidden=True)))["citations"]


def test_a_line_that_is_not_the_candidates_sentence_is_checked():
    assert "4.5" in faults(page_of(citing("Cut report time by 4.5%")))["claims"]


def test_a_stored_wording_is_a_persons_and_stands():
    assert faults(page_of(citing(TEXT)), pool(builders.fact("I cut report time.", id="cut", wording=TEXT))) == {}


def test_a_summary_other_than_the_profiles_must_rest_on_facts():
    page = fit([citing(TEXT)], 1, composer(summary="Trained 12 clerks."))
    cited = page.resume.model_copy(update={"summary_facts": [Citation(id="trained", text="")]})
    assert set(faults(page)) == {"claims"}
    assert faults(replace(page, resume=cited)) == faults(page, pool(summary="Trained 12 clerks.")) == {}


@pytest.mark.parametrize(
    ("text", "term", "held"),
    [
        ("Shipped an app in Swift", "Swift", True),
        ("Ran services on k8s", "Kubernetes", True),
        ("Ran the standup", "Python", True),  # In the skills section.
        ("Ran payroll for Swift River Freight", "Swift", False),
        ("Wrote Swift for Swift River Freight", "Swift", True),
        ("Was rehired after a term as Machine Learning Intern", "Machine learning", False),
        ("Helped the depot go live", "Go", False),
    ],
)
def test_a_barred_skill_holds_the_resume_unless_it_is_part_of_a_name(text, term, held):
    assert ("never_claim" in faults(page_of(citing(text)), pool(skills={"never_claim": [term]}))) == held


def test_a_barred_skill_holds_the_resume_under_the_candidates_own_alias():
    policy = {"terms": [{"name": "Glaze mixing", "aliases": ["slip chemistry"]}]}
    inputs = pool(skills={"never_claim": ["Glaze mixing"]}, policy=policy)

    assert "Glaze mixing must never" in faults(page_of(citing("Taught slip chemistry")), inputs)["never_claim"]


def test_an_expired_certification_holds_the_resume():
    page = page_of(citing(TEXT))
    page = replace(page, resume=page.resume.model_copy(update={"certifications": [Credential(name="First Aid")]}))
    old, renewed = ({"name": "First Aid", "expires": day} for day in ("2026-03-08", "2026-03-09"))

    assert faults(page, pool(certifications=[old])) == {"certifications": "First Aid has expired."}
    assert faults(page, pool(certifications=[old, renewed])) == {}


def test_an_overrun_says_what_to_change():
    assert "allow more pages" in faults(fit(many_lines(20, jobs=20), 20, composer()))["page_count"]


def test_text_out_of_order_or_changed_does_not_read_back():
    page = fitted("Ran the standup", "Wrote C++ daily")
    assert "Wrote C++" in faults(replace(page, pdf=fitted("Wrote C++ daily", "Ran the standup").pdf))["read_back"]
    assert "Wrote C++" in faults(replace(page, pdf=fitted("Ran the standup", "Wrote C daily").pdf))["read_back"]


@pytest.mark.parametrize(
    "text",
    [
        "Python לפיתוח מערכת דוחות",
        "Python لتطوير نظام التقارير والإدارة",
        "Ran a soft\u00adware on\u2011call rota\u200b of 5\u00a0people on-site at 40 µs and 3 μs",
    ],
)
def test_text_that_a_pdf_stores_differently_still_reads_back(text):
    assert "read_back" not in faults(fitted(text))


@pytest.mark.parametrize(
    ("letter", "font"), [("ก", "Noto Sans Thai"), ("한", "CJK"), ("🚀", "Emoji"), ("\uf0b7", "remove")]
)
def test_a_missing_glyph_names_the_font_to_install(letter, font):
    assert font in faults(replace(page_of(citing(TEXT)), missing_glyphs=letter))["glyphs"]


def test_the_policy_sets_the_fewest_lines_and_the_most_gaps():
    page = page_of(citing(TEXT))
    gaps = ["Elixir", "Nix"]

    assert faults(page, pool(policy={"gate": {"min_lines": 1, "max_gaps": 2}}), gaps) == {}
    assert set(faults(page, pool(policy={"gate": {"min_lines": 2, "max_gaps": 1}}), gaps)) == {"min_lines", "max_gaps"}
