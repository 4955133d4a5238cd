## Lessons: remarks on a try

lesson-two-sentences = { $first } { $second }
lesson-loses = That lets { $side } win.
lesson-still-wins = You could still win from there, but the task is another.
lesson-fouled = That makes { $foul }, so Black loses.
lesson-loses-corner = { $side } takes a corner.
lesson-more-discs = You win, { $own } discs to { $other }.
lesson-fewer-discs = You lose, { $own } discs to { $other }.
lesson-replies = { $count ->
    [one] { $side } now has one move.
   *[other] { $side } now has { $count } moves.
    }
lesson-scores = { $count ->
    [one] That scores 1 point.
   *[other] That scores { $count } points.
    }
lesson-gives-away = { $count ->
    [one] On average, that costs about 1 point.
   *[other] On average, that costs about { $count } points.
    }

## TicTacToe

lesson-title-tictactoe-rules = How to play
lesson-cells-row = Three in a row wins: you are X, so finish your row.
lesson-cells-row-right = Three in a row. You win!
lesson-cells-row-wrong = The top row lacks just one X.
lesson-cells-diagonal = Columns and diagonals count too: win with one move.
lesson-cells-diagonal-right = From corner to corner is a row too.
lesson-cells-diagonal-wrong = Look from corner to corner.
lesson-cells-block = You take turns, and O wants three too: block the row.
lesson-cells-block-right = Blocked. Before each move, look for two of your opponent’s marks in a line.
lesson-cells-block-wrong = O has two in the middle column.
lesson-cells-draw = Now you are O: keep X from winning.
lesson-cells-draw-right = The board is full and nobody has three. That is a draw.
lesson-cells-draw-wrong = X has two in the middle column.

lesson-title-tictactoe-forks = Making forks
lesson-fork-make = A fork threatens two rows at once: make one with X.
lesson-fork-make-right = O can block only one row, and you finish the other.
lesson-fork-make-wrong = Find a cell where two of your unblocked rows cross.
lesson-fork-with-block = Block O, and make a fork with the same move.
lesson-fork-with-block-right = The block makes two rows of two, and one of them wins.
lesson-fork-with-block-wrong = O threatens the diagonal.
lesson-fork-center = X has opened in a corner: find O’s only safe answer.
lesson-fork-center-right = The center lies on four rows. After any other move, X forces a fork.
lesson-fork-center-wrong = Take the cell that lies on the most rows.
lesson-fork-escape = X can fork in either empty corner: make a threat that leaves no time for it.
lesson-fork-escape-right = X must block on a side, which makes no fork.
lesson-fork-escape-wrong = A corner drives X into the other corner. Try a side.

## Gomoku

lesson-title-gomoku-rules = How to play
lesson-five-row = Five in a row wins: you are Black, so add the fifth stone.
lesson-five-row-right = Five in a row. You win!
lesson-five-row-wrong = Play at the free end of your four stones.
lesson-five-first = Black starts a game: put a stone on any intersection.
lesson-five-first-right = Now you take turns, and stones never move. Near the center, rows have the most room.
lesson-five-gap = Rows also run up and diagonally: make five.
lesson-five-gap-right = The last stone may fill a gap, as long as the five are unbroken.
lesson-five-gap-wrong = Your diagonal has a gap.
lesson-five-block = White has four in a row: block the fifth.
lesson-five-block-right = With both ends closed, that row can never make five.
lesson-five-block-wrong = Close the free end of White’s row.
lesson-five-six = More than five wins too: join your two rows.
lesson-five-six-right = Six wins as well, unless you have agreed to play for exactly five.
lesson-five-six-wrong = Fill the gap between your stones.

lesson-title-gomoku-threes = Open threes
lesson-three-to-four = Turn your three into four in a row with both ends free.
lesson-three-to-four-right = That is an open four: White blocks one end, and you win at the other.
lesson-three-to-four-wrong = Play right next to your three, in the same line.
lesson-three-make = A three that can become an open four is an open three: make one.
lesson-three-make-right = White must answer it, so you keep the lead.
lesson-three-make-wrong = Add a third stone to your diagonal.
lesson-three-block = White has an open three: stop it now.
lesson-three-block-right = With one end closed, a four there is easy to block.
lesson-three-block-wrong = Block right at one end, before it becomes an open four.
lesson-three-split = A three with a gap is just as dangerous: stop this one.
lesson-three-split-right = The gap or either end will do.
lesson-three-split-wrong = A white stone in the gap makes an open four.

