"""Finds the answer in a completion's text, which may also hold reasoning, drafts, prose and code fences."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from hermes_resume.engine.llm.endpoint.cleaning import Cleaner

_OBJECT_START = re.compile(r'\{\s*"')
_THINKING_TAG = re.compile(r"</?think(?:ing)?>|\[/?THINK\]")
# Each failed attempt costs time in proportion to the whole text.
_MOST_OBJECTS = 100
# Models put raw line breaks inside strings.
_DECODER = json.JSONDecoder(strict=False)


def find_answer(text: str, answer_type: type[BaseModel], cleaner: Cleaner) -> str:
    """The last JSON object that is valid for `answer_type`, or "" if there is none."""
    names = answer_type.model_json_schema()["properties"].keys()
    for candidate in reversed(_candidates(text)):
        # Where every field has a default, any stray object would pass as an empty answer.
        if isinstance(candidate, dict) and names & candidate.keys():
            try:
                answer = json.dumps(cleaner.value(candidate), ensure_ascii=False, allow_nan=False)
                answer_type.model_validate_json(answer)
            except (ValueError, RecursionError):
                continue
            return answer
    return ""


def _candidates(text: str) -> list[Any]:
    try:
        # First, since a tag inside one of the answer's strings is only text.
        return [_DECODER.decode(text)]
    except (ValueError, RecursionError):
        return list(_objects(after_thinking(text)))


def after_thinking(text: str) -> str:
    """Some chat templates put the opening tag in the prompt, so a closing tag may stand alone."""
    tags = list(_THINKING_TAG.finditer(text))
    if not tags:
        return text
    return text[tags[-1].end() :] if "/" in tags[-1].group() else ""


def _objects(text: str) -> Iterator[Any]:
    position = 0
    for _ in range(_MOST_OBJECTS):
        if not (start := _OBJECT_START.search(text, position)):
            return
        try:
            found, position = _DECODER.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            position = max(error.pos, start.end())
        except (ValueError, RecursionError):
            return
        else:
            yield found
