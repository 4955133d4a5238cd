//! Whole matches in pretend time, over a pretend network and pretend disks.

mod disk;
mod fairness;
mod formats;
mod lies;
mod line;
mod scenarios;
mod script;
mod second_thoughts;
mod simulation;
mod world;
