import sys

from edgesign.cli import main

sys.exit(main())
