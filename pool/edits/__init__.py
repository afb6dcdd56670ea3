"""Typed edits: the only way in which inputs change. Nothing here needs Django."""

from pool.edits.additions import AddEntry, AddFact, AddLesson, AddTerm
from pool.edits.base import Kind
from pool.edits.between import edits_between
from pool.edits.facts import ConfirmLines, CorrectFact, HideFact, RewordFact
from pool.edits.fields import AddToProfile, RemoveFromProfile, SetItem, SetPolicy, SetProfile
from pool.edits.items import AddItem, AnswerAsk, EditLesson, MoveItem, RemoveItem
from pool.edits.operations import EDITS, Edit, StaleEditError, apply, bind, invert

__all__ = [
    "EDITS",
    "AddEntry",
    "AddFact",
    "AddItem",
    "AddLesson",
    "AddTerm",
    "AddToProfile",
    "AnswerAsk",
    "ConfirmLines",
    "CorrectFact",
    "Edit",
    "EditLesson",
    "HideFact",
    "Kind",
    "MoveItem",
    "RemoveFromProfile",
    "RemoveItem",
    "RewordFact",
    "SetItem",
    "SetPolicy",
    "SetProfile",
    "StaleEditError",
    "apply",
    "bind",
    "edits_between",
    "invert",
]
