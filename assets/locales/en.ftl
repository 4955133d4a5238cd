app-name = Vis-à-vis
app-tagline = Board games for two, with nobody in between.
back = Back
cancel = Cancel
close = Close

## First start

name-welcome = Welcome to Vis-à-vis
name-change = Your name
name-question = What should your friends call you?
name-field = Your name
name-continue = Continue

## Home

home-continue = Continue
home-host = Play a friend
home-host-detail = Choose a game and send an invite link
home-join = Join a game
home-seek = Find an opponent
home-local = Play at one screen
home-no-rivals = Whoever you have played will be here, for another game.
home-history = My games
home-learn = Learn
learn-daily = Daily puzzle
learn-offer = Learn { $game } in two minutes
guest-learns = Your friend is learning the rules
guest-learns-hint = They have opened the invite. The lesson takes about two minutes.

## Choosing a game

game-tictactoe = TicTacToe
game-gomoku = Gomoku
game-renju = Renju
game-reversi = Reversi
game-dice = Dice poker
preset-gomoku = Gomoku
preset-gomoku-20 = Gomoku 20 × 20
preset-gomoku-tournament = Tournament Gomoku
preset-renju = Renju
preset-renju-classic = Classic Renju
preset-renju-tournament = Tournament Renju
setup-rules = Rules
setup-players = Players
setup-two = Two players
setup-alone = Alone, for a high score
setup-clock = Clock
setup-names = Names
setup-more = More options
setup-size = Board
setup-win = Wins with
setup-opening = Opening
setup-fouls = Fouls
setup-takebacks = Takebacks
setup-first = Who starts
setup-budget = Time each
setup-increment = Increment
setup-each-move = Each move
setup-invite = Create invite
setup-start = Start
setup-propose = Propose this game
first-player = Player 1
second-player = Player 2
first-random = Draw lots
first-me = I do
first-opponent = My opponent
starts = { $name } starts
board-size = { $size } × { $size }
five-or-more = Five or more
exact-five = Exact five
opening-free = Free
opening-center = Center opening
opening-swap2 = Swap2
opening-rif = RIF opening
opening-taraguchi10 = Taraguchi-10
fouls-blocked = Fouls blocked
fouls-lose = Fouls lose
fouls-claim = Fouls claimed
takebacks-always = Always
takebacks-own-turn = On one’s own turn
takebacks-never = Never
takebacks-limited = { $rule ->
    [never] No takebacks
   *[own-turn] Takebacks on one’s own turn
    }
clock-none = No clock
clock-budget = { $minutes }+{ $seconds }
clock-per-move = { $seconds } s a move
minutes = { $count } min
seconds = { $count } s

## Inviting and joining

waiting-for-friend = Waiting for your friend
waiting-to-begin = Starting the game
waiting-to-join = Joining
waiting-connecting = Connecting. This takes ten seconds at most.
invite-send = Send this link to your friend
web-reach = { $reach ->
    [computer] Only a browser on this computer can open it.
    [network] They scan the code or open the link, on the same Wi-Fi or network.
    [unreachable] A browser can open it only on this network: your router has not opened a port for it. For a friend
        elsewhere, use a relay that has a web page.
    [anywhere] A browser should reach it from anywhere, unless a firewall is in the way.
   *[relay] They scan the code or open the link, wherever they can reach the relay.
    }
web-unbuilt = This build has no page for a friend with only a browser. Run “rustup target add wasm32-unknown-unknown”,
    and install it again.
preview-invites = { $name } invites you
preview-guest-starts = The guest starts
preview-lots = Lots decide who starts
invite-copy = Copy invite link
invite-copy-watch = Copy link for spectators
invite-copied = Copied
join-explanation = Paste the invite link that your friend sent you. The whole message is fine too.
join-field = visavis://join/…
join-play = Join
join-watch = Just watch
join-address-hint = No link? Type the address that the host sees, such as 192.168.1.20, and they can let you in.
knocking = The host is being asked to let you in
knocking-words = They should see the same words:
knock-play = { $name } would like to play
knock-watch = { $name } would like to watch
knock-words = If it is really them, they see these words:
knock-admit = Let them in
knock-refuse = Refuse

## Near and far

where-title = Where is your friend?
where-near = Same network
where-near-detail = On the same Wi-Fi, at home, school or work
where-listing = Your game
where-listed = Listed
where-unlisted = Unlisted
where-listed-hint = Everybody on this network sees your name under “Join a game”. You decide who gets in.
where-unlisted-hint = Only somebody with your link or address will find it.
where-far = Somewhere else
where-far-detail = In another home, over the internet
where-far-hint = This asks your router to let your friend in while you play, and asks { $servers } for your address on
    the internet. The link contains that address.
where-far-router = This asks your router to let your friend in while you play. The link contains your address on the
    internet.
public-url-field = Optional: the web address of your own tunnel or proxy
public-url-hint = The web link will lead there. Have it forward to TCP port { $port } of this computer.
waiting-exploring = Finding out how your friend can reach you. This takes a few seconds.
nearby-title = On this network
nearby-empty = Nobody is waiting here just now. A friend’s game shows up by itself if they choose “Same network”.
nearby-join = Ask to join
reach-computer = Only this computer can reach the game, because it was started with a loopback address.
reach-offline = This computer is on no network, so only it can reach the game. Connect it, and create the invite again.
reach-listed = Only people on this network can reach the game. They see it under “Join a game”, or can type { $address }.
reach-unlisted = Only people on this network can reach the game. Without the link, they can type { $address }.
reach-open = The link should work from anywhere: this computer is directly on the internet.
reach-mapped = The link should work from anywhere: your router has agreed to let your friend in.
reach-filtered = Your router lets nobody in unasked, so this takes one more step: your friend will be given a reply
    link to send back to you.
reach-doubtful = Your kind of internet connection is hard to reach. Your friend will be given a reply link to send
    back. If that fails too, let them host, or use a relay.
reach-blocked = The internet did not answer, so the link may only work on this network. Either you are offline, or this
    network blocks games (UDP).
reach-unknown = Your address on the internet is not known, so the link may only work on this network. Your friend will
    be given a reply link to try.
reply-paste = Has your friend sent a reply link?
reply-field = Paste the reply link here
reply-calling = Calling your friend…
reply-send = One more step: send this back to your friend
reply-why = Their computer has not answered. Most home routers let a call in only when both sides call at once.
reply-copy = Copy reply link
reply-then = Keep this window open. The game starts by itself once they have pasted it.
obstacle-blocked = Not through yet: { $whose ->
    [own] your
   *[friend] your friend’s
    } network seems to block games (UDP), as many do at work or school.
obstacle-shifting = Not through yet: { $whose ->
    [own] your
   *[friend] your friend’s
    } router disguises each call differently (a symmetric NAT), so the other side cannot call back.
obstacle-carrier = Not through yet: { $whose ->
    [own] your
   *[friend] your friend’s
    } internet provider shares one address among many customers (a carrier’s NAT), as is usual on mobile data.
obstacle-unaddressed = Not through yet: { $whose ->
    [own] your
   *[friend] your friend’s
    } address on the internet is not known, because asking for it (STUN) is switched off.
obstacle-silence = Not through yet. Check that you are both still waiting, and that the host has pasted the reply link.
    If so, a firewall is in the way.
remedy-network = Another network would work, such as the Wi-Fi at home or a phone’s hotspot.
remedy-relay = A relay would work: the host goes back and chooses one under “Play a friend”. So would a home router
    with UPnP switched on, at either end.
again-play = Play again
again-calling = Calling { $name }
again-near = { $name } is asked as soon as they have Vis-à-vis open.
again-far = Ask { $name } to click “Play again” too. Between two homes, both computers usually have to call.
again-moved = If nothing happens, one of you has a new address. Then it takes a new invite link.
again-request = { $name } would like to play again
again-accept = Play
again-decline = Not now

