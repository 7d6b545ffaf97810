"""What scripts do with nipyapi, from creating a flow to deleting it."""

from collections.abc import Callable
from pathlib import Path

import pytest
from nipyapi import canvas, parameters, system, utils
from nipyapi.nifi import (
    ControllerServiceDTO,
    ProcessGroupEntity,
    ProcessorConfigDTO,
    ProcessorEntity,
)


def eventually(condition: Callable[[], object]) -> None:
    utils.wait_to_complete(condition, nipyapi_delay=0.05, nipyapi_max_wait=300)


def add(group: ProcessGroupEntity, kind: str, properties: dict[str, str], **config: object) -> ProcessorEntity:
    documented = canvas.get_processor_type(kind)
    return canvas.create_processor(
        group, documented, (0, 0), config=ProcessorConfigDTO(properties=properties, **config)
    )


def test_the_client_takes_it_for_nifi_2() -> None:
    assert system.get_nifi_version_info().ni_fi_version.startswith("2.")


def test_a_flow_is_built_run_inspected_and_deleted(group: ProcessGroupEntity, tmp_path: Path) -> None:
    (tmp_path / "in").mkdir()
    (tmp_path / "in/greeting.txt").write_text("hello")
    get = add(group, "GetFile", {"Input Directory": str(tmp_path / "in")})
    replace = add(group, "ReplaceText", {}, auto_terminated_relationships=["failure"])
    put = add(group, "PutFile", {}, auto_terminated_relationships=["success", "failure"])
    canvas.create_connection(get, replace)
    queue = canvas.create_connection(replace, put, ["success"])
    assert [processor.id for processor in canvas.list_invalid_processors(group.id)] == [put.id]

    canvas.update_processor(replace, ProcessorConfigDTO(properties={"Replacement Value": "$1, world"}))
    assert canvas.schedule_process_group(group.id, True)
    eventually(lambda: canvas.list_flowfiles(queue))
    [waiting] = canvas.list_flowfiles(queue)
    assert waiting.filename == "greeting.txt"
    assert canvas.get_flowfile_content(queue, waiting.uuid, decode="text") == "hello, world"

    put = canvas.update_processor(put, ProcessorConfigDTO(properties={"Directory": str(tmp_path / "out")}))
    assert canvas.schedule_processor(put, True)
    eventually(lambda: canvas.get_processor(put.id, "id").status.aggregate_snapshot.flow_files_in == 1)
    assert (tmp_path / "out/greeting.txt").read_text() == "hello, world"

    canvas.delete_process_group(group, force=True)
    assert group.id not in [each.id for each in canvas.list_all_process_groups()]


def test_a_service_is_configured_enabled_and_deleted(group: ProcessGroupEntity) -> None:
    service = canvas.create_controller(group, canvas.get_controller_type("StandardProxyConfigurationService"))
    properties = {
        "Proxy Type": "HTTP",
        "Proxy Server Host": "localhost",
        "Proxy Server Port": "3128",
        "Proxy User Name": "ada",
        "Proxy User Password": "hunter-22",
    }
    service = canvas.update_controller(service, ControllerServiceDTO(properties=properties))
    assert service.component.properties["Proxy User Password"] == "********"
    user = add(group, "InvokeHTTP", {"Proxy Configuration Service": service.id})

    service = canvas.schedule_controller(service, True)
    assert service.component.state == "ENABLED"
    assert [each.id for each in service.component.referencing_components] == [user.id]

    canvas.delete_controller(service, force=True)
    assert canvas.list_all_controllers(group.id) == []


def test_parameters_reach_a_flow_and_are_deleted(group: ProcessGroupEntity) -> None:
    secret = parameters.prepare_parameter("token", "hunter-22", sensitive=True)
    context = parameters.create_parameter_context("site", parameters=[secret])
    parameters.assign_context_to_process_group(group, context.id)
    source = add(group, "GenerateFlowFile", {"Custom Text": "#{greeting}"}, scheduling_period="1 hour")
    queue = canvas.create_connection(source, canvas.create_funnel(group.id))
    assert "greeting" in canvas.get_processor(source.id, "id").component.validation_errors[0]

    parameters.upsert_parameter_to_context(context, parameters.prepare_parameter("greeting", "hello"))
    canvas.schedule_processor(source, "RUN_ONCE")
    eventually(lambda: canvas.list_flowfiles(queue))
    assert canvas.get_flowfile_content(queue, canvas.list_flowfiles(queue)[0].uuid, decode="text") == "hello"
    context = parameters.get_parameter_context(context.id, "id")
    values = {each.parameter.name: each.parameter.value for each in context.component.parameters}
    assert values == {"token": "********", "greeting": "hello"}

    with pytest.raises(ValueError, match="holds data"):
        canvas.delete_connection(queue)
    canvas.delete_process_group(group, force=True)
    parameters.delete_parameter_context(context)
    assert parameters.list_all_parameter_contexts() == []
