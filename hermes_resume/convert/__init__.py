"""An existing resume, read into a draft of a candidate's inputs. docs/converting.md describes the rules."""

from hermes_resume.convert.converted import Converted
from hermes_resume.convert.formats import MAX_BYTES, convert_resume

__all__ = ["MAX_BYTES", "Converted", "convert_resume"]
