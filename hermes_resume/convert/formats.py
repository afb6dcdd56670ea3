"""Which reader a file goes to."""

from pathlib import PurePath

from hermes_resume.convert.converted import Converted
from pool.errors import UserError

MAX_BYTES = 10_000_000


def convert_resume(content: bytes, file_name: str) -> Converted:
    if len(content) > MAX_BYTES:
        raise UserError(f"{file_name} is larger than {MAX_BYTES // 1_000_000} MB. Save it without its pictures.")
    suffix = PurePath(file_name).suffix.lower()
    if suffix == ".json":
        from hermes_resume.convert.json_resume import read_json_resume

        return read_json_resume(content.decode("utf-8-sig"))
    if suffix in {".yaml", ".yml"}:
        from hermes_resume.convert.rendercv import read_rendercv

        return read_rendercv(content.decode("utf-8-sig"))
    raise UserError(f"{file_name} is of a kind that can't be read.")
