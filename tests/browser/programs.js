// Starts the real programs on loopback, as `cargo build` left them in the folder that PROFILE names.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { createInterface } from "node:readline";

export const program = (name) => `${process.env.CARGO_TARGET_DIR ?? "target"}/${process.env.PROFILE ?? "debug"}/${name}`;

export async function firstLine(stream) {
  const [line] = await once(createInterface({ input: stream }), "line");
  return line;
}

export async function stop(child, signal = "SIGTERM") {
  if (child.kill(signal)) await once(child, "exit");
}

export async function startXvfb() {
  const xvfb = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]);
  return { xvfb, DISPLAY: `:${await firstLine(xvfb.stdout)}` };
}

export class Server {
  /** The server's database is kept in `folder`. */
  static async start(folder) {
    mkdirSync(folder, { recursive: true });
    const server = Object.assign(new Server(), { folder, port: 0 });
    await server.run();
    return server;
  }

  /** Starts the server. A restart uses the same port. */
  async run(...more) {
    const flags = ["--listen", `127.0.0.1:${this.port}`, "--database", `sqlite:${this.folder}/rooms.db`, ...more];
    this.child = spawn(program("alkkagi-server"), flags, { stdio: ["ignore", "pipe", "ignore"] });
    this.url = (await firstLine(this.child.stdout)).split(" ").at(-1);
    this.port ||= Number(new URL(this.url).port);
  }

  async stop(signal) {
    await stop(this.child, signal);
  }
}
