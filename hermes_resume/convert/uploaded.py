"""Reading an upload in a child process, which has no Django."""

from hermes_resume.convert import Converted, convert_resume
from pool.confirming import pool_lines
from pool.errors import UserError

# Each is a field of one form, and Django refuses a form of more than 1,000.
MAX_FACTS = 300
MAX_ROLES = 50


def draft_or_refusal(content: bytes, file_name: str) -> Converted | str:
    """A refusal comes back as its message, since an exception in a child process arrives as a crash report."""
    try:
        converted = convert_resume(content, file_name)
    except UserError as error:
        return str(error)
    roles = [role for entry in converted.inputs.entries for role in entry.roles]
    if len(roles) > MAX_ROLES or len(list(pool_lines(converted.inputs))) > MAX_FACTS:
        return (
            f"This page checks up to {MAX_ROLES} jobs and projects, with {MAX_FACTS} lines in all. Upload it in parts."
        )
    return converted
