//! What processors, services and reporting tasks share: descriptors, validation, verification and state.

use axum::body::Bytes;
use millrace_control::{Check, Outcome};
use millrace_flow::{Item, Part};

use super::prelude::*;
use crate::nifi::{call::find, change::Change};

const STATE_ENTRIES_SHOWN: usize = 500;

macro_rules! configurable {
    ($name:ident, $folder:literal, $kind:ident, $unsaved:ident) => {
        mod $name {
            use super::*;

            const KIND: ItemKind = ItemKind::$kind;

            pub fn routes() -> Router {
                let router = Router::new().routes(routes!(descriptor)).routes(routes!(validate)).routes(routes!(verify));
                router.routes(routes!(state)).routes(routes!(clear_state))
            }

            /// Describes a property, which need not exist yet.
            #[utoipa::path(get, path = concat!($folder, "/{id}/descriptors"), operation_id = concat!("describe_", stringify!($name), "_property"),
                params(("id" = String, Path), DescriptorQuery), responses((status = OK, body = PropertyDescriptorEntity)))]
            async fn descriptor(call: Call, Path(id): Path<String>, Query(query): Query<DescriptorQuery>) -> Result<Answer<PropertyDescriptorEntity>> {
                call.answer(move |call| describe(call, KIND, &id, &query)).await
            }

            /// Tells what changes would lead to, and saves nothing.
            #[utoipa::path(post, path = concat!($folder, "/{id}/validate"), operation_id = concat!("validate_", stringify!($name)),
                params(("id" = String, Path)), request_body = $unsaved, responses((status = OK, body = ValidationEntity)))]
            async fn validate(call: Call, Path(id): Path<String>, Json(body): Json<$unsaved>) -> Result<Answer<ValidationEntity>> {
                call.answer(move |call| validation(call, KIND, &id, Item::$kind, body.component)).await
            }

            /// Tries properties out, and saves nothing.
            #[utoipa::path(post, path = concat!($folder, "/{id}/config/verification-requests"), operation_id = concat!("verify_", stringify!($name)),
                params(("id" = String, Path)), request_body = VerifyConfigSubmission, responses((status = OK, body = VerifyConfigRequestEntity)))]
            async fn verify(call: Call, Path(id): Path<String>, Json(body): Json<VerifyConfigSubmission>) -> Result<Answer<VerifyConfigRequestEntity>> {
                let folder = format!("{}/{id}/config/verification-requests", $folder);
                call.finished_request(folder, move |call, progress| verification(call, KIND, &id, body, progress)).await
            }

            /// Reads what it remembers between runs.
            #[utoipa::path(get, path = concat!($folder, "/{id}/state"), operation_id = concat!("get_", stringify!($name), "_state"),
                params(("id" = String, Path)), responses((status = OK, body = ComponentStateEntity)))]
            async fn state(call: Call, Path(id): Path<String>) -> Result<Answer<ComponentStateEntity>> {
                call.answer(move |call| component_state(call, call.resolve(KIND, &id)?)).await
            }

            /// Clears all that it remembers. It must not be running.
            #[utoipa::path(post, path = concat!($folder, "/{id}/state/clear-requests"), operation_id = concat!("clear_", stringify!($name), "_state"),
                params(("id" = String, Path)), request_body = Option<Object>, responses((status = OK, body = ComponentStateEntity)))]
            async fn clear_state(call: Call, Path(id): Path<String>, body: Bytes) -> Result<Answer<ComponentStateEntity>> {
                call.answer(move |call| {
                    refuse_to_keep_entries(&body)?;
                    call.control().clear_state(&call.resolve(KIND, &id)?)?;
                    component_state(call, id)
                })
                .await
            }
        }
    };
}

configurable!(processor, "/processors", Processor, UnsavedProcessor);
configurable!(service, "/controller-services", Service, UnsavedControllerService);
configurable!(reporting_task, "/reporting-tasks", ReportingTask, UnsavedReportingTask);

pub fn routes() -> Router {
    processor::routes().merge(service::routes()).merge(reporting_task::routes())
}

fn describe(call: &Call, kind: ItemKind, id: &str, query: &DescriptorQuery) -> Result<PropertyDescriptorEntity> {
    let view = call.view();
    let entry = find(&view, kind, id)?;
    let component = entry.item.component().cloned().unwrap_or_default();
    let mut property_descriptor = view.descriptor(entry, &component, &query.property_name);
    property_descriptor.sensitive |= query.sensitive && property_descriptor.dynamic;
    Ok(PropertyDescriptorEntity { property_descriptor })
}

fn validation<T: Part + Clone>(
    call: &Call,
    kind: ItemKind,
    id: &str,
    item: fn(T) -> Item,
    change: impl Change<Part = T>,
) -> Result<ValidationEntity> {
    let view = call.view();
    let (entry, mut proposed) = (find(&view, kind, id)?, view.get::<T>(id)?.clone());
    change.apply(&mut proposed, &view)?;
    view.validation(entry, item(proposed))
}

fn verification(
    call: &Call,
    kind: ItemKind,
    id: &str,
    body: VerifyConfigSubmission,
    progress: Progress,
) -> Result<VerifyConfigRequestEntity> {
    let component_id = call.resolve(kind, id)?;
    let properties =
        body.request.properties.into_iter().flatten().map(|(name, value)| (name, value.map(String::from))).collect();
    let describe = |Check { step, outcome, explanation }| ConfigVerificationResultDTO {
        outcome: match outcome {
            Outcome::Successful => VerificationOutcome::Successful,
            Outcome::Failed => VerificationOutcome::Failed,
            Outcome::Skipped => VerificationOutcome::Skipped,
        },
        verification_step_name: step,
        explanation,
    };
    let results = call.control().verify(&component_id, &properties)?.into_iter().map(describe).collect();
    Ok(VerifyConfigRequestEntity { request: VerifyConfigRequestDTO { progress, component_id, results } })
}

/// NiFi's clients drop one entry by sending those that are to stay.
fn refuse_to_keep_entries(body: &[u8]) -> Result<()> {
    let body: serde_json::Value = serde_json::from_slice(body).unwrap_or_default();
    match ["localState", "clusterState"].iter().any(|scope| !body["componentState"][scope]["state"][0].is_null()) {
        true => Err(Error::conflict("State is cleared as a whole. Send no entries.")),
        false => Ok(()),
    }
}

fn component_state(call: &Call, component_id: String) -> Result<ComponentStateEntity> {
    let entries = call.control().state(&component_id)?;
    let total_entry_count = entries.len();
    let state =
        entries.into_iter().take(STATE_ENTRIES_SHOWN).map(|(key, value)| StateEntryDTO { key, value }).collect();
    let local_state = StateMapDTO { scope: "LOCAL", total_entry_count, state };
    Ok(ComponentStateEntity {
        component_state: ComponentStateDTO { component_id, drop_state_key_supported: false, local_state },
    })
}
