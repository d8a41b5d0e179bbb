"""Lessons, the judging of attempts, and each learner's progress."""
