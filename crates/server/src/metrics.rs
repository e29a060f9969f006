//! What `/metrics` reports.

use alkkagi_online::protocol::Refusal;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::metrics::{counter::Counter, family::Family, gauge::Gauge};
use prometheus_client::{encoding::text, registry::Registry};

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
        let mut metrics = Self {
            sockets: Gauge::default(),
            rooms: Gauge::default(),
            waiting: Gauge::default(),
            flicks: Counter::default(),
            slow_clients: Counter::default(),
            hurried_masters: Counter::default(),
            notes: Counter::default(),
            pictures: Counter::default(),
            commit_seconds: Histogram::new(exponential_buckets(0.000_25, 2.0, 14)),
            refusals: Family::default(),
            registry: Registry::with_prefix("alkkagi"),
        };
        let registry = &mut metrics.registry;
        registry.register("sockets", "Open WebSockets", metrics.sockets.clone());
        registry.register("rooms", "Open rooms", metrics.rooms.clone());
        registry.register("waiting", "Players in the queue", metrics.waiting.clone());
        registry.register("flicks", "Flicks played", metrics.flicks.clone());
        registry.register(
            "slow_clients",
            "Sockets dropped for not reading",
            metrics.slow_clients.clone(),
        );
        registry.register(
            "commit_seconds",
            "Time taken by each transaction",
            metrics.commit_seconds.clone(),
        );
        registry.register(
            "hurried_masters",
            "Turns in which Master searched less, for want of threads",
            metrics.hurried_masters.clone(),
        );
        registry.register("notifications", "Sent to other servers", metrics.notes.clone());
        registry.register("pictures", "Shots' pictures drawn", metrics.pictures.clone());
        registry.register("refusals", "Errors sent, by code", metrics.refusals.clone());
        metrics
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
