"""The product's settings on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["HERMES_DATA_DIR"] = tempfile.mkdtemp(prefix="hermes-tests-")
atexit.register(shutil.rmtree, os.environ["HERMES_DATA_DIR"], ignore_errors=True)
for name in [name for name in os.environ if name.startswith("HERMES_LLM_") or name == "HERMES_DATABASE_URL"]:
    del os.environ[name]
# The `meaning` fixture turns it on.
os.environ["HERMES_EMBEDDING"] = "false"
# `python -m tests.postgres` sets this.
if url := os.environ.get("HERMES_TEST_DATABASE_URL"):
    os.environ["HERMES_DATABASE_URL"] = url

from hermes_resume.settings import *  # noqa: E402, F403
from hermes_resume.settings import DATABASES  # noqa: E402

# A file, not memory, so that threads and child processes see the same database with its real locking.
DATABASES["default"]["TEST"] = {"NAME": DATABASES["default"]["NAME"]}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
