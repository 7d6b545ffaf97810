import { api, body, sentAs } from "../api/client";

export async function listAssets(id: string) {
  const { assets } = await body(api.GET("/parameter-contexts/{id}/assets", { params: { path: { id } } }));
  return assets.map(({ asset }) => asset);
}

/** It replaces an asset of the same name. */
export async function putAsset(id: string, file: File, name = file.name) {
  // A browser sends each character of a header as one byte.
  const params = { path: { id }, header: { Filename: String.fromCharCode(...new TextEncoder().encode(name)) } };
  return (await body(api.POST("/parameter-contexts/{id}/assets", { params, body: "", ...sentAs(file) }))).asset;
}

/** Gives the path of a new asset. Its name is numbered if need be, since two `keystore.p12` are seldom one file. */
export async function addAsset(id: string, file: File): Promise<string> {
  const taken = new Set((await listAssets(id)).map(({ name }) => name));
  let name = file.name;
  for (let number = 2; taken.has(name); number++) name = `${number}-${file.name}`;
  return (await putAsset(id, file, name)).path;
}
