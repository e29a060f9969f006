//! `alkkagi-server` as a process on loopback, spoken to in plain JSON as anyone's client would.
#![cfg(all(feature = "server", unix))]

#[cfg(target_os = "linux")]
mod abuse;
mod backups;
mod crashes;
mod database;
mod defaults;
mod durability;
mod evening;
mod features;
mod forgetting;
mod forwarders;
mod groups;
mod hangs;
mod harness;
mod https;
mod ids;
mod leaving;
mod limits;
mod many_servers;
#[cfg(target_os = "linux")]
mod outages;
mod pages;
mod parties;
mod privacy;
mod protocol;
mod quick_match;
mod relay;
mod scaling;
mod shots;
mod start_up;
mod strict_authority;
mod upgrades;
