"""The `rally` command at the time in PRETEND_IT_IS, so that a stored site's cookies never age."""

import os
from datetime import datetime

import time_machine

from rally.cli import main

time_machine.travel(datetime.fromisoformat(os.environ["PRETEND_IT_IS"])).start()

if __name__ == "__main__":
    main()
