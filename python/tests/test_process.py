import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from viscritic import Critic, CriticError

# The forked process keeps the pipes open, and ends with its own standard input.
CLIENT = """
import os, sys
from viscritic import Critic
critic = Critic()
if os.fork():
    print("ready", flush=True)
sys.stdin.read()
"""


def node_under(pid):
    nodes = [child for child in psutil.Process(pid).children() if "main.js" in str(child.cmdline())]
    return max(nodes, key=psutil.Process.create_time)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_the_child_listens_on_no_port_and_ends_when_the_client_is_killed(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    # It needs no Node on the PATH, and takes none of the user's flags for Node.
    env = {"PATH": str(tmp_path), "NODE_OPTIONS": "--no-such-flag"}
    with subprocess.Popen([sys.executable, "-W", "ignore", "-c", CLIENT], cwd=tmp_path, env=env, **pipes) as client:
        assert client.stdout.readline() == b"ready\n"
        node = node_under(client.pid)
        assert node.net_connections() == psutil.Process(client.pid).net_connections() == []
        client.kill()
        deadline = time.monotonic() + 60
        while not has_ended(node) and time.monotonic() < deadline:
            time.sleep(0.05)
        assert has_ended(node)


@pytest.mark.parametrize(("fault", "code"), [(signal.SIGKILL, "critic-failed"), (signal.SIGSTOP, "timeout")])
def test_a_child_that_dies_or_hangs_is_an_error(pictures, monkeypatch, fault, code):
    with Critic(timeout=600) as critic:
        node = node_under(os.getpid())
        node.send_signal(fault)
        if code == "timeout":
            # Only now, since a busy machine may take longer than this to load the model.
            monkeypatch.setattr(critic._child, "_timeout", 1)
        for _ in range(2):
            with pytest.raises(CriticError, match="Start a new critic") as caught:
                critic.score(**pictures, action="click Save")
            assert caught.value.code == code
    assert has_ended(node)
