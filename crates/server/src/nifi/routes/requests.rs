//! The results of requests that NiFi runs in the background, for clients that poll and then delete them.

use axum::http::Uri;

use super::prelude::*;

macro_rules! finished_requests {
    ($($name:ident: $path:literal [$($parameter:literal),+] => $entity:ident;)+) => {
        pub fn routes() -> Router {
            Router::new()$(.merge($name::routes()))+
        }

        $(mod $name {
            use super::*;

            pub fn routes() -> Router {
                Router::new().routes(routes!(read, delete))
            }

            /// Reads the result again.
            #[utoipa::path(get, path = $path, operation_id = concat!("get_", stringify!($name)),
                params($(($parameter = String, Path)),+), responses((status = OK, body = $entity)))]
            async fn read(call: Call, uri: Uri) -> Result<Answer<$entity>> {
                call.remembered.requests.get(uri.path()).map(Answer::written)
            }

            /// Forgets the result.
            #[utoipa::path(delete, path = $path, operation_id = concat!("delete_", stringify!($name)),
                params($(($parameter = String, Path)),+), responses((status = OK, body = $entity)))]
            async fn delete(call: Call, uri: Uri) -> Result<Answer<$entity>> {
                call.remembered.requests.take(uri.path()).map(Answer::written)
            }
        })+
    };
}

finished_requests! {
    processor_verification: "/processors/{id}/config/verification-requests/{requestId}" ["id", "requestId"]
        => VerifyConfigRequestEntity;
    service_verification: "/controller-services/{id}/config/verification-requests/{requestId}" ["id", "requestId"]
        => VerifyConfigRequestEntity;
    reporting_task_verification: "/reporting-tasks/{id}/config/verification-requests/{requestId}" ["id", "requestId"]
        => VerifyConfigRequestEntity;
    context_update: "/parameter-contexts/{id}/update-requests/{requestId}" ["id", "requestId"]
        => ParameterContextUpdateRequestEntity;
    group_replacement: "/process-groups/replace-requests/{requestId}" ["requestId"] => ProcessGroupReplaceRequestEntity;
}
