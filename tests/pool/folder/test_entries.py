"""Every employer and person here is fictional."""

import unicodedata

import pytest

from pool.errors import FileProblemsError
from pool.folder import read_entry
from pool.periods import format_period

HEAD = "# Café Ostrava — Baker\n\n## Role\ntitle: Baker\ncompany: Café Ostrava\ndates: Sep 2019 – Mar 2021\n\n"
CLEAN = HEAD + "## What was done\n- Baked 300 loaves a night for 12 shops\n- Trained 2 apprentices\n"


def read(text, type_="work_experience"):
    return read_entry(text, "pool/ostrava.md", type_)


def role_with(body):
    (role,) = read(f"{HEAD}## What was done\n{body}\n").entry.roles
    return role


def texts(items):
    return [item.text for item in items]


def outline(text):
    return [(role.title, format_period(role.period), texts(role.facts)) for role in read(text).entry.roles]


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        unicodedata.normalize("NFD", CLEAN),
        "\n\n" + CLEAN,
        CLEAN.replace("What was done", "KEY ACHIEVEMENTS:").replace("title:", "Job Title :"),
        CLEAN.replace("title:", "**title:**").replace("company:", "- **Employer**:"),
        CLEAN.replace("title:", "role:"),
        CLEAN.replace("## What was done", "**everything_done:**"),
        CLEAN.replace("## What was done", "**What I did**"),
        CLEAN.replace("## What was done", "Responsibilities\n---"),
        CLEAN.replace("## What was done\n", ""),
        CLEAN.replace("- ", "•\t"),
        CLEAN.replace("- Baked", "1. Baked").replace("- Trained", "2) Trained"),
        CLEAN.replace("- ", ""),
        CLEAN.replace("- Trained", "    * Trained"),
        CLEAN.replace("a night ", "a night\n  "),
        CLEAN.replace("for 12", "for\n12"),
        CLEAN.replace("300 loaves", "**300\u00a0loaves**"),
        CLEAN.replace("Sep 2019 – Mar 2021", "Sept 2019 to 03/2021"),
        CLEAN.replace("dates: Sep 2019 – Mar 2021", "start date: 2019-09\nend date: March 2021"),
        "\n---\ntype: Job\ntitle: Baker\ncompany: Café Ostrava\ndates: Sep 2019 - Mar 2021\n---\n" + CLEAN[len(HEAD) :],
    ],
)
def test_a_file_as_people_save_it_gives_the_same_entry(saved):
    assert read(saved).entry == read(CLEAN).entry


TWO_ROLES = [("Baker", "2017 – 2019", ["Shaped baguettes"]), ("Head Baker", "2019 – Present", ["Led 5 bakers"])]


@pytest.mark.parametrize(
    "body",
    [
        "## Role 1: Baker (2017 – 2019)\n### Done\n- Shaped baguettes\n"
        "## Role 2: Head Baker (2019 – now)\n- Led 5 bakers",
        "## Baker, 2017-2019\n- Shaped baguettes\n## Head Baker | 2019 - present\n## What was done\n- Led 5 bakers",
        "## First\ndates: 2017-2019\ntitle: Baker\n- Shaped baguettes\n"
        "## Then\ndates: 2019-\ntitle: Head Baker\n- Led 5 bakers",
        "title: Baker\ndates: 2017-2019\n- Shaped baguettes\n\ntitle: Head Baker\ndates: since 2019\n- Led 5 bakers",
        "title: Head Baker\ndates: 2017 – Present\n  - Baker: 2017 – 2019\n  - Head Baker (2019 – Present)\n## Duties\n"
        "**Head Baker (2019 – Present):**\n- Led 5 bakers\n\n### Baker\n- Shaped baguettes",
        "title: Head Baker\ndates: 2017 – Present\n## Duties\n"
        "**Baker (2017 – 2019):**\n- Shaped baguettes\n**Head Baker (2019 – Present):**\n- Led 5 bakers",
    ],
)
def test_several_roles_keep_their_own_dates_and_facts(body):
    assert outline(f"# Ostrava\ncompany: Ostrava\n{body}") == TWO_ROLES


def test_a_dated_piece_of_work_is_no_role():
    assert outline(HEAD + "## What was done\n### Oven refit (2020)\n- Chose the ovens") == [
        ("Baker", "Sep 2019 – Mar 2021", ["Chose the ovens"])
    ]


