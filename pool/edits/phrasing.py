"""Slots and values in a reviewer's words, with no ids."""

from typing import Any

import pycountry

from pool.edits.draft import PARENT_TYPES, Draft, ItemType, Node
from pool.edits.slots import ConfirmationSlot, FieldSlot, MemberSlot, PlaceSlot, Slot
from pool.periods import format_period
from pool.schema.evidence import Period

LESSON_OPENINGS = {
    "prefer_fact": "Prefer",
    "avoid_fact": "Avoid",
    "avoid_phrase": "Never write",
    "instruction": "Follow",
    "wording": "Print",
    "summary": "Use the summary",
    "headline": "Use the headline",
    "order": "Print in this order:",
}
POLICY_NAMES = {
    "screening.pass_score": "Lowest score that passes",
    "screening.min_must_haves": "Required skills that must be provable (%)",
    "screening.years_tolerance": "Extra years that a posting may ask for",
    "screening.weights.coverage": "Weight of provable requirements",
    "screening.weights.career_direction": "Weight of the work to move toward",
    "screening.weights.strongest_signals": "Weight of the greatest strengths",
    "screening.weights.preferred_signals": "Weight of what is nice to have",
    "selection.max_projects": "Most projects",
    "selection.coverage_weight": "Weight of answering the posting",
    "selection.impact_weight": "Weight of a measured result",
    "selection.recency_weight": "Weight of being recent",
    "page.theme": "Theme",
    "page.paper": "Paper",
    "page.pages": "Length",
    "page.section_order": "Order of sections",
    "gate.min_lines": "Fewest bullets",
    "gate.max_gaps": "Most unmet requirements",
    "gate.acceptances": "Acceptances before sending",
    "gate.hold_new_wording": "A model's new wording waits for a person",
    "when.roles": "Only for these job titles",
    "when.skills": "Only when one of these skills is required",
}
COUNTRY_LISTS = {
    ("search", "countries"),
    ("authorization", "citizen_of"),
    ("authorization", "may_work_in"),
    ("authorization", "needs_sponsorship_in"),
}


def country_name(code: str) -> str:
    country = pycountry.countries.get(alpha_2=code)
    return str(getattr(country, "common_name", country.name)) if country else code


def name_of(item_type: ItemType, item_id: str, draft: Draft) -> str:
    item = draft.items.get((item_type, item_id))
    if item is None:
        tombstones = draft.tree["tombstones"] if item_type == "fact" else []
        return next((str(fact["text"]) for fact in tombstones if fact["id"] == item_id), "")
    if item_type == "role":
        return " at ".join(filter(None, [item.node["title"], name_of("entry", item.parent, draft)]))
    return _heading(item_type, item.node, draft)


def field_name(slot: FieldSlot) -> str:
    if slot.type == "policy" and (name := POLICY_NAMES.get(".".join(slot.path))):
        return name
    words = [key.replace("_", " ") for key in slot.path]
    return " › ".join([*words[:-1], slot.path[-1]] if slot.is_own_key else words)


def subject(slot: Slot, draft: Draft) -> str:
    """How a sentence about the slot begins."""
    if isinstance(slot, ConfirmationSlot):
        return "The confirmation"
    owner = slot.among if isinstance(slot, MemberSlot) else slot
    if owner.type == "profile" or owner.type == "policy":
        return f"The {owner.type}'s “{field_name(owner)}”"
    name = name_of(owner.type, owner.id, draft)
    return f"The {owner.type} “{name}”" if name else f"The {owner.type} in question"


def what_changed(slot: Slot, expected: Any, draft: Draft) -> str:
    start, now = subject(slot, draft), slot.read(draft)
    match slot:
        case MemberSlot():
            return f"{start} {'already' if now else 'no longer'} holds “{plain(slot.value)}”."
        case PlaceSlot():
            return f"{start} has moved to another {PARENT_TYPES.get(slot.type, 'place')}."
        case FieldSlot(path=("hidden",)):
            return f"{start} has been {'hidden' if now else 'shown again'}."
        case FieldSlot(path=("text",)):
            return f"The {slot.type} “{plain(expected)}” has changed. It now says “{now}”."
        case FieldSlot():
            part = f"Its {field_name(slot)}" if slot.id else "It"
            return f"{start} has changed. {part} is now {_quoted(field_value(slot, now, draft))}."
    return f"{start} has {'been removed' if now is None else 'been added' if expected is None else 'changed'}."


def field_value(slot: FieldSlot, value: Any, draft: Draft) -> str:
    if slot.path == ("period",):
        return format_period(Period.model_validate(value))
    if slot.path == ("screening", "min_must_haves"):
        return plain(round(value * 100.0, 2))
    if slot.path in COUNTRY_LISTS:
        return plain([country_name(code) for code in value])
    if slot.path == ("follows",) and value:
        return name_of("fact", value, draft)
    return plain(value)


def contents(item_type: ItemType, node: Node, draft: Draft) -> str:
    """All that a reader needs to judge an item that comes or goes."""
    lines = [_heading(item_type, node, draft)]
    if item_type == "entry":
        lines += [node["url"], *(contents("role", role, draft) for role in node["roles"])]
    elif item_type == "role":
        details = [node["title"], format_period(Period.model_validate(node["period"])), node["location"]]
        lines = [", ".join(filter(None, [*details, node["employment_type"]])), plain(node["skills"])]
        lines += [contents("fact", fact, draft) for fact in node["facts"]]
        lines += [f"Note: {note['text']}" for note in node["notes"]]
    elif item_type == "fact":
        lines += ["(never printed)" if node["hidden"] else node["wording"] and f"(printed as “{node['wording']}”)"]
    elif item_type == "answer":
        shown = [f"Shown by “{name_of('fact', fact, draft)}”" for fact in node["facts"]]
        lines += shown or ["Has this" if node["has"] else "Doesn't have this"]
    elif item_type == "term" and node["aliases"]:
        lines = [f"{node['name']}, also written {plain(node['aliases'])}"]
    return "\n".join(filter(None, lines))


def plain(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key}: {plain(part)}" for key, part in value.items() if part not in (None, "", []))
    if isinstance(value, list):
        return ("\n" if value and isinstance(value[0], dict) else ", ").join(map(plain, value))
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return "" if value is None else str(value)


def _quoted(text: str) -> str:
    return f"“{text}”" if text else "empty"


def _heading(item_type: ItemType, node: Node, draft: Draft) -> str:
    if item_type == "lesson":
        return _lesson(node, draft)
    names = ("text", "ask", "question", "company", "name", "title", "heading")
    return next((str(node[name]) for name in names if node.get(name)), "")


def _lesson(lesson: Node, draft: Draft) -> str:
    about = (name_of("fact", lesson["fact"], draft) if lesson["fact"] else "") or lesson["text"]
    if lesson["kind"] == "order":
        about = "”, “".join(name_of("fact", fact, draft) for fact in lesson.get("facts", ()))
    words = [f"{LESSON_OPENINGS[lesson['kind']]} “{about}”"]
    if lesson["kind"] == "wording":
        words.append(f"as “{lesson['text']}”")
    if lesson["when"].get("posting"):
        words.append(f"for {lesson['when'].get('posting_name') or 'one job'} only")
    if roles := lesson["when"]["roles"]:
        words.append(f"for {' or '.join(roles)} jobs")
    if skills := lesson["when"]["skills"]:
        words.append(f"when {' or '.join(skills)} is required")
    if lesson.get("vouched"):
        words.append("(vouched for)")
    if lesson["retired"]:
        words.append(f"(retired: {lesson['retired']})")
    return " ".join(words)
