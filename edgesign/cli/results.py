"""Prints one result for each file, for the commands that take several."""

import json
import logging
from collections.abc import Callable, Mapping, Sequence

from edgesign.errors import InputError

log = logging.getLogger(__name__)


def print_each(
    files: Sequence[str],
    result_of: Callable[[str], tuple[Mapping[str, object], str]],
    as_json: bool,
) -> int:
    """``result_of`` gives a file's JSON fields and its line of text. Returns the exit status.

    A file that cannot be read gets an error, and the others still get results.
    """
    from edgesign.capture.files import shown

    status = 0
    for file in files:
        try:
            fields, text = result_of(file)
        except InputError as error:
            log.error("edgesign: %s", error)
            status, fields = 1, {"error": str(error)}
        else:
            if not as_json:
                print(f"{shown(file)}: {text}" if len(files) > 1 else text, flush=True)
        if as_json:
            print(json.dumps({"file": file, **fields}), flush=True)
    return status