## Relays

relay-title = Choose a relay
relay-explanation = A relay is a meeting place where players see who else is there, and Vis-à-vis has none of its
    own. A friend or a club starts one with the program visavis-relay, and gives you its link to paste here.
relay-trust = A relay can read the chat, keeps the time, and says which devices are yours. It cannot forge a move unnoticed.
relay-field = https://club.example
relay-use = Use this relay
relay-meanwhile = No relay yet? These need none:
relay-known = Or one that you have used:
relay-nearby = Or one on this network:
relay-fallback = If needed
relay-only = Always
relay-not = Never
relay-choose = None. Choose one…
setup-relay = Relay
setup-seek = Find an opponent
seek-waiting = Looking for an opponent
seek-explanation = You will be paired with the next player at { $relay } who wants the same game and options.
room-code = Room code
room-code-hint = Your friend can type it under “Join a game” if they use the same relay. The link works for anyone.
room-code-both-hint = The link tries this computer first, and then the relay. Your friend can also type the code under
    “Join a game”, if they use the same relay.
join-code-hint = A room code at { $relay } works too.
link-relay = relay · { $carrier ->
    [websocket] WebSocket · { $millis }
   *[quic] { $millis }
    } ms
absence-relay = Reconnecting to the relay
absence-relay-hint = The game is saved, and goes on when the link is back.
relay-key-changed = This relay’s key is not the one that you know, so nothing was sent. If its operator has replaced
    the key, paste their new link.
relay-silent = The relay did not answer. Check its link, and that your network lets UDP through, or use its web address.
relay-stopping = The relay is shutting down. The game goes on when it is back.
denied-not-a-relay = A player is hosting at that address, not a relay. Check the relay’s link.
denied-no-room = The relay has no such room. Check the code, and that the host is still waiting.
denied-guesses = Too many wrong codes have come from your address. Wait a minute.
denied-relay-full = The relay is full. Try again later.
denied-relay-busy = The relay is too busy to take on more than its running games. Try again in a minute.
denied-address-full = The relay takes no more connections from your address. Close another game first.
denied-cannot-open = The relay cannot open this room. Try again.
denied-name = Your name is taken at this relay. Change it, or log in under “Find an opponent” if it is yours.
denied-queue = Too many players are waiting for a game. Try again later.
denied-banned = The relay’s operator has banned this player.
denied-banned-for = A moderator has banned you for another { $time }. The relay’s lobby tells you why.
relay-kicked = The relay’s operator has disconnected you.
club-title = A club’s relay
club-explanation = This relay asks for its club’s password. You only need to give it once on this computer.
club-enter = Enter
link-not-a-relay = That is not a relay’s link or address, or it is cut off. Copy all of it again.
link-not-a-code = That is not a room code. One has six letters and digits.
link-code-without-relay = That is a room code. First choose its relay under “Find an opponent”, or ask for the link.
link-is-relay = That link names a relay, not a game. Paste it under “Find an opponent”.

## The lobby

lobby = Lobby
lobby-websocket = by WebSocket
lobby-seek = Quick match
lobby-open = Open a table
lobby-tables = Games
lobby-ranking = Leaderboard
lobby-history = Past games
lobby-people = Players ({ $count })
go-lobby = Back to the lobby
setup-open = Open the table
setup-stakes = Stakes
setup-casual = Casual
setup-rated = Rated
setup-rated-hint = A rated game has a clock and no takebacks, and leaving it loses it.
setup-rated-needs-account = To play rated games, register your name in the lobby.
filter-all = All
filter-everybody = Everybody’s
filter-mine = Mine
page-next = Next page
page-previous = Previous page
page-range = { $first }–{ $last } of { $total }
table-title = { $game } · { $first } – { $second }
table-free-seat = free seat
table-free-opening = Free opening
table-sit = Sit
table-watch = Watch
table-full = Getting ready
table-heading = Table { $number }: { $state }
table-waiting = waiting for somebody to sit down
table-waiting-for = waiting for { $name } to be ready
table-with = { $name } has the other seat
table-other-ready = { $name } is ready to play
table-ready = Ready
table-stand = Stand up
activity = { $activity ->
    [seated] at a table
    [seeking] seeking
    [playing] playing
    [watching] watching
   *[free] free
    }
player-registered = A registered player.
player-guest = A guest, whose name anybody could use.
player-challenge = Challenge
player-tell = Message
player-games = Games
player-block = Block
player-unblock = Unblock
challenge-title = Challenge { $name }
challenge-sent = Waiting for { $name } to answer
challenge-received = { $name } challenges you
challenge-declined = { $name } has declined your challenge.
challenge-lapsed = The challenge between you and { $name } is off.
whisper-to = Privately to { $name }
whisper-from = Privately from { $name }
ranking-place = { $place }. { $name }
ranking-games = { $count ->
    [one] 1 rated game
   *[other] { $count } rated games
    }
ranking-empty = Nobody has played a rated game of this yet.
rating-change = Your rating is now { $rating } ({ $change }).
past-games-empty = No public game has been finished yet.
past-game-won = { $winner } beat { $loser }{ $reason ->
    [resigned] , who resigned
    [abandoned] , who left
    [time] { " " }on time
   *[other] { "" }
    }
past-game-drawn = { $first } drew with { $second }
past-game-save = Save
past-game-saved = Saved
account-guest = { $name } · Log in or register
account-open = Log in or rename
account-stand-in = The name { $wanted } is taken here, so you are { $name } for now.
account-rename = Change name
account-rename-hint = A guest needs only a name that nobody else is using.
account-register = Register
account-register-hint = Reserve your name at this relay, to play rated games and log in on other computers. The password
    needs { $shortest } characters or more. Use none that you use elsewhere: the relay gets to see it.
account-log-in = Log in
account-log-in-hint = This computer stays logged in until you log out.
account-log-out = Log out
account-change = Change password
account-change-hint = A new password logs out your other computers.
account-changed = Your password is changed. Your other devices are logged out.
account-provisional = A rating with a ? rests on few recent games.
account-no-password = Type the password.
account-mismatch = The two passwords differ.
account-blocked = Blocked. Click a name to unblock it:
password-field = Password
new-password-field = New password
repeat-password-field = New password again
leave-rated = This game is rated, so leaving loses it.
lobby-replaced = You have entered this lobby from another window or computer.
lobby-lost = The link to the relay is lost. Try again when it is back.
lobby-too-fast = That was too much at once. Wait a moment and try again.
lobby-nobody = { $name } is not in the lobby.
lobby-yourself = That is you.
lobby-busy = { $name } is busy with another game or challenge.
lobby-blocked = That is not possible with { $name }, since one of you has blocked the other.
lobby-not-blocked = You have not blocked { $name }.
lobby-too-many-blocked = You have reached the limit of blocked players. Unblock somebody first.
lobby-no-table = That table has closed.
lobby-table-full = Both seats at that table are taken.
lobby-too-many-tables = The relay has reached its limit of tables. Sit down at one, or try again later.
lobby-nothing-to-watch = No game is being played at that table.
lobby-not-seated = Sit down at a table first.
lobby-no-challenge = That challenge is off.
lobby-rated = A rated game needs two registered players.
lobby-name-taken = The name { $name } is taken. Choose another, or log in if it is yours.
lobby-no-account = Nobody has registered the name { $name } at this relay.
lobby-wrong-password = The password is wrong.
lobby-short-password = A password needs at least { $shortest } characters.
lobby-attempts = There have been too many attempts. Wait a minute.
lobby-not-logged-in = You are not logged in.
lobby-no-game = The relay no longer has that game.
lobby-game-gone = That game did not come about, because a player has gone.

## Beside the board

side = { $game ->
    [tictactoe] { $color ->
        [black] X
       *[white] O
    }
    [dice] { $color ->
        [black] First
       *[white] Second
    }
   *[other] { $color ->
        [black] Black
       *[white] White
    }
    }
