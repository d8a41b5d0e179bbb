"""What the classroom tells its user when something is wrong."""

from edgesign.errors import EdgesignError


class ClassroomError(EdgesignError):
    """A message, a file or a request of the classroom cannot be used."""


class BrokerError(ClassroomError):
    """There is no connection. ``refused`` means that trying again soon will not help."""

    def __init__(self, problem: str, fix: str, refused: bool = False) -> None:
        super().__init__(f"{problem[0].upper()}{problem[1:]}. {fix}")
        self.problem, self.fix, self.refused = problem, fix, refused
