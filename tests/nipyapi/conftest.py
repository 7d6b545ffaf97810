"""Starts Millrace, and logs the unmodified nipyapi client in to it."""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

import nipyapi
import pytest
from nipyapi.nifi import ProcessGroupEntity

PASSWORD = "correct-horse-battery"
PROGRAM = os.environ.get("MILLRACE_PROGRAM", str(Path(__file__).parents[2] / "target/debug/millrace"))


@pytest.fixture(scope="session", autouse=True)
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    command = [
        PROGRAM,
        "serve",
        "--http",
        "--listen",
        "127.0.0.1:0",
        "--data-dir",
        str(tmp_path_factory.mktemp("data")),
    ]
    environment = {**os.environ, "MILLRACE_ADMIN_PASSWORD": PASSWORD}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            address = next(word for line in process.stdout for word in line.split() if word.startswith("http://"))
            nipyapi.config.nifi_config.host = address + "nifi-api"
            nipyapi.security.service_login("nifi", "admin", PASSWORD)
            yield
        finally:
            process.terminate()


@pytest.fixture
def group(request: pytest.FixtureRequest) -> ProcessGroupEntity:
    """An empty group with the test's name."""
    return nipyapi.canvas.create_process_group(nipyapi.canvas.get_root_pg_id(), request.node.name, (0, 0))
