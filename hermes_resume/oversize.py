"""What to say of a request that Django refuses to read, for pages and the API alike."""

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent


def explain_oversize(error: object) -> str:
    """Empty for any other error."""
    match error:
        case RequestDataTooBig():
            return f"The text sent is over the limit of {(settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0) / 2**20:g} MB."
        case TooManyFilesSent():
            return "Too many files were sent at once. Send them a few at a time."
        case TooManyFieldsSent():
            return f"More than {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields were sent."
    return ""
