"""The `clusterwright` command."""

import atexit
import gc
import sys


def main() -> None:
    # Collecting while modules load, and again at exit, would be a third of a short command's time.
    gc.disable()
    from clusterwright.cli.app import app
    from clusterwright.cli.terminal import CommandError, print_stderr

    gc.freeze()
    gc.enable()
    atexit.register(gc.freeze)
    try:
        app(prog_name="clusterwright")
    except CommandError as error:
        print_stderr(f"Error: {error}", "red")
        sys.exit(2)
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):
            sys.exit(2)  # Typer gives 1 when the reader of the output has gone.
        raise
    except Exception:
        sys.excepthook(*sys.exc_info())
        sys.exit(2)  # Python's own 1 would read as "the plan has changes".
