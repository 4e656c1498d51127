"""What panels and start.bat start. It runs the bot, or takes a command: `python main.py doctor`."""

import sys

from bot.cli import main

if __name__ == "__main__":  # The process in which computers think imports this file too.
    main(sys.argv[1:] or ["run", "--pace-restarts"])
