from feedback.models.proposals import Feedback, Proposal

__all__ = ["Feedback", "Proposal"]
