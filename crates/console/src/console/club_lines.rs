//! The lines for seeks, running games, tournaments and moderation.

use visavis_protocol::{
    BoardNumber, BoardScore, ClubList, ClubQuery, LobbyLine, LobbyRefusal, Moderation, Penalty, Stamp, TableNumber,
    ToClub, ToLobby, TournamentNumber,
};
use visavis_session::{Command, LobbyCommand, LobbySituation, LobbyTrip};
use visavis_table::{ChatText, Name, Timestamp};

use super::{Console, More, numbered};
use crate::{
    Input, InputError, club,
    club_options::{local, read_past_filter, read_practice, read_tournament},
};

const KEPT_LINES: usize = 20;

fn number<T: std::str::FromStr>(text: &str, needed: &'static str) -> Result<T, InputError> {
    text.trim_matches(['#', '.']).parse().map_err(|_| InputError::Needs(needed))
}

fn read_decision(words: &str) -> Option<ToClub> {
    let [tournament, round, board, score] = words.split_whitespace().collect::<Vec<_>>().try_into().ok()?;
    let score = match score.to_lowercase().replace(['–', ':'], "-").as_str() {
        "1-0" => BoardScore::First,
        "0-1" => BoardScore::Second,
        "0-0" => BoardScore::Neither,
        "draw" | "1/2" | "1/2-1/2" | "½-½" => BoardScore::Draw,
        _ => return None,
    };
    let tournament = TournamentNumber(tournament.parse().ok()?);
    Some(ToClub::Decide(BoardNumber { tournament, round: round.parse().ok()?, board: board.parse().ok()? }, score))
}

impl Console {
    /// None for any other line.
    pub(super) fn read_in_club(
        &mut self,
        word: &str,
        rest: &str,
        lobby: &LobbySituation,
        now: Timestamp,
    ) -> Result<Option<Input>, InputError> {
        let command = |command| Ok(Some(Input::Command(Command::Lobby(command))));
        let own = lobby.club.as_ref().and_then(|club| club.tournaments.front()).map(|(card, _)| card.number);
        let tournament = |text: &str| match own.filter(|_| text.is_empty()) {
            Some(own) => Ok(own),
            None => number(text, "a tournament's number; type tournaments to see them").map(TournamentNumber),
        };
        let name = || rest.trim_matches('"').parse::<Name>().map_err(InputError::Name);
        let text = || rest.parse::<ChatText>().map_err(InputError::Chat);
        let line = || {
            numbered(&self.lines_listed, rest)
                .copied()
                .ok_or(InputError::Needs("a line's number; type chat or reports to see them"))
        };
        let request = match (word, rest) {
            ("seeks", "") => self.list_club(ClubQuery::Seeks { page: 0 }),
            ("take", _) => ToClub::Take(TableNumber(number(rest, "a seek's number; type seeks to see them")?)),
            ("cancel", "")
                if lobby.challenge.is_none() && lobby.club.as_ref().is_some_and(|club| !club.wishes.is_empty()) =>
            {
                ToClub::Seek(Vec::new())
            }
            ("computer", _) => return command(self.practice(rest, lobby)?),
            ("follow", _) => ToClub::Accompany((!rest.is_empty()).then(name).transpose()?),
            ("watch", "next" | "previous") => ToClub::StepBoard { backward: rest == "previous" },
            ("clear", "") => ToClub::ClearSeat,
            ("games", "") => ToClub::List(ClubQuery::Games),
            ("return", "") => return command(LobbyCommand::Return(None)),
            ("return", _) => {
                let id = numbered(&self.own_games, rest)
                    .ok_or(InputError::Needs("a game's number; type games to see them"))?;
                return command(LobbyCommand::Return(Some(*id)));
            }
            ("tournament", _) => ToClub::Create(read_tournament(rest, now)?),
            ("tournaments", "") => self.list_club(ClubQuery::Tournaments { page: 0 }),
            ("enter", _) => ToClub::Enter(tournament(rest)?),
            ("withdraw", "") => ToClub::Withdraw,
            ("begin", _) => ToClub::Begin(tournament(rest)?),
            ("stop", _) if !rest.is_empty() => ToClub::Stop(tournament(rest)?),
            ("standings", _) => self.list_club(ClubQuery::Standings { number: tournament(rest)?, page: 0 }),
            ("boards", _) => {
                let (which, round) = rest.split_once(char::is_whitespace).unzip();
                let round = round.map(|round| number(round.trim(), "a round's number")).transpose()?;
                self.list_club(ClubQuery::Boards { number: tournament(which.unwrap_or(rest))?, round, page: 0 })
            }
            ("decide", _) => read_decision(rest)
                .ok_or(InputError::Needs("a tournament, a round, a board and 1-0, draw, 0-1 or 0-0"))?,
            ("export", _) => return command(LobbyCommand::Export(tournament(rest)?)),
            ("history", _) if lobby.club.is_some() => {
                self.list_club(ClubQuery::Past { filter: read_past_filter(rest)?, page: 0 })
            }
            ("profile", "") => ToClub::List(ClubQuery::Profile(lobby.me.name.clone())),
            ("profile", _) => ToClub::List(ClubQuery::Profile(name()?)),
            ("more", "") if let Some(More::Club(query)) = self.more.clone() => self.list_club(query),
            ("lobby", _) => return Ok(Some(Input::Command(ToLobby::Say(text()?).into()))),
            ("listen", "on" | "") => ToClub::Listen(true),
            ("listen", "off") => ToClub::Listen(false),
            ("chat", "") => {
                self.own_answer = Some(self.list_lines());
                return Ok(Some(Input::Nothing));
            }
            ("report", _) => ToClub::Report(line()?),
            ("reports", "") => ToClub::List(ClubQuery::Reports),
            ("delete", _) => ToClub::Moderate(Moderation::Delete(line()?)),
            ("dismiss", _) => ToClub::Moderate(Moderation::Dismiss(line()?)),
            ("mute", _) => {
                self.read_penalty(rest).map(|(name, penalty)| ToClub::Moderate(Moderation::Mute(name, penalty)))?
            }
            ("ban", _) => {
                self.read_penalty(rest).map(|(name, penalty)| ToClub::Moderate(Moderation::Ban(name, penalty)))?
            }
            ("pardon", _) => ToClub::Moderate(Moderation::Pardon(name()?)),
            ("announce", _) => ToClub::Moderate(Moderation::Announce(text()?)),
            ("welcome", _) => ToClub::Moderate(Moderation::Welcome((!rest.is_empty()).then(text).transpose()?)),
            _ => return Ok(None),
        };
        Ok(Some(Input::Command(request.into())))
    }