def test_what_the_entry_cannot_prove_limits_each_role():
    text = (
        "company: O\n## Role 1: A\n### Done\n- Ran tills\n"
        "## Role 2: B\n### Done\n- Ran rotas\n## Proof\nCannot prove: pastry"
    )
    for role in read(text).entry.roles:
        assert [(note.kind, note.text) for note in role.notes] == [("cannot_prove", "pastry")]


def test_limits_that_would_multiply_beyond_reason_are_refused():
    text = "company: Tern\n" + "Cannot prove: sales\n" * 101 + "## Cook (2019 – 2021)\n" * 100
    with pytest.raises(FileProblemsError, match="more than 10,000 notes"):
        read_entry(text, "tern.md", "work_experience")


def test_hashes_that_close_a_heading_are_no_part_of_it():
    entry = read_entry("company: Tern\n## Cook (2019 – 2021) ##\n- Ran the grill", "tern.md", "work_experience").entry
    assert [role.title for role in entry.roles] == ["Cook"]


def test_proof_notes_hold_just_their_lists():
    role = role_with("Strong proof of: rye, spelt. Weak proof of: cakes.\n- **Can't prove:** costing")
    assert [(note.kind, note.text) for note in role.notes] == [
        ("strong_proof", "rye, spelt"),
        ("weak_proof", "cakes"),
        ("cannot_prove", "costing"),
    ]


def test_an_aside_among_the_facts_waits_as_a_note():
    role = role_with("I ran the night shift. My father was ill that year. I also did the ordering.")
    assert texts(role.facts) == ["I ran the night shift.", "I also did the ordering."]
    assert [(note.kind, note.text) for note in role.notes] == [("aside", "My father was ill that year.")]


@pytest.mark.parametrize(
    "body",
    [
        "- Designed a gluten-free line. It never launched.",
        "- The fitters' foreman installed an oven. It bakes 90 loaves an hour.",
        "- Things I only watched:\n  - Tempered chocolate",
        "The day team did these:\n- Tempered chocolate",
        "### Not mine\n- Tempered chocolate",
        "## Private\nresult: Tempered chocolate",
        "<!--\n- Tempered chocolate\n-->",
        "> Tempered chocolate",
        "- [ ] Temper chocolate for Easter",
        "- Tempered chocolate <!-- note -->",
        "- Tempered chocolate <!-- NOTE -->",
        "- Tempered chocolate <!-- hidden -->",
        "- Tempered chocolate <!-- note: ask Lev -->",
        "- Tempered\n  chocolate <!-- Private -->",
        "- Tempered chocolate\n  <!-- not for this year -->",
        "- Ran the secret line <!-- private -->\n  - Tempered chocolate",
        "<!-- private -->\n- Tempered chocolate",
        "- ~~Tempered chocolate~~",
        "- Tempered <del>40 kg of</del> chocolate",
        "# PRIVATE\n- Tempered chocolate",
        "### Under NDA\n- Tempered chocolate",
        "### Private jobs for friends\n#### Results\n- Tempered chocolate",
        "### Easter <!-- keep out -->\n- Tempered chocolate",
        "CONFIDENTIAL\n- Tempered chocolate",
        "**nda:**\n- Tempered chocolate",
        "- Confidential: tempered chocolate",
        "result: Tempered chocolate <!-- private -->",
    ],
)
def test_a_deed_under_a_reservation_is_kept_and_never_prints(body):
    role = role_with(body)
    assert role.facts == ()
    assert any(word in note.text for note in role.notes for word in ("chocolate", "gluten-free", "90 loaves"))


def test_a_leaning_sentence_follows_the_fact_it_needs():
    body = (
        "- Wrote a costing workbook\n- Priced 40 recipes\n"
        "- Shared it with the owners\n\nTwo shops adopted the workbook."
    )
    workbook, priced, shared, adopted = role_with(body).facts
    assert (priced.follows, shared.follows, adopted.follows) == (None, workbook.id, workbook.id)


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("Cut *p95* to <200 ms in `C++` for R&D", "Cut p95 to <200 ms in C++ for R&D"),
        ("Typed List<String> in __init__.py for 3*4*5 grids", "Typed List<String> in __init__.py for 3*4*5 grids"),
        ("Wrote the [starter guide](https://example.com/g)", "Wrote the starter guide"),
        ("Ran Q&amp;A nights", "Ran Q&A nights"),
        ("Seasonal breads for 3 markets <!-- fact -->", "Seasonal breads for 3 markets"),
    ],
)
def test_a_fact_is_the_words_without_their_markup(written, text):
    assert texts(role_with(f"- {written}").facts) == [text]


