import socket

import pytest

from tests.live.agents import AGENTS
from tests.live.model import serving

# Some kernels put these idle tunnel devices in every namespace.
_IDLE = {"tunl0", "sit0", "gre0", "gretap0", "erspan0", "ip_vti0", "ip6_vti0", "ip6tnl0", "ip6gre0"}


@pytest.fixture
def model():
    if {name for _, name in socket.if_nameindex()} - _IDLE != {"lo"}:
        pytest.fail("Agents run only where there is no network. Use `make test-agents`.")
    yield from serving()


@pytest.fixture(params=AGENTS, ids=lambda kind: kind.name)
def bare_agent(request, repo, model):
    return request.param(repo, model)


@pytest.fixture
def agent(bare_agent):
    bare_agent.install(bare_agent.name)
    return bare_agent
