import os

import pytest

from hermes_resume.commands import _batch
from hermes_resume.commands._batch import Crash, run_batch
from hermes_resume.commands._out_folder import file_stems


@pytest.mark.parametrize("items_per_process", [1, 100])
def test_an_item_that_raises_does_not_stop_the_batch(items_per_process):
    results = [result for _, result in run_batch(int, ["1", "x", "3"], label="", items_per_process=items_per_process)]
    assert results == [1, Crash("ValueError: invalid literal for int() with base 10: 'x'"), 3]


class EndsItsProcess:
    def __reduce__(self):
        return os._exit, (1,)


def test_an_item_that_ends_its_process_is_the_only_one_blamed():
    results = list(_batch._in_processes(int, ["1", EndsItsProcess(), "3", "4"], 2))
    assert [isinstance(result, Crash) or result for result in results] == [1, True, 3, 4]


@pytest.mark.parametrize(
    ("posting_ids", "stems"),
    [
        (["acme 1.2", "müller"], ["acme 1.2", "müller"]),
        (["../up", "/top", "a\\b:c", "..", "NUL"], ["__up", "_top", "a_b_c", "_", "_NUL"]),
        (["job", "JOB", "job", "job-2"], ["job", "JOB-3", "job-4", "job-2"]),
        (["a/b", "a_b"], ["a_b-2", "a_b"]),
        (["é" * 300, "é" * 301], ["é" * 100, "é" * 100 + "-2"]),
    ],
)
def test_file_names_stay_in_their_folder_and_never_clash(posting_ids, stems):
    assert file_stems(posting_ids) == stems