you = You
your-move = Your move
to-move = To move
time-is-short = Time is short!
clock-is-running = It is your move, and this game has a clock.
discs = { $count ->
    [one] 1 disc
   *[other] { $count } discs
    }
link-direct = direct · { $carrier ->
    [websocket] WebSocket · { $millis }
   *[quic] { $millis }
    } ms
link-away = not connected
series-start = Round { $round }
series-tied = Round { $round } · tied { $score }
series-you-lead = Round { $round } · you lead { $score }
series-leads = Round { $round } · { $name } leads { $score }
moves = Moves
ply-offer = offers { $point }
ply-offering = offers fifth stones
ply-choose = { $color ->
    [black] takes Black
   *[white] takes White
    }
ply-claim = Foul!
ply-roll = Throw
ply-score = +{ $points } { $row }
step-first = To the start (↑)
step-back = One move back (←)
step-forward = One move forward (→)
step-last = To the latest move (↓)
back-to-present = Back to the game
back-at-present = You were looking at an earlier position. This is the game as it stands.
replay-only = This is a replay. Step through it with the arrow keys or the slider.
take-back = Take back
draw = Draw
resign = Resign
leave = Leave
pass = Pass
claim-foul = Claim a foul
forced-pass = { $name } has no move and passes
passed = { $name } has passed
chat = Chat
phrase-good-luck = Good luck!
phrase-well-played = Well played!
phrase-thanks = Thanks!
phrase-oops = Oops!
phrases = Phrases and emotes
chat-unread = Chat ({ $count })
chat-field = Say something…
lobby-chat-field = Say something to the lobby…
chat-spectator = { $name }, watching
chat-strike = Strike from the stream
watching = { $count ->
    [0] Nobody is watching
   *[other] { $count } watching
    }

## Openings

opening-theirs = { $phase ->
    [choose] { $name } is choosing a color.
    [offer] { $name } is offering fifth moves. You will keep one.
    [pick] { $name } is choosing which fifth stone stays.
   *[place] { $name } is placing the opening stones.
    }
step-swap2-three = Place two black stones and one white
step-swap2-fourth = Place a white stone, and then a black one
step-swap2-fifth = Now place a black stone
step-next-stone = The next stone is { $color }.
step-fair = Keep it even: your opponent then chooses a color.
step-place = { $zone ->
    [0] Place a { $color } stone anywhere
    [1] Place a { $color } stone on the center
   *[other] Place a { $color } stone in the marked { $zone } × { $zone } square
    }
step-choose = Choose your color
step-or-add = White moves next. Or add two stones, and your opponent chooses.
step-or-offer = Black moves next. Or stay Black and offer ten fifth moves, of which White keeps one.
step-offer = Offer { $total ->
    [2] two
   *[other] ten
    } fifth moves
step-offer-left = { $left } to go. White keeps one. No two may mirror each other.
step-pick = Keep one of the numbered stones
step-pick-hint = Click the one that Black must play. Then it is your move.
take-black = Take Black
take-white = Take White
add-two = Add two stones
offer-ten = Offer ten fifth moves
foul-double-three = a double three
foul-double-four = a double four
foul-overline = six or more in a row

## Dice

face-9 = 9
face-10 = 10
face-j = J
face-q = Q
face-k = K
face-a = A
row-nines = Nines
row-tens = Tens
row-jacks = Jacks
row-queens = Queens
row-kings = Kings
row-aces = Aces
row-straight = Straight
row-full = Full house
row-poker = Poker
row-grande = Grande
row-hint-face = { $points } each
row-hint-straight = 5 in a run: 20
row-hint-full = 3 + 2 alike: 30
row-hint-poker = 4 alike: 40
row-hint-grande = 5 alike: 50
call-straight = Straight!
call-full = Full house!
call-poker = Poker!
call-grande = Grande!
dice-total = Total
dice-kept = kept
dice-roll = { $left ->
    [3] Throw the dice
   *[other] Throw again ({ $left } left)
    }
dice-throws-left = { $left ->
    [0] No throws left
    [one] 1 throw left
   *[other] { $left } throws left
    }
dice-must-score = Now choose a row on the sheet.
new-game = New game
new-game-question = Start a new game?
record = Record!
high-scores = High scores
high-scores-empty = No scores yet. Choose “Play at one screen”, then dice poker, alone.
high-scores-explanation = Dice poker, played alone. Perfect play averages 147.44 points.
high-score-place = Place { $place } in the high scores
score-with-hints = { $name } (with hints)

## Offers

accept = Accept
decline = Decline
withdraw = Withdraw
rematch = Rematch
other-game = Other game
new-opponent = New opponent
go-home = Back to the home screen
offer-received = { $kind ->
    [draw] { $name } offers a draw
    [takeback] { $name } asks to take a move back
   *[rematch] { $name } offers a rematch
    }
offer-other-game = { $name } proposes { $game }
offer-waiting = { $kind ->
    [draw] You have offered { $name } a draw.
    [takeback] You have asked { $name } for a takeback.
   *[rematch] You have asked { $name } for another game.
    }
offer-accepted = { $kind ->
    [draw] The draw was accepted.
    [takeback] The takeback was accepted.
   *[rematch] Another game was accepted.
    }
offer-declined = { $kind ->
    [draw] The draw was declined.
    [takeback] The takeback was declined.
   *[rematch] Another game was declined.
    }
offer-lapsed = { $kind ->
    [draw] The draw is no longer on offer.
    [takeback] The takeback is no longer asked for.
   *[rematch] Another game is no longer on offer.
    }

## Absences

absence-away = Waiting for { $name } to come back ({ $time })
absence-awaited = Waiting for { $name } to continue this game
absence-put-aside = { $name } has put the game aside
absence-put-aside-hint = It is saved. Finish it another day with “Continue”.
absence-left = { $name } has left
absence-gone = { $name } is not connected
countdown = { $kind ->
    [start] Waiting for the game to begin: { $seconds } s
    [your-first-move] Your first move: { $seconds } s
    [their-first-move] { $name }’s first move: { $seconds } s
    [your-move] Your move: { $seconds } s
   *[their-move] { $name }’s move: { $seconds } s
    }
countdown-calls-off = After that the game is called off, and does not count.
countdown-loses = Whoever has not moved by then loses.
called-off-in = The game is called off in { $seconds } s.
clock-added = A rated game, a tournament or a line needs a clock, so this one gets { $clock }.
claim-in = You can claim the win in { $seconds } s.
claim-or-wait = You can keep waiting, or end it now.
claim-win = Claim the win
fresh-link-field = Or paste a new link, then ⏎

## Questions

resign-question = Resign this game?
resign-explanation = It counts as a loss for { $name }.
resign-confirm = Resign
abort = Abort
abort-explanation = It has barely begun, so it can also be aborted, with no winner.
draw-question = Agree on a draw?
draw-explanation = Each player gets half a point.
draw-confirm = It’s a draw
leave-question = Leave this game?
leave-untimed = It is saved, so you can finish it another day.
leave-timed = It has a clock, so leaving loses it.
leave-unsaved = It cannot be saved here, so leaving loses it.
leave-aborts = It has barely begun, so leaving aborts it, with no winner.
leave-claims = { $name } has been away too long, so leaving claims the win.
leave-open = { $name } is away and out of time. You lose nothing by leaving.
leave-and-abort = Leave and abort
leave-and-claim = Leave and claim the win
leave-anyway = Leave
leave-and-lose = Leave and lose
continue-later = Continue later
spectators = Spectators
spectators-explanation = The host has a link for spectators. They have a chat of their own, which the players see
    once the game is over.
spectator-remove = Remove
gallery-open = Show their chat during the game
gallery-agreed = It takes both players. { $name } has agreed.
gallery-not-agreed = It takes both players. { $name } has not agreed.

## Results

