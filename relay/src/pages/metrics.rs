//! The figures for Prometheus.

use prometheus_client::{
    encoding::text,
    metrics::{counter::ConstCounter, gauge::ConstGauge},
    registry::Registry,
};

use super::Report;
use crate::log_queue::dropped_lines;

pub(super) const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub(super) fn render(Report { overview, totals, .. }: &Report) -> String {
    let mut registry = Registry::with_prefix("visavis");
    for (name, help, value) in [
        ("connections", "Open connections", overview.connected),
        ("lobby_players", "Players in the lobby", overview.in_lobby),
        ("seekers", "Players waiting for a quick match", overview.seeking),
        ("rooms", "Rooms in memory", overview.rooms),
        ("running_matches", "Unfinished matches in memory", overview.running),
        ("tables", "Tables listed in the lobby", overview.tables),
        ("accounts", "Registered names", overview.accounts),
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
    ] {
        registry.register(name, help, ConstCounter::new(value));
    }
    let mut page = String::new();
    // Writing to a string cannot fail.
    let _ = text::encode(&mut page, &registry);
    page
}
