//! The real rooms, lobby and database, with real sessions, in pretend time. The players' driver uses nothing but
//! the public items of `visavis_session`.

mod accounts;
mod away;
mod checks;
mod club;
mod damage;
mod dialing;
mod disk;
mod line;
mod mail;
mod network;
mod overload;
mod program;
mod restoring;
mod scenarios;
mod script;
mod server;
mod simulation;
mod weeks;
mod world;
