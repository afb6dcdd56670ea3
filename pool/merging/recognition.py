"""Gives a folder's items their stored ids. A handwritten folder's ids follow from its words, and change with them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Literal

from hermes_resume.language.words import words_in_any_script
from pool.edits.draft import Draft, Item
from pool.ids import unused_id
from pool.schema.inputs import Inputs

# Two texts are one, reworded, when they share this much of their words and no third comes this close to either.
MIN_LIKENESS = 0.6
MIN_LEAD = 0.1
# Each changed text is compared with every other under its parent, so beyond this many none is.
MAX_COMPARED = 300
TOP_DOWN: tuple[Literal["entry", "role", "fact", "note"], ...] = ("entry", "role", "fact", "note")


def with_known_ids(folder: Inputs, base: Inputs, current: Inputs) -> Inputs:
    """`folder`, with each item that is plainly one of `base` or `current` under that one's id."""
    draft, sides = Draft(folder), (Draft(base), Draft(current))
    new_ids: dict[str, dict[str, str]] = {}
    for item_type in TOP_DOWN:
        # Read afresh, since the parents' ids have just changed.
        items = [
            item
            for entry in draft.tree["entries"]
            for item in Item("entry", entry, "").family()
            if item.type == item_type
        ]
        in_base, in_current = ([item for item in side.items.values() if item.type == item_type] for side in sides)
        new_ids[item_type] = _match(items, in_base, in_current)
        for item in items:
            item.node["id"] = new_ids[item_type][item.id]

    for item in draft.items.values():
        for pointer in {"follows", "fact"} & item.node.keys():
            item.node[pointer] = new_ids["fact"].get(item.node[pointer], item.node[pointer])
        if item.type == "answer":
            item.node["facts"] = [new_ids["fact"].get(fact, fact) for fact in item.node["facts"]]
    return draft.freeze()


def _match(items: list[Item], in_base: list[Item], in_current: list[Item]) -> dict[str, str]:
    base_ids = {item.id for item in in_base}
    # An item that was added in the app was never in this folder, so it is matched only by its exact words.
    once_in_folder = in_base + [item for item in in_current if item.id in base_ids]
    matches: dict[str, str] = {}

    def unmatched(known: list[Item]) -> tuple[list[Item], list[Item]]:
        taken = set(matches.values())
        return [item for item in items if item.id not in matches], [item for item in known if item.id not in taken]

    matches |= _equal(*unmatched(in_base + in_current), key=lambda item: (item.id, _words(item)))
    matches |= _equal(*unmatched(in_base + in_current), key=lambda item: (item.parent, _words(item)))
    matches |= _equal(*unmatched(in_base + in_current), key=lambda item: item.id)
    matches |= _equal(*unmatched([item for item in once_in_folder if "text" in item.node]), key=_words)
    matches |= _alike(*unmatched(once_in_folder))

    taken = set(matches.values())
    for item in items:
        if item.id not in matches:
            matches[item.id] = unused_id(item.id, taken)
            taken.add(matches[item.id])
    return matches


def _equal(items: list[Item], known: list[Item], key: Callable[[Item], Hashable]) -> dict[str, str]:
    known_ids = defaultdict(list)
    for item in known:
        known_ids[key(item)].append(item.id)
    claims: dict[str, str] = {}
    for item in items:
        if free := next((known_id for known_id in known_ids[key(item)] if known_id not in claims), None):
            claims[free] = item.id
    return {item_id: known_id for known_id, item_id in claims.items()}


def _alike(items: list[Item], known: list[Item]) -> dict[str, str]:
    by_parent = defaultdict(list)
    for item in known:
        by_parent[item.parent].append((item.id, _vocabulary(item)))
    compared = {parent: rivals for parent, rivals in by_parent.items() if len(rivals) <= MAX_COMPARED}
    forward: dict[str, dict[str, float]] = defaultdict(dict)
    backward: dict[str, dict[str, float]] = defaultdict(dict)
    for item in items:
        words = _vocabulary(item)
        for known_id, known_words in compared.get(item.parent, ()):
            score = likeness(words, known_words)
            forward[item.id][known_id] = backward[known_id][item.id] = max(score, forward[item.id].get(known_id, 0))
    best = {item_id: _clear_winner(scores.items()) for item_id, scores in forward.items()}
    return {one: other for one, other in best.items() if other and _clear_winner(backward[other].items()) == one}


def _clear_winner(scores: Iterable[tuple[str, float]]) -> str | None:
    (winner, best), (_, second), *_ = [*sorted(scores, key=lambda pair: -pair[1]), ("", 0)]
    return winner if best >= MIN_LIKENESS and best - second >= MIN_LEAD else None


def _words(item: Item) -> str:
    return " ".join(item.node.get(name) or "" for name in ("text", "title", "company", "name"))


def _vocabulary(item: Item) -> set[str]:
    return vocabulary_of(" ".join(map(_words, item.family())))


def likeness(words: set[str], others: set[str]) -> float:
    return 2 * len(words & others) / (len(words) + len(others) or 1)


def vocabulary_of(text: str) -> set[str]:
    return set(words_in_any_script(text))
