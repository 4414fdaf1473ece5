"""The threads that the operator cannot work without."""

import logging
import os
import threading
from collections.abc import Callable

log = logging.getLogger(__name__)


def start_vital(name: str, loop: Callable[[], None]) -> None:
    """If the loop fails, the process ends and is restarted, rather than look healthy without it."""

    def run() -> None:
        try:
            loop()
        except BaseException:
            log.exception("The %s thread failed", name)
            os._exit(2)

    threading.Thread(target=run, name=name, daemon=True).start()
