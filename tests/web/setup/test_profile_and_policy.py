import re
from datetime import date
from typing import get_args

import pytest

from hermes_resume.web.setup import policy, profile
from hermes_resume.web.setup.editors import SectionEditor
from hermes_resume.web.setup.evidence import ENTRY_TYPES, NOTE_KINDS
from hermes_resume.web.setup.parts import ROWS
from pool.revisions import create_candidate, current_revision
from pool.schema.base import Value
from pool.schema.evidence import NoteKind
from pool.schema.policy import Lesson, Policy, Term
from pool.schema.profile import Certification, Education, Profile
from pool.schema.sections import EntryType
from tests import builders
from tests.people import client_of, member
from tests.web.setup.browsing import OpenForm, now, press, url_of

ROW_KINDS = {
    "education": "education",
    "certifications": "certification",
    "skills__provable": "group",
    "skills__with_framing": "framing",
    "terms": "term",
    "lessons": "lesson",
}


def leaves(schema, prefix=""):
    for name, field in schema.model_fields.items():
        if isinstance(field.annotation, type) and issubclass(field.annotation, Value):
            yield from leaves(field.annotation, f"{prefix}{name}__")
        else:
            yield f"{prefix}{name}", field.annotation


@pytest.mark.parametrize(("schema", "parts"), [(Profile, profile.PARTS), (Policy, policy.PARTS)])
def test_every_field_and_every_choice_has_a_control(schema, parts):
    sections = [part for part in parts if issubclass(part, SectionEditor)]
    controls = {name: field for part in sections for name, field in part.base_fields.items()}
    rows = {name for name, kind in ROW_KINDS.items() if ROWS[kind] in parts}
    assert set(controls) | rows == set(dict(leaves(schema)))
    for name, annotation in leaves(schema):
        if literal := re.search(r"Literal\[(.*?)\]", str(annotation)):
            assert [str(value) for value, _ in controls[name].choices] == re.findall(r"\w+", literal[1])


@pytest.mark.parametrize(
    ("schema", "kind"), [(Education, "education"), (Certification, "certification"), (Term, "term"), (Lesson, "lesson")]
)
def test_every_field_of_a_row_has_a_control(schema, kind):
    controls = {"kind" if name == "teaches" else name for name in ROWS[kind].base_fields}
    set_on_a_resumes_page = {"facts", "basis", "vouched", "when__posting", "when__posting_name"}
    assert controls == set(dict(leaves(schema))) - {"id"} - set_on_a_resumes_page


def test_every_kind_of_entry_note_and_lesson_is_offered():
    assert set(dict(ENTRY_TYPES)) == set(get_args(EntryType))
    assert set(NOTE_KINDS) == set(get_args(NoteKind))
    made_on_a_resumes_page = {"wording", "summary", "headline", "order"}
    assert set(dict(policy.LESSON_KINDS)) | made_on_a_resumes_page == set(
        get_args(Lesson.model_fields["kind"].annotation)
    )


def test_saving_any_form_untouched_changes_nothing(db):
    """With values that a form can't show exactly: repeats, commas, odd orders, long fractions and open dates."""
    leaning = builders.fact("It ran <nightly> & well.", id="leans", follows="gone", wording="It ran nightly.")
    awkward = builders.inputs(
        builders.job(leaning, period={"start": {"year": 2020}}, skills=["a, b", "c"], notes=[builders.note("Hm.")]),
        builders.project(),
        policy={
            "screening": {"min_must_haves": 1 / 3, "years_tolerance": 0.1234567},
            "page": {"section_order": ["skills", "summary"], "pages": 2},
            "gate": {"hold_new_wording": False, "max_gaps": 0},
            "terms": [{"name": "C#", "aliases": ["C Sharp", "C Sharp"]}],
            "lessons": [{"id": "l", "kind": "prefer_fact", "fact": "gone", "text": "Why", "retired": "Old"}],
        },
        seniority=["staff", "mid"],
        links=["a", "a"],
        minimum_salary=0,
        salary_currency="EUR",
        search={"countries": ["KR", "NO", "CD", "BQ", "XX"], "places": ["Portland, OR"]},
        skills={"provable": {"Web.js": ["Node.js, v20", "AWS (S3, RDS)"], "Empty": []}, "with_framing": {"Go": ""}},
        education=[{"school": "Alder Bay College"}],
        certifications=[{"name": "BLS", "expires": "9999-12-31"}],
    )
    candidate = create_candidate("noor", awkward, author="oli")
    client = client_of(member(candidate))
    saved = set()
    for page in ("profile", "policy", "evidence"):
        for key in set(re.findall(r'href="[^"]*\?edit=(?!new-)([^"&]+)"', client.get(url_of(page)).text)):
            assert "Nothing changed." in OpenForm(client, page, key).save().text, key
            saved.add(key.partition(".")[0])
    assert saved == {*ROWS, "section"}
    assert current_revision(candidate).number == 1


