//! A PostgreSQL of the caller's own, in a temporary folder and on a socket there.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65_534;

pub struct Postgres {
    folder: TempDir,
    variables: Vec<(&'static str, String)>,
}

impl Postgres {
    pub fn start_new() -> Self {
        Self::with(&[])
    }

    pub fn with(variables: &[(&'static str, String)]) -> Self {
        let postgres = Self { folder: tempfile::tempdir().unwrap(), variables: variables.into() };
        fs::set_permissions(postgres.folder.path(), Permissions::from_mode(0o777)).unwrap();
        postgres.run(
            "initdb",
            &["--no-sync", "--auth=trust", "--username=alkkagi", "--locale=C", "--encoding=UTF8"],
        );
        postgres.start();
        postgres
    }

    pub fn url(&self) -> String {
        format!("postgres://alkkagi@localhost/postgres?host={}", self.folder.path().display())
    }

    pub fn socket(&self) -> PathBuf {
        self.folder.path().join(".s.PGSQL.5432")
    }

    pub fn data(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    pub fn start(&self) {
        let options = format!("-c listen_addresses= -k {}", self.folder.path().display());
        self.run("pg_ctl", &["start", "--log=log", "-o", &options]);
    }

    /// Stops PostgreSQL with no warning to its clients and no checkpoint.
    pub fn crash(&self) {
        self.run("pg_ctl", &["stop", "--mode=immediate"]);
    }

    fn run(&self, program: &str, arguments: &[&str]) {
        let output = self.command(program).args(arguments).output();
        let output = output.unwrap_or_else(|_| panic!("PostgreSQL's {program} is not on the PATH"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder.path()).env("PGDATA", self.data());
        command.envs(self.variables.iter().cloned());
        if self.folder.path().metadata().unwrap().uid() == 0 {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        _ = self.command("pg_ctl").args(["stop", "--mode=immediate"]).output();
    }
}