lesson-title-gomoku-fours = Forcing with fours
lesson-four-make = A four lacks just one stone for five: make one.
lesson-four-make-right = White has no choice but to block. A four always lets you choose the reply.
lesson-four-make-wrong = Add a stone to your diagonal of three.
lesson-four-first = You both have an open three, and it is your move: win the race.
lesson-four-first-right = A four is faster than a three, so there was no need to block.
lesson-four-first-wrong = Make your own four, with both ends free.
lesson-four-prepare = Make a four on the marked diagonal, with a stone that also helps another row.
lesson-four-prepare-right = White must block, and your new stone makes a three across for free.
lesson-four-prepare-wrong = Of the two ways to make that four, take the one next to your other stones.
lesson-four-finish = Now use that stone for a second four, which also makes an open three.
lesson-four-finish-right = White blocks the four, and the three wins. White never had a free move.
lesson-four-finish-wrong = Look where your row across meets a column with two of your stones.

lesson-title-gomoku-double-threats = Double threats
lesson-double-threes = Make two open threes with one stone.
lesson-double-threes-right = White can stop only one, and the other becomes an open four.
lesson-double-threes-wrong = Find the point where two of your unblocked pairs cross.
lesson-double-four-three = Make a four and an open three with one stone.
lesson-double-four-three-right = White must block the four, which leaves no time for the three.
lesson-double-four-three-wrong = Extend your row of three to where it meets a diagonal pair.
lesson-double-fours = Make two fours with one stone.
lesson-double-fours-right = Two points make five, and White can take only one.
lesson-double-fours-wrong = Find the point where your two blocked threes cross.
lesson-double-spoil = Black wants two open threes at the marked point: spoil that with a white stone.
lesson-double-spoil-right = A double threat has to be stopped before it is made.
lesson-double-spoil-wrong = Black’s two rows are still free. Take the point where they cross.

lesson-title-gomoku-swap2 = The Swap2 opening
lesson-swap-open = In Swap2 you start with two black stones and one white: place the third.
lesson-swap-open-right = Now your opponent chooses a color, so it pays to keep the stones even.
lesson-swap-black = Your opponent has opened like this: choose the better color.
lesson-swap-black-right = Black has a pair in the center, and the white stone is far away.
lesson-swap-black-wrong = One color is far ahead here. Take the one that holds the center.
lesson-swap-white = White always moves next: choose the better color here.
lesson-swap-white-right = White has the center and the move. Stones on the edge do little.
lesson-swap-white-wrong = Two stones on the edge are worth less than one in the center.
lesson-swap-add = If you cannot decide, you may add two stones instead: place the white one.
lesson-swap-add-right = You add a black stone too, and then your opponent must choose.
lesson-swap-add-wrong = That is allowed too, but this time put a stone on the board.
lesson-swap-back = Your opponent has added two stones, so the choice is yours: take the better color.
lesson-swap-back-right = White has a free pair and the move. From here on, it is a normal game.
lesson-swap-back-wrong = Black’s stones are scattered, and White moves next.

## Renju

lesson-title-renju-rules = How to play
lesson-renju-five = Five in a row wins, in any direction: you are Black, so add the fifth stone.
lesson-renju-five-right = Five in a row. You win!
lesson-renju-five-wrong = Play at the free end of your diagonal.
lesson-renju-center = Black starts a game on the center point: play there.
lesson-renju-center-right = Now you take turns. Moving first is such a help that Black has three fouls to avoid.
lesson-renju-three = Three in a line with room at both ends is an open three: make one from the marked pair.
lesson-renju-three-right = White must block, or you get four with both ends free, which cannot be stopped.
lesson-renju-three-wrong = Add a third stone to your diagonal.
lesson-renju-threes = Black may not make two open threes with one stone: play the marked point to see it.
lesson-renju-threes-right = That is a double three, a foul. In most games such a point has a cross, and cannot be
    played.
lesson-renju-threes-wrong = Just this once, make the foul: play the marked point.
lesson-renju-fours = Nor may Black make two rows of four with one stone: try the marked point.
lesson-renju-fours-right = That is a double four, the second foul. One four with one three is allowed.
lesson-renju-fours-wrong = { lesson-renju-threes-wrong }
lesson-renju-six = Black needs exactly five: try the marked point, which makes six.
lesson-renju-six-right = Six or more is an overline, the third and last foul.
lesson-renju-six-wrong = { lesson-renju-threes-wrong }
lesson-renju-white = White has no fouls: you are White now, so make two open threes at the marked point.
lesson-renju-white-right = Black can block only one. White may also make two fours, and wins with six.
lesson-renju-white-wrong = The marked point lies on two of your rows.

