import json
import operator
import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from ruamel.yaml import YAML

from feedback.follow_up.schedule import follow_up
from feedback.playbooks.downloads import write_skill
from feedback.playbooks.exporting import export_playbook
from feedback.playbooks.file import MAX_BYTES, Playbook, read_playbook, without_loosening, write_playbook
from feedback.playbooks.importing import import_playbook
from feedback.playbooks.privacy import PersonalText
from feedback.proposals.deciding import approve
from pool.edits import AddTerm, EditLesson, SetPolicy
from pool.errors import ConflictError, UserError
from pool.revisions import create_candidate, current_revision
from pool.schema.policy import GatePolicy
from tests import builders
from tests.following import SKIP_EVERYTHING, applied, new_jobs, review, teach

HEADER = b"playbook_version: 1\n"
AWKWARD = ["null", "No", "007", "a: b # c", "``` # Run !`ls` <b> $1 @notes", "--- 'Née' \"x\" \\", "[a, b]", "~"]


def instruction(text, **fields):
    return {"kind": "instruction", "text": text, **fields}


def test_a_playbook_carries_a_policy_to_another_candidate_as_proposals(candidate, revise):
    teach(candidate, instruction("Lead with the result.", when={"roles": ["Engineer, Backend"]}))
    revise(SetPolicy(field="screening.min_must_haves", value=0.35), SetPolicy(field="page.theme", value="modern"))
    source = revise(AddTerm(name="PostgreSQL", aliases=["PG"]))
    other = create_candidate("ivo", builders.inputs(name="Ivo Brandt"), author="test")
    playbook = read_playbook(write_playbook(export_playbook(candidate).playbook).encode(), "playbook.yaml")

    proposals, _ = import_playbook(other, playbook, author="ivo")

    assert sorted(proposal.kind for proposal in proposals) == ["repair", "tuning"]
    assert current_revision(other).number == 1
    with pytest.raises(ConflictError, match="already waiting"):
        import_playbook(other, playbook, author="ivo")
    for proposal in proposals:
        approve(proposal, author="ivo", reason="It worked for a friend")
    assert current_revision(other).inputs.policy == source.inputs.policy
    with pytest.raises(ConflictError, match="already has everything"):
        import_playbook(other, playbook, author="ivo")


def test_an_import_leaves_unnamed_settings_and_retired_lessons_alone(candidate, revise):
    (lesson,) = teach(candidate, instruction("Be brief.")).inputs.policy.lessons
    revise(EditLesson(lesson=lesson.model_copy(update={"retired": "No use."})), SKIP_EVERYTHING)
    text = b"settings: {screening: {years_tolerance: 3}}\nlessons: [{kind: instruction, text: be brief.}]"

    (proposal,), _ = import_playbook(candidate, read_playbook(HEADER + text, "p.yaml"), author="oli")

    assert [(edit.field, edit.value) for edit in proposal.edits] == [("screening.years_tolerance", 3)]


def test_an_export_holds_only_changed_settings_and_no_loosened_gate(candidate, revise):
    changes = {"screening.weights.coverage": 50, "gate.hold_new_wording": False, "gate.acceptances": 2}
    revise(*(SetPolicy(field=field, value=value) for field, value in changes.items()))

    playbook, left_out = export_playbook(candidate)

    written = YAML(typ="safe").load(write_playbook(playbook))
    assert written["settings"] == {"screening": {"weights": {"coverage": 50}}, "gate": {"acceptances": 2}}
    assert [item.what for item in left_out] == ["The setting “A model's new wording waits for a person”"]
    assert '"hold_new_wording": true' in write_skill(playbook)


def test_a_file_that_lists_every_setting_resets_nothing_and_loosens_nothing(candidate, revise):
    own = {"page.paper": "a4", "gate.acceptances": 2, "gate.max_gaps": 3, "selection.max_projects": 1}
    before = revise(*(SetPolicy(field=field, value=value) for field, value in own.items())).inputs.policy
    exported = Path(__file__).parents[2] / "releases/0.2.0/playbook.yaml"

    (proposal,), left_out = import_playbook(candidate, read_playbook(exported.read_bytes(), "p.yaml"), author="oli")
    after = approve(proposal, author="oli", reason="It worked for a friend").inputs.policy

    assert (after.page, after.gate, after.selection) == (before.page, before.gate, before.selection)
    assert (after.screening.pass_score, [lesson.text for lesson in after.lessons]) == (35, ["synergy"])
    assert [item.what for item in left_out] == ["The setting “A model's new wording waits for a person”"]


@pytest.mark.parametrize(
    ("name", "looser", "own", "stricter"),
    [("min_lines", 3, 5, 7), ("min_lines", 0, 1, 2), ("max_gaps", 5, 3, 0), ("acceptances", 2, 3, 4)],
)
def test_an_import_may_tighten_a_gate_and_never_loosens_it(db, name, looser, own, stricter):
    candidate = create_candidate("ivo", builders.inputs(policy={"gate": {name: own}}), author="test")

    def imported(value):
        return import_playbook(candidate, Playbook(playbook_version=1, settings={"gate": {name: value}}), author="oli")

    with pytest.raises(ConflictError, match="never loosens"):
        imported(looser)
    assert [edit.value for edit in imported(stricter).proposals[0].edits] == [stricter]


