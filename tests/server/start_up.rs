//! Settings as people give them, and what is said of those that cannot work.

use std::fs;
use std::process::{Command, Stdio};

use crate::database::Database;
use crate::harness::{Server, wait_until};

/// What the server says as it refuses to start.
#[track_caller]
pub fn complaint(flags: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_alkkagi-server"));
    command.current_dir(&folder).env("ALKKAGI_LISTEN", "127.0.0.1:0").args(flags);
    let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    if std::io::Read::read(process.stdout.as_mut().unwrap(), &mut [0]).unwrap() > 0 {
        process.kill().unwrap();
    }
    let output = process.wait_with_output().unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)), "it started with {flags:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_second_server_on_one_sqlite_file_exits_and_says_why() {
    let mut first = Server::on(&Database::sqlite(), "");
    let link = first.folder.path().join("link.db");
    std::os::unix::fs::symlink(&first.database.url()["sqlite:".len()..], &link).unwrap();
    for url in [first.database.url(), format!("sqlite:{}", link.display())] {
        assert!(complaint(&["--database", &url]).contains("another server is using it"));
    }
    first.host();
    first.restart();
}

#[test]
fn a_public_url_may_end_in_a_slash_and_have_no_path() {
    for url in ["https://example.com/games/alkkagi", "example.com/alkkagi/"] {
        let said = complaint(&["--public-url", url]);
        assert!(said.contains("--public-url") && said.contains("a host name of its own"), "{said}");
    }
    let server = Server::start("--public-url HTTPS://Example.com/");
    assert_eq!(server.get("/public-url", &[]).body(), "https://example.com");
}

#[test]
fn the_server_listens_on_a_name_and_refuses_a_bare_number() {
    assert!(Server::start("--listen localhost:0").address.starts_with("127.0.0.1:"));
    assert!(complaint(&["--listen", "8161"]).contains("use HOST:PORT or :PORT"));
}

fn help() -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_alkkagi-server")).arg("--help").output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

#[test]
fn an_empty_variable_is_unset_and_a_switch_takes_1() {
    let help = help();
    let names = help.split("[env: ").skip(1).filter_map(|rest| rest.split(['=', ']']).next());
    let mut empty: Vec<_> = names.map(|name| (name, "")).collect();
    assert!(empty.len() >= 25);
    empty.push(("ALKKAGI_LISTEN", "127.0.0.1:0"));
    Server::with(&Database::sqlite(), "", &empty).host();
    for word in ["1", "true", "YES", "0", "off"] {
        Server::with(&Database::sqlite(), "", &[("ALKKAGI_QR", word)]);
    }
}

#[test]
fn a_limit_of_0_is_refused_by_name() {
    let help = help();
    let limits = help.split("Limits:").nth(1).unwrap().split_whitespace();
    // This one is a threshold, and at 0 every code is long.
    let flags: Vec<_> =
        limits.filter(|it| it.starts_with("--") && *it != "--long-codes-after").collect();
    assert!(flags.len() >= 17);
    for flag in flags {
        for zero in ["0", "0s"] {
            assert!(
                complaint(&[flag, zero]).contains(&format!("invalid value '{zero}' for '{flag}"))
            );
        }
    }
}

#[test]
fn a_missing_folder_is_named_with_its_cause() {
    let said = complaint(&["--database", "sqlite:nowhere/alkkagi.db"]);
    for part in ["--database", "nowhere/alkkagi.db", "No such file or directory"] {
        assert!(said.contains(part), "{said}");
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_wrong_password_or_an_absent_database_is_the_cause_given() {
    let database = Database::postgres();
    let postgres = database.as_postgres();
    database.run("CREATE ROLE guest LOGIN PASSWORD 'right'");
    postgres.crash();
    let url = database.url().replace("alkkagi@", "guest:hunter2@");
    assert!(complaint(&["--database", &url]).contains("No such file"));

    fs::write(postgres.data().join("pg_hba.conf"), "local all all scram-sha-256").unwrap();
    postgres.start();
    let said = complaint(&["--database", &url]);
    assert!(
        said.contains("--database") && said.contains("password authentication failed"),
        "{said}"
    );
    assert!(!said.contains("hunter2"));
}

#[test]
fn the_limit_on_open_files_is_raised_and_logged() {
    let server = Server::start("--sockets-per-address 2000 --hello-timeout 1m");
    let limit = rlimit::increase_nofile_limit(u64::MAX).unwrap();
    assert!(server.log().contains(&format!(r#""open_files":{limit}"#)), "{}", server.log());
    let _players: Vec<_> = (0..1_100).map(|_| server.connect()).collect();
    wait_until("all are let in", || server.metric("alkkagi_sockets") == 1_100);
}

/// The server exits at once without its database, so any limit on starts would soon be reached.
#[test]
fn the_systemd_unit_never_stops_restarting() {
    let (unit, service) =
        include_str!("../../deploy/alkkagi.service").split_once("[Service]").unwrap();
    assert!(unit.contains("\nStartLimitIntervalSec=0\n") && service.contains("\nRestart=always\n"));
}

#[test]
fn the_log_says_how_many_rooms_are_stored() {
    let mut server = Server::start("");
    server.database.add_rooms(2_345, "{}");
    server.restart();
    assert!(server.log().contains(r#""rooms":2345,"#), "{}", server.log());
}
