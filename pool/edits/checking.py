"""Checks an edit's field names and values against the schema, and explains a failure in plain words."""

from difflib import get_close_matches
from typing import Any, get_origin

from pydantic import ValidationError

from pool.edits.draft import LIST_NAMES, Node, NodeType
from pool.errors import UserError
from pool.schema.base import Value, one_line
from pool.schema.evidence import Answer, Doubt, Entry, Fact, Note, Role
from pool.schema.policy import Lesson, Policy, Term
from pool.schema.profile import Profile

SCHEMAS: dict[NodeType, type[Value]] = {
    "profile": Profile,
    "policy": Policy,
    "entry": Entry,
    "role": Role,
    "fact": Fact,
    "note": Note,
    "answer": Answer,
    "doubt": Doubt,
    "term": Term,
    "lesson": Lesson,
}


def settable_fields(node_type: NodeType) -> list[str]:
    """Ids never change, and lists of items, a fact's words and a lesson each have edits of their own."""
    special = {"fact": ["follows"], "term": ["aliases"], "lesson": []}
    if node_type in special:
        return special[node_type]
    return [name for name in SCHEMAS[node_type].model_fields if name != "id" and name not in LIST_NAMES.values()]


def field_path(node_type: NodeType, dotted: str) -> tuple[str, ...]:
    """The keys that lead to a field. The last may be a person's own, dots and all: `skills.with_framing.Node.js`."""
    schema, names, rest = SCHEMAS[node_type], settable_fields(node_type), dotted
    path: tuple[str, ...] = ()
    while True:
        name, _, rest = rest.partition(".")
        if name not in names:
            nearest = get_close_matches(name, names, n=1)
            advice = f"Did you mean “{'.'.join((*path, *nearest))}”?" if nearest else f"Use one of: {', '.join(names)}."
            raise UserError(f"The {node_type} has no field “{dotted}” to set. {advice if names else ''}".rstrip())
        path += (name,)
        annotation = schema.model_fields[name].annotation
        if not rest:
            return path
        if get_origin(annotation) is dict:
            return (*path, one_line(rest))
        if not (isinstance(annotation, type) and issubclass(annotation, Value)):
            raise UserError(f"The {node_type} has no field “{dotted}” to set. Did you mean “{'.'.join(path)}”?")
        schema, names = annotation, list(annotation.model_fields)


def checked(node_type: NodeType, node: Any) -> Node:
    """The node as the schema would store it."""
    try:
        return SCHEMAS[node_type].model_validate(node).model_dump(mode="json")
    except ValidationError as error:
        raise UserError(f"That isn't a valid {node_type}. {_explain(error)}") from None


def _explain(error: ValidationError) -> str:
    sentences = []
    for problem in error.errors():
        place = ".".join(part for part in problem["loc"] if isinstance(part, str))
        cause = "It must be a list" if problem["type"] == "tuple_type" else problem["msg"].removeprefix("Value error, ")
        sentences.append(f"{place}: {cause.rstrip('.')}." if place else f"{cause}.")
    return " ".join(dict.fromkeys(sentences))
