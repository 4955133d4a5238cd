//! The lines that are typed about tournaments.

use visavis_protocol::{BoardNumber, BoardScore, Query, ToLobby, TournamentNumber};
use visavis_session::{LobbyCommand, LobbySituation};
use visavis_table::Timestamp;

use super::{Console, lobby_input, number};
use crate::{Input, InputError, lobby_options::read_tournament};

impl Console {
    /// None for any other line.
    pub(super) fn read_tournament_line(
        &mut self,
        word: &str,
        rest: &str,
        lobby: &LobbySituation,
        now: Timestamp,
    ) -> Result<Option<Input>, InputError> {
        let tournament = |text: &str| match lobby.tournaments.front() {
            Some((own, _)) if text.is_empty() => Ok(own.number),
            _ => number(text, "a tournament's number; type tournaments to see them").map(TournamentNumber),
        };
        let request = match (word, rest) {
            ("tournament", _) => read_tournament(rest, now)?,
            ("tournaments", "") => self.list(Query::Tournaments { page: 0 }),
            ("enter", _) => ToLobby::Enter(tournament(rest)?),
            ("withdraw", "") => ToLobby::Withdraw,
            ("begin", _) => ToLobby::Begin(tournament(rest)?),
            ("stop", _) if !rest.is_empty() => ToLobby::Stop(tournament(rest)?),
            ("standings", _) => self.list(Query::Standings { number: tournament(rest)?, page: 0 }),
            ("boards", _) => {
                let (which, round) = rest.split_once(char::is_whitespace).unzip();
                let round = round.map(|round| number(round.trim(), "a round's number")).transpose()?;
                self.list(Query::Boards { number: tournament(which.unwrap_or(rest))?, round, page: 0 })
            }
            ("decide", _) => read_decision(rest)
                .ok_or(InputError::Needs("a tournament, a round, a board and 1-0, draw, 0-1 or 0-0"))?,
            ("export", _) => return lobby_input(LobbyCommand::Export(tournament(rest)?)),
            _ => return Ok(None),
        };
        lobby_input(LobbyCommand::Request(request))
    }
}

fn read_decision(words: &str) -> Option<ToLobby> {
    let [tournament, round, board, score] = words.split_whitespace().collect::<Vec<_>>().try_into().ok()?;
    let score = match score.to_lowercase().replace(['–', ':'], "-").as_str() {
        "1-0" => BoardScore::First,
        "0-1" => BoardScore::Second,
        "0-0" => BoardScore::Neither,
        "draw" | "1/2" | "1/2-1/2" | "½-½" => BoardScore::Draw,
        _ => return None,
    };
    let tournament = TournamentNumber(tournament.parse().ok()?);
    Some(ToLobby::Decide(BoardNumber { tournament, round: round.parse().ok()?, board: board.parse().ok()? }, score))
}