result-you-win = You win
result-you-lose = You lose
result-wins = { $name } wins
result-claims = { $name } claimed the win
result-draw = Draw
result-aborted = Aborted
result-called-off = Called off
result-over = Game over
reason-line = { $game ->
    [tictactoe] Three in a row.
   *[other] Five in a row.
    }
reason-score = { $margin ->
    [0] { $high } to { $low }.
   *[other] { $high } to { $low }, by { $margin } { $game ->
        [reversi] { $margin ->
            [one] disc
           *[other] discs
        }
       *[dice] { $margin ->
            [one] point
           *[other] points
        }
    }.
    }
reason-total = { $points } points.
reason-foul = { $name } made { $foul }, which is a foul.
reason-other = { $reason ->
    [full] The board is full.
    [passes] Both players passed.
    [resigned] { $name } resigned.
    [time] { $name } ran out of time.
    [abandoned] { $name } left the game.
    [agreed] By agreement.
   *[aborted] The game does not count.
    }
reason-ruled = { $ruling ->
    [not-started] The game could not be started. It does not count.
    [no-first-move] A player left or waited too long before both had moved. The game does not count.
    [outage] The relay was down and cut a player off, or an organizer or the operator ended the game. It does not count.
    [absence] The relay ruled that { $name } was away, or did not move, for too long.
   *[time] The relay ruled that { $name } ran out of time.
    }
reason-one-sided = This is a one-sided claim, and does not count in the series.
reason-tournament = In a tournament, whoever aborts or does not begin forfeits. If nobody is to blame, the game is
    played again.

## My games

summary-against = { $game } against { $name }
summary-between = { $game }, { $first } against { $second }
summary-alone = { $game }, { $name } alone
summary-undelivered = { $name } has not seen how your game ended
history-empty = Every game that you play is saved, and listed here.
history-unfinished = Unfinished
history-won = Won
history-lost = Lost
history-games = Games
history-opponents = My record
history-record = { $won } won · { $drawn } drawn · { $lost } lost
history-search = Search names and dates
history-reading = Checking games for the first time: { $count } to go
history-delete = Delete
delete-question = Delete this game?
delete-explanation = It goes from this computer for good, with its chat.
delete-unfinished = You can then no longer finish it, and your opponent may claim the win.
history-replay = Replay
history-more = Show more
history-damaged = This file cannot be opened, and is left as it is

## Rules

rules = Rules
rules-tictactoe = Take turns marking an empty cell. The first with three in a row, column or diagonal wins.
rules-tictactoe-1 = X moves first.
rules-tictactoe-2 = Three in a row wins.
rules-tictactoe-3 = A full board is a draw.
rules-gomoku = Take turns placing a stone on an empty intersection. The first with five in an unbroken row, across,
    down or diagonally, wins. Six or more wins too, unless the game is played with exact five: then it counts for
    nothing, and play goes on. A full board is a draw.
rules-gomoku-1 = Black moves first. Stones go on the intersections.
rules-gomoku-2 = Four with both ends open cannot be stopped.
rules-gomoku-3 = Five in a row wins.
rules-renju = Renju is Gomoku with three things forbidden to Black, to make up for moving first: a double three, a
    double four, and six or more in a row. A three counts only if a legal move could turn it into a four with both
    ends open. A stone that makes exactly five always wins. White may do anything, and wins with six too. A player
    may pass, and two passes in a row draw.
rules-renju-1 = Double three: one stone makes two open threes.
rules-renju-2 = Double four: one stone makes two fours, open or not.
rules-renju-3 = Overline: six or more in a row.
rules-reversi = Place a disc so that a straight run of the other color lies between it and another disc of yours.
    Every such run turns over, and a move must turn at least one disc. Whoever has no move passes. When neither
    can move, the player with more discs wins.
rules-reversi-1 = Black moves first. Dots show where you may play.
rules-reversi-2 = The trapped disc turns over.
rules-reversi-3 = In the end, more discs wins.
rules-dice = A turn is up to three throws. Between throws, click the dice that you want to keep, or press 1 to 5;
    the space bar throws. After any throw, write the dice into an unused row of your sheet. A row that the dice do
    not meet is struck out. After ten turns the higher total wins; alone, you play for the high-score list.
rules-dice-1 = Straight: 20 points.
rules-dice-2 = Full house: 30 points.
rules-dice-3 = Poker: 40 points.
rules-scoring-title = Scoring
rules-scoring = In its own row, each nine scores 1, each ten 2, each jack 3, each queen 4, each king 5 and each ace 6.
    A straight runs from 9 to K or from 10 to A. A full house is three of one face and two of another. A poker is
    at least four alike. A grande is five alike, for 50 points.
rules-opening-center = The first stone goes on the center. After that, play is free.
rules-opening-swap2 = One player places two black stones and one white, anywhere. The other then takes Black, or takes
    White, or adds a white and a black stone and leaves the choice to the first. Either way White moves next. Since
    the other player chooses, it pays to make the position even.
rules-opening-rif = One player places three stones: black on the center, white within the central 3 × 3, and black
    within 5 × 5. The other chooses a color. White places the fourth stone anywhere. Black offers two fifth stones
    that do not mirror each other; White keeps one, and moves.
rules-opening-taraguchi10 = Stones 1 to 4 go on the center and within the central 3 × 3, 5 × 5 and 7 × 7, and after
    each the other player chooses a color. The fifth goes within 9 × 9, with one more choice. Instead of choosing
    after the fourth, Black may offer ten fifth stones anywhere, of which White keeps one.
rules-fouls-blocked = Black’s forbidden points are marked with a cross, and cannot be played.
rules-fouls-lose = Nothing is marked. If Black plays a forbidden point, Black loses at once.
rules-fouls-claim = Nothing is marked. If Black plays a forbidden point, White wins by claiming the foul before moving
    again. A mistaken claim costs nothing.

## Why a move was not made

illegal-move = That move is not possible here.
illegal-off-board = That point is off the board.
illegal-occupied = That place is taken.
illegal-no-flips = A disc must turn at least one of the other color. Choose a square with a dot.
illegal-pass-in-opening = There is no passing during the opening.
illegal-forbidden = Black may not play there: it makes { $foul }.
illegal-not-center = The first stone goes on the center.
illegal-zone = This stone must go within the central { $side } × { $side } square.
illegal-must-choose = Choose a color first.
illegal-offered = You have offered that point already.
illegal-symmetric = That point mirrors one that you have offered. Choose a different kind of move.
illegal-not-offered = Click one of the numbered stones.
illegal-no-foul = Black’s last move was no foul. It is still your move.
illegal-roll-first = Throw the dice first.
illegal-nothing-to-throw = Leave a die to throw, or choose a row.
illegal-row-used = That row is filled already.
refusal-turn = It is the other player’s turn.
refusal-over = The game is over.
refusal-chance = The dice are still in the air.
refusal-takebacks-off = This game is played without takebacks.
refusal-takeback-turn = In this game you can ask for a takeback only on your own turn.
refusal-takeback-nothing = You have no move to take back.
refusal-takeback-throw = A throw of the dice cannot be taken back.
refusal-abort = The game has gone too far to be aborted.
refusal-log-full = This game has reached its limit of { $limit } steps. Only resigning can end it now.
refusal-garbled = The data is garbled.
refusal-signature = The signature is wrong.
refusal-chain = It does not follow from the moves so far.
refusal-hash = It leads to a different position there than here.
refusal-link = Its share of the dice is not the one that it promised.
refusal-not-agreed = That was never agreed.
refusal-terms = The terms are not the ones agreed on.
refusal-rules-version = It follows another version of the rules. Both of you should update Vis-à-vis.

## Settings

