"""A YAML file read into one of the schema's models, with every fault placed on its line."""

from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from pool.errors import FileReport, UserError, suggest
from pool.folder.labels import key_of
from pool.folder.spellings import choice, country, expand_shorthand, listed, scalar
from pool.folder.yaml_text import Node, parse_yaml
from pool.schema.profile import CountryCode

Model = TypeVar("Model", bound=BaseModel)
Place = tuple[str | int, ...]

_FAULTS = {
    "missing": ("is missing.", "Add it."),
    "value_error": ("is empty.", "Fill it in or remove it."),
    "string_type": ("must be text.", 'Write it on one line, in quotes if it holds ": ".'),
    "string_too_long": ("is too long.", "Keep it within {max_length} characters."),
    "string_pattern_mismatch": ("isn't in the right form.", "It must match {pattern}."),
    "dict_type": ("must hold keys with values.", 'Write an indented "key: value" line for each.'),
    "model_type": ("must hold keys with values.", 'Write an indented "key: value" line for each.'),
    "int_parsing": ("must be a whole number.", "Write it in digits, like 40."),
    "float_parsing": ("must be a number.", "Write it in digits, like 2 or 2.5."),
    "bool_parsing": ("must be true or false.", "Write one of those."),
    "greater_than_equal": ("is too small.", "The least is {ge:g}."),
    "less_than_equal": ("is too large.", "The most is {le:g}."),
}
_OTHER_FAULT = ("has the wrong kind of value.", "See docs/candidate-folder.md for an example.")


def read_model(model: type[Model], text: str, file: str) -> Model:
    reader = _Reader(FileReport(file))
    root = parse_yaml(text, reader.report)
    data = reader.read(root if root.value is not None else Node(1, {}), model, ())
    try:
        value = model.model_validate(data)
    except ValidationError as error:
        for fault in error.errors():
            reader.explain(fault)
        raise reader.report.failure() from error
    reader.report.raise_errors()
    return value


class _Reader:
    """Walks the file beside the model's types, turning friendly spellings into the schema's own."""

    def __init__(self, report: FileReport) -> None:
        self.report = report
        self.lines: dict[Place, int] = {}
        self.explained: set[Place] = set()

    def read(self, node: Node, annotation: Any, place: Place) -> object:
        self.lines[place] = node.line
        wanted = _bare(annotation)
        value = expand_shorthand(node, wanted).value
        if get_origin(wanted) is tuple:
            item_type = get_args(wanted)[0]
            items = listed(node, str(place[-1]), of_models=_is_model(item_type))
            return [self.read(item, item_type, (*place, i)) for i, item in enumerate(items)]
        if isinstance(value, dict) and _is_model(wanted):
            return self._fields(value, wanted, place)
        if isinstance(value, dict) and get_origin(wanted) is dict:
            return {key: self.read(item, get_args(wanted)[1], (*place, key)) for key, item in value.items()}
        if not isinstance(value, str):
            return "" if value is None else value
        try:
            if get_origin(wanted) is Literal:
                options = {str(option): option for option in get_args(wanted)}
                return options[choice(value, list(options))]
            return country(value) if annotation == CountryCode else scalar(value, wanted, place)
        except UserError as error:
            self.explained.add(place)
            self.report.error(node.line, f"{_name(place)}:", str(error))
            return value

    def explain(self, fault: ErrorDetails) -> None:
        place = fault["loc"]
        if place in self.explained:
            return
        line = next(self.lines[place[:end]] for end in range(len(place), -1, -1) if place[:end] in self.lines)
        cause, fix = _FAULTS.get(fault["type"], _OTHER_FAULT)
        self.report.error(line, f"{_name(place)} {cause}", fix.format_map(fault.get("ctx", {})))

    def _fields(self, given: dict[str, Node], model: type[BaseModel], place: Place) -> dict[str, object]:
        fields: dict[str, object] = {}
        for written, node in given.items():
            key = key_of(written)
            if key not in model.model_fields:
                self.report.error(node.line, f'"{written}" isn\'t a known key here.', _nearest_key(key, model))
            elif key in fields:
                self.report.error(node.line, f'"{written}" is given twice.', "Keep one of them.")
            elif node.value is not None:
                fields[key] = self.read(node, model.model_fields[key].annotation, (*place, key))
        return fields


def _nearest_key(key: str, model: type[BaseModel]) -> str:
    for name, field in model.model_fields.items():
        if key in getattr(field.annotation, "model_fields", ()):
            return f'Indent it under "{name}".'
    return suggest(key, model.model_fields)


def _bare(annotation: Any) -> Any:
    if get_origin(annotation) in (Annotated, Union, UnionType):
        return _bare(next(part for part in get_args(annotation) if part is not NoneType))
    return annotation


def _is_model(annotation: Any) -> bool:
    return hasattr(annotation, "model_fields")


def _name(place: Place) -> str:
    return f'"{".".join(part for part in place if isinstance(part, str))}"' if place else "The file"
