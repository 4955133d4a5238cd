//! The rules and the commands, as `help` prints them.

use visavis_rules::{Fouls, Kind, Opening, Options, Variant};
use visavis_session::Situation;

use crate::Access;

const IN_GAME: &str = "\
Commands
  say TEXT              chat
  board                 show the board again
  undo, draw            ask for a takeback, or offer a draw
  accept, decline       answer an offer
  retract               withdraw your own offer
  resign, abort         give up; or call the game off, until both have moved
  claim                 claim a foul, or the win against a player who has gone
  play, spielen         offer the next round, with a new draw for who starts
  rematch, new          swap sides instead; or propose: rematch gomoku --size 19
  spectators            list them
  gallery on|off        see their chat during the game, if you both agree";

const OWN_PROGRAM: &str = "  remove NAME           as host, remove a spectator
  strike [NAME]         keep the latest chat, or all of theirs, off the stream
  reply LINK            as host, dial a guest who could not get through
  join LINK             as guest, look for the host at a fresh invite link
  hint                  the computer's choice, in a game on this computer
  scores                the high scores of dice poker
  quit                  put an untimed game aside; forfeit a timed or rated one";

const LOBBY: &str = "\
options such as --clock 5+3. Type help GAME for its rules.
  who, tables           list the players, or the tables; more for the next page
  start GAME            challenge a free player, who answers accept or decline
  seek GAME             be matched with whoever wants the same; cancel stops it
  seeks, take N         everybody who wants a game; play one of them
  table GAME, sit N     open a table, or sit down; then ready, unready or stand
  host GAME, join CODE  open a private room, or join one
  watch N, leave        watch a table's game; come back from a game
  say TEXT              chat in the lobby, or in your game
  tell NAME TEXT        send a private message
  block NAME            hear no more of them; also unblock NAME, and block alone
  top GAME              the leaderboard
  history, replay N     list finished games, also history NAME; show one
  name NAME             change your name
  bye, quit             leave the relay";

const ACCOUNTS: &str = "  register, login       reserve your name, to play --rated; also password, logout";

const CLUB: &str = "\
In the club
  seek GAME or GAME     wait for several; add --any-clock to take any clock
  computer [GAME]       play it while you wait; --level 1 to 5
  clear                 send the other player away from your table
  games, return N       your running games, slow ones (--days 3) too; go to one
  challenge NAME GAME   with --days, it waits for an account that is not here
  profile NAME          ratings and results; history takes --game --since --until
  follow NAME           watch each of their games; follow alone stops that
  watch next            at a tournament's board: the next; also watch previous
  lobby TEXT, listen    at a board: write in the lobby's chat; hear it
  chat, report N        the last lines and messages; show one to a moderator
  tournaments           list them; then enter N, withdraw, standings N, boards N
  export N              check and save all the games of a tournament
  tournament swiss GAME make one, or round-robin; --rounds N --pause SECONDS, and
                        --in MINUTES or --at 19:30, or start it with begin N;
                        --title TEXT; in Reversi --tie-break brightwell or discs
  decide N ROUND BOARD 1-0, stop N    as organizer: set a result; end it early";

const MODERATOR: &str = "\
As a moderator
  reports, chat         list lines; then delete N, or dismiss N for a report
  mute NAME MINUTES REASON, ban NAME MINUTES REASON, pardon NAME
  penalties             who is muted or banned, why and until when
  announce TEXT         tell everybody, latecomers too; welcome TEXT pins a line";

const TICTACTOE: &str = "\
TicTacToe
  x moves first. Three in a row, column or diagonal wins; a full board is a draw.
  Type a cell as c1, or as row-column: 1-3.";

const REVERSI: &str = "\
Reversi
  Black (x) moves first. Place a disc so that it traps a straight run of the other color between
  itself and another of yours; the run turns over. Whoever has no move passes. When neither can
  move, more discs wins. Type a square as f5, or as row-column: 5-6.";

