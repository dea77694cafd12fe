"""`cardjudge stress`. Start reading at command.py."""

from cardjudge.commands.stress.command import main

__all__ = ["main"]