    /// Without a game, the one that is sought.
    fn practice(&self, words: &str, lobby: &LobbySituation) -> Result<LobbyCommand, InputError> {
        let (mut setup, level) = read_practice(words)?;
        let on_link = if let Some(LobbyTrip::Seeking(sought)) = lobby.outing { Some(sought) } else { None };
        let sought = on_link.or(lobby.club.as_ref().and_then(|club| Some(club.wishes.first()?.setup)));
        if let Some(sought) = sought.filter(|_| words.is_empty() || words.starts_with('-')) {
            setup.variant = sought.variant;
        }
        if setup.variant.is_solo() {
            return Err(InputError::Problem(LobbyRefusal::Unplayable.into()));
        }
        Ok(LobbyCommand::Practice(setup, level, format!("Computer {level}").parse().map_err(InputError::Name)?))
    }

    fn read_penalty(&self, words: &str) -> Result<(Name, Penalty), InputError> {
        const NEEDED: &str = "a name, minutes and a reason; put a name with spaces in quotes";
        let (name, rest) = self.split_name(words).ok_or(InputError::Needs(NEEDED))?;
        let (minutes, reason) = rest.trim().split_once(char::is_whitespace).ok_or(InputError::Needs(NEEDED))?;
        let penalty = Penalty { minutes: number(minutes, NEEDED)?, reason: reason.parse().map_err(InputError::Chat)? };
        Ok((name.parse().map_err(InputError::Name)?, penalty))
    }

    fn list_club(&mut self, query: ClubQuery) -> ToClub {
        let mut next = query.clone();
        if let ClubQuery::Seeks { page }
        | ClubQuery::Tournaments { page }
        | ClubQuery::Standings { page, .. }
        | ClubQuery::Boards { page, .. }
        | ClubQuery::Past { page, .. } = &mut next
        {
            *page = page.saturating_add(1);
        }
        self.more = Some(More::Club(next));
        ToClub::List(query)
    }

    pub(super) fn take_club_list(&mut self, list: &ClubList) -> Option<String> {
        match list {
            ClubList::Games(games) => self.own_games = (1, games.iter().map(|game| game.id).collect()),
            ClubList::Past(page) => self.games = (page.offset() + 1, page.items.iter().map(|it| it.game.id).collect()),
            ClubList::Reports(reports, _) => {
                self.lines_listed = (1, reports.iter().map(|report| report.line).collect())
            }
            _ => {}
        }
        let (text, has_more) = club::draw_list(list)?;
        self.more.take_if(|_| !has_more);
        Some(text)
    }

    pub(super) fn keep_lines(&mut self, lines: &[LobbyLine]) {
        let stamps = self.situation.club().map_or(&[] as &[Stamp], |club| &club.stamps);
        self.lines.extend(stamps.iter().copied().zip(lines.iter().cloned()));
        while self.lines.len() > KEPT_LINES {
            self.lines.pop_first();
        }
    }

    fn list_lines(&mut self) -> String {
        self.lines_listed = (1, self.lines.keys().copied().collect());
        let lines = self.lines.iter().zip(1..).map(|((stamp, line), number)| {
            format!("{number:>3}. {} <{}> {}", local(*stamp).strftime("%H:%M"), line.from, line.text)
        });
        lines.reduce(|all, line| format!("{all}\n{line}")).unwrap_or("Nothing has been said in the lobby.".to_owned())
    }
}
