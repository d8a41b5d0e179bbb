"""The exceptions that edgesign raises. Each message is written for the user."""


class EdgesignError(Exception):
    """The root of every error that edgesign raises on purpose."""


class InputError(EdgesignError):
    """A file, camera or text cannot be used."""


class ModelError(EdgesignError):
    """A network is missing, damaged or cannot be fetched."""
