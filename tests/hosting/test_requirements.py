"""What pip is asked to install on each kind of machine."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]


def asked_for(requirements, system, machine):
    reported = {"sys_platform": system, "platform_machine": machine}
    parsed = map(Requirement, requirements)
    return {r.name: r for r in parsed if not r.marker or r.marker.evaluate(reported)}


@pytest.mark.parametrize(
    ("system", "machine"),
    [("win32", "AMD64"), ("win32", "ARM64"), ("linux", "aarch64"), ("linux", "armv7l")],
)
def test_python_that_may_be_32_bit_is_not_asked_for_isal_or_av(system, machine):
    everything = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["demo"]
    packages = asked_for(everything, system, machine)
    assert not packages.keys() & {"isal", "av"} and not packages["simcord"].extras


@pytest.mark.parametrize(("system", "machine"), [("linux", "x86_64"), ("darwin", "arm64")])
def test_usual_hosts_get_the_fast_compressor_unasked(system, machine):
    assert "isal" in asked_for(PROJECT["dependencies"], system, machine)
