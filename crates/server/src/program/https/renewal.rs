//! When to ask for a certificate, and what to do when none comes.
//!
//! Let's Encrypt allows an account 5 failed checks of a name an hour, and pauses a name that goes
//! on failing more than once a day.

use std::fs;
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use humantime::format_duration;
use instant_acme::{Account, Key};
use rustls::pki_types::PrivatePkcs8KeyDer;
use tokio::time::{sleep, timeout};

use super::authority::{self, Authority, FailedCheck};
use super::certificate::{Certificate, Resolver};
use super::folder::{self, Folder};
use crate::Error;
use crate::program::private_files;

const HOUR: Duration = Duration::from_hours(1);
const ORDERS_AN_HOUR: usize = 5;
/// After each refusal or failed order in a row. The last is repeated.
const MINUTES_AFTER_REFUSAL: [u64; 9] = [1, 5, 15, 45, 90, 180, 360, 720, 1440];
/// After each failure in a row that cost the authority nothing, such as a full disk.
const SECONDS_AFTER_MISHAP: [u64; 7] = [1, 2, 4, 8, 15, 30, 60];
const ACCOUNT_TIMEOUT: Duration = Duration::from_secs(30);
const ORDER_TIMEOUT: Duration = Duration::from_mins(12);

pub struct Renewal {
    pub domain: String,
    pub authority: Authority,
    pub folder: Folder,
    pub resolver: Arc<Resolver>,
}

/// Each holds its sentence for the log.
enum Failure {
    /// It counts against the authority's limits.
    Refusal(String),
    Mishap(String),
}

impl Renewal {
    /// Serves the kept certificate, if there is one. Returns when to ask for the next.
    pub fn serve_kept(&self) -> SystemTime {
        let Some(kept) = folder::read(&self.folder.certificate, Certificate::from_pem) else {
            return UNIX_EPOCH;
        };
        self.resolver.serve(&kept);
        tracing::info!(domain = self.domain, "using the kept certificate");
        kept.renew_at
    }

    /// Never returns.
    pub async fn run(self, mut renew_at: SystemTime) {
        loop {
            // An hour at a time, since a timer does not follow the system's clock.
            while let Ok(left) = renew_at.duration_since(SystemTime::now()) {
                sleep(left.min(HOUR)).await;
            }
            let certificate = self.try_until_certified().await;
            self.resolver.serve(&certificate);
            tracing::info!(domain = self.domain, "got a new certificate");
            // By a clock that is far ahead, every new certificate would be due at once.
            renew_at = certificate.renew_at.max(SystemTime::now() + certificate.life / 3);
            let time_left = renew_at.duration_since(SystemTime::now()).unwrap_or_default();
            _ = timeout(time_left, self.keep(&certificate)).await;
        }
    }

    async fn try_until_certified(&self) -> Certificate {
        let (mut refusals, mut mishaps) = (waits_after_refusals(), waits_after_mishaps());
        loop {
            let (words, wait) = match self.try_once().await {
                Ok(certificate) => return certificate,
                Err(Failure::Refusal(words)) => (words, refusals.next()),
                Err(Failure::Mishap(words)) => (words, mishaps.next()),
            };
            let wait = wait.expect("the waits never end");
            let (domain, wait_in_words) = (&self.domain, format_duration(wait));
            tracing::error!(
                "no new certificate for {domain}: {words}. Any kept one stays in use. It will try again in {wait_in_words}, or when it is restarted"
            );
            sleep(wait).await;
        }
    }

    async fn try_once(&self) -> Result<Certificate, Failure> {
        let account = self.account().await?;
        self.wait_for_turn_to_order().await;
        let order =
            timeout(ORDER_TIMEOUT, authority::order(&account, &self.domain, &self.resolver));
        let error = match order.await.unwrap_or_else(|_| Err("it stopped answering".into())) {
            Ok(certificate) => {
                _ = fs::remove_file(&self.folder.orders);
                return Ok(certificate);
            }
            Err(error) => error,
        };
        Err(Failure::Refusal(if error.is::<FailedCheck>() {
            format!(
                "the authority could not reach this server as {} ({error}). Point the name's DNS records at this machine, and let port 443 through to this server with no proxy between",
                self.domain
            )
        } else {
            format!("the authority did not fill the order ({})", root_cause(&*error))
        }))
    }

