"""What the page tells its user when a request cannot be met."""

from edgesign.errors import EdgesignError


class PageError(EdgesignError):
    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status
