"""What went wrong with a call, as a sentence that names the setting that helps."""

import re

from hermes_resume.engine.llm.endpoint.answers import after_thinking
from hermes_resume.engine.llm.endpoint.cleaning import Cleaner
from hermes_resume.engine.llm.endpoint.dialects import is_about_context
from hermes_resume.engine.llm.endpoint.replies import Completion, Failure
from hermes_resume.engine.values.model import ModelSettings

# The status of a request that got no reply.
UNREACHABLE = 0

_MORE_CONTEXT = "Give the model a context of 8192 tokens or more (in Ollama, with OLLAMA_CONTEXT_LENGTH)."
_CHECK_ADDRESS = "Check HERMES_LLM_BASE_URL, which usually ends in /v1."
_BY_STATUS = {
    401: ("refused the key", "Check HERMES_LLM_API_KEY."),
    402: ("wants payment", "Add credit to the account of HERMES_LLM_API_KEY."),
    403: ("refused access", "Check that HERMES_LLM_API_KEY may use HERMES_LLM_MODEL."),
    404: ("has no such model or path", f"Check HERMES_LLM_MODEL. {_CHECK_ADDRESS}"),
    429: ("is limiting calls", "Retry later, or lower HERMES_LLM_CONCURRENCY."),
}
# Tokenizers split at about these places before they split further.
_PIECE = re.compile(r"[^\W\d_]+|\d{1,3}|[^\w\s]+")
_CONTEXT_SIZES = [2**power for power in range(9, 16)]


def explain_failure(failure: Failure, base_url: str, cleaner: Cleaner) -> str:
    cause, fix = _cause_and_fix(failure)
    status = f" (HTTP {failure.status})" if failure.status >= 300 else ""
    said = f": {cleaner.quote(failure.message)}" if failure.message.strip() else ""
    return f"The model's endpoint, {base_url}, {cause}{status}{said}. {fix}"


def _cause_and_fix(failure: Failure) -> tuple[str, str]:
    if failure.status == UNREACHABLE:
        return "can't be reached", "Check that its server is running and that HERMES_LLM_BASE_URL is right."
    if failure.status < 300:
        return "sent something other than a chat completion", _CHECK_ADDRESS
    if failure.status < 400:
        return "redirects, and redirects are not followed", "Set HERMES_LLM_BASE_URL to the final address."
    if known := _BY_STATUS.get(failure.status_meant or failure.status):
        return known
    if is_about_context(failure):
        return "has no room for the prompt", _MORE_CONTEXT
    if failure.status >= 500:
        return "failed", "Retry later, or choose another HERMES_LLM_MODEL."
    return "refused the request", f"Check HERMES_LLM_MODEL. {_CHECK_ADDRESS}"


def explain_timeout(settings: ModelSettings) -> str:
    return (
        f"The model didn't finish within {settings.timeout_seconds:g} seconds. Raise HERMES_LLM_TIMEOUT_SECONDS, "
        "or lower HERMES_LLM_CONCURRENCY if the server takes calls one at a time."
    )


def explain_unfinished(completion: Completion, settings: ModelSettings, cleaner: Cleaner) -> str:
    """Empty when the model finished a reply. Text that was cut off may hold a draft, so it is never used."""
    if completion.finish_reason == "length":
        # A reply with no text went on reasoning, whether or not the endpoint says so.
        doing = "writing" if after_thinking(completion.content).strip() else "reasoning"
        return (
            f"The model ran out of tokens while still {doing}. Raise HERMES_LLM_MAX_OUTPUT_TOKENS "
            f"(this run allowed {settings.max_output_tokens}) or the size of the model's context."
        )
    if completion.refusal or completion.finish_reason == "content_filter":
        said = f": {cleaner.quote(completion.refusal)}" if completion.refusal else ""
        return f"The model or its content filter declined to answer{said}. Choose another HERMES_LLM_MODEL."
    return ""


def explain_no_answer(completion: Completion) -> str:
    if completion.content.strip():
        sent = "text that is not the JSON it was asked for"
    else:
        sent = "its reasoning and no answer" if completion.has_reasoning else "an empty reply"
    return f"The model sent {sent}. Retry, or choose another HERMES_LLM_MODEL."


def cut_prompt_warning(prompt: str, tokens_read: int | None) -> str:
    """Ollama drops what doesn't fit its context and answers 200. The only trace is a low count of tokens."""
    if tokens_read is None:
        return ""
    pieces = len(_PIECE.findall(prompt))
    # A small cut is lost in the differences between tokenizers, but leaves the count at a context's size.
    at_a_limit = any(abs(tokens_read - size) <= 4 for size in _CONTEXT_SIZES)
    likely = max(pieces, len(prompt) // 4)
    if tokens_read >= (likely if at_a_limit else 0.75 * pieces):
        return ""
    return (
        f"The endpoint seems to have cut the prompt: it read {tokens_read} tokens of about {likely}, so the model "
        f"may have missed facts or instructions. {_MORE_CONTEXT}"
    )
