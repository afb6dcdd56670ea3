import logging
import re

_SECRET_PATH = re.compile(r"^(/(?:welcome|join|reset|sign-in)/).+", re.DOTALL)


class HideLinkSecrets(logging.Filter):
    """Django logs the path of each refused request, and a mistyped form leaves its one-time link still good."""

    def filter(self, record: logging.LogRecord) -> bool:
        if isinstance(record.args, tuple):
            record.args = tuple(_SECRET_PATH.sub(r"\1…", arg) if isinstance(arg, str) else arg for arg in record.args)
        return True