const DICE: &str = "\
Dice poker
  A turn is up to three throws. Type roll to throw all dice, and roll 1 4 to keep dice 1 and 4 and
  throw the rest. Then write the dice into an unused row, as in: score kings. Ten turns fill the sheet.
    nines, tens, jacks, queens, kings, aces   1, 2, 3, 4, 5, 6 for each such die
    straight 20 (9 to K, or 10 to A)   full 30 (three and two)   poker 40 (four alike)   grande 50 (five)";

const FIVE: &str = "  Black (x) moves first. Type a point as h8, or as row-column: 8-8. Row 1 is at the bottom.";

const RENJU: &str = "\
Renju
  Five in a row wins. Black may not make two open threes or two fours with one stone, nor six or
  more in a row, unless that stone also makes exactly five. White is free, and wins with six too.
  You may type pass; two passes in a row draw.";

fn fouls(fouls: Fouls) -> &'static str {
    match fouls {
        Fouls::Blocked => "  Forbidden points are marked with ! and cannot be played.",
        Fouls::Lose => "  If Black plays a forbidden point, Black loses at once.",
        Fouls::Claim => "  If Black plays a forbidden point, White wins by typing claim before the next move.",
    }
}

fn opening(opening: Opening) -> Option<&'static str> {
    Some(match opening {
        Opening::Free => return None,
        Opening::Center => "  The first stone goes on the center.",
        Opening::Swap2 => {
            "  Swap2: the opener places black, white, black. The other types black or white to take that color,\n  \
             or places two more stones, whereupon the opener chooses."
        }
        Opening::Rif => {
            "  RIF opening: the opener places three stones, on the center and within 3 x 3 and 5 x 5. The other\n  \
             types black or white. White places the fourth, Black offers two fifth stones, and White keeps one."
        }
        Opening::Taraguchi10 => {
            "  Taraguchi-10: stones 1 to 4 go on the center and within 3 x 3, 5 x 5 and 7 x 7, and after each the\n  \
             other player types black or white. The fifth goes within 9 x 9, with one more choice. Instead of\n  \
             choosing after the fourth, Black may offer ten fifth stones anywhere, of which White keeps one."
        }
    })
}

pub(crate) fn help(situation: &Situation, game: Option<Kind>, access: Access) -> String {
    let playing = situation.view.as_ref().map(|view| view.terms.setup.variant);
    // TicTacToe is what a bare start plays.
    let game = game.or((playing.is_none() && access == Access::Telnet).then_some(Kind::TicTacToe));
    let variant = game.and_then(|game| Variant::new(game, Options::default()).ok()).or(playing);
    let mut parts = match variant {
        None => Vec::new(),
        Some(Variant::TicTacToe) => vec![TICTACTOE],
        Some(Variant::Reversi) => vec![REVERSI],
        Some(Variant::Dice { .. }) => vec![DICE],
        Some(Variant::Gomoku { exact_five: false, .. }) => vec!["Gomoku\n  Five or more in a row wins.", FIVE],
        Some(Variant::Gomoku { .. }) => vec!["Gomoku\n  Exactly five in a row wins; six or more does not.", FIVE],
        Some(Variant::Renju { fouls: rule, .. }) => vec![RENJU, fouls(rule), FIVE],
    };
    if let Some(text) = variant.and_then(Variant::opening).and_then(opening) {
        parts.push(text);
    }
    if playing.is_some() || situation.lobby.is_none() {
        parts.push(IN_GAME);
        if access == Access::Own {
            parts.push(OWN_PROGRAM);
        }
    }
    parts.extend(situation.queue.as_ref().map(|_| crate::queue::HELP));
    let lobby = format!("In the lobby. GAME is {}, and takes\n{LOBBY}", Kind::choices());
    if let Some(place) = &situation.lobby {
        parts.push(&lobby);
        if access == Access::Own {
            parts.push(ACCOUNTS);
        }
        parts.push(CLUB);
        parts.extend(place.club.may_moderate.then_some(MODERATOR));
    }
    parts.join("\n")
}