settings = Settings
settings-general = Look and sound
settings-streaming = Streaming
settings-keys = Keys
settings-language = Language
language-system = The system’s
language-en = English
language-de = Deutsch
language-zh-cn = 简体中文
settings-theme = Theme
theme-dark = Dark
theme-light = Light
theme-high-contrast = High contrast
settings-scale = Text size
scale-hint = Text and buttons grow as far as the window has room for them.
settings-window = Window
full-screen = Full screen
settings-animation = Animation
animation-slow = Slow
animation-normal = Normal
animation-fast = Fast
animation-none = None
settings-board = Board
move-numbers = Move numbers
confirm-moves = Confirm each move
premoves = Premoves
move-dots = Dots on legal squares
confirm-move = Play { $what }?
confirm-strike = Strike out { $row }?
confirm-pass = Pass, and place no stone?
settings-volume = Volume
mute = Mute
typed-move = { $text } – Enter plays it
typed-unknown = “{ $text }” is not on this board. Type a letter and a number, such as c3, and press Enter.

## Streaming

settings-privacy = Privacy
streamer-mode = Streamer mode
streamer-mode-hint = Streamer mode hides addresses, links and room codes; you can still copy and paste them. Once you
    have chosen a relay, it plays only through that, so that no opponent learns your address.
mute-chat = Mute chat
chat-muted = Other people’s chat is muted in the settings.
alias-field = Call my opponent…
settings-show = For viewers
stream-window = Stream window
overlay = Browser source
stream-chat = Show the chat
stream-hint = Both show the match without controls. Capture the window “Vis-a-vis Stream”, or add the browser source’s
    link to OBS for a transparent background.
settings-layout = Window shape
layout-wide = 16:9
layout-square = Square
layout-vertical = Vertical
settings-background = Background
key-none = Theme
key-magenta = Magenta
key-cyan = Cyan
key-blue = Blue
color-field = #ff00ff
color-invalid = Write a color as six hex digits, such as #ff00ff.
settings-port = Source’s port
port-field = Port
port-invalid = A port is a number from 1 to 65535.
overlay-copy = Copy the source’s link
overlay-failed = The browser source cannot use port { $port }: { $cause }. Choose another in the settings.
stream-idle = The next game begins soon
stream-last-game = Last game: { $result }
versus = vs
look-classic = Classic
look-flat = Flat
look-night = Night
settings-look = Boards
stream-series = Series: { $points }
stream-points = { $points } points
setup-delay = Spectator delay
delay-none = None
delay-detail = { $time } delay
relay-hidden = your relay
relay-numbered = Relay { $number }
link-hidden = Streamer mode hides the link. Copying it works.
reach-near = Only people on this network can reach the game.
reveal-title = This reveals your address
reveal-copy = Whoever gets this link learns your computer’s address. Send it only to somebody whom you trust.
reveal-join = Whoever made this invite will see your computer’s address.
reveal-hint = With a relay, nobody would. Choose one under “Find an opponent”.
reveal-confirm = Go ahead

## Keys

keys-tab = Tab, Shift+Tab, Enter
keys-tab-does = Go from one button to the next, and press it
keys-escape = Esc
keys-escape-does = Go back; leave a field or button; put the cursor away
keys-type = h8, Enter
keys-type-does = Type a point, and play it
keys-cursor = Enter, ← → ↑ ↓, Enter
keys-cursor-does = Show a cursor on the board, move it, and play there
keys-arrows = ← →, ↑ ↓
keys-arrows-does = Without the cursor: one move back or forward, to the start or the end
keys-analysis = Wheel, Space, Del, Ctrl+V
keys-analysis-does = In a review: step; play the best move; delete a tried move; paste a position
keys-dice = 1 to 5, Space
keys-dice-does = Keep dice, and throw
keys-row = Enter, ↑ ↓, Enter
keys-row-does = Choose a row of the dice sheet, and score it
keys-chat = /
keys-chat-does = Write in the chat
keys-offer = Ctrl+Z, Ctrl+D
keys-offer-does = Ask for a takeback; offer a draw
keys-answer = Ctrl+Y, Ctrl+N
keys-answer-does = Accept or decline an offer
keys-resign = Ctrl+R
keys-resign-does = Resign; after the game, offer a rematch
keys-window = F11, Ctrl+M, Ctrl+Comma
keys-window-does = Full screen; mute; the settings
keys-help = ?, F1
keys-help-does = This list

## Trouble

problem-mismatch = The other program sent something that cannot be accepted. { $cause } The last position that you
    agreed on is saved.
problem-refused-by-peer = The other program refused what this one sent. The last position that you agreed on is saved.
    Check that you both have the same version.
problem-not-started = The game has not started yet.
problem-still-playing = Finish this game first.
problem-spectating = You are watching, so you cannot move. You can chat with the other spectators.
problem-unavailable = That is not available in this kind of game.
problem-nothing-to-answer = That offer is no longer open.
problem-seat-taken = Another copy of this data folder has taken your seat, so this one has stopped. Play on in that one.
problem-awaiting-relay = Your clock has run out, unless the relay was down meanwhile. It decides when it is back.
problem-place-lost = Your table or challenge has lapsed while the link to the relay was lost.
problem-nothing-to-claim = There is nothing to claim.
problem-opponent-away = Your opponent is not connected. Try again when they are back.
problem-too-many-offers = That was a lot of offers. Wait a little before the next.
problem-chat-too-fast = That line was not sent. Wait a moment and say it again.
problem-other-host = That link is from another host. Ask your opponent for the link of this game.
problem-use-browser = { $cause } The link is { $link }
problem-no-route = The host’s address is not known. Ask for a new invite link, and paste it here.
problem-other-reply = That reply is not from this game’s guest. Ask your friend to open your invite link, and to send
    the new reply.
problem-would-reveal = Streamer mode plays only through your relay, and this would show the other side your address.
    Ask for a room code at your relay, or switch streamer mode off.
problem-not-now = They would rather not play just now.
problem-nothing-to-resume = There is no unfinished game to continue.
net-port-in-use = Port { $port } is in use. Close the other program, or start without --bind.
net-listen = This computer cannot listen on { $address }: { $cause }. Start with another --bind address.
net-unknown-host = No computer is known as “{ $host }”. Check the spelling, or ask for an invite link.
net-no-answer = Nobody answered. Check that your friend is still hosting, and that their firewall lets Vis-à-vis in. If
    you are not on the same network, ask them to host again and choose “Somewhere else”.
net-wrong-key = Somebody else is hosting at that address. Ask your friend for a new invite link.
net-update-yours = The other player has a newer Vis-à-vis. Update yours to play them. Whoever joins can also open the host’s or the relay’s web link in a browser. That page is always the right version.
net-update-theirs = The other player has an older Vis-à-vis. Ask them to update. Whoever joins can also open the host’s or the relay’s web link in a browser. That page is always the right version.
net-oversized = The other program sent a message of more than { $limit } bytes, so it was disconnected.
net-garbled = The other program sent something garbled, so it was disconnected.
net-lost = The connection was lost. Try again.
net-tls = A secure connection could not be set up ({ $cause }). Check the address, or ask for an invite link.
net-http = The web address has answered “{ $status }”. Check that it leads to a relay or a host.
denied-secret = This invite is not for the game that is hosted there now. Ask for a new link.
denied-used = This invite has been used, and the game has two players. Ask for a new link, or just watch.
denied-full = This game has two players already. You can still ask to watch.
denied-declined = The host did not let you in. Ask them for an invite link.
denied-busy = The host is deciding about somebody else. Try again in a moment.
denied-other-match = The host has another game open. Ask them to continue yours.
denied-spectators = This game has as many spectators as it can take. Try again later.
denied-removed = The host has removed you from this game.
link-empty = Paste an invite link first, or type the host’s address.
link-truncated = This link is cut off. Copy all of it again.
link-mistyped = This link is mistyped or cut off. Copy all of it again.
link-newer = This link comes from a newer Vis-à-vis. Update yours to use it.
link-is-reply = That is a reply link. Paste it where your game is waiting for your friend.
link-not-a-reply = That is not a reply link. Your friend is given one, which starts with visavis://reply/
link-no-invite = That web address holds no invite. Copy all of the link, or give a club’s address under “Find an
    opponent”.