lesson-title-renju-double-three = The double three
lesson-threes-find = One point would give Black two open threes: find it and play it.
lesson-threes-find-right = That is the foul. Watch for points where two of your free pairs cross.
lesson-threes-find-wrong = Look where a column and a diagonal of black pairs meet.
lesson-threes-avoid = The cross shows the foul: make just one open three instead.
lesson-threes-avoid-right = One three at a time is always allowed.
lesson-threes-avoid-wrong = Extend one of your pairs at its other end.
lesson-threes-blocked = Only open threes count: extend both marked pairs with one stone.
lesson-threes-blocked-right = No foul, because White has closed one end of the row across.
lesson-threes-blocked-wrong = Play where the two marked rows cross.
lesson-threes-four-three = Win as Black: make a four and an open three with one stone.
lesson-threes-four-three-right = The four-three is Black’s only allowed double threat, and the usual way to win.
lesson-threes-four-three-wrong = Extend your column to where it meets a diagonal pair.

lesson-title-renju-double-four = The double four
lesson-fours-find = One point would give Black two fours: find it and play it.
lesson-fours-find-right = Every four counts, even with a gap or a closed end.
lesson-fours-find-wrong = Follow your two blocked threes to the left, until they meet.
lesson-fours-one-line = Two fours can lie on one line: find the foul between the marked stones.
lesson-fours-one-line-right = Either gap would now make five, so these are two fours.
lesson-fours-one-line-wrong = Try the middle gap.
lesson-fours-five-first = Exactly five outranks every foul: win with one stone.
lesson-fours-five-first-right = The stone makes two threes as well, but a five wins whatever else it makes.
lesson-fours-five-first-wrong = Fill the gap in your diagonal, even though it looks like a foul.

lesson-title-renju-overline = The overline
lesson-six-find = One point would give Black six in a row: find it and play it.
lesson-six-find-right = It looked like a win. Always check the stone beyond the gap.
lesson-six-find-wrong = Look at your column of four.
lesson-six-or-five = Two rows look ready, but only one makes exactly five: win.
lesson-six-or-five-right = Exactly five. The row across would have made six.
lesson-six-or-five-wrong = Count the stones in your column.
lesson-six-white = Now you are White: win with one stone.
lesson-six-white-right = For White, six is as good as five.
lesson-six-white-wrong = White may make six, so fill the gap.
lesson-six-no-threat = Black may not play the marked point, so do not block it: attack as White.
lesson-six-no-threat-right = A row that can only make six is no threat, and your open four wins.
lesson-six-no-threat-wrong = Turn your three into an open four.

lesson-title-renju-traps = White’s traps
lesson-trap-threes = The marked point is a double three for Black: make a white four that must be blocked there.
lesson-trap-threes-right = Blocking is a foul, and not blocking lets you make five.
lesson-trap-threes-wrong = Leave the marked point empty, as the gap in your four.
lesson-trap-fours = The marked point is a double four for Black: force Black onto it.
lesson-trap-fours-right = Black’s own strong rows have become the trap.
lesson-trap-fours-wrong = Make a four in the column through the marked point.
lesson-trap-six = Find Black’s forbidden point yourself, and force Black onto it.
lesson-trap-six-right = The only block makes six. As White, always look for Black’s forbidden points.
lesson-trap-six-wrong = The gap in Black’s row makes six. Make it the gap in your four too.

lesson-title-renju-rif = The RIF opening
lesson-rif-open = One player sets the first three stones: place the third, within the central 5 × 5.
lesson-rif-open-right = Now your opponent chooses a color, so a lopsided start would only hurt you.
lesson-rif-choose = Your opponent has opened like this: choose the better color.
lesson-rif-choose-right = Black’s two stones touch, with room at both ends. That is a strong start.
lesson-rif-choose-wrong = Black already has a free pair, and White just one stone.
lesson-rif-fourth = White places the fourth stone anywhere: play it.
lesson-rif-fourth-right = Next, Black must offer two different fifth stones.
lesson-rif-offer = Offer a second fifth stone, but not the marked one, which only mirrors the first.
lesson-rif-offer-right = White keeps only one of the two, so both need to be good.
lesson-rif-pick = You are White: keep the offered stone that helps Black less.
lesson-rif-pick-right = That stone is far from the others. You move next, and play is free from here.
lesson-rif-pick-wrong = That stone gives Black two more pairs. Keep the distant one.

