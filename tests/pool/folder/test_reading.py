from datetime import date

import pytest

from pool.errors import FileProblemsError
from pool.folder import read_candidate
from pool.folder.reading import MAX_FILE_BYTES, decoded

JOB = "title: Baker\ncompany: Millrace Bakery\ndates: 2020 - 2022\n- Baked rye\n"


@pytest.fixture
def read(tmp_path):
    def read(profile="", **files):
        for name, content in {"profile.yaml": f"name: Jo Park\n{profile}", **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_candidate(tmp_path).inputs

    return read


def problems_of(read, *args, **files):
    with pytest.raises(FileProblemsError) as refused:
        read(*args, **files)
    return refused.value.problems


def test_a_lesson_about_no_known_fact_gets_a_hint(read, tmp_path):
    def hints(fact_id):
        policy = f"lessons:\n- {{id: plain, kind: avoid_fact, fact: {fact_id}}}"
        read(**{"pool/work-experience/job.md": JOB, "policy.yaml": policy})
        return [hint.cause for hint in read_candidate(tmp_path).hints]

    assert hints("rye") == ["The lesson “plain” does nothing, since no fact has the id “rye”."]
    assert hints(next(read_candidate(tmp_path).inputs.placed_facts()).fact.id) == []


def test_scalars_stay_text(read):
    profile = read(
        "phone: 0047123\nheadline: yes\nsearch: {countries: [NO]}\neducation: {school: X, dates: 2020}"
    ).profile
    assert (profile.phone, profile.headline, profile.search.countries) == ("0047123", "yes", ("NO",))
    assert profile.education[0].dates == "2020"


def test_friendly_spellings_are_understood(read):
    profile = read(
        "Target Roles: Baker, Pastry Chef\nseniority: Junior\nyears_of_experience: 6+\nminimum_salary: $45,000\n"
        "salary_currency: eur\nsummary:\nskills: [Lamination]\n"
        "search:\n  countries: [Norway, uk, U.S.A.]\n  places: Portland, OR\n  workplaces: On-site\n"
        "  employment_types: [full-time]\n"
        "certifications:\n  - First aid\n  - {name: Food hygiene, expires: Feb 2028}\n"
    ).profile
    assert (profile.target_roles, profile.seniority) == (("Baker", "Pastry Chef"), ("entry",))
    assert (profile.years_of_experience, profile.minimum_salary, profile.salary_currency) == (6, 45000, "EUR")
    assert profile.skills.provable == {"Skills": ("Lamination",)}
    assert profile.search.model_dump() == {
        "countries": ("NO", "GB", "US"),
        "places": ("Portland, OR",),
        "workplaces": ("onsite",),
        "employment_types": ("full_time",),
    }
    assert [certification.expires for certification in profile.certifications] == [None, date(2028, 2, 29)]


def test_every_file_reports_all_its_errors_with_line_and_fix(read):
    profile = (
        "emial: a@example.com\ncountries: [US]\nsearch:\n"
        "  workplaces: [hybird]\n  countries: [Narnia]\neducation:\n  - degree: BA"
    )
    files = {"policy.yaml": "page:\n  pages: 3", "pool/jobs/a.md": "title: Baker", "pool/b.md": "# B"}
    found = [(p.file.rpartition("/")[2], p.line, f"{p.cause} {p.fix}") for p in problems_of(read, profile, **files)]
    expected = [
        ("profile.yaml", 2, 'Did you mean "email"?'),
        ("profile.yaml", 3, 'Indent it under "search".'),
        ("profile.yaml", 5, 'Did you mean "hybrid"?'),
        ("profile.yaml", 6, "isn't a known country"),
        ("profile.yaml", 8, '"education.school" is missing'),
        ("policy.yaml", 2, "automatic, 1, 2."),
        ("b.md", 1, "what kind of entry"),
        ("a.md", 1, "has no company"),
    ]
    assert [place[:2] for place in found] == [place[:2] for place in expected]
    assert all(words in message for (*_, message), (*_, words) in zip(found, expected, strict=True))


ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))


@pytest.mark.parametrize(
    ("profile", "cause"),
    [
        ("links: [a, b\nphone: 1", "isn't valid YAML"),
        ("name: Again", "given twice"),
        ("summary: [a, b]", "must be text"),
        ("minimum_salary: 45.000", "thousands or a decimal"),
        ("certifications: [{name: A, expires: 03/04/2030}]", "day or the month first"),
        ("certifications: [{name: A, expires: 2030-02-31}]", "isn't a day or a month"),
        ("links: " + "[" * 500, "nested more than"),
        (ALIAS_BOMB, "aliases"),
        ("#" * MAX_FILE_BYTES, "larger than"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_profile_is_refused_with_its_cause(read, profile, cause):
    (problem,) = problems_of(read, profile)
    assert cause in str(problem)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_file_that_windows_saved_is_read(read, encoding):
    inputs = read(**{"pool/work-experience/a.md": "title: Cook\ncompany: Café".encode(encoding)})
    assert inputs.entries[0].company == "Café"


def test_utf_16_with_no_mark_is_refused_as_such():
    with pytest.raises(FileProblemsError, match="UTF-8"):
        decoded("company: Tern".encode("utf-16-le"), "tern.md")


def test_indexes_old_versions_and_hidden_files_are_ignored(read):
    names = ["idx.md", "masters.md", "jobs/mill/versions/1.md", "jobs/mill/._raw.md", "jobs/mill/raw.md"]
    assert [entry.id for entry in read(**{f"pool/{name}": JOB for name in names}).entries] == ["mill"]


def test_files_with_the_same_name_and_words_get_different_ids(read):
    inputs = read(**{"pool/jobs/a/mill.md": JOB, "pool/jobs/b/mill.md": JOB})
    assert len({placed.fact.id for placed in inputs.placed_facts()}) == 2


def test_a_folder_with_no_profile_says_how_to_make_one(tmp_path):
    with pytest.raises(FileProblemsError, match=r"profile\.yaml: This file is missing"):
        read_candidate(tmp_path)


def test_a_no_break_space_serves_as_a_space_in_yaml(read):
    assert read("search:\n\u00a0\u00a0countries:\u00a0[NO]").profile.search.countries == ("NO",)


def test_a_tab_in_yaml_is_named(read):
    (problem,) = problems_of(read, "search:\n\tcountries: [NO]")
    assert (problem.line, problem.fix) == (3, "Replace the tab with spaces.")


def test_a_certificate_may_expire_in_any_year(read):
    (certification,) = read("certifications: {name: First aid, expires: 9999-12-31}").profile.certifications
    assert certification.expires == date.max