link-unknown = That is neither an invite link nor an address. A link starts with visavis:// or http.
file-write = That could not be saved, so it has not happened: { $cause }. Free some space or check the permissions of
    { $path }, then try again.
file-read = { $path } cannot be read: { $cause }. Check its permissions.
file-bad-line = Line { $line } of { $path } has a mistake: { $cause }. The file is left for you to correct.
file-bad-value = In line { $line } of { $path }, “{ $key }” must be: { $expected }. The file is left for you to correct.
file-encoding = { $path } is not in UTF-8 (it was read as { $encoding }), so it is left as it is. Save it as UTF-8.
file-not-a-match = { $name } is not a saved game.
file-newer = { $name } was saved by a newer Vis-à-vis. Update to open it.
file-corrupt = { $name } is damaged at byte { $byte }.
file-invalid = { $name } holds an invalid step. { $cause }
file-open-elsewhere = This game is open in another window. Continue it there, or close that first.
file-bad-key = The key in { $path } is damaged. Restore it from a backup, or move it away to get a new one.
file-other-key = This game was played with another key, so it can only be replayed here.
text-empty = Type a name first.
text-too-long = That is too long. The limit is { $limit } characters.
text-control = That holds an invisible control character. Type it again without.

## The computer, reviews and files

home-computer = Play the computer
computer-choice = Opponent
computer-name = { $level ->
    [1] Pip
    [2] Bruno
    [3] Fina
    [4] Kuro
   *[5] Sova
    }
computer-line = { $level ->
    [1] Pip has just hatched, and overlooks a lot.
    [2] Bruno sees what is in front of his nose, and no further.
    [3] Fina thinks a few moves ahead, and likes a trap.
    [4] Kuro waits, and pounces on the first mistake.
   *[5] Sova sees almost everything, and never lets go.
    }
computer-next = Play { $name }
computer-engine = Another program
computer-command = The program, and any arguments
computer-protocol = It must speak { $protocol }.
computer-no-command = Type the command that starts the program. Put a path with spaces in quotes.
home-chat = Play my chat
computer-chat = My chat
chat-player = Chat
chat-channel = Twitch channel
chat-channel-field = Your channel’s name
chat-channel-hint = Viewers vote by typing a move.
chat-no-channel = Type your Twitch channel’s name, as it stands in its address.
chat-vote = A vote lasts
chat-delay = Stream delay
chat-link-connecting = Connecting to the chat…
chat-link-reading = Reading the chat of { $channel }
chat-link-down = No votes are coming in
chat-link-unreachable = The chat cannot be reached. Trying again; check your network.
chat-link-untrusted = The server’s certificate is not trusted. Check this computer’s date.
chat-link-not-let-in = The channel { $channel } does not answer. Check its name.
votes-open = Chat is voting: { $seconds } s
votes-last = Counting the last votes…
votes-how = Vote in the chat, such as: { $examples }
engine-not-started = The engine cannot be started: { $cause }
engine-other-game = An engine can play only Gomoku, Renju and Reversi.
engine-silent = The engine has not answered for { $seconds } s.
engine-crashed = The engine has stopped running.
engine-exited = The engine has stopped running: { $said }
engine-refused = The engine has refused: { $answer }
engine-illegal = The engine has answered “{ $answer }”, which is not a legal move.
engine-resigned = The engine resigns.
hint = Hint
thinking = Thinking…
review = Review
shared-invited = { $name } is going through the game
shared-together = You and { $name } share this board
shared-waiting = { $name } is not at this board
shared-start = Review together
shared-join = Join
shared-leave = Stop sharing
edit-position = Edit position
database-next = Next game
database-previous = Previous game
database-empty = No game goes on from here.
database-heading = Played in this file · Black, draw, White
comment-field = About this position
comment-done = Done
comment-write = Write a comment
editor-title = Set up a position
editor-brush = A click places
editor-erase = Nothing
editor-clear = Clear
editor-reset = Start
editor-copy = Copy the position
editor-paste = Ctrl+V pastes a position, or the moves that lead to one.
editor-over = Nobody can move in this position.
editor-analyze = Analyze
review-ahead = { $name } ahead
open-title = Open a file
open-explanation = Choose a file, drop one on this window, or paste its text. Move lists, SGF, Piskvork, GGF, PGN, WTHOR, RenjuNet, Edax positions and saved matches all open.
open-choose = Choose…
no-file-dialog = The system’s file dialog did not open. Type the path instead. On Linux the dialog needs a desktop portal or zenity.
open-field = Or type a path, or moves such as f5 d6
open-go = Open
open-game = Game
open-any-game = As in the file
open-reading = Reading…
open-progress = Reading… { $games } games so far
open-listing = Listing… { $listed } of { $total } games
open-search = Search players, events and results
open-found = { $found } of { $total } games
open-bad-game = Game { $number } cannot be read
save-title = Save this game
save-move-list = Move list
save-picture = Picture
save-field = Where to save it
save-go = Save
save-replace = Replace
save-exists = There is a file of that name already.
save-ending = Pick one of the formats above.
save-copy = Copy the moves
save-copied = Copied.
save-done = Saved.
record-not-a-file = That is not a file.
record-too-large = A file may have at most { $size } MiB and { $games } games.
record-unknown = That is none of the formats that can be opened.
record-foreign = That is a { $name } file, and this format cannot be opened.
record-empty = There are no games in it.
record-bad-move = Move { $number } ({ $text }): { $cause }
record-stops = Stops before an illegal move. { $what }
record-bad-stone = The stone on { $text } cannot be set: { $cause }
record-wrong-game = This is { $found }, not { $wanted }.
record-bad-field = { $name } cannot be “{ $value }”.
record-cut-off = The record is cut off.
record-too-long = The game is too long, or its variations go too deep.
record-unsupported = Not supported: { $what }
record-size = A board of size { $size } is not supported for this game.
record-edited = Stones that are set or removed during a game or an opening are not supported.
record-not-a-move = That is not a move.
record-out-of-turn = It is the other side's turn.
record-too-long-to-search = That is no plain list of moves, and other text is searched for moves only up to
    { $size } MiB.
record-empty-link = The link holds no moves, and links are never fetched.
record-unclear-game = It looks like Reversi, but is not legal from the usual start. If it is another game, choose
    that. { $what }
record-unknown-rule = The rule “{ $name }” is not known. Choose the game to open it anyway.
record-bad-json = The JSON is broken in line { $line }, column { $column }.
record-drawing = Moves beside a board that is drawn in this way are not supported.
record-assumed-rule = No known rule is named, so it is read as { $game } on { $size } × { $size }.
record-assumed-black = The position does not say whose turn it is, so Black moves.
record-assumed-white = The position does not say whose turn it is, so White moves.
record-assumed-reason = The result has no reason, so a win is shown as a resignation and a draw as agreed.
record-assumed-encoding = The text is read as { $name }, and some letters may be wrong.
record-mirrored = The rows are taken to be numbered from the bottom, since only that is legal Reversi.
record-joined = The lines are read as one game, though each could be a game of its own.
record-skipped-text = Text left out: “{ $text }”
record-skipped-points = Points left out: { $text }
record-skipped-fields = Fields left out: { $text }
record-skipped-games = This is the first of { $total } games. Opening it as a file lists them all.
record-skipped-annotations = Some variations or comments are left out.
record-skipped-result = The recorded result “{ $text }” is left out, since the moves do not lead to it.
record-missing-names = Names are missing, since WTHOR.JOU and WTHOR.TRN are not both in the folder.

## The page

