import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_resume.engine.posting.files.reading import read_posting_files, read_upload
from pool.errors import FileProblemsError, Problem


def saved(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


def test_a_text_file_is_one_posting_named_by_its_stem(tmp_path):
    (posting,) = read_posting_files([saved(tmp_path, "Baker.v2.TXT", "\ufeffBaker\r\nKnead dough.")])
    assert (posting.external_job_id, posting.job_description) == ("Baker.v2", "Baker\nKnead dough.")


def test_json_lines_keep_their_ids_or_are_named_by_their_line(tmp_path):
    rows = [{"job_description": "One\u2028two", "external_job_id": 7, "extra": 1}, {"job_description": "Three"}]
    text = "\r\n\r\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    assert [posting.external_job_id for posting in read_posting_files([saved(tmp_path, "jobs.jsonl", text)])] == [
        "7",
        "jobs-3",
    ]


def test_every_problem_is_reported_at_once_with_its_line(tmp_path):
    lines = ["{oops", "[]", "{}", '{"job_description": " "}', '{"job_description": "Fine", "title": []}']
    paths = [
        saved(tmp_path, "jobs.jsonl", "\n".join(lines)),
        saved(tmp_path, "picture.txt", b"\x89PNG\0\0"),
        saved(tmp_path, "empty.md", "\n"),
        saved(tmp_path, "shell.html", '<html><body><div id="app"></div><script>load()</script></body></html>'),
        saved(tmp_path, "long.txt", "word " * 50_000),
        saved(tmp_path, "job.pdf", "%PDF"),
        tmp_path / "missing.txt",
        tmp_path,
    ]
    with pytest.raises(FileProblemsError) as refusal:
        read_posting_files(paths)
    expected = [
        (1, "isn't valid JSON"),
        (2, "isn't a JSON object"),
        (3, "no job_description"),
        (4, "no text"),
        (5, "title isn't text"),
        (None, "isn't text"),
        (None, "empty"),
        (None, "script"),
        (None, "200,000"),
        (None, "kind of file"),
        (None, "can't be read"),
        (None, "folder"),
    ]
    for problem, (line, words) in zip(refusal.value.problems, expected, strict=True):
        assert problem.line == line
        assert words in problem.cause


@pytest.mark.parametrize(
    "text",
    [
        'title,company_name,job_description\nBaker,Crumbwell,"Knead, shape;\nbake."\n',
        '\ufeffJob Title;EMPLOYER;Description;\r\n;;;\r\nBaker;Crumbwell;"Knead, shape;\r\nbake.";\r\n',
        'sep=;\nPosition;Company;JD\nBaker;Crumbwell;"Knead, shape;\nbake."',
        'My jobs\t\t\r\rjobDescription\tRole \tCompany\r"Knead, shape;\rbake."\tBaker\tCrumbwell',
    ],
)
def test_a_table_is_read_as_spreadsheets_save_it(tmp_path, text):
    (posting,) = read_posting_files([saved(tmp_path, "jobs.CSV", text)])
    assert (posting.title, posting.company_name) == ("Baker", "Crumbwell")
    assert posting.job_description == "Knead, shape;\nbake."


def test_a_column_of_requirements_joins_the_text(tmp_path):
    (posting,) = read_posting_files([saved(tmp_path, "jobs.csv", "Description,Requirements\nBake.,Rye")])
    assert (posting.external_job_id, posting.job_description) == ("jobs-2", "Bake.\n\n## Requirements\nRye")


def test_a_tables_problems_name_their_rows(tmp_path):
    text = f'title,description\nA,"Two\nlines"\nB\nC,Knead, shape\nD,{"a" * 200_001}\nE,"Open\nF,Lost'
    paths = [saved(tmp_path, "a.csv", text), saved(tmp_path, "b.csv", "title\nA"), saved(tmp_path, "c.csv", "JD\n")]
    with pytest.raises(FileProblemsError) as refusal:
        read_posting_files(paths)
    expected = [(3, "no text"), (4, "more cells"), (5, "200,000"), (6, "quote"), (None, "no column"), (None, "header")]
    for problem, (row, words) in zip(refusal.value.problems, expected, strict=True):
        assert (problem.line, words in problem.cause) == (row, True)


OPENINGS = {"a.csv": "title,description\n", "a.jsonl": '{"job":{"summary":', "a.html": "<html>", "a.txt": ""}
PIECES = [*'",;\t\r\n\0{}[]<>é7', "}}", '"Bake"', "null", '"\\ud800"', "sep=;", "<p>", "<script>", "<!--", "<?xml "]


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.sampled_from(list(OPENINGS)), st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_file_gives_postings_or_says_why_not(name, text):
    found = [item for _, items in read_upload((OPENINGS[name] + text).encode(), name) for item in items]

    assert found
    assert all(item.cause if isinstance(item, Problem) else item.job_description.strip() for item in found)


def test_a_page_that_is_no_posting_is_left_out_and_stops_no_other(tmp_path):
    paths = [saved(tmp_path, "gone.txt", "This job is no longer available."), saved(tmp_path, "baker.txt", "Baker")]
    left_out = []
    assert [posting.external_job_id for posting in read_posting_files(paths, left_out.append)] == ["baker"]
    assert ["closed" in problem.cause for problem in left_out] == [True]
    with pytest.raises(FileProblemsError, match="paste its text"):
        read_posting_files(paths[:1], left_out.append)
