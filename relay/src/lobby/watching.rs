//! Tickets to watch: one table, one player's games, or a round's boards in turn.

use visavis_protocol::{Activity, BoardNumber, FromLobby, LobbyRefusal, Secret, TableNumber, WatchTicket};
use visavis_session::LinkId;
use visavis_table::Name;

use super::Lobby;
use crate::people::Who;

/// What a visitor was given a ticket for last, and whom they go with.
#[derive(Default)]
pub(super) struct Watching {
    room: Option<Secret>,
    board: Option<BoardNumber>,
    accompanied: Option<Who>,
}

impl Lobby {
    pub(super) fn watch(&mut self, link: LinkId, who: &Who, number: TableNumber) -> Result<(), LobbyRefusal> {
        let table = self.tables.get(number).ok_or(LobbyRefusal::NoSuchTable)?;
        let (room, game) = table.room.zip(table.game.as_ref()).ok_or(LobbyRefusal::NothingToWatch)?;
        if game.is_running && game.players.iter().any(|player| player.is(who)) {
            return Err(LobbyRefusal::OwnGame);
        }
        let players = game
            .players
            .each_ref()
            .map(|player| (player.name.clone(), self.directory.ratings(&player.name, self.wall)));
        let board = self.tournament_board_in(room);
        if let Some(visitor) = self.visitors.get_mut(link) {
            (visitor.watching.room, visitor.watching.board) = (Some(room), board);
        }
        self.send(link, FromLobby::WatchTicket(WatchTicket { room, players, board }));
        Ok(())
    }

    pub(super) fn accompany(&mut self, link: LinkId, who: &Who, name: Option<Name>) -> Result<(), LobbyRefusal> {
        let other = name.map(|name| Ok(self.visitors.other_called(link, &name)?.1.who.clone())).transpose()?;
        if let Some(other) = other.as_ref().filter(|other| self.directory.blocks.are_apart(who, other)) {
            return Err(LobbyRefusal::Blocked(other.name.clone()));
        }
        self.send(link, FromLobby::Accompanying(other.as_ref().map(|other| other.name.clone())));
        if let Some(visitor) = self.visitors.get_mut(link) {
            visitor.watching.accompanied = other;
            // A game that they have watched and left is wanted again.
            visitor.watching.room.take_if(|_| visitor.doing != Activity::Watching);
        }
        Ok(())
    }

    /// Leads them to the game of whoever they go with, once for each room. A slow one would never end.
    pub(super) fn lead_companion(&mut self, link: LinkId) -> Option<()> {
        let visitor = self.visitors.get(link)?;
        let other = visitor.watching.accompanied.as_ref()?;
        let (number, table) = self.tables.all().find(|(_, table)| {
            let game = table.game.as_ref().filter(|game| game.is_running && !game.setup.is_slow());
            game.is_some_and(|game| game.players.iter().any(|player| player.player == other.player()))
        })?;
        let is_free = matches!(visitor.activity(), Activity::Free | Activity::Watching);
        if is_free && table.room != visitor.watching.room && !self.directory.blocks.are_apart(&visitor.who, other) {
            self.watch(link, &visitor.who.clone(), number).ok()?;
        }
        Some(())
    }

    pub(super) fn step_board(&mut self, link: LinkId, who: &Who, backward: bool) -> Result<(), LobbyRefusal> {
        let from =
            self.visitors.get(link).and_then(|visitor| visitor.watching.board).ok_or(LobbyRefusal::NoSuchBoard)?;
        let mut others = self.running_boards(from.tournament);
        others.retain(|(board, _)| *board != from);
        let beyond = others.partition_point(|(board, _)| board.round == from.round && board.board < from.board);
        others.rotate_left(beyond);
        let (_, table) = if backward { others.last() } else { others.first() }.ok_or(LobbyRefusal::NothingToWatch)?;
        self.watch(link, who, *table)
    }
}
