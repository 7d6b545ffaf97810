import createClient from "openapi-fetch";
import type { components, paths } from "./schema";

/** A named schema of the OpenAPI document, such as `Schema<"ProcessorEntity">`. */
export type Schema<Name extends keyof components["schemas"]> = components["schemas"][Name];

/** The server's refusal, with its explanation as the message. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** The full address of an API path. It is relative to the page, so it holds behind a proxy's path prefix. */
export function apiUrl(path: string): string {
  return new URL(`nifi-api${path}`, document.baseURI).href;
}

/** Names this tab in revisions, so that its own edits never conflict with each other. */
export const clientId = crypto.getRandomValues(new BigUint64Array(2)).join("-");

/** Every call rejects with an `ApiError` unless the server answers with success. */
export const api = createClient<paths>({ baseUrl: apiUrl("") });

api.use({
  async onResponse({ response }) {
    if (!response.ok) throw new ApiError(response.status, (await response.text()) || response.statusText);
  },
});

/** The body of a call's answer. */
export async function body<Body>(call: Promise<{ data?: Body }>): Promise<Body> {
  return (await call).data as Body;
}
