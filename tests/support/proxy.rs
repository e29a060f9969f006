//! A real proxy on loopback, set up by the file in `deploy` with only its addresses changed.

use std::fs;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

pub struct Proxy {
    pub address: SocketAddr,
    process: Child,
    stop_signal: &'static str,
    _folder: TempDir,
}

impl Proxy {
    /// nginx without TLS, and with its files in a folder of its own.
    pub fn nginx(servers: &[String]) -> Self {
        let (folder, address) = (tempfile::tempdir().unwrap(), free_address());
        let servers: String = servers.iter().map(|server| format!("server {server};")).collect();
        let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|name| format!("{name}_temp_path .;"))
            .concat();
        let whole = deploy_file("nginx.conf")
            .replace("/run/nginx.pid", "pid")
            .replace("\nhttp {", &format!("\nhttp {{ {folders}"))
            .replace("server 127.0.0.1:8080;", &servers)
            .replace("listen 443 ssl;", &format!("listen {address};"))
            .replace("ssl_cert", "# ssl_cert");
        fs::write(folder.path().join("nginx.conf"), whole).unwrap();
        let mut command = Command::new("nginx");
        command.arg("-p").arg(folder.path()).args([
            "-e",
            "log",
            "-c",
            "nginx.conf",
            "-g",
            "daemon off;",
        ]);
        Self::start(command, "-TERM", folder, address)
    }

    /// Caddy without TLS, and with a list of servers in place of Docker's DNS.
    pub fn caddy(servers: &[String]) -> Self {
        let (folder, address) = (tempfile::tempdir().unwrap(), free_address());
        let caddyfile = deploy_file("Caddyfile");
        let (before, rest) = caddyfile.split_once("dynamic a").unwrap();
        let (servers, after) = (servers.join(" "), rest.split_once('}').unwrap().1);
        let whole =
            format!("{{\nadmin off\ndefault_bind 127.0.0.1\n}}\n{before}to {servers}{after}");
        fs::write(folder.path().join("Caddyfile"), whole).unwrap();
        let mut command = Command::new("caddy");
        command.arg("run").env("DOMAIN", format!("http://{address}"));
        command.env("XDG_DATA_HOME", folder.path()).env("XDG_CONFIG_HOME", folder.path());
        Self::start(command, "-KILL", folder, address)
    }

    fn start(
        mut command: Command,
        stop_signal: &'static str,
        folder: TempDir,
        address: SocketAddr,
    ) -> Self {
        let process = command.current_dir(&folder).stderr(Stdio::null()).spawn();
        let process =
            process.unwrap_or_else(|_| panic!("{:?} is not on the PATH", command.get_program()));
        let mut proxy = Self { address, process, stop_signal, _folder: folder };
        while TcpStream::connect(address).is_err() {
            assert_eq!(proxy.process.try_wait().unwrap(), None, "the proxy did not start");
            std::thread::sleep(Duration::from_millis(20));
        }
        proxy
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        // Killed outright, nginx would leave its workers running.
        _ = Command::new("kill").args([self.stop_signal, &self.process.id().to_string()]).status();
        _ = self.process.wait();
    }
}

fn deploy_file(name: &str) -> String {
    fs::read_to_string(format!("{}/../../deploy/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn free_address() -> SocketAddr {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap()
}
