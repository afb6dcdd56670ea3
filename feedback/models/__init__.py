from feedback.models.evaluations import ChampionTrial, Evaluation, Look, StoredCase, TrialCall
from feedback.models.proposals import Feedback, Proposal
from feedback.models.scenarios import Statement, StoredScenario, Suite
from feedback.models.sweeps import OperatorQuestion, Sweep, SweepCall
from feedback.models.verifications import LessonMeasure, Verification

__all__ = [
    "ChampionTrial",
    "Evaluation",
    "Feedback",
    "LessonMeasure",
    "Look",
    "OperatorQuestion",
    "Proposal",
    "Statement",
    "StoredCase",
    "StoredScenario",
    "Suite",
    "Sweep",
    "SweepCall",
    "TrialCall",
    "Verification",
]