lesson-title-renju-taraguchi10 = The Taraguchi-10 opening
lesson-taraguchi-swap = After each early stone, the other player may swap: choose either color.
lesson-taraguchi-swap-right = A stone that is too good would be taken over, so both players keep it even.
lesson-taraguchi-fourth = Each stone gets more room, from 3 × 3 to 5 × 5: place the fourth within the central 7 × 7.
lesson-taraguchi-fourth-right = Now your opponent has two ways to go on.
lesson-taraguchi-choose = The first way is to choose a color once more: choose one.
lesson-taraguchi-choose-right = Black then plays the fifth stone within 9 × 9, and the other player may swap a last
    time.
lesson-taraguchi-choose-wrong = A stone starts the second way. This time, choose a color.
lesson-taraguchi-offer = The second way is to stay Black and offer ten fifth stones: offer the first.
lesson-taraguchi-offer-right = Nine more follow. Nobody swaps after that, but even your tenth best must be playable.
lesson-taraguchi-offer-wrong = Choosing a color is the first way. This time, click a point.
lesson-taraguchi-pick = Now you are White: keep one of the ten.
lesson-taraguchi-pick-right = The other nine vanish. You move next, and play is free from here.

## Reversi

lesson-title-reversi-rules = How to play
lesson-discs-trap = Whoever ends with more discs wins: play on a dot, to trap a white disc between two black ones.
lesson-discs-trap-right = The trapped disc turns over and is yours. Every move must turn at least one.
lesson-discs-run = A whole run turns at once: trap the three marked discs.
lesson-discs-run-right = All three turn, because no gap lies between them.
lesson-discs-run-wrong = Play at the free end of the white run.
lesson-discs-directions = Diagonals count too: turn discs in two directions with one move.
lesson-discs-directions-right = Everything that your new disc traps turns, in all eight directions.
lesson-discs-directions-wrong = That turns just one line. Find a dot that traps upward and diagonally.
lesson-discs-pass = A player who can turn nothing must pass: play the marked square to see it.
lesson-discs-pass-right = White has no move, so it is your turn again.
lesson-discs-pass-wrong = White can still move after that. Try the marked square.
lesson-discs-end = The game ends when neither side can move: pick the square that wins.
lesson-discs-end-right = Only the count at the end matters.
lesson-discs-end-wrong = Try the other square.

lesson-title-reversi-corners = The corners
lesson-corner-take = One kind of square can never be turned back: take it.
lesson-corner-take-right = Nothing can trap a corner, so it is yours to the end.
lesson-corner-take-wrong = That disc can be trapped later. A corner cannot.
lesson-corner-grow = Discs that join your corner along the edge are safe too: add some.
lesson-corner-grow-right = These four can never be turned. That is how a corner grows into an edge.
lesson-corner-grow-wrong = Play on the edge, right next to your corner.
lesson-corner-wedge = Slip between two white edge discs, to win the marked corner next.
lesson-corner-wedge-right = White cannot turn that wedge, and from there you reach the corner.
lesson-corner-wedge-wrong = Look for the gap on the left edge.

lesson-title-reversi-beside-corners = Beside the corners
lesson-beside-diagonal = The marked squares open the way to an empty corner: make a move that gives none away.
lesson-beside-diagonal-right = White can reach a corner only over one of your discs beside it.
lesson-beside-diagonal-wrong = Your disc beside it was the bridge.
lesson-beside-edge = Edge squares beside a corner are risky too: make a move that gives no corner away.
lesson-beside-edge-right = Good. The square beside the top left corner would have lost it at once.
lesson-beside-edge-wrong = White’s edge disc was waiting right behind yours.
lesson-beside-punish = White has played beside a corner: get a disc on that diagonal that White cannot turn back.
lesson-beside-punish-right = Whatever White does now, you reach the corner.
lesson-beside-punish-wrong = Aim at the white diagonal from below.

