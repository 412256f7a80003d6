"""Starts the window or a command, and imports only that one."""

import os
import sys


def main() -> int:
    # Nothing here multiplies large matrices, and starting BLAS's threads slows every launch.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from desktop_app.analyses.panes import PANES

    arguments = sys.argv[1:]
    if arguments and arguments[0] in PANES:
        from desktop_app.cli.command import run_command

        return run_command(PANES[arguments[0]], arguments[1:])
    from desktop_app.cli.launch import launch_arguments

    launch = launch_arguments(arguments)
    from desktop_app.ui.app import run_window

    return run_window(**vars(launch))


if __name__ == "__main__":
    sys.exit(main())
