//! Proved puzzles.
