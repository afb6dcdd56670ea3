"""Reading an upload in a child process, which has no Django."""

from hermes_resume.convert import Converted, convert_resume
from pool.errors import UserError

# Each is a few fields of one form, which may have 3,000.
MAX_LINES = 600
MAX_ROLES = 100


def draft_or_refusal(content: bytes, file_name: str) -> Converted | str:
    """A refusal comes back as its message, since an exception in a child process arrives as a crash report."""
    try:
        converted = convert_resume(content, file_name)
    except UserError as error:
        return str(error)
    roles = [role for entry in converted.inputs.entries for role in entry.roles]
    if len(roles) > MAX_ROLES or sum(len(role.facts) + len(role.notes) for role in roles) > MAX_LINES:
        return f"This page checks up to {MAX_ROLES} entries, with {MAX_LINES} lines in all. Upload it in parts."
    return converted
