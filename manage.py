#!/usr/bin/env python
from hermes_resume.cli import main

if __name__ == "__main__":
    main()
