//! The figures for Prometheus.

use prometheus_client::{
    encoding::text,
    metrics::{counter::ConstCounter, gauge::ConstGauge},
    registry::{Registry, Unit},
};

use super::StatusReport;
use crate::log_queue::dropped_lines;

pub(super) const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub(super) fn render(StatusReport { overview, totals, timings, .. }: &StatusReport, proxy_faults: usize) -> String {
    let mut registry = Registry::with_prefix("visavis");
    for (name, help, value) in [
        ("connections", "Open connections", overview.connected),
        ("lobby_players", "Players in the lobby", overview.in_lobby),
        ("seekers", "Players waiting for a quick match", overview.seeking),
        ("rooms", "Rooms in memory", overview.rooms),
        ("running_matches", "Unfinished matches in memory", overview.running),
        ("tables", "Tables listed in the lobby", overview.tables),
        ("accounts", "Registered names", overview.accounts),
        ("proxy_faults", "Proxies whose players all count as one address", proxy_faults),
        ("behind", "1 while the relay is behind, and serves its running games first", overview.is_behind.into()),
    ] {
        registry.register(name, help, ConstGauge::new(value as i64));
    }
    for (name, help, value) in [
        ("admitted", "Connections admitted", totals.connections),
        ("turned_away", "Connections turned away", totals.turned_away),
        ("matches_started", "Matches started", totals.matches_started),
        ("matches_ended", "Matches ruled on", totals.matches_ended),
        ("entries", "Log entries checked and passed on", totals.entries),
        ("log_lines_dropped", "Lines that standard error did not take", dropped_lines()),
        ("calls_postponed", "Newcomers who had to wait while the relay was behind", totals.calls_postponed),
        ("calls_refused", "Those of them who were turned away in the end", totals.calls_refused),
        ("list_updates_skipped", "Updates of a visitor's lists that were left out", totals.lists_skipped),
        ("spectator_moves_put_off", "Moves that a spectator had to fetch", totals.spectator_moves_put_off),
    ] {
        registry.register(name, help, ConstCounter::new(value));
    }
    for (name, help, histogram) in [
        ("loop_delay", "How long work has to wait, taken 20 times a second", &timings.loop_delay),
        ("delivery", "From reading a move until it is queued for the opponent", &timings.delivery),
    ] {
        registry.register_with_unit(name, help, Unit::Seconds, histogram.clone());
    }
    let mut page = String::new();
    // Writing to a string cannot fail.
    let _ = text::encode(&mut page, &registry);
    page
}
