"""The form of request that an endpoint accepts, which is learned from what it refuses."""

import json
import re
from typing import Any, NamedTuple

from hermes_resume.engine.llm.endpoint.replies import Failure
from hermes_resume.engine.values.model import ModelSettings, Question

_TEMPERATURE = 0.2
_NEXT_FORMAT = {"json_schema": "json_object", "json_object": ""}
_NEXT_LIMIT = {"max_tokens": "max_completion_tokens", "max_completion_tokens": ""}
_ABOUT_FORMAT = re.compile(r"response.?format|json.?(?:schema|object|mode)|structured.output|grammar", re.IGNORECASE)
_ABOUT_SYSTEM = re.compile(r"(?:system|developer) (?:role|message|prompt|instruction)|'system'|roles must", re.I)
_ABOUT_CONTEXT = re.compile(r"context.(?:length|size|window)|(?:prompt|input) is too long", re.IGNORECASE)


class Dialect(NamedTuple):
    response_format: str = "json_schema"
    # Ollama reads only the older name, and OpenAI's reasoning models only the newer.
    limit_name: str = "max_tokens"
    temperature: bool = True
    system_role: bool = True
    schema_in_prompt: bool = False

    def request(self, settings: ModelSettings, question: Question, schema: dict[str, Any]) -> dict[str, Any]:
        body: dict[str, Any] = {"model": settings.model, "messages": self.messages(question, schema)}
        if self.response_format:
            body["response_format"] = {"type": self.response_format}
        if self.response_format == "json_schema":
            body["response_format"]["json_schema"] = {"name": "answer", "strict": True, "schema": schema}
        if self.limit_name:
            body[self.limit_name] = settings.max_output_tokens
        if self.temperature:
            body["temperature"] = _TEMPERATURE
        return body

    def messages(self, question: Question, schema: dict[str, Any]) -> list[dict[str, str]]:
        system = question.system
        if self.schema_in_prompt:
            compact = json.dumps(schema, separators=(",", ":"))
            system += f"\n\nReply with one JSON object and nothing else. It must fit this JSON Schema: {compact}"
        if not self.system_role:
            return [{"role": "user", "content": f"{system}\n\n{question.user}"}]
        return [{"role": "system", "content": system}, {"role": "user", "content": question.user}]

    def after(self, failure: Failure) -> "Dialect | None":
        """A simpler dialect, if the failure may be a refusal of this one. Each drops a feature, so retries end."""
        # Some local servers answer 500 or 501 to a parameter that they don't know.
        if failure.status_meant or failure.status not in {400, 422, 500, 501}:
            return None
        said = f"{failure.parameter} {failure.message}"
        if is_about_context(failure):
            # vLLM refuses a limit that doesn't fit beside the prompt. With none, it uses the room that is left.
            return self._replace(limit_name="") if self.limit_name else None
        if self.response_format and _ABOUT_FORMAT.search(said):
            return self._with_plainer_format()
        if self.limit_name and self.limit_name in said:
            return self._replace(limit_name=_NEXT_LIMIT[self.limit_name])
        if self.temperature and "temperature" in said.lower():
            return self._replace(temperature=False)
        if self.system_role and _ABOUT_SYSTEM.search(said):
            return self._replace(system_role=False)
        # A refusal that names nothing is most often of the format.
        return self._with_plainer_format() if self.response_format and failure.status < 500 else None

    def _with_plainer_format(self) -> "Dialect":
        return self._replace(response_format=_NEXT_FORMAT[self.response_format], schema_in_prompt=True)


def is_about_context(failure: Failure) -> bool:
    return bool(_ABOUT_CONTEXT.search(f"{failure.code} {failure.message}"))
