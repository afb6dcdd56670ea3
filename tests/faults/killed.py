"""`hermes-resume`, killed as it calls the function that its first argument names, such as `os.fsync`."""

import os
import pkgutil
import signal
import sys

import django

from hermes_resume.cli import main

if __name__ == "__main__":
    django.setup()
    holder, _, name = sys.argv[1].rpartition(".")
    setattr(pkgutil.resolve_name(holder), name, lambda *_: os.kill(os.getpid(), signal.SIGKILL))
    main(sys.argv[2:])
