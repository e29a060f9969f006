// A desktop session's accessibility bus, read as a screen reader reads it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";

import { stop } from "./programs.js";

const ACCESSIBLE = "org.a11y.atspi.Accessible";

const busctl = (address, ...words) => JSON.parse(execFileSync("busctl", [`--address=${address}`, "--json=short", ...words], { stdio: "pipe" }).toString() || "{}").data;

export class ScreenReader {
  /** Starts a session bus of its own. A program given `env` joins it. */
  static async start() {
    const reader = new ScreenReader();
    reader.daemon = spawn("dbus-daemon", ["--session", "--nofork", "--print-address"], { env: { ...process.env, GSETTINGS_BACKEND: "memory" } });
    const session = String(await once(reader.daemon.stdout, "data")).trim();
    const launcher = ["org.a11y.Bus", "/org/a11y/bus"];
    [reader.bus] = busctl(session, "call", ...launcher, "org.a11y.Bus", "GetAddress");
    for (const name of ["IsEnabled", "ScreenReaderEnabled"]) busctl(session, "set-property", ...launcher, "org.a11y.Status", name, "b", "true");
    reader.env = { DBUS_SESSION_BUS_ADDRESS: session };
    return reader;
  }

  /** Everything in the first window of the first program. */
  nodes() {
    const children = (parent) => (parent ? busctl(this.bus, "call", ...parent, ACCESSIBLE, "GetChildren")[0] : []);
    const [program] = children(["org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root"]);
    return children(children(program)[0]).map((node) => ({
      name: busctl(this.bus, "get-property", ...node, ACCESSIBLE, "Name"),
      press: () => busctl(this.bus, "call", ...node, "org.a11y.atspi.Action", "DoAction", "i", "0"),
    }));
  }

  stop() {
    return stop(this.daemon);
  }
}
