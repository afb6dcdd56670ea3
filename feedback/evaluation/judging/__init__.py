"""Whether a change to the set-up does better on the same scenarios. Nothing here uses Django or the clock.

The champion is the set-up without the change, and the challenger is the set-up with it. A trial is one scenario run on
one of them, and a case is a scenario's pair of trials.
"""
