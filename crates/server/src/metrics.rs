//! What `/metrics` reports.

use alkkagi_online::protocol::Refusal;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::metrics::{counter::Counter, family::Family, gauge::Gauge};
use prometheus_client::{encoding::text, registry::Metric, registry::Registry};

pub struct Metrics {
    pub sockets: Gauge,
    pub rooms: Gauge,
    pub waiting: Gauge,
    pub flicks: Counter,
    pub slow_clients: Counter,
    pub hurried_masters: Counter,
    pub notes: Counter,
    pub pictures: Counter,
    pub commit_seconds: Histogram,
    refusals: Family<[(&'static str, &'static str); 1], Counter>,
    registry: Registry,
}

impl Metrics {
    pub fn new() -> Self {
        let mut registry = Registry::with_prefix("alkkagi");
        let commit_seconds = Histogram::new(exponential_buckets(0.000_25, 2.0, 14));
        Self {
            sockets: add(&mut registry, "sockets", "Open WebSockets"),
            rooms: add(&mut registry, "rooms", "Open rooms"),
            waiting: add(&mut registry, "waiting", "Players in the queue"),
            flicks: add(&mut registry, "flicks", "Flicks played"),
            slow_clients: add(&mut registry, "slow_clients", "Sockets dropped for not reading"),
            commit_seconds: {
                let help = "Time taken by each transaction";
                registry.register("commit_seconds", help, commit_seconds.clone());
                commit_seconds
            },
            hurried_masters: add(
                &mut registry,
                "hurried_masters",
                "Turns in which Master searched less, for want of threads",
            ),
            notes: add(&mut registry, "notifications", "Sent to other servers"),
            pictures: add(&mut registry, "pictures", "Shots' pictures drawn"),
            refusals: add(&mut registry, "refusals", "Errors sent, by code"),
            registry,
        }
    }

    pub fn refused(&self, refusal: Refusal) {
        self.refusals.get_or_create(&[("code", refusal.into())]).inc();
    }

    pub fn render(&self) -> String {
        let mut report = String::new();
        text::encode(&mut report, &self.registry).expect("writing to a string cannot fail");
        report
    }
}

fn add<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
    let metric = M::default();
    registry.register(name, help, metric.clone());
    metric
}
