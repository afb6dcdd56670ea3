"""Merging changes into a set-up that has changed too. Nothing here needs Django.

`three_way` merges an imported folder, `clashes` a form that was opened on an older revision, and `resume` an uploaded
resume.
"""
