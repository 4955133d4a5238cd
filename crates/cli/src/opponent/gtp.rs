//! Playing Reversi against an engine that speaks GTP.

use std::time::Duration;

use visavis_bots::Limit;
use visavis_rules::{Move, Variant};
use visavis_session::{EngineFault, MatchView};

use super::{
    Engine,
    process::{Process, quote},
};

/// Many engines think for as long as their own level says, whatever they are told.
const PATIENCE: Duration = Duration::from_secs(30);

pub(super) struct Player {
    process: Process,
    /// The moves that it knows of.
    known: Vec<Move>,
}

impl Player {
    pub(super) fn start(command: &str, limit: &Limit) -> Result<Self, EngineFault> {
        let player = Self { process: Process::start(command, "quit\n")?, known: Vec::new() };
        player.ask("boardsize 8", limit)?;
        player.ask("clear_board", limit)?;
        Ok(player)
    }

    fn ask(&self, request: &str, limit: &Limit) -> Result<String, EngineFault> {
        self.process.send(format!("{request}\n"));
        self.process.answer(PATIENCE, limit, |line| {
            let refusal = || line.strip_prefix('?').map(|why| Err(EngineFault::Refused(quote(why.trim()))));
            line.strip_prefix('=').map(|text| Ok(quote(text.trim()))).or_else(refusal)
        })
    }

    /// For what only some engines know.
    fn suggest(&self, request: &str, limit: &Limit) -> Result<(), EngineFault> {
        self.ask(request, limit)
            .map(drop)
            .or_else(|fault| if let EngineFault::Refused(_) = fault { Ok(()) } else { Err(fault) })
    }
}

impl Engine for Player {
    fn choose(&mut self, view: &MatchView, time: Duration, limit: &Limit) -> Result<Move, EngineFault> {
        let moves: Vec<Move> = view.plies.iter().map(|ply| ply.mv).collect();
        if !moves.starts_with(&self.known) {
            self.known.clear();
            self.ask("clear_board", limit)?;
        }
        for index in self.known.len()..=moves.len() {
            let game = view.game_after(index);
            // Some want to be told of a forced pass, and others have made it themselves.
            if let Some(color) = game.forced_pass() {
                self.suggest(&format!("play {color} pass"), limit)?;
            }
            if let Some((color, mv)) = game.to_move().zip(moves.get(index)) {
                self.ask(&format!("play {color} {}", Variant::Reversi.move_name(*mv)), limit)?;
            }
        }
        let color = view.game().to_move().ok_or(EngineFault::Resigned)?;
        // Edax reads the main time alone, so this is enough for all the moves that are left.
        let moves_left = 60_usize.saturating_sub(moves.len()).div_ceil(2) as u32;
        let seconds = (time * moves_left).as_secs().max(1);
        self.suggest(&format!("time_settings {seconds} 0 0"), limit)?;
        self.suggest(&format!("time_left {color} {seconds} 0"), limit)?;
        let answer = self.ask(&format!("genmove {color}"), limit)?;
        if answer.eq_ignore_ascii_case("resign") {
            return Err(EngineFault::Resigned);
        }
        let mv = Variant::Reversi.parse_move(&answer).map_err(|_| EngineFault::Illegal(answer))?;
        self.known = [moves, vec![mv]].concat();
        Ok(mv)
    }
}
