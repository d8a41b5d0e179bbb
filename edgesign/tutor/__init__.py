"""Lessons, grading and progress."""
