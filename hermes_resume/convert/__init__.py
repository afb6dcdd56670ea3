"""An existing resume, read into a draft of a candidate's inputs. docs/converting.md lists formats and limits.

No word is dropped: what fits no field becomes a note, which never prints. A value that may be misread gets a doubt, and
a missing one a placeholder such as "Employer not found". Either holds a resume until a person has settled it.
"""

from hermes_resume.convert.converted import Converted
from hermes_resume.convert.formats import MAX_BYTES, convert_resume

__all__ = ["MAX_BYTES", "Converted", "convert_resume"]
