"""`kings-corner demo`, run as its visitor runs it."""

import os
import signal
import socket
import subprocess
import sys
import urllib.request

import psutil
from click.testing import CliRunner

from bot.cli import main

# Stands in for the visitor's browser.
WITH_BROWSER = """
import webbrowser
webbrowser.open = lambda url: print("opened", url, flush=True)
from bot.cli import main
main()
"""


def test_the_demo_opens_on_loopback_reads_no_settings_and_leaves_nothing(tmp_path):
    (tmp_path / ".env").write_text("this line is no setting\n")
    scratch = tmp_path / "tmp"
    scratch.mkdir()
    environment = os.environ | {"TMPDIR": str(scratch), "KINGS_DATA_DIR": str(tmp_path / "data")}
    with subprocess.Popen(
        [sys.executable, "-c", WITH_BROWSER, "demo"],
        cwd=tmp_path,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            url = process.stdout.readline().split()[-1]
            assert "Ctrl-C" in process.stdout.readline()
            assert process.stdout.readline() == f"opened {url}\n"
            sockets = psutil.Process(process.pid).net_connections()
            assert [one.laddr.ip for one in sockets] == ["127.0.0.1"]
            assert list(scratch.glob("*/kings.db"))
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(url + "news") as news:
                assert b"Add computer" in news.readline()
                process.send_signal(signal.SIGINT)
                assert process.communicate(timeout=60) == ("", "")
        finally:
            process.kill()
    assert process.returncode == 0
    assert {path.name for path in tmp_path.rglob("*")} == {".env", "tmp"}


def test_a_port_in_use_gets_one_plain_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [sys.executable, "-m", "bot", "demo", "--no-browser", "--port", str(port)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert done.stderr == f"Error: Port {port} is in use. Name another with --port.\n"


def test_a_missing_extra_gets_one_plain_line(monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    result = CliRunner().invoke(main, ["demo"])
    assert result.exit_code == 1
    [line] = result.output.splitlines()
    assert 'pip install ".[demo]"' in line
