//! A server of the test's own, and players to connect to it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use crate::database::Database;

pub struct Server {
    pub process: Child,
    pub address: String,
    pub folder: TempDir,
    pub database: Database,
}

impl Server {
    pub fn start(flags: &str) -> Self {
        Self::on(&Database::under_test(), flags)
    }

    pub fn on(database: &Database, flags: &str) -> Self {
        Self::with(database, flags, &[])
    }

    pub fn with(database: &Database, flags: &str, variables: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (process, address) = spawn(folder.path(), database, flags, variables);
        Self { process, address, folder, database: database.clone() }
    }

    /// `kill -9`, if it is still running.
    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    pub fn restart(&mut self) {
        self.kill();
        (self.process, self.address) = spawn(self.folder.path(), &self.database, "", &[]);
    }

    /// Sets one of the process's soft limits, such as `fsize=0`.
    #[cfg(target_os = "linux")]
    pub fn limit(&self, limit: &str) {
        let limits = [format!("--pid={}", self.process.id()), format!("--{limit}:")];
        assert!(Command::new("prlimit").args(limits).status().unwrap().success());
    }

    pub fn signal(&self, name: &str) {
        let arguments = [format!("-{name}"), self.process.id().to_string()];
        assert!(Command::new("kill").args(arguments).status().unwrap().success());
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    pub fn connect_as(&self, forwarded_for: &str) -> Player {
        Player::at(&self.address, "/ws", forwarded_for)
    }

    pub fn connect(&self) -> Player {
        self.connect_as("")
    }

    /// Connected, having said hello with this digit's secret.
    pub fn player(&self, digit: char) -> Player {
        self.connect().hello(digit)
    }

    /// A player who has said hello with every feature. `number` is their secret and alias, and
    /// their nickname is "P" and the number.
    pub fn person(&self, number: usize) -> Player {
        self.person_from(number, "")
    }

    pub fn person_from(&self, number: usize, forwarded_for: &str) -> Player {
        let mut player = self.connect_as(forwarded_for);
        player.send(json!({
            "type": "hello", "protocol": 1, "secret": format!("{number:032x}"),
            "features": ["janggi", "scatter", "match", "handicap", "people", "boards"],
            "name": {"alias": number, "nickname": format!("P{number}")},
        }));
        player
    }

    /// Makes a room. Returns its host and its code.
    pub fn host(&self) -> (Player, Value) {
        let mut host = self.player('a');
        let code = host.ask(create())["code"].clone();
        (host, code)
    }

    /// Starts a game. Returns Black, White and the room's code.
    pub fn game(&self) -> (Player, Player, Value) {
        self.game_with(self)
    }

    /// Starts a game with Black on this server and White on `other`.
    pub fn game_with(&self, other: &Self) -> (Player, Player, Value) {
        let ((mut black, code), mut white) = (self.host(), other.player('b'));
        white.send(join(&code));
        for player in [&mut black, &mut white] {
            player.room_where(|room| room["phase"] == "playing");
        }
        (black, white, code)
    }

    pub fn get(&self, path: &str, headers: &[(&str, &str)]) -> ureq::http::Response<String> {
        let request = ureq::get(format!("http://{}{path}", self.address));
        let request =
            headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let response =
            request.config().http_status_as_error(false).proxy(None).build().call().unwrap();
        response.map(|mut body| body.read_to_string().unwrap())
    }

    pub fn metric(&self, name: &str) -> u64 {
        let report = self.get("/metrics", &[]).into_body();
        report.lines().find_map(|line| line.strip_prefix(name)?.trim().parse().ok()).unwrap()
    }

    #[track_caller]
    pub fn wait_for_metric(&self, line: &str) {
        wait_until(line, || self.get("/metrics", &[]).body().lines().any(|it| it == line));
    }
}

pub fn mode(file: impl AsRef<Path>) -> u32 {
    file.as_ref().metadata().unwrap().permissions().mode() & 0o777
}

#[track_caller]
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(30), "waited in vain: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn spawn(
    folder: &Path,
    database: &Database,
    flags: &str,
    variables: &[(&str, &str)],
) -> (Child, String) {
    let log = File::options().append(true).create(true).open(folder.join("log")).unwrap();
    // Writing past a limit on file size is then an error, as on a full disk, and not a fatal signal.
    // The limit on open files is the one that most systems give.
    let mut command = Command::new("sh");
    command.args([
        "-c",
        r#"trap '' XFSZ; ulimit -Sn 1024; exec "$@""#,
        "sh",
        env!("CARGO_BIN_EXE_alkkagi-server"),
    ]);
    command.env("ALKKAGI_DATABASE", database.url()).env("TOKIO_WORKER_THREADS", "2");
    command.current_dir(folder).env("ALKKAGI_LISTEN", "127.0.0.1:0").args(flags.split_whitespace());
    command.envs(variables.iter().copied());
    let mut process = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
    BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let log = fs::read_to_string(folder.join("log")).unwrap();
    let listening: Value =
        serde_json::from_str(log.lines().rfind(|line| line.contains("listening")).unwrap())
            .unwrap();
    (process, listening["address"].as_str().unwrap().to_owned())
}

