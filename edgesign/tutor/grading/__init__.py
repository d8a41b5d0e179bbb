"""Judges an attempt at a sign, and names the fix.

>>> grader = Grader(Knowledge(Store()))
>>> grade = grader.grade_file(grader.target("R"), "photo.jpg")
>>> attempt = grader.attempt(grader.target("hello"))  # then attempt.see(reading, frame)
"""

from edgesign.tutor.grading.attempt import Attempt
from edgesign.tutor.grading.grade import Grade, Verdict
from edgesign.tutor.grading.grader import Grader
from edgesign.tutor.grading.targets import Kind, Target, UnknownSignError

__all__ = ["Attempt", "Grade", "Grader", "Kind", "Target", "UnknownSignError", "Verdict"]
