"""What the tutor tells its user when it cannot go on."""

from edgesign.errors import EdgesignError


class LessonError(EdgesignError):
    """A lesson cannot be read, found or kept."""


class ProgressError(EdgesignError):
    """A learner or their progress cannot be found, read or changed."""
