"""Inputs drawn from few ids and few values, so that any two of them overlap."""

from hypothesis import strategies as st

from pool.schema.inputs import Inputs

WORDS = ["Go", "Node.js", "Rust", "SQL"]


@st.composite
def any_inputs(draw):
    # Hypothesis draws slowly, and one seeded generator is enough to vary so small a world.
    random = draw(st.randoms(use_true_random=True))

    def some(values):
        return random.sample(values, random.randint(0, len(values)))

    def words():
        return random.choices(WORDS, k=random.randint(0, 3))

    roles = {role_id: {"id": role_id, "title": random.choice(WORDS), "facts": [], "notes": []} for role_id in "pqrs"}
    for fact_id in some(list("abcdefgh")):
        fact = {"text": random.choice(WORDS), "hidden": random.random() < 0.3, "wording": random.choice(["", "Go"])}
        roles[random.choice("pqrs")]["facts"].append({"id": fact_id, "follows": random.choice([None, "a"]), **fact})
    for note_id in some(list("mno")):
        roles[random.choice("pqrs")]["notes"].append({"id": note_id, "text": random.choice(WORDS)})
    entries = {}
    for role_id in some(list(roles)):
        entry_id = random.choice("xyz")
        entry = {"id": entry_id, "type": "work_experience", "company": random.choice(WORDS), "roles": []}
        entries.setdefault(entry_id, entry)["roles"].append(roles[role_id])
    profile = {
        "name": random.choice(WORDS),
        "minimum_salary": random.choice([None, 50_000]),
        "target_roles": words(),
        "education": [{"school": school} for school in words()],
        "skills": {
            "provable": {group: words() for group in some(WORDS)},
            "with_framing": {skill: random.choice(["", "Coursework"]) for skill in some(WORDS)},
        },
    }
    policy = {
        "screening": {"weights": {"coverage": random.choice([40, 55.5])}},
        "gate": {"max_gaps": random.choice([None, 2])},
        "terms": [{"name": name, "aliases": words()} for name in some(WORDS)],
        "lessons": [{"id": name, "kind": "instruction", "text": random.choice(WORDS)} for name in some(list("ijk"))],
    }
    return Inputs(profile=profile, entries=list(entries.values()), policy=policy)


def content(inputs):
    """Everything but the tombstones, with the order of keys."""
    return inputs.model_dump_json(exclude={"tombstones"})