pub struct Player(pub WebSocket<TcpStream>);

impl Player {
    pub fn at(address: &str, path: &str, forwarded_for: &str) -> Self {
        let mut request = format!("ws://{address}{path}").into_client_request().unwrap();
        request.headers_mut().insert("x-forwarded-for", forwarded_for.parse().unwrap());
        let stream = TcpStream::connect(address).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
        Self(tungstenite::client(request, stream).unwrap().0)
    }

    pub fn hello(self, digit: char) -> Self {
        self.hello_with(&secret(digit))
    }

    pub fn hello_with(mut self, secret: &str) -> Self {
        self.send(json!({"type": "hello", "protocol": 1, "secret": secret}));
        self
    }

    pub fn send(&mut self, message: impl ToString) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    #[track_caller]
    pub fn read(&mut self) -> Value {
        serde_json::from_str(self.0.read().unwrap().to_text().unwrap()).unwrap()
    }

    #[track_caller]
    pub fn ask(&mut self, message: impl ToString) -> Value {
        self.send(message);
        self.read()
    }

    #[track_caller]
    pub fn refused(&mut self, message: impl ToString, code: &str) {
        let answer = self.ask(message);
        assert_eq!((&answer["type"], &answer["code"]), (&json!("error"), &json!(code)), "{answer}");
    }

    #[track_caller]
    pub fn room_where(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| self.read())
            .find(|message| message["type"] == "room" && wanted(message))
            .unwrap()
    }

    #[track_caller]
    pub fn next_of(&mut self, kind: &str) -> Value {
        std::iter::repeat_with(|| self.read()).find(|message| message["type"] == kind).unwrap()
    }

    #[track_caller]
    pub fn room_at(&mut self, turn: usize) -> Value {
        self.room_where(|room| room["turn"] == turn)
    }

    /// Nothing else has been sent to this player.
    #[track_caller]
    pub fn assert_quiet(&mut self) {
        assert_eq!(self.ask(simply("ping")), simply("pong"));
    }

    #[track_caller]
    pub fn assert_closed_for(&mut self, code: &str) {
        let error = std::iter::repeat_with(|| self.read())
            .find(|message| message["type"] == "error")
            .unwrap();
        assert_eq!(error["code"], code);
        assert!(self.0.read().unwrap().is_close());
    }
}

pub fn secret(digit: char) -> String {
    digit.to_string().repeat(32)
}

pub fn simply(kind: &str) -> Value {
    json!({ "type": kind })
}

pub fn create() -> Value {
    json!({"type": "create", "rules": "classic", "players": 2, "stones": 3})
}

pub fn join(code: &Value) -> Value {
    json!({"type": "join", "code": code})
}

pub fn flick(turn: usize, stone: usize, angle: f64, power: f64) -> Value {
    json!({"type": "flick", "game": 0, "turn": turn, "stone": stone, "angle": angle, "power": power})
}

/// A flick for whoever is to move in that room: straight back off the board, or barely at all.
pub fn flick_in(room: &Value, throws_away: bool) -> Value {
    let (side, back) = if room["to_move"] == 0 { ("black", 4.712) } else { ("white", 1.571) };
    let is_own = |stone: &Value| stone["side"] == side && stone["fallen"] != true;
    let stone = room["stones"].as_array().unwrap().iter().position(is_own).unwrap();
    let mut message = flick(0, stone, back, if throws_away { 1.0 } else { 0.05 });
    message["game"] = room["game"].clone();
    message["turn"] = room["turn"].clone();
    message
}