page-enter = Enter the lobby
page-home = To the start page
page-retry = Try again
page-needs-link = To play the host of this page, open the link that they send you, or scan their code.
spoken-pairing = { $first } against { $second }
page-hosts = { $name }’s game
page-qr = The link as a QR code
page-send = Send
page-download = Download the record
page-history = Your key and these games stay in this browser, under this address. Clearing the site’s data removes them.
page-theme-system = The system’s
page-sound = Sound
page-sound-on = On
page-keys = Keys: Tab goes from one control to the next. On the board the arrows move and Enter plays; elsewhere they
    step through the moves. 1 to 5 keep dice, and / writes in the chat.
spoken-board = Board, { $size } by { $size }
spoken-last = { $side }, the last move
spoken-offered = offered stone { $number }
spoken-forbidden = forbidden for Black
spoken-possible = a possible move
spoken-score = { $row }: +{ $points }
spoken-taken-back = The move is taken back
page-no-storage = This browser stores nothing for this page. You can play, but reloading or closing the tab gives up
    your game. Allow site data, or leave private browsing, to be safe.
page-other-tab = This game is open in another tab. Play on there, or continue it here.
page-not-saved = The browser could not save your game ({ $cause }), so the last step has not happened. Free some space,
    then continue.
page-not-read = The browser could not read your game just now ({ $cause }). Nothing is lost: try again, or restart
    the browser.
page-lobby-here = Use it here
page-lobby-elsewhere = You are in the lobby in another tab or on another device. It comes back here when you do.
page-may-forget = This browser may forget you within days, and a guest’s slow game is then lost. An account keeps it.
page-get-account = Get an account
page-how-to-play = How to play
page-share = Share
page-menu = Menu
page-game-gone = This browser no longer has that game.
page-computer-missing = The computer could not be loaded. Check the connection, then continue the game.
page-study-missing = The computer could not be loaded. Check the connection, and try again.
page-study-loading = Fetching the computer…
page-host-silent = The host does not answer. Check that they are still hosting and that you are on their network, or
    ask for a new link.
page-relay-silent = The relay does not answer. Check your connection, or try again in a moment.
page-outdated = This page is out of date
page-outdated-hint = The other side now runs another version of Vis-à-vis. Reload the page to go on where you were.
page-reload = Reload
page-room-gone = This game is no longer open: its host has left, or it is over. Ask for a new link.
page-name-taken = That name is taken at this relay. Choose another, or log in in the lobby if it is yours.

## The club

announcement = Announcement
link-page = Link
link-copied-page = The link is copied.
hours = { $count } h
days = { $count ->
    [one] 1 day
   *[other] { $count } days
    }
clock-days = { $count ->
    [one] 1 day a move
   *[other] { $count } days a move
    }
lobby-mine = My games
lobby-tournaments = Tournaments
lobby-moderation = Moderation
lobby-chat = Lobby chat
lobby-chat-unread = Lobby chat ({ $count })
lobby-leave-question = Leave the lobby?
lobby-leave-table = You sit at a table, and would give up your seat.
lobby-leave-tournament = You play in a tournament, and forfeit any game that begins without you.
seeks-heading = Waiting for a game
seeks-empty = Nobody is waiting. Start a quick match or open a table, and you are listed here.
tables-heading = At the tables
table-number = Table { $number }
table-clear = Clear the other seat
seek-take = Play
seek-at-table = { $ready ->
    [true] Ready at table { $number }
   *[false] At table { $number }
    }
seek-any-clock = Any clock
seek-another = Add a game
seek-practice = Play the computer
seek-practice-hint = The search goes on. When it finds somebody, this game is saved and theirs begins.
games-return = Go to the game
games-your-move = { $others ->
    [0] Your move against { $name }
   *[other] Your move against { $name }, and in { $others } more
    }
games-running = Your game against { $name } is running
games-their-move = Their move
games-time-left = { $time } left
games-stay = A game follows your account to any device. A guest's game, and one with dice, stays where it began.
problem-undelivered = Your last move has not been sent yet. It is saved, and goes out when you are back in the game or its lobby.
problem-seat-moved = This game has moved to another of your devices. Open it again to play on here.
problem-logged-out = This device has been logged out, since the account's password has changed. Log in again.
problem-match-forgotten = The relay no longer has this game. Your copy stays among your saved games.
denied-invites = Your address or the relay has reached its limit of invites whose hosts are away. Try again later.
denied-logged-out = This game belongs to an account that is logged out here. Log in in the lobby to play it.
denied-seat-stays = This game cannot move to another device, since it has dice or has moved too often. Play it where you began.
lobby-absent = { $name } is not in the lobby. A challenge to a game with days for each move would wait for them.
lobby-too-many-challenges = One of you, or the relay, has reached the limit of open challenges. Withdraw one, or try again later.
absence-offline = You are offline
absence-offline-hint = This device has no network. The game goes on when it is back.
claim-later = You can claim the win in { $time }.
called-off-later = The game is called off in { $time }.
unsent = Not sent yet
unsent-hint = Your move is saved, and goes out as soon as it can.
host-away = Waiting for the host
host-away-hint = They are away just now. The game begins when they are back.
invite-kept = This invite is good for a week, even if you leave. Once it is accepted, the game is in the lobby, under your games.
invite-withdraw = Withdraw the invite
games-unread = { $count ->
    [one] One new line from { $name }
   *[other] { $count } new lines from { $name }
    }
page-notifications = Notifications
page-notify = Tell me when it is my move
absence-slow = { $name } is not here now
absence-slow-hint = The relay keeps the time, so you can come and go as you like.
absence-held-hint = They have to update their program, or the relay needs their copy of the game. Their clock stands still until then, for 30 days at most.
filter-days = { $days ->
    [one] Last 24 hours
   *[other] Last { $days } days
    }
ranking-provisional = Provisional
ranking-provisional-hint = These ratings rest on too few recent games for a place.
player-profile = Profile
player-account = Account
profile-game = Game
profile-rating = Rating
profile-won = Won
profile-drawn = Drawn
profile-lost = Lost
profile-graph = { $game }: the last { $count } rated games, between { $low } and { $high }
profile-head-to-head = Against them you have won { $won }, drawn { $drawn } and lost { $lost }.
whisper-answer = Answer
whisper-read = Got it
whisper-kept = They are not here, and get your message when they come.
player-find = Find a player
player-find-hint = You can write to anybody who has an account here, even while they are away.
player-find-field = Their name
player-find-send = Find
line-report = Report
line-reported = The moderators will see that line.
line-delete = Delete
report-by = Written at { $time }, and reported by { $name }
report-dismiss = Let it stand
reports-empty = No line has been reported. To act on a line or a player, click the name.
moderation-done = Done.
announce-field = A message to everybody, latecomers too
announce-send = Announce
welcome-field = The pinned welcome, or nothing
welcome-send = Pin
penalty-mute = Mute
penalty-ban = Ban
penalty-title = { $ban ->
    [true] Ban { $name }
   *[false] Mute { $name }
    }
penalty-field = The reason, which they will see
penalty-send = Do it
penalties = Muted and banned
penalties-empty = Nobody is muted or banned.
penalty-until = { $ban ->
    [true] Banned until { $time }: { $reason }
   *[false] Muted until { $time }: { $reason }
    }
penalty-for-good = Banned for good by the relay’s operator
penalty-lift = Lift it

## Tournaments

tournament-new = New tournament
tournament-next = Next
tournament-create = Create
tournament-needs-account = Making a tournament needs an account. Register or log in first.
tournaments-coming = Open tournaments
tournaments-empty = There has been no tournament here yet.
tournament-title = { $system ->
    [swiss] Tournament { $number }: { $game }, Swiss
   *[round-robin] Tournament { $number }: { $game }, round robin
    }
tournament-system-caption = System
tournament-system = { $system ->
    [swiss] Swiss
   *[round-robin] Round robin
    }
tournament-system-hint = { $system ->
    [swiss] Players with the same points meet, and never twice. Up to { $most } play, and may enter late.
   *[round-robin] Everybody meets everybody once. Up to { $most } play.
    }
