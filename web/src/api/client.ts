import createClient from "openapi-fetch";
import { useSession } from "../login/session";
import { noteServerTime } from "./clock";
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

/** A random uuid. `crypto.randomUUID` is missing on a page that a proxy serves over plain HTTP. */
export function newId(): string {
  const digit = () => ((crypto.getRandomValues(new Uint8Array(1))[0] ?? 0) % 16).toString(16);
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replaceAll("x", digit);
}

/** Names this tab in revisions, so that its own edits never conflict with each other. */
export const clientId = newId();

/** Every call rejects with an `ApiError` unless the server answers with success. */
export const api = createClient<paths>({ baseUrl: apiUrl(""), headers: { "X-Requested-With": "millrace" } });

api.use({
  async onResponse({ response }) {
    noteServerTime(response.headers.get("Date"));
    if (response.status === 401) useSession.setState({ user: null });
    if (!response.ok) throw new ApiError(response.status, (await response.text()) || response.statusText);
  },
  onError: ({ error }) => (error instanceof TypeError ? new Error("The server does not answer.") : undefined),
});

/** The body of a call's answer. */
export async function body<Body>(call: Promise<{ data?: Body }>): Promise<Body> {
  return (await call).data as Body;
}

/** Options that send a call's body in another form than JSON. */
export function sentAs(form: FormData | URLSearchParams | Blob) {
  return { bodySerializer: () => form, headers: { "Content-Type": null } };
}
