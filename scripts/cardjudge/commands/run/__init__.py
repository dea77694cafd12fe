"""`cardjudge run`. Start reading at command.py."""

from cardjudge.commands.run.command import main

__all__ = ["main"]
