import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { join, resolve } from "node:path";

export const binary = resolve(
  process.env.MILLRACE_BINARY ?? join(import.meta.dirname, "../../../target/debug/millrace"),
);

export const password = "correct horse battery staple";

/** A real `millrace serve`, which works in a folder of its own. */
export class Server {
  url = "";
  /** All that it has printed since it started. */
  output = "";
  private process?: ChildProcess;

  constructor(
    readonly folder: string,
    private readonly settings: NodeJS.ProcessEnv = {},
  ) {}

  /** Takes a free port the first time, and the same port afterwards. */
  async start(settings: NodeJS.ProcessEnv = {}): Promise<void> {
    const listen = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const child = spawn(binary, ["serve", "--listen", listen, "--data-dir", join(this.folder, "data")], {
      cwd: this.folder,
      env: { ...process.env, MILLRACE_HTTP: "true", MILLRACE_ADMIN_PASSWORD: password, ...this.settings, ...settings },
    });
    this.process = child;
    this.output = "";
    const address = await new Promise<string>((found, failed) => {
      const read = (chunk: Buffer) => {
        this.output += chunk;
        const printed = /https?:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(this.output);
        if (printed) found(printed[0]);
      };
      child.stdout.on("data", read);
      child.stderr.on("data", read);
      child.on("error", failed);
      child.on("exit", () => failed(new Error(`millrace serve ended:\n${this.output}`)));
    });
    this.url ||= address;
  }

  async stop(): Promise<void> {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
  }
}
