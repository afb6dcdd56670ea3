from feedback.models.proposals import Feedback, Proposal
from feedback.models.verifications import LessonMeasure, Verification

__all__ = ["Feedback", "LessonMeasure", "Proposal", "Verification"]