    async fn account(&self) -> Result<Account, Failure> {
        let key = self.account_key().map_err(|error| Failure::Mishap(self.cannot_write(&error)))?;
        let out_of_reach = |why| Failure::Mishap(format!("the authority is out of reach ({why})"));
        match timeout(ACCOUNT_TIMEOUT, self.authority.account(key)).await {
            Ok(Ok(account)) => Ok(account),
            Ok(Err(instant_acme::Error::Api(problem))) => {
                Err(Failure::Refusal(format!("the authority refused the account ({problem})")))
            }
            Ok(Err(error)) => Err(out_of_reach(root_cause(&error))),
            Err(_) => Err(out_of_reach("it does not answer".into())),
        }
    }

    /// A new key is on disk before it is used, or each start would open another account.
    fn account_key(&self) -> Result<PrivatePkcs8KeyDer<'static>, Error> {
        let parse = |bytes: Vec<u8>| {
            Key::from_pkcs8_der(bytes.as_slice().into())?;
            Ok(bytes.into())
        };
        if let Some(kept) = folder::read(&self.folder.account, parse) {
            return Ok(kept);
        }
        let (_, key) = Key::generate_pkcs8()?;
        private_files::replace(&self.folder.account, key.secret_pkcs8_der())?;
        Ok(key)
    }

    /// Orders are counted on disk, so that a server which keeps restarting stays inside the limit.
    async fn wait_for_turn_to_order(&self) {
        let parse = |json: Vec<u8>| Ok(serde_json::from_slice(&json)?);
        let mut times: Vec<SystemTime> =
            folder::read(&self.folder.orders, parse).unwrap_or_default();
        if times.len() >= ORDERS_AN_HOUR {
            let age = Duration::from_secs(times.remove(0).elapsed().unwrap_or_default().as_secs());
            if let Some(wait) = HOUR.checked_sub(age) {
                let (domain, wait_in_words) = (&self.domain, format_duration(wait));
                tracing::error!(
                    "no new certificate for {domain}: {ORDERS_AN_HOUR} orders have failed within an hour, which is all that the authority allows. It will try again in {wait_in_words}"
                );
                sleep(wait).await;
            }
        }
        times.push(SystemTime::now());
        let json = serde_json::to_vec(&times).unwrap_or_default();
        // A full disk must not stop a renewal.
        _ = private_files::replace(&self.folder.orders, &json);
    }

    /// Returns once the certificate is on disk.
    async fn keep(&self, certificate: &Certificate) {
        for wait in waits_after_mishaps() {
            match private_files::replace(&self.folder.certificate, &certificate.pem) {
                Ok(()) => return,
                Err(error) => tracing::error!(
                    "the new certificate is in use, but {}. It will try again",
                    self.cannot_write(&error)
                ),
            }
            sleep(wait).await;
        }
    }

    fn cannot_write(&self, error: &dyn std::fmt::Display) -> String {
        let folder = self.folder.account.with_file_name("");
        format!("nothing can be written in {} ({error}): is the disk full?", folder.display())
    }
}

fn waits_after_refusals() -> impl Iterator<Item = Duration> {
    repeating_the_last(&MINUTES_AFTER_REFUSAL).map(Duration::from_mins)
}

fn waits_after_mishaps() -> impl Iterator<Item = Duration> {
    repeating_the_last(&SECONDS_AFTER_MISHAP).map(Duration::from_secs)
}

fn repeating_the_last(waits: &'static [u64]) -> impl Iterator<Item = u64> {
    waits.iter().chain(waits.last().into_iter().cycle()).copied()
}

/// The HTTP client's own words are only "client error (Connect)".
fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_always_fails_is_tried_under_five_times_an_hour_and_in_the_end_once_a_day() {
        let waits: Vec<_> = waits_after_refusals().take(100).collect();
        assert!(waits.windows(4).all(|between_five| between_five.iter().sum::<Duration>() > HOUR));
        assert_eq!(waits[99], 24 * HOUR);
    }
}
