//! The instance as a whole, and search.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::NamedDTO;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AboutEntity {
    pub about: AboutDTO,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AboutDTO {
    pub title: &'static str,
    /// The NiFi release whose API this is. Clients choose their calls by it.
    pub version: String,
    pub millrace_version: &'static str,
    pub uri: String,
    pub timezone: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClusterSummaryEntity {
    pub cluster_summary: ClusterSummaryDTO,
}

#[derive(Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClusterSummaryDTO {
    pub connected_node_count: u32,
    pub total_node_count: u32,
    pub connected_to_cluster: bool,
    pub clustered: bool,
}

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
pub struct SearchQuery {
    /// Text to find, in any case, in names, ids, types, comments and properties that are not secret.
    #[serde(default)]
    pub q: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SearchResultsEntity {
    #[serde(rename = "searchResultsDTO")]
    pub results: SearchResultsDTO,
}

#[derive(Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SearchResultsDTO {
    pub processor_results: Vec<ComponentSearchResultDTO>,
    pub connection_results: Vec<ComponentSearchResultDTO>,
    pub process_group_results: Vec<ComponentSearchResultDTO>,
    pub input_port_results: Vec<ComponentSearchResultDTO>,
    pub output_port_results: Vec<ComponentSearchResultDTO>,
    pub remote_process_group_results: Vec<ComponentSearchResultDTO>,
    pub funnel_results: Vec<ComponentSearchResultDTO>,
    pub label_results: Vec<ComponentSearchResultDTO>,
    pub controller_service_node_results: Vec<ComponentSearchResultDTO>,
    pub parameter_context_results: Vec<ComponentSearchResultDTO>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ComponentSearchResultDTO {
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent_group: Option<NamedDTO>,
    pub name: String,
    /// Each as `Label: text`.
    pub matches: Vec<String>,
}
