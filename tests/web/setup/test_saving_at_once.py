import pytest

from pool.revisions import current_revision
from tests.people import client_of, member
from tests.web.setup.browsing import EditorControls, OpenForm, clash_name, now, press, url_of


@pytest.fixture
def ines(candidate):
    return client_of(member(candidate, name="ines"))


def test_changes_to_other_values_are_both_kept(operator, ines, candidate):
    contact, skills = OpenForm(operator, "profile", "section.contact"), OpenForm(operator, "profile", "group.0")
    OpenForm(ines, "profile", "section.contact").save(phone="555 0100")
    OpenForm(ines, "profile", "group.0").save(skills="Python, SQL, Go")
    press(ines, candidate, "profile", "down", "group.0")
    contact.save(location="Boise, ID")
    skills.save(skills="Python, Rust")
    profile = now(candidate).profile
    assert (profile.phone, profile.location) == ("555 0100", "Boise, ID")
    assert set(profile.skills.provable["Languages"]) == {"Python", "Go", "Rust"}


@pytest.mark.parametrize(("side", "kept"), [("theirs", "Reno, NV"), ("yours", "Boise, ID")])
def test_the_same_value_waits_for_a_choice(operator, ines, candidate, side, kept):
    mine = OpenForm(operator, "profile", "section.contact")
    OpenForm(ines, "profile", "section.contact").save(location="Reno, NV")
    page = mine.save(location="Boise, ID", phone="555 0100")
    [clash] = page.context["clashes"]
    assert (page.status_code, clash.theirs, clash.yours) == (422, "Reno, NV", "Boise, ID")
    assert "by ines" in page.text
    assert current_revision(candidate).number == 2
    mine.keep(side)
    assert (now(candidate).profile.location, now(candidate).profile.phone) == (kept, "555 0100")


def test_a_choice_does_not_cover_a_value_that_came_after_it(operator, ines):
    mine = OpenForm(operator, "profile", "section.contact")
    OpenForm(ines, "profile", "section.contact").save(location="Reno, NV")
    mine.save(location="Boise, ID")
    OpenForm(ines, "profile", "section.contact").save(location="Bend, OR")
    assert mine.keep("yours").context["clashes"][0].theirs == "Bend, OR"


@pytest.mark.parametrize(
    ("page", "key", "change"),
    [
        ("evidence", "fact.queries", {"text": "Cut time by 30%."}),
        ("evidence", "new-fact.larkspur-role", {"text": "Ran 9 drills."}),
        ("profile", "education.0", {"degree": "BA"}),
        ("profile", "group.0", {"name": "Code"}),
    ],
)
def test_the_same_change_twice_is_made_once(operator, ines, candidate, page, key, change):
    mine = OpenForm(operator, page, key)
    OpenForm(ines, page, key).save(**change)
    assert "Nothing changed." in mine.save(**change).text
    assert current_revision(candidate).number == 2


def test_two_rewrites_of_one_row_do_not_make_two_rows(operator, ines, candidate):
    mine = OpenForm(operator, "profile", "education.0")
    OpenForm(ines, "profile", "education.0").save(degree="BA")
    mine.save(degree="MS")
    mine.keep("yours")
    assert [school.degree for school in now(candidate).profile.education] == ["MS"]


@pytest.mark.parametrize("removed", ["fact.queries", "entry.larkspur"])
def test_an_edit_of_something_removed_can_bring_it_back(operator, ines, candidate, removed):
    mine = OpenForm(operator, "evidence", "fact.queries")
    press(ines, candidate, "evidence", "remove", removed)
    assert mine.save(text="Cut time by 30%.").context["clashes"][0].theirs == ""
    mine.keep("yours")
    assert now(candidate).find_fact("queries").fact.text == "Cut time by 30%."


def test_removing_what_someone_has_edited_asks_first(operator, ines, candidate):
    OpenForm(ines, "evidence", "fact.queries").save(text="Cut time by 30%.")
    page = press(operator, candidate, "evidence", "remove", "fact.queries", base=1)
    [clash] = page.context["clashes"]
    assert (clash.theirs, clash.yours) == ("Cut time by 30%.", "")
    operator.post(url_of("evidence"), EditorControls(page).values | {clash_name(clash): "yours"})
    assert now(candidate).find_fact("queries") is None


def test_a_wording_is_checked_against_the_fact_as_it_is_now(operator, ines):
    mine = OpenForm(operator, "evidence", "fact.queries")
    OpenForm(ines, "evidence", "fact.queries").save(text="Cut PostgreSQL query time by 30%.")
    mine.save(wording="Cut PostgreSQL query time by 45%.")
    assert "claims more than its fact" in mine.keep("yours").text


def test_two_new_jobs_at_one_employer_are_both_kept(operator, ines, candidate):
    mine = OpenForm(operator, "entry-new")
    OpenForm(ines, "entry-new").save(label="Millrace", title="Baker")
    mine.save(label="Millrace", title="Driver")
    assert [entry.roles[0].title for entry in now(candidate).entries[3:]] == ["Baker", "Driver"]
