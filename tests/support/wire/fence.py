"""Run a program so that it cannot leave this machine: `fence.py ADDRESS module:function ARGS`.

A script, such as main.py, may stand in place of `module:function`.

KINGS_API_BASE moves only REST. discord.py goes back to its built-in gateway address whenever it
identifies anew (an invalid session, a failed resume, a given shard count), so both built-in
addresses are pointed at the stand-in first. Behind that, any other look-up ends the process.
"""

import os
import pkgutil
import runpy
import sys
from contextlib import suppress
from pathlib import Path

LOOPBACK = "127.0.0.1"
BREACH = 97
"""The exit status of a process that tried to get out."""


def refuse_other_hosts(event, arguments):
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host != LOOPBACK:
        print(f"Stopped before {event} of {host}", file=sys.stderr, flush=True)
        os._exit(BREACH)  # An exception would be caught, and the attempt made again.


def watch_uvloop():
    """It looks names up in C, where no audit hook would see it."""
    with suppress(ImportError):
        from uvloop import Loop

        look_up = Loop.getaddrinfo

        def audited(loop, host, *arguments, **options):
            sys.audit("socket.getaddrinfo", host)
            return look_up(loop, host, *arguments, **options)

        Loop.getaddrinfo = audited


def main():
    sys.addaudithook(refuse_other_hosts)
    watch_uvloop()
    _, address, program, *arguments = sys.argv

    import yarl
    from discord.gateway import DiscordWebSocket
    from discord.http import Route

    Route.BASE = f"http://{address}/ignored-api-base"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
    sys.argv = ["kings-corner", *arguments]
    if program.endswith(".py"):
        sys.path.insert(0, str(Path(program).resolve().parent))  # As `python main.py` does.
        runpy.run_path(program, run_name="__main__")
    else:
        sys.exit(pkgutil.resolve_name(program)())


if __name__ == "__main__":
    main()
