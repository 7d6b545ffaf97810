"""Starts Millrace, and logs the unmodified nipyapi client in to it over HTTPS."""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

import nipyapi
import pytest
from nipyapi.nifi import ProcessGroupEntity

PASSWORD = "correct-horse-battery"
PROGRAM = os.environ.get("MILLRACE_BINARY", Path(__file__).parents[2] / "target/debug/millrace")


@pytest.fixture(scope="session", autouse=True)
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    data = tmp_path_factory.mktemp("data")
    command = [PROGRAM, "serve", "--listen", "127.0.0.1:0", "--data-dir", data]
    environment = os.environ | {"MILLRACE_ADMIN_PASSWORD": PASSWORD}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            address = next(word for line in process.stdout for word in line.split() if word.startswith("https://"))
            nipyapi.config.nifi_config.host = address + "nifi-api"
            nipyapi.config.nifi_config.ssl_ca_cert = str(data / "https-certificate.pem")
            nipyapi.security.service_login("nifi", "admin", PASSWORD)
            yield
        finally:
            process.terminate()


@pytest.fixture
def group(request: pytest.FixtureRequest) -> ProcessGroupEntity:
    """An empty group with the test's name."""
    return nipyapi.canvas.create_process_group(nipyapi.canvas.get_root_pg_id(), request.node.name, (0, 0))
