//! What must hold whatever has gone wrong. Each check gives the promises that were broken.

use visavis_rules::Reason;
use visavis_session::*;
use visavis_table::*;

use crate::world::*;

/// For dialing again, and for the relay to look.
const SLACK: Millis = 15_000;

/// How long a player may be kept at one position. None where they may take their time, or wait for a friend.
fn longest_wait(session: &Session, is_public: bool, has_ticket: bool) -> Option<Millis> {
    let Some(table) = session.table() else {
        return has_ticket.then_some(35_000);
    };
    table.due()?;
    let setup = table.terms().setup;
    match table.clocks() {
        _ if table.starter().is_none() => Some(30_000),
        _ if !table.both_have_played() && is_public => Some(60_000),
        Some(_) if !table.both_have_played() => Some(300_000),
        Some(clocks) => Some(AWAY_LIMIT.max(clocks.remaining[0]).max(clocks.remaining[1])),
        None => setup.rated.then_some(600_000),
    }
}

/// Watches that nobody waits without a deadline.
#[derive(Default)]
pub struct Patience([(Option<Digest>, Timestamp); 2]);

impl Patience {
    pub fn check(&mut self, world: &World, is_public: bool) -> Option<String> {
        [ADA, MEI].into_iter().find_map(|who| {
            let program = &world.programs[who];
            let has_ticket =
                program.situation.lobby.as_ref().is_some_and(|it| it.board_visit == Some(BoardPurpose::Joining));
            let limit = program.session().and_then(|session| longest_wait(session, is_public, has_ticket));
            let position = program.session().and_then(Session::table).map(Table::head);
            let (before, since) = &mut self.0[who];
            if std::mem::replace(before, position) != position || limit.is_none() || !world.is_calm() {
                *since = world.now();
            }
            (world.now().since(*since) > limit? + SLACK).then(|| format!("player {who} waits without a deadline"))
        })
    }
}

fn outcome(table: &Table) -> Option<(Option<Seat>, Reason)> {
    table.verdict().map(|verdict| (verdict.winner, verdict.outcome.reason))
}

/// Once everything has been resumed and delivered. `records` are by player.
pub fn agreement(records: &[Vec<Table>; 2]) -> Vec<String> {
    let mut broken = Vec::new();
    for who in [ADA, MEI] {
        for table in &records[who] {
            let other = records[1 - who].iter().find(|other| other.id() == table.id());
            let is_void = outcome(table) == Some((None, Reason::Aborted));
            let agrees = match other {
                None => is_void,
                Some(other) => outcome(table) == outcome(other) && (is_void || table.plies() == other.plies()),
            };
            if !agrees || outcome(table).is_none() {
                broken.push(format!("the records differ: {:?} and {:?}", outcome(table), other.map(outcome)));
            }
            if !table.both_have_played() && !is_void && !matches!(outcome(table), Some((_, Reason::Resigned))) {
                broken.push("a game was lost before both had moved".to_owned());
            }
        }
    }
    broken
}

pub fn ratings(world: &World, records: &[Vec<Table>; 2]) -> Vec<String> {
    let counts = |table: &&Table| {
        table.terms().setup.rated && table.both_have_played() && outcome(table) != Some((None, Reason::Aborted))
    };
    let check = |who: usize| {
        let played = records[who].iter().filter(counts).count();
        let rated = world.games_rated(who);
        (rated != played).then(|| format!("a rating moved {rated} times for {played} games"))
    };
    [ADA, MEI].into_iter().filter_map(check).collect()
}

/// Goes through everything that a player was shown.
pub fn screens(world: &World, who: usize) -> Vec<String> {
    let mut broken = Vec::new();
    let mut shown: Option<&MatchView> = None;
    for (at, event) in &world.programs[who].events {
        match event {
            Event::Match(change, view) => {
                let me = view.near_seat();
                let before = shown.replace(view).filter(|before| before.id == view.id && before.verdict.is_none());
                let has_flagged = view.verdict.as_ref().is_some_and(|verdict| {
                    *change != Change::Started && verdict.outcome.reason == Reason::Time && verdict.winner != Some(me)
                });
                let left = before.and_then(|before| Some(before.clocks?.left(me, *at))).unwrap_or(0);
                if has_flagged && left > 0 {
                    broken.push(format!("a flag fell with {left} ms showing"));
                }
            }
            Event::Problem(problem @ (Problem::Mismatch(_) | Problem::RefusedByPeer))
            | Event::Closed(Some(problem @ Problem::SeatTaken)) => broken.push(format!("{problem:?}")),
            _ => {}
        }
    }
    broken
}

/// For a player who has moved promptly, stayed, and had no trouble of their own.
pub fn blameless(world: &World, who: usize, records: &[Table]) -> Option<String> {
    let key = world.programs[who].profile.identity.public();
    records.iter().find_map(|table| {
        let (winner, reason) = outcome(table)?;
        let has_lost = table.key_of(winner?.other()) == Some(key);
        let is_unfair = matches!(reason, Reason::Abandoned | Reason::Time);
        (has_lost && is_unfair).then(|| format!("player {who} lost for nothing ({reason})"))
    })
}
