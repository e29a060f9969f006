// A phone's networks and a friend on its Wi-Fi, in network namespaces of their own.

import { execFileSync, spawn } from "node:child_process";
import { writeFileSync } from "node:fs";

import { chromium } from "@playwright/test";

import settings from "../../playwright.config.js";
import { Phone } from "./phone.js";
import { firstLine, stop } from "./programs.js";

export const WIFI = "192.168.77.1";

/** A namespace lasts until its holder's input closes, and so no longer than this process. */
async function hold(command) {
  const holder = spawn(command[0], [...command.slice(1), "sh", "-c", "echo ready; exec cat"]);
  await firstLine(holder.stdout);
  return { holder, prefix: ["nsenter", `--target=${holder.pid}`, "--user", "--net", "--preserve-credentials"] };
}

const run = ({ prefix }, script) => execFileSync(prefix[0], [...prefix.slice(1), "sh", "-ec", script], { encoding: "utf8" });

export class Network {
  /** The host's VPN and mobile data come before its Wi-Fi, and have the default route. */
  static async open(folder) {
    const host = await hold(["unshare", "--map-root-user", "--net"]);
    const guest = await hold([...host.prefix, "unshare", "--net"]);
    for (const [name, address] of [["tun0", "10.8.0.2"], ["rmnet_data0", "10.64.0.7"], ["wlan0", WIFI]]) {
      run(host, `ip link add ${name} type veth peer name to-${name} netns ${guest.holder.pid}
        ip address add ${address}/24 dev ${name}; ip link set ${name} up`);
      run(guest, `ip link set to-${name} up`);
    }
    run(host, "ip link set lo up; ip route add default dev tun0");
    run(guest, "ip link set lo up; ip address add 192.168.77.2/24 dev to-wlan0");

    const executablePath = `${folder}/chromium`;
    const { launchOptions } = settings.use;
    writeFileSync(executablePath, `#!/bin/sh\nexec ${guest.prefix.join(" ")} ${launchOptions.executablePath} "$@"\n`, { mode: 0o755 });
    const browser = await chromium.launch({ executablePath, args: [...launchOptions.args, "--no-proxy-server"] });
    return Object.assign(new Network(), { host, guest, browser });
  }

  /** Each address and port that the host listens on. */
  listening() {
    return run(this.host, "ss --no-header --listening --tcp --numeric | awk '{ print $4 }'").split("\n").filter(Boolean);
  }

  moveHost(address) {
    run(this.host, `ip address flush dev wlan0; ip address add ${address}/24 dev wlan0`);
  }

  /** The friend's browser, which has never seen the game. */
  async visit(url) {
    const { viewport, hasTouch, isMobile, locale } = settings.use;
    const context = await this.browser.newContext({ viewport, hasTouch, isMobile, locale, reducedMotion: "reduce" });
    return Phone.open(await context.newPage(), url);
  }

  async close() {
    await this.browser.close();
    for (const { holder } of [this.guest, this.host]) await stop(holder);
  }
}
