"""Proxies and TLS certificates, with a proxy and a TLS server on loopback."""

import asyncio
import base64
import shutil
import socket
import ssl
import subprocess
from contextlib import suppress

import pytest
from discord.http import Route

from bot.cli.application import fetch_application
from bot.cli.failures import SetupFailure, TemporaryFailure
from bot.hosting.proxy import proxy_for
from bot.hosting.settings import Settings, SettingsError
from tests.support.wire.process import Process, run_to_end
from tests.support.wire.stand_in import PATIENCE, StandIn, until

LOGIN = "me:open%40sesame"
HEADER = base64.b64encode(b"me:open@sesame")


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    folder = tmp_path_factory.mktemp("tls")
    command = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test "
        "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    )
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder / "cert.pem"


class Network:
    """TLS in front of the stand-in, and a proxy that leads only there."""

    def __init__(self, discord):
        self.discord, self.tunnels, self.arrivals = discord, set(), set()

    async def serve_tls(self, reader, writer):
        self.arrivals.add(writer.get_extra_info("peername"))
        await join(
            (reader, writer), await asyncio.open_connection(*self.discord.address.split(":"))
        )

    async def serve_proxy(self, reader, writer):
        request = await reader.readuntil(b"\r\n\r\n")
        if not request.startswith(f"CONNECT {self.address} ".encode()) or HEADER not in request:
            writer.write(b"HTTP/1.1 407 Who are you\r\nContent-Length: 0\r\n\r\n")
            writer.close()
            return
        onward = await asyncio.open_connection(*self.address.split(":"))
        self.tunnels.add(onward[1].get_extra_info("sockname"))
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await join((reader, writer), onward)


async def join(one, other):
    async def pour(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    await asyncio.gather(pour(one[0], other[1]), pour(other[0], one[1]))


@pytest.fixture
async def network(certificate, monkeypatch):
    monkeypatch.setattr(Route, "BASE", Route.BASE)  # So that it is put back afterwards.
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, certificate.with_name("key.pem"))
    async with StandIn(deadline=PATIENCE) as discord:
        network = Network(discord)
        tls = await asyncio.start_server(network.serve_tls, "127.0.0.1", 0, ssl=context)
        proxy = await asyncio.start_server(network.serve_proxy, "127.0.0.1", 0)
        network.address, network.proxy = (
            "{}:{}".format(*server.sockets[0].getsockname()) for server in (tls, proxy)
        )
        network.api_base = discord.api_base.replace(
            f"//{discord.address}", f"//{network.address}"
        ).replace("http:", "https:")
        discord.gateway.url = f"wss://{network.address}/gateway"
        yield network
        tls.close()
        proxy.close()


async def test_everything_goes_through_the_proxy_and_its_password_is_never_shown(
    network, certificate, tmp_path
):
    discord = network.discord
    channel = discord.add_channel(discord.add_guild())
    env = {
        "KINGS_API_BASE": network.api_base,
        "https_proxy": f"http://{LOGIN}@{network.proxy}",
        "SSL_CERT_FILE": str(certificate),
    }
    async with Process(discord, tmp_path, "run", env=env) as bot:
        status, report = await run_to_end(discord, tmp_path, "doctor", env=env)
        await bot.connected()
        command = discord.command(discord.add_user("Ann"), channel, "kings new")
        await until(lambda: command.acknowledged and discord.requests_like("POST /channels"))
    assert status == 0 and network.arrivals and network.arrivals <= network.tunnels
    for output in (report, bot.output):
        assert f"through the proxy http://{network.proxy}" in output and "sesame" not in output


async def test_untrusted_certificate_is_named_with_the_cure(network):
    with pytest.raises(
        SetupFailure, match=r"certificate .* not trusted \(self.signed.*SSL_CERT_FILE"
    ):
        await fetch_application(network.discord.token, Settings(api_base=network.api_base))


async def test_wrong_proxy_password_is_named_and_not_shown(network):
    settings = Settings(api_base=network.api_base, https_proxy=f"me:sesame@{network.proxy}")
    with pytest.raises(SetupFailure, match="the proxy wants a user and password") as raised:
        await fetch_application(network.discord.token, settings)
    assert "sesame" not in raised.value.message


async def test_proxy_that_is_down_is_named(network):
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        proxy = "{}:{}".format(*port.getsockname())
        settings = Settings(api_base=network.api_base, https_proxy=f"{LOGIN}@{proxy}")
        with pytest.raises(TemporaryFailure, match=f"the proxy http://{proxy}, which NO_PROXY"):
            await fetch_application(network.discord.token, settings)


@pytest.mark.parametrize(
    ("address", "no_proxy", "proxy"),
    [
        ("https://api.example/v10", "", "secure"),
        ("wss://api.example", "pi.example, *.other.example", "secure"),
        ("wss://api.example", "api.example:80", "secure"),
        ("http://api.example", "", "plain"),
        *(
            ("wss://api.example", exempt, None)
            for exempt in ("*", "a API.example", ".example", "*.example", "api.example:443")
        ),
    ],
)
def test_proxy_is_chosen_for_each_address(address, no_proxy, proxy):
    settings = Settings(https_proxy="secure:1", http_proxy="http://plain:1/", no_proxy=no_proxy)
    chosen = proxy_for(address, settings)
    assert (chosen and chosen.host) == proxy


@pytest.mark.parametrize(
    "proxy", ["socks5://me:sesame@host:1", "me:sesame#1@host", "me:12/sesame@host", "http://"]
)
def test_unusable_proxy_is_refused_only_where_it_would_be_used(proxy):
    with pytest.raises(SettingsError, match="HTTPS_PROXY must look like") as raised:
        proxy_for("https://api.example", Settings(https_proxy=proxy))
    assert "sesame" not in str(raised.value)
    assert proxy_for("https://api.example", Settings(https_proxy=proxy, no_proxy="*")) is None