def test_a_bullet_in_another_language_is_a_fact():
    assert texts(role_with("- Python לניהול הזמנות של המאפייה").facts) == ["Python לניהול הזמנות של המאפייה"]


def test_a_first_heading_that_says_private_is_no_title():
    (role,) = read("company: Tern\ntitle: Cook\n- Ran the grill\n# Private\n- Tempered chocolate").entry.roles
    assert (texts(role.facts), [note.kind for note in role.notes]) == (["Ran the grill"], ["private"])


def test_privacy_outranks_a_mark_that_says_fact():
    role = role_with("- Ran tills <!-- fact --> <!-- private -->\n## Private\n- Ran rotas <!-- fact -->")
    assert [fact.hidden for fact in role.facts] == [True, True]


def test_no_text_is_dropped():
    extra = (
        "shoe_size: 41\n## Oddments\n- Painted the van\n"
        "\n| flour | tonnes |\n```\nrye = 3\n```\n[map](https://example.com/m)"
    )
    result = read(CLEAN + extra)
    notes = " ".join(texts(result.entry.roles[0].notes))
    assert all(part in notes for part in ("shoe_size: 41", "Oddments", "the van", "tonnes", "rye = 3", "example.com/m"))
    assert "isn't a known heading" in result.hints[0].cause


def test_ids_are_unique_and_outlast_changes_to_neighbours():
    before, after = role_with("- Ran tills"), role_with("- Swept floors\n- Ran tills\n- Ran tills")
    assert after.facts[1].id == before.facts[0].id != after.facts[2].id


def test_a_project_takes_its_name_skills_and_address():
    text = (
        "# Seed Library\nstack: Go, AWS (S3, RDS)\nlinks:\n  - https://example.com/s\n## Built\n- Catalogued 900 seeds"
    )
    result = read(text, "personal_project")
    assert (result.entry.name, result.entry.url) == ("Seed Library", "https://example.com/s")
    assert result.entry.roles[0].skills == ("Go", "AWS (S3, RDS)")
    assert [hint.cause for hint in result.hints] == ["No dates are given."]


def test_an_unmerged_contribution_is_reported_and_left_out():
    result = read("# Fix\n**merged:** False\n## Contribution\nFixed a crash.", "oss_contribution")
    assert result.entry is None
    assert result.hints[0].line == 2


def test_every_error_in_a_file_comes_at_once():
    with pytest.raises(FileProblemsError) as refused:
        read("# Job\n\ndates: 01/02/2020 - now\n- Ran tills <!-- fact hidden folows=x -->")
    assert [(problem.line, problem.cause) for problem in refused.value.problems] == [
        (1, "This job has no company."),
        (1, "This job has no title."),
        (3, "The dates are unclear:"),
        (4, '"folows" isn\'t a setting of a fact.'),
    ]


def test_deeds_sorted_by_topic_are_facts_unless_the_topic_withholds_them():
    body = "## Ovens\n- Baked rye\n## Shop\n- Ran tills\n## What the manager handled\n- Ordered flour"
    assert outline(HEAD + body) == [("Baker", "Sep 2019 – Mar 2021", ["Baked rye", "Ran tills"])]


def test_a_month_that_could_be_a_span_of_years_is_refused_only_as_a_whole_period():
    with pytest.raises(FileProblemsError, match='Write "Nov 2009" or "2009 – 2011"'):
        read(CLEAN.replace("Sep 2019 – Mar 2021", "2009-11"))
    assert (
        outline(CLEAN.replace("dates: Sep 2019 – Mar 2021", "start: 2009-11\nend: now"))[0][1] == "Nov 2009 – Present"
    )


def test_an_empty_file_is_no_project():
    with pytest.raises(FileProblemsError, match="The file is empty"):
        read("\n", "personal_project")