def test_a_save_is_one_revision_with_its_diff_and_an_undo(operator, candidate):
    before = now(candidate)
    page = OpenForm(operator, "profile", "section.wanted").save(
        search__countries="germany\r\nUSA, Norway\r\nSouth Korea", minimum_salary="85k", salary_currency="eur"
    )
    wanted = now(candidate).profile
    assert wanted.search.countries == ("DE", "US", "NO", "KR")
    assert (wanted.minimum_salary, wanted.salary_currency) == (85_000, "EUR")
    assert "<ins>EUR</ins>" in page.text
    assert ("Profile: search › countries", "", "Germany, United States, Norway, South Korea") in page.context["changes"]
    assert "Germany · United States · Norway · South Korea" in page.text
    assert 'name="undo" value="2"' in page.text

    operator.post(url_of("profile"), {"undo": 2})
    assert (now(candidate), current_revision(candidate).reverts.number) == (before, 2)


@pytest.mark.parametrize(
    "wrong", [{"search__countries": "Atlantis"}, {"minimum_salary": "lots"}, {"salary_currency": "dollars"}]
)
def test_a_mistake_is_named_and_what_was_typed_is_kept(operator, candidate, wrong):
    form = OpenForm(operator, "profile", "section.wanted")
    assert form.save(target_roles="Baker", **wrong).status_code == 422
    assert list(form.shown.context["form"].errors) == list(wrong)
    assert form.values["target_roles"] == "Baker"
    assert current_revision(candidate).number == 1


def test_rows_are_added_edited_moved_and_removed(operator, candidate):
    OpenForm(operator, "profile", "new-certification.").save(name="BLS", expires="Apr 2030")
    OpenForm(operator, "profile", "new-framing.").save(name="Node.js", framing="One project")
    OpenForm(operator, "profile", "new-group.").save(name="Cloud", skills="AWS (S3, RDS), Terraform")
    OpenForm(operator, "profile", "group.0").save(name="Code")
    press(operator, candidate, "profile", "up", "group.2")
    press(operator, candidate, "profile", "remove", "education.0")
    edited = now(candidate).profile
    assert edited.certifications[0].expires == date(2030, 4, 30)
    assert edited.skills.with_framing == {"Node.js": "One project"}
    assert list(edited.skills.provable) == ["Code", "Cloud", "Backend"]
    assert edited.skills.provable["Cloud"] == ("AWS (S3, RDS)", "Terraform")
    assert edited.education == ()


def test_a_group_cannot_overwrite_another_by_taking_its_name(operator, candidate):
    assert "is here already" in OpenForm(operator, "profile", "group.0").save(name="backend").text
    assert current_revision(candidate).number == 1


def test_the_rules_are_set_in_plain_units(operator, candidate):
    OpenForm(operator, "policy", "section.screening").save(screening__min_must_haves="35")
    OpenForm(operator, "policy", "section.page").save(
        page__theme="modern", page__pages="2", page__section_order_0="skills", page__section_order_3="education"
    )
    OpenForm(operator, "policy", "section.gate").save(gate__acceptances="2", gate__hold_new_wording=[])
    rules = now(candidate).policy
    assert rules.screening.min_must_haves == 0.35
    assert (rules.page.theme, rules.page.pages, rules.page.section_order) == ("modern", 2, ("skills", "education"))
    assert (rules.gate.acceptances, rules.gate.hold_new_wording) == (2, False)


def test_a_lesson_is_added_narrowed_retired_and_restored(operator, candidate):
    form = OpenForm(operator, "policy", "new-lesson.")
    assert "Choose the fact." in form.save(teaches="prefer_fact").text
    form.save(fact="queries", when__skills="SQL")
    key = f"lesson.{now(candidate).policy.lessons[0].id}"
    OpenForm(operator, "policy", key).save(when__roles="Analyst")
    press(operator, candidate, "policy", "retire", key)
    assert now(candidate).policy.lessons[0].retired
    press(operator, candidate, "policy", "restore", key)
    [lesson] = now(candidate).policy.lessons
    assert (lesson.fact, lesson.when.roles, lesson.when.skills, lesson.retired) == (
        "queries",
        ("Analyst",),
        ("SQL",),
        "",
    )


@pytest.mark.parametrize(("wanted", "is_followed"), [("/c/noor/history", True), ("//example.com/", False)])
def test_a_save_goes_on_to_a_path_of_this_site_only(operator, wanted, is_followed):
    page = OpenForm(operator, "profile", "section.contact", f"next={wanted}").save(phone="555 0100")
    assert page.request["PATH_INFO"] == (wanted if is_followed else url_of("profile"))
    assert '<a href="/c/noor/history/2">' in page.text


def test_a_reviewer_reads_but_cannot_change(reviewer, candidate):
    for page, words in [("profile", "Tacoma"), ("evidence", "300 depots"), ("policy", "Classic")]:
        shown = reviewer.get(f"{url_of(page)}?edit=section.contact").text
        assert words in shown
        assert "?edit=" not in shown
        assert 'name="base"' not in shown
        assert press(reviewer, candidate, page, "hide", "fact.queries").status_code == 403
    assert reviewer.get(url_of("entry-new")).status_code == reviewer.get(url_of("upload")).status_code == 403
