//! Flows and parts of flows on their way in or out: files, examples, the clipboard and snippets.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::{IntoParams, ToSchema};

use super::{FlowDTO, PositionDTO, ProcessGroupEntity, Progress, RevisionDTO};

/// A flow file and where to put it.
#[derive(Default, ToSchema)]
#[schema(rename_all = "camelCase")]
pub struct UploadForm {
    /// A flow definition, Registry snapshot, flow.json, flow.xml or template, gzipped or not, or a YAML flow.
    #[schema(value_type = String, format = Binary)]
    pub file: Option<(String, axum::body::Bytes)>,
    /// By default, the name that the file gives.
    pub group_name: Option<String>,
    pub position_x: Option<f64>,
    pub position_y: Option<f64>,
    pub client_id: Option<String>,
    /// The `nifi.sensitive.props.key` that opens the secrets of an installation's flow.
    pub key: Option<String>,
}

/// The group that an import made. Everything in it is stopped.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ImportedGroupEntity {
    #[serde(flatten)]
    pub group: ProcessGroupEntity,
    /// What the file has, or lacks, that no component's problems tell of.
    pub warnings: Vec<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessGroupUploadEntity {
    pub group_name: Option<String>,
    #[serde(rename = "positionDTO")]
    pub position: Option<PositionDTO>,
    pub flow_snapshot: Value,
}

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
pub struct DownloadQuery {
    /// Takes along the services that it uses from the groups around it.
    #[serde(default, deserialize_with = "super::lenient::deserialize")]
    pub include_referenced_services: bool,
    /// NiFi's flow definition, unless this says otherwise.
    #[param(inline)]
    pub format: Option<DownloadFormat>,
}

#[derive(PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum DownloadFormat {
    Json,
    Yaml,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessGroupImportEntity {
    pub process_group_revision: RevisionDTO,
    pub versioned_flow_snapshot: Value,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessGroupReplacedEntity {
    pub process_group_revision: RevisionDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessGroupReplaceRequestEntity {
    pub process_group_revision: RevisionDTO,
    pub request: ProcessGroupReplaceRequestDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProcessGroupReplaceRequestDTO {
    #[serde(flatten)]
    pub progress: Progress,
    pub process_group_id: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ExamplesEntity {
    pub examples: Vec<ExampleDTO>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ExampleDTO {
    pub id: String,
    pub name: String,
    pub description: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ExampleRequest {
    pub example_id: String,
    pub position: Option<PositionDTO>,
}

/// Structs with one list for each kind of thing on the canvas.
macro_rules! selections {
    ($($(#[$meta:meta])* $name:ident of $list:ty;)+) => {$(
        selections!($(#[$meta])* $name, $list:
            process_groups remote_process_groups processors input_ports output_ports connections labels funnels);
    )+};
    ($(#[$meta:meta])* $name:ident, $list:ty: $($kind:ident)+) => {
        $(#[$meta])*
        #[derive(Clone, Default, Deserialize, Serialize, ToSchema)]
        #[serde(default, rename_all = "camelCase")]
        pub struct $name {
            $($kind: $list,)+
        }

        impl $name {
            pub fn lists(&self) -> Vec<&$list> {
                vec![$(&self.$kind),+]
            }
        }
    };
}

selections! {
    /// Ids, by kind.
    CopyRequestEntity of Option<Vec<String>>;
    /// Ids, each with its revision.
    SnippetMembers of BTreeMap<String, RevisionDTO>;
}

/// NiFi's clipboard JSON: the lists of a flow definition's group, beside what they refer to. It holds no secrets.
#[derive(Deserialize, Serialize, ToSchema)]
#[schema(value_type = BTreeMap<String, Value>)]
pub struct CopyResponseEntity(pub Map<String, Value>);

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PasteRequestEntity {
    pub copy_response: CopyResponseEntity,
    /// The group's.
    pub revision: Option<RevisionDTO>,
    /// Where the top left corner goes. Without it, everything keeps its position.
    pub origin: Option<PositionDTO>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PasteResponseEntity {
    pub flow: FlowDTO,
    pub revision: RevisionDTO,
}

#[derive(Clone, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SnippetEntity {
    pub snippet: SnippetDTO,
}

/// A selection in one group.
#[derive(Clone, Default, Deserialize, Serialize, ToSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct SnippetDTO {
    pub id: String,
    pub uri: String,
    pub parent_group_id: String,
    #[serde(flatten)]
    pub members: SnippetMembers,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CopySnippetRequestEntity {
    pub snippet_id: String,
    pub origin_x: f64,
    pub origin_y: f64,
}