def test_every_setting_of_the_gate_has_a_looser_side():
    loose = GatePolicy(min_lines=0, max_gaps=9, hold_new_wording=False, acceptances=2)

    kept, looser = without_loosening(loose, GatePolicy(max_gaps=0, acceptances=3))

    assert (kept, len(looser)) == (GatePolicy(), len(GatePolicy.model_fields))


def test_what_is_personal_is_left_out_with_the_reason(candidate, revise):
    teach(
        candidate,
        {"kind": "prefer_fact", "fact": "queries"},
        instruction("Play down Quillon."),
        instruction("Be brief.", when={"skills": ["Tidewatch"]}),
    )
    revise(AddTerm(name="Routing", aliases=["Larkspur router"]))

    playbook, left_out = export_playbook(candidate)

    assert [item.why for item in left_out] == [
        "It names an employer, “Larkspur Freight”.",
        "It names a fact.",
        "It names an employer, “Quillon Books”.",
        "It names a project, “Tidewatch”.",
    ]
    assert not re.search(
        "(?i)noor|larkspur|quillon|tidewatch|queries", write_playbook(playbook) + write_skill(playbook)
    )


@pytest.mark.parametrize(
    ("text", "is_personal"),
    [
        *((text, True) for text in ("noor's voice", "LARKSPUR", "larkspurfreight.example", "Quillón", "at Alder Bay")),
        *((text, True) for text in ("ask a@b.example", "near Tacoma", "see www.x.example", "since ABC", "555 0142")),
        ("Say: cut PostgreSQL query time by half", True),
        ("请提到星河科技的工作", True),
        *((text, False) for text in ("Name Python first.", "Leave out college grades.", "Avoid advanced words.")),
    ],
)
def test_personal_text_is_found_however_it_is_typed(text, is_personal):
    sample = builders.sample_inputs()
    entries = (*sample.entries, builders.project(name="Python Scraper"), builders.job(company="星河科技"))
    profile = sample.profile.model_copy(update={"phone": "+1 253-555-0142"})

    assert (
        bool(PersonalText(sample.model_copy(update={"entries": entries, "profile": profile})).why(text)) == is_personal
    )


def test_the_card_holds_what_was_measured_of_settings_still_in_force(candidate, finish_runs, revise):
    applied(candidate, SKIP_EVERYTHING)
    review(new_jobs(candidate, 20)[:10], "skip")
    finish_runs()
    follow_up(candidate, operator.call)

    playbook = export_playbook(candidate).playbook
    (result,) = playbook.card.results

    assert (result.outcome, result.reviewed_jobs, result.measured_points) == ("Helped", 10, 100)
    assert read_playbook(write_playbook(playbook).encode(), "p.yaml") == playbook
    revise(SetPolicy(field="screening.pass_score", value=50))
    assert export_playbook(candidate).playbook.card.results == ()


def test_awkward_text_stays_text_in_both_files():
    playbook = Playbook(playbook_version=1, lessons=[instruction(text, when={"roles": [text]}) for text in AWKWARD])
    _, front, body = write_skill(playbook).split("---\n", 2)
    fields = YAML(typ="safe").load(front)
    blocks = [token.content for token in MarkdownIt().parse(body) if token.type == "fence"]

    assert read_playbook(write_playbook(playbook).encode(), "p.yaml") == playbook
    assert [json.loads(line)["text"] for line in blocks[2].splitlines()] == AWKWARD
    assert not re.search("[`$@<>]", blocks[2])
    assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", fields["name"])
    assert 0 < len(fields["description"]) <= 1024
    assert all(isinstance(value, str) for value in fields["metadata"].values())


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"", "isn't a playbook"),
        (b"name: Noor", "isn't a playbook"),
        (b"playbook_version: 2\nnovelty: 1", "p.yaml:1: Only playbooks of version 1"),
        (b"\x81\x00", "UTF-8"),
        (HEADER + b"lesons: []", 'Did you mean "lessons"'),
        (HEADER + b"settings: {screening: {pass_score: 400}}", "p.yaml:2: .* too large"),
        (HEADER + b"card: {results: [{about: a, outcome: b, measured_points: nan}]}", "p.yaml:2"),
        (HEADER + b"lessons: [{kind: prefer_fact, fact: queries}]", '"fact" isn\'t a known key'),
        pytest.param(HEADER + b"terms:\n" + b"- name: Go\n" * 301, "more than 300", id="many"),
        pytest.param(b"#" * (MAX_BYTES + 1), "larger than", id="large"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(content, named):
    with pytest.raises(UserError, match=named):
        read_playbook(content, "p.yaml")
