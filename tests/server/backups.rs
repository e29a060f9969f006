//! Backing up and restoring SQLite, and what is said of a database that is damaged, new or newer.

use std::fs::{self, File};
use std::os::unix::fs::{FileExt, MetadataExt, chown};
use std::path::PathBuf;
use std::process::Command;

use crate::database::Database;
use crate::harness::{Server, create, join, mode, wait_until};
use crate::start_up::complaint;

const PAGE: u64 = 4096;

fn file_of(database: &Database) -> PathBuf {
    database.url()["sqlite:".len()..].into()
}

/// The error is what the program said.
fn chore(name: &str, database: &Database, file: &std::path::Path) -> Result<(), String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_alkkagi-server"));
    let output =
        command.arg(name).arg(file).args(["--database", &database.url()]).output().unwrap();
    output.status.success().then_some(()).ok_or(String::from_utf8(output.stderr).unwrap())
}

/// Overwrites every page but the first, which lists the tables.
fn spoil(database: &Database) {
    let file = File::options().write(true).open(file_of(database)).unwrap();
    let length = file.metadata().unwrap().len();
    file.write_all_at(&vec![0x55; (length - PAGE) as usize], PAGE).unwrap();
}

#[test]
fn a_backup_of_a_busy_server_is_restored_over_a_crash_and_its_leftover_log() {
    let database = Database::sqlite();
    let mut server = Server::on(&database, "");
    let (_host, kept) = server.host();
    let backups: Vec<_> =
        (0..5).map(|it| server.folder.path().join(format!("백업 {it}?.db"))).collect();
    std::thread::scope(|scope| {
        scope.spawn(|| (1..60).for_each(|it| drop(server.person(it).ask(create()))));
        backups.iter().for_each(|backup| chore("backup", &database, backup).unwrap());
    });
    let later = server.person(99).ask(create())["code"].clone();
    assert!(chore("backup", &database, &backups[0]).unwrap_err().contains("exists already"));
    assert!(
        chore("restore", &database, &backups[0]).unwrap_err().contains("stop the server first")
    );

    for backup in &backups {
        server.kill();
        assert!(file_of(&database).with_extension("db-wal").exists());
        chore("restore", &database, backup).unwrap();
        server.restart();
        assert_eq!(server.player('a').ask(join(&kept))["seat"], 0);
        server.player('b').refused(join(&later), "no_such_room");
    }
}

#[test]
fn a_bad_backup_is_refused_and_the_database_is_left_as_it_was() {
    let database = Database::sqlite();
    let mut server = Server::on(&database, "");
    let (_host, code) = server.host();
    server.kill();
    let backup = server.folder.path().join("backup.db");
    assert!(chore("restore", &database, &backup).unwrap_err().contains("No such file"));
    for (contents, cause) in [("", "not an Alkkagi database"), ("some notes", "damaged")] {
        fs::write(&backup, contents.repeat(100)).unwrap();
        assert!(chore("restore", &database, &backup).unwrap_err().contains(cause), "{cause}");
    }
    for (change, cause) in [
        ("UPDATE _sqlx_migrations SET version = 99 WHERE version = 1", "a newer release"),
        ("UPDATE _sqlx_migrations SET checksum = X'00'", "has been modified"),
        ("DROP TABLE _sqlx_migrations", "already exists"),
        ("DROP TABLE profiles", "no column profiles."),
    ] {
        let other = Database::sqlite();
        chore("backup", &database, &file_of(&other)).unwrap();
        other.run(change);
        let said = chore("restore", &database, &file_of(&other)).unwrap_err();
        assert!(said.contains("cannot start on") && said.contains(cause), "{said}");
    }
    assert!(database.files("replaced").is_empty() && database.files("partial").is_empty());
    server.restart();
    assert_eq!(server.player('a').ask(join(&code))["seat"], 0);
}

#[test]
fn a_restore_where_there_is_no_database_is_refused_unless_the_place_is_named() {
    let server = Server::on(&Database::sqlite(), "");
    let (_host, code) = server.host();
    let backup = server.folder.path().join("today.db");
    chore("backup", &server.database, &backup).unwrap();
    assert_eq!(mode(&backup), 0o600);

    let place = Database::sqlite();
    let restore = |before: &[&str], after: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_alkkagi-server"));
        command.current_dir(place.folder()).args(before).arg("restore").arg(&backup).args(after);
        let output = command.output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    assert!(restore(&[], &[]).contains("name the place with --database"));
    assert!(place.files("").is_empty());

    let named = ["--database", "sqlite:alkkagi.db"];
    for (before, after) in [(&named[..], &[][..]), (&[], &named)] {
        _ = fs::remove_file(file_of(&place));
        assert_eq!(
            restore(before, after),
            format!("Restored {}\n", file_of(&place).canonicalize().unwrap().display())
        );
    }
    assert!(restore(&[], &[]).contains("What was there is now"));
    assert_eq!(Server::on(&place, "").player('a').ask(join(&code))["seat"], 0);
}

/// Only root can give files away. For anyone else, the server's user is their own.
#[test]
fn a_restore_leaves_private_files_that_belong_to_the_servers_user() {
    let server = Server::on(&Database::sqlite(), "");
    let backup = server.folder.path().join("today.db");
    chore("backup", &server.database, &backup).unwrap();
    let user = Some(backup.metadata().unwrap().uid()).filter(|it| *it != 0).unwrap_or(65_534);
    let place = Database::sqlite();
    chown(place.folder(), Some(user), None).unwrap();
    // First with no database there, and then over that one.
    for files in [2, 3] {
        chore("restore", &place, &backup).unwrap();
        let owner_and_mode = |file: &PathBuf| (file.metadata().unwrap().uid(), mode(file));
        assert_eq!(
            Vec::from_iter(place.files("").iter().map(owner_and_mode)),
            vec![(user, 0o600); files]
        );
    }
}

#[test]
fn damage_is_named_as_it_is_met_and_fails_the_health_check_and_the_next_start() {
    let database = Database::sqlite();
    let mut server = Server::on(&database, "");
    assert_eq!(server.get("/healthz", &[]).status(), 200);
    // A write from outside has the server drop the pages that it has in memory.
    database.run("INSERT INTO servers VALUES (1, 1); PRAGMA wal_checkpoint(TRUNCATE)");
    spoil(&database);
    wait_until("the check fails", || {
        server.get("/healthz", &[]).body() == "the database is damaged\n"
    });
    assert_eq!(server.get("/healthz", &[]).status(), 503);
    assert_eq!(server.log().matches("restore a backup").count(), 1);

    server.kill();
    let said = complaint(&["--database", &database.url()]);
    assert!(said.contains("alkkagi.db: the database is damaged"), "{said}");
}

#[test]
fn a_new_database_is_logged_as_new_and_a_newer_one_asks_for_an_upgrade() {
    let mut server = Server::start("");
    server.restart();
    assert_eq!(server.log().matches("the database is new").count(), 1);

    server.kill();
    server.database.run(
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
         SELECT 99, description, success, checksum, 0 FROM _sqlx_migrations WHERE version = 1",
    );
    assert!(complaint(&["--database", &server.database.url()]).contains("upgrade this server"));
}
