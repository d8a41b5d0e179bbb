"""``edgesign doctor``"""

import argparse
import logging

from edgesign.cli.run import add_arguments, flags

__all__ = ["add_arguments", "run"]


def run(args: argparse.Namespace) -> int:
    from edgesign.checks import check_all

    logging.getLogger("edgesign.capture").setLevel(logging.ERROR)  # or it is said twice
    healthy = True
    for finding in check_all(args.config, flags(args)):
        print(f"{'FAIL' if finding.fix else 'ok':5}{finding.part}: {finding.detail}", flush=True)
        if finding.fix:
            print(f"     {finding.fix}", flush=True)
            healthy = False
    return 0 if healthy else 1
