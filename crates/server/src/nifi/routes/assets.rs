//! Files that parameters refer to.

use axum::{body::Bytes, http::HeaderMap, response::Response};
use millrace_control::Asset;

use super::{prelude::*, transfer::attachment};

pub fn routes() -> Router {
    Router::new().routes(routes!(list_assets, create_asset)).routes(routes!(download_asset, delete_asset))
}

/// Lists a context's assets.
#[utoipa::path(get, path = "/parameter-contexts/{id}/assets", responses((status = OK, body = AssetsEntity)))]
async fn list_assets(call: Call, Path(id): Path<String>) -> Result<Answer<AssetsEntity>> {
    call.answer(move |call| {
        let context = Some(call.resolve(ItemKind::ParameterContext, &id)?);
        let assets = call.control().assets()?.into_iter().filter(|asset| asset.context == context);
        Ok(AssetsEntity { assets: assets.map(entity).collect() })
    })
    .await
}

/// Stores a file. One of the same name is replaced.
#[utoipa::path(post, path = "/parameter-contexts/{id}/assets", params(("Filename" = String, Header)),
    request_body(content = String, content_type = "application/octet-stream"), responses((status = OK, body = AssetEntity)))]
async fn create_asset(
    call: Call,
    Path(id): Path<String>,
    headers: HeaderMap,
    content: Bytes,
) -> Result<Answer<AssetEntity>> {
    call.answer(move |call| {
        let name = headers.get("filename").and_then(|name| str::from_utf8(name.as_bytes()).ok());
        let name =
            name.ok_or_else(|| Error::bad_request("The header Filename must give the asset's name, in UTF-8."))?;
        let context = call.resolve(ItemKind::ParameterContext, &id)?;
        Ok(entity(call.control().add_asset(Some(&context), name, &*content)?))
    })
    .await
}

/// Downloads an asset.
#[utoipa::path(get, path = "/parameter-contexts/{id}/assets/{assetId}",
    responses((status = OK, body = String, content_type = "application/octet-stream")))]
async fn download_asset(call: Call, Path((id, asset_id)): Path<(String, String)>) -> Result<Response> {
    call.blocking(move |call| {
        let asset = asset_of(call, &id, &asset_id)?;
        let unreadable =
            |error| Error::not_found(format_args!("The content of '{}' cannot be read: {error}", asset.name));
        Ok(attachment(&asset.name, "application/octet-stream", std::fs::read(&asset.path).map_err(unreadable)?))
    })
    .await
}

/// Deletes an asset that no parameter refers to.
#[utoipa::path(delete, path = "/parameter-contexts/{id}/assets/{assetId}", responses((status = OK, body = AssetEntity)))]
async fn delete_asset(call: Call, Path((id, asset_id)): Path<(String, String)>) -> Result<Answer<AssetEntity>> {
    call.answer(move |call| Ok(entity(call.control().remove_asset(&asset_of(call, &id, &asset_id)?.id)?))).await
}

fn asset_of(call: &Call, context: &str, id: &str) -> Result<Asset> {
    let asset = Some(call.control().asset(id)?).filter(|asset| asset.context.as_deref() == Some(context));
    asset.ok_or_else(|| Error::not_found(format_args!("The context '{context}' has no asset '{id}'.")))
}

fn entity(Asset { id, name, digest, path, .. }: Asset) -> AssetEntity {
    AssetEntity {
        asset: AssetDTO { id, name, digest, missing_content: !path.exists(), path: path.display().to_string() },
    }
}
