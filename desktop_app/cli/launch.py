"""The arguments that open the window."""

import argparse
from pathlib import Path

from desktop_app import __version__
from desktop_app.analyses.panes import PANES


def launch_arguments(arguments: list[str]) -> argparse.Namespace:
    commands = "\n".join(f"  {pane.name:<12}{pane.question}" for pane in PANES.values())
    parser = argparse.ArgumentParser(
        prog="tellapart",
        description="The score moved; is that real? With no command, this opens the window.",
        epilog=f"commands (tellapart COMMAND --help):\n{commands}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="results, or a saved project")
    parser.add_argument("--pane", choices=PANES, metavar="NAME", help="the pane to show, by its command")
    parser.add_argument("--example", action="store_true", help="open that pane's made-up example")
    parser.add_argument("--screenshot", type=Path, metavar="OUT.png", help="save a picture and exit")
    parser.add_argument("--theme", choices=("light", "dark"), help="in place of the system's")
    parser.add_argument("--size", type=_size, metavar="1280x720", help="of the window")
    parser.add_argument("--version", action="version", version=f"Tellapart {__version__}")
    return parser.parse_intermixed_args(arguments)


def _size(text: str) -> tuple[int, int]:
    width, height = text.split("x")
    return int(width), int(height)