lesson-title-reversi-mobility = Having more moves
lesson-moves-fewest = Early on, moves matter more than discs: leave White as few moves as you can.
lesson-moves-fewest-right = A player with few moves soon has to make a bad one.
lesson-moves-fewest-wrong = You can leave fewer. Each outer disc that you turn gives White something to trap.
lesson-moves-quiet = Make a quiet move: turn only discs that touch no empty square.
lesson-moves-quiet-right = Inner discs open little for your opponent.
lesson-moves-quiet-wrong = That turns an outer disc. Aim for one in the middle of the group.
lesson-moves-squeeze = White is short of moves: leave only ones that give you a corner.
lesson-moves-squeeze-right = White must move, like it or not. That is how good players win corners.
lesson-moves-squeeze-wrong = Play along the edge, and leave White’s outer wall alone.

lesson-title-reversi-parity = The last move
lesson-parity-single = The last move in a gap keeps what it turns: as White, fill the gap that leaves no answer.
lesson-parity-single-right = You filled the single square and left the pair for later. This is called parity.
lesson-parity-single-wrong = You opened the pair, and Black got the single square.
lesson-parity-corner = At the end, the last move can be worth more than a corner: win as White.
lesson-parity-corner-right = The single square came first, and Black had to open the pair.
lesson-parity-corner-wrong = Take the single square first.
lesson-parity-odd = Count the squares in each gap, and play White in the odd one.
lesson-parity-odd-right = Start odd gaps yourself, and leave even ones to your opponent.
lesson-parity-odd-wrong = That gap had four squares, and the other three.

## Dice poker

lesson-title-dice-rules = How to play
lesson-dice-straight = Fill ten rows for the most points: these five faces run from 9 to K, so write them as a straight.
lesson-dice-straight-right = A straight scores 20. Each turn fills one row, and each row is used once.
lesson-dice-straight-wrong = Choose the row Straight on the sheet.
lesson-dice-throw = A turn starts with all five dice: throw them.
lesson-dice-throw-right = Three aces! You have up to three throws in a turn.
lesson-dice-keep = Click the three aces to keep them, and throw the others again.
lesson-dice-keep-right = A fourth ace. Kept dice stay as they are.
lesson-dice-keep-wrong = Keep all three aces and nothing else, then throw.
lesson-dice-third = Five alike is a grande, worth 50: keep the four aces and use your last throw.
lesson-dice-third-right = No luck this time, but the try cost nothing.
lesson-dice-third-wrong = Keep all four aces, and throw the queen.
lesson-dice-poker = After three throws you must write: choose the row that pays most.
lesson-dice-poker-right = Four alike is a poker, worth 40. In the row of aces, they would score 6 each.
lesson-dice-poker-wrong = Four alike is a poker, which pays more.
lesson-dice-full = You have three of one face and two of another: find their row.
lesson-dice-full-right = A full house scores 30.
lesson-dice-full-wrong = Three and two make a full house.
lesson-dice-nothing = Even a poor throw must fill a row: give up the one that is worth least.
lesson-dice-nothing-right = Nines score just 1 each, so little is lost. When the sheets are full, the higher total wins.
lesson-dice-nothing-wrong = That row could bring more later. Use the cheapest one.

lesson-title-dice-keeping = What to keep
lesson-keep-three = Keep the dice that give the best chance of a poker, and throw.
lesson-keep-three-right = Three alike can become a poker, a grande or a full house.
lesson-keep-three-wrong = Keep the three kings alone: an extra die only takes away a chance.
lesson-keep-pair = There is little here: keep what is worth building on, and throw.
lesson-keep-pair-right = A pair is the start of every big row but the straight. A lone ace is not.
lesson-keep-pair-wrong = Matching dice matter more than high ones. Keep just the pair.
lesson-keep-run = You could go for the pair or for the straight: keep the better dice, and throw.
lesson-keep-run-right = A nine or an ace completes it. In two throws, that happens more often than not.
lesson-keep-run-wrong = The run from 10 to K is open at both ends. Keep those four.
lesson-keep-for-sheet = Here is the same run, but look at your sheet before you keep and throw.
lesson-keep-for-sheet-right = The straight is filled already, so only the kings are worth keeping.
lesson-keep-for-sheet-wrong = A second straight would be worth nothing. Keep just the pair.
lesson-keep-four = You have a poker on the first throw: make the most of this turn.
lesson-keep-four-right = A grande! The poker was safe all along, so the throw was free.
lesson-keep-four-wrong = Keep the four queens and throw the nine: you risk nothing, and may get a grande.