tournament-title-field = A title, if you like
tournament-tie-break = Tie-break
tournament-rounds = Rounds
tournament-rounds-enough = Automatic
tournament-pause = Pause
tournament-start = Start
tournament-on-word = When I say so
tournament-at-time = At a set time
tournament-players = { $count ->
    [one] 1 player, organized by { $name }
   *[other] { $count } players, organized by { $name }
    }
tournament-awaits-word = Starts when { $name } says so
tournament-starts-at = Starts at { $time }
tournament-starts-in = Starts in { $time }
tournament-round = Round { $round }
tournament-round-of = Round { $round } of { $rounds } is being played
tournament-round-in = Round { $round } of { $rounds } starts in { $time }
tournament-no-winner = Finished, without a winner
tournament-you-won = You have won the tournament!
tournament-won = { $others ->
    [0] { $name } has won the tournament
   *[other] { $name } and { $others } more share first place
    }
tournament-enter = Enter
tournament-withdraw = Withdraw
tournament-withdraw-hint = You are paired no more. Your results so far stand.
tournament-open = Show
tournament-begin = Start now
tournament-stop = End the tournament
tournament-stop-hint = No further round is paired. Games that are running are played out, and count. A player who is not at their board forfeits.
tournament-export = Save all games
tournament-exported = { $count ->
    [one] 1 game has been checked and saved.
   *[other] { $count } games have been checked and saved.
    }
tournament-standings = Standings
tournament-crosstable = Crosstable
tournament-boards = Boards
standings-place = Place
standings-line = No.
standings-player = Player
standings-points = Points
standings-tie-break = { $name ->
    [buchholz] Buchholz
    [sonneborn-berger] S-B
    [brightwell] Brightwell
    [discs] Discs
   *[wins] Wins
    }
standings-withdrawn = { $name }, withdrawn
standings-tie-breaks = { $first ->
    [buchholz] Ties go by Buchholz, the sum of the opponents’ points, and then by Sonneborn-Berger, the points of those beaten and half of those drawn with. A bye is a point. A round without a game counts as one against somebody with your own points, up to a limit.
    [brightwell] Ties go by the Brightwell quotient, your discs plus six times your opponents’ points, and then by discs.
    [discs] Ties go by discs, and then by the Brightwell quotient, which adds six times the opponents’ points.
   *[sonneborn-berger] Ties go by Sonneborn-Berger, the points of those beaten and half of those drawn with, and then by wins.
    }
standings-key = Each round has the opponent’s number: + won, = drawn, − lost, f by forfeit, * as the organizer decided, ○ a bye.
board-result = { $basis ->
    [forfeit] { $score } by forfeit
    [organizer] { $score } by the organizer’s decision
   *[played] { $score }
    }
board-playing = Being played
board-waiting = No result yet
board-decide = Set the result
board-decide-hint = Everybody sees that this is your decision. A game that is running ends. No rating changes by it.

## What the club refuses

problem-banned = A moderator has banned you for { $time }: { $reason }
denied-too-many-slow = You or the relay have reached the limit of slow games. Finish one first, or try again later.
lobby-no-seek = That game has been taken or withdrawn.
lobby-too-many-wishes = You can wait for at most { $most } games at a time.
lobby-not-owner = Only the table’s owner can clear its other seat, while somebody waits there.
lobby-cleared = The table’s owner has cleared your seat.
lobby-own-game = That is your own game. Go back to it under “My games”.
lobby-no-running-game = That game is no longer running.
lobby-too-many-slow = One of you has reached the limit of { $most } slow games.
lobby-slow-full = The relay has reached its limit of slow games. Try again later.
lobby-no-tournament = There is no such tournament.
lobby-organizes-too-many = You have reached the limit of { $most } unfinished tournaments.
lobby-too-many-tournaments = The relay has reached its limit of { $most } unfinished tournaments.
lobby-bad-tournament = A tournament has 1 to { $most } rounds and pauses of at most an hour, and starts within 30 days.
lobby-tournament-full = That tournament has reached its limit of { $most } players.
lobby-entries-closed = That tournament takes no more players.
lobby-already-entered = You are in tournament { $number }. Withdraw from it first.
lobby-not-entered = You are in no tournament.
lobby-not-organizer = Only the tournament’s organizer can do that.
lobby-too-few-players = A tournament needs at least two players.
lobby-already-begun = That tournament has already begun, or is over.
lobby-no-board = That tournament has no such round or board.
lobby-own-board = As organizer, you can set the result of your own board only after you have played its game.
lobby-bad-tie-break = That tie-break does not go with this system and game.
lobby-mailbox-full = { $name } has reached the limit of unread messages.
lobby-muted = A moderator has muted you for { $time }: { $reason }
lobby-not-moderator = Only a moderator can do that.
lobby-operators-matter = Only the relay’s operator can do that to { $name }.
lobby-bad-penalty = A penalty lasts from a minute to 30 days.
lobby-no-penalty = No moderator has muted or banned anybody called { $name }.
lobby-longer-penalty = { $name } has a longer penalty of that kind already. To shorten it, lift it first.
lobby-penalty-over = That penalty has ended already.
lobby-no-line = That line is no longer there.
lobby-too-many-reports = The limit of open reports is reached. A moderator has yet to look at them.
lobby-no-player = Nobody called { $name } has an account or a public game here.

## Viewers, and commentary

setup-guests = Who plays
setup-friend = A friend
setup-viewers = My viewers, in turn
queue-title = Viewers play you
queue-count = { $count ->
    [0] Nobody is in line
   *[other] { $count } in line
    }
queue-score = Won { $won } · drawn { $drawn } · lost { $lost }
queue-up-next = Next: { $name }
queue-calling = Calling { $name }…
queue-awaiting = Whoever comes first plays.
queue-next = Next
queue-skip = Skip
queue-remove = Remove
queue-more = The line…
queue-run = Let it run
queue-open = The line is open
queue-once = One game each
queue-qr = QR code on stream
queue-scan = Scan to play me
queue-link-hint = This link stays the same from stream to stream, and is meant to be shown. Whoever opens it waits in line.
queue-preview = { $name } plays viewers
queue-join = Join the line
queue-leave-question = Give up your place?
queue-leave-hint = If you come back, you start again at its end.
queue-leave = Leave the line
queued-place = { $place ->
    [1] You are next in line
   *[other] You are number { $place } in line
    }
queued-hint = You keep your place in another app, too. You are called when it is your turn.
queued-called = It is your turn
queued-called-hint = Answer within { $seconds } s, or you are passed over.
queued-accept = Play now
queued-passed = You were passed over
queued-passed-hint = You can go on watching, or line up again.
denied-line-ended = The host is not playing viewers just now. The same link works when they are back.
queued-paused = The line is on hold
queued-paused-hint = The host is out of reach. Your place is kept for ten minutes.
queued-elsewhere = You have taken your turn in another window
queued-ended = The line has ended
queue-end-question = End the line?
queue-end-hint = Everybody in line loses their place, and the score starts anew. Your link stays the same.
queue-end = End the line
queue-new-link = New link
queue-new-link-question = Make a new link?
queue-new-link-hint = The old link stops working, and everybody in line loses their place.
problem-link-changed = Somebody else has your old room code by now, so your line has a new link.
denied-line-closed = The host has closed the line. You can still watch.
denied-line-full = The line has reached its limit. Try again later.
denied-has-played = The host plays each viewer once, and you have had your game.
stream-analysis = Analysis
stream-evaluation = Evaluation on stream
review-live = Back to live
marks-hint = The right mouse button draws circles and arrows.
overlay-files-copy = Copy the files’ folder
overlay-files-hint = A source made from one of the local files works whichever program starts first.
player-accompany = Watch their games
accompanying = Watching the games of { $name }
accompany-stop = Stop
board-watched = Round { $round }, board { $board }
board-previous = Previous board
board-next = Next board
