## The analysis board, and learning

percent = { $count }%
hint-because = Hint: { $what }. { $why }
hint-prospect = { $motive } { $prospect }
motive-wins = It wins.
motive-forces-win = It forces a win.
motive-wins-by = It wins by { $discs } discs.
motive-blocks = It blocks the winning line.
motive-stops-four = It stops a winning four.
motive-four = It makes a four.
motive-three = It makes an open three.
motive-claims = The last stone was a foul, so the claim wins.
motive-open-four = It makes an open four, which one stone cannot stop.
motive-fork = It makes two threats at once.
motive-threat = It threatens three in a row, so your opponent must block.
motive-stops-fork = It takes the point where your opponent would make two threats at once.
motive-stops-attack = It takes the point where your opponent would make a three or a four.
motive-twos = { $count ->
    [one] It makes an open two, which can grow into a three.
   *[other] It makes { $count } open twos, which can grow into threes.
    }
motive-stops-two = It gets in the way of a row that your opponent could build.
motive-lines = { $count ->
    [one] It starts a row that is still free.
   *[other] It starts { $count } rows that are still free.
    }
motive-holds = No row is urgent, and it gives nothing away.
motive-center = The center has room for rows in every direction.
motive-close = It stays close to the other stones, where rows are made.
motive-waits = No stone would help you here.
motive-color = That color has the better prospects with these stones.
motive-even = It keeps the colors even, since your opponent may choose one.
motive-offer = It is the strongest stone left to offer.
motive-pick = Of the offered stones, it helps Black least.
motive-corner = It takes a corner.
motive-pass = Your opponent must pass.
motive-replies = It leaves the fewest replies.
motive-only-move = It is your only move.
motive-last-move = It fills a gap, so your opponent cannot answer beside it.
motive-guards-corner = It gives no corner away, as most other moves do.
motive-quiet = It turns only inner discs, which opens few moves for your opponent.
motive-edge = It takes a square on the edge, where a disc is hard to turn.
motive-safe-moves = { $count ->
    [0] It leaves your opponent no move that is safe from losing a corner.
    [one] It leaves your opponent one move that risks no corner.
   *[other] It keeps your opponent to { $count } moves that risk no corner.
    }
motive-first-throw = A turn starts with all five dice.
motive-scores = { $count ->
    [one] It scores 1 point.
   *[other] It scores { $count } points.
    }
motive-sacrifices = It gives up the row that you will miss least.
motive-alike = It aims for more of that face.
motive-straight = It aims for a straight.
motive-full-house = It aims for a full house.
motive-fresh = None of these dice is worth keeping for your open rows.
motive-fits = These dice fit your open rows best.
motive-points = Expect { $points } points in the end.
why-ends-game = It ends the game, when there was more to gain.
why-misses-win = It misses the win at { $best }.
why-misses-claim = It overlooks a foul, and claiming that would have won.
why-misses-forced-win = It misses a win in { $count } moves, which starts with { $best }.
why-misses-block = It does not block { $point }, where { $side } completes a row.
why-allows-open-four = It allows an open four at { $point }, which one stone cannot stop.
why-allows-two-fours = It allows two fours at { $point }, and only one can be blocked.
why-allows-fork = It lets { $side } make two threats at once at { $point }.
why-allows-forced-win = It lets { $side } force a win in { $count } moves, starting at { $point }.
why-foul = It is a forbidden point for Black, which loses the game.
why-worse-color = It takes the color that has the worse prospects with these stones.
why-uneven-opening = It leaves the other player the better side of the opening.
why-passes = It gives { $side } a free move.
why-strays = It is too far from the other stones to build or block a row, as { $best } would.
why-wastes-threat = It uses up a threat, which { $side } simply blocks at { $point }.
why-allows-attack = It lets { $side } attack with a three or a four at { $point }.
why-misses-attack = It misses a threat at { $best }, which { $side } would have to answer.
why-builds-less = It makes fewer open twos than { $best } would.
why-leaves-point = It leaves { $side } the strong point { $point }.
why-allows-end = It lets { $side } end the game at { $point }, and win.
why-gives-corner = It gives up the corner { $point }.
why-misses-corner = It passes up the corner { $point }.
why-beside-corner = It lies diagonally beside the empty corner { $point }, which { $side } may reach through it.
why-misses-pass = It misses { $best }, after which { $side } would have to pass.
why-must-pass = It leaves no move after { $side } answers at { $point }.
why-gives-last-move = It gives { $side } the last move in that gap, at { $point }.
why-few-safe-moves = { $count ->
    [0] After the answer { $point }, every move risks a corner.
    [one] After the answer { $point }, only one move is left that risks no corner.
   *[other] After the answer { $point }, only { $count } moves are left that risk no corner.
    }
why-opens-moves = { $count ->
    [one] It leaves { $side } one more safe move than { $best } would.
   *[other] It leaves { $side } { $count } more safe moves than { $best } would.
    }
why-gives-edge = It opens the edge square { $point } for { $side }.
why-turns-outer-discs = It turns { $count } discs beside empty squares, which opens moves for { $side }.
why-opens-square = It opens { $point } for { $side }, which { $best } would keep closed.
why-leaves-square = It lets { $side } get to { $point } first, a square that both sides want.
why-allows-quiet-move = It leaves { $side } the quiet move { $point }, which turns only inner discs and so opens little.
why-allows-reply = { $count ->
    [one] It leaves { $side } the strong answer { $point }, which turns just one disc.
   *[other] It leaves { $side } the strong answer { $point }, which turns { $count } discs.
    }
why-keeps-fewer = It keeps fewer discs in the end than { $best } would.
why-stops-early = { $count ->
    [one] It settles for 1 point, with a throw still left.
   *[other] It settles for { $count } points, with a throw still left.
    }
why-throws-on = It throws again, when { $best } would score { $count } for certain.
why-scores-less = It scores less than the { $count } that { $best } would bring.
why-spends-row = It uses up that row for { $count }, when it could bring more later.
why-breaks-set = It throws away matching dice that were worth keeping.
why-wrong-dice = Other dice would fit the open rows better: { $best }.
cost-discs = { $count ->
    [one] 1 disc
   *[other] { $count } discs
    }
cost-about-discs = { $count ->
    [one] about 1 disc
   *[other] about { $count } discs
    }
cost-points = { $points } points
score-proved = { $sign ->
    [1] Wins
    [0] Draws
   *[other] Loses
    }
advice-throw = Throw all
advice-keep = Keep { $faces }
finding-points = Best: { $what }. Expect { $points } points in the end.
finding-win = Best: { $what }. { $side } can force a win.
finding-chance = Best: { $what }. { $side } is to move, with a chance of { $percent }%.
review-after = Move { $number } of { $total }
review-set = The set position
review-counts = { $name }: { $blunders } { $blunders ->
    [one] blunder
   *[other] blunders
    }, { $mistakes } { $mistakes ->
    [one] mistake
   *[other] mistakes
    }, { $inaccuracies } { $inaccuracies ->
    [one] inaccuracy
   *[other] inaccuracies
    }
review-turning-point = Turning point: move { $number }, { $what }
review-summary = The game at a glance
review-trying = Trying { $what }, at move { $number }
review-costs = { $what } gives away { $points } points on average.
review-better = Better: { $what }
review-fault = { $severity ->
    [inaccuracy] { $what } is an inaccuracy
    [mistake] { $what } is a mistake
   *[blunder] { $what } is a blunder
    }
review-accuracy = { $percent }% accuracy
lines-heading = { $state ->
    [solved] Best moves · solved
    [done] Best moves
   *[thinking] Best moves · thinking…
    }
show-advice = Show the computer’s advice
delete-tried = Delete this move and what follows (Del)
retry-start = { $whose ->
    [mine] Retry my mistakes ({ $count })
   *[all] Retry the mistakes ({ $count })
    }
retry-count = Mistake { $number } of { $total }
retry-task = { $name } played { $what } here. Find a better move.
retry-wrong = { $what } is not good enough. Try another.
retry-right = Yes, { $what } is good.
retry-reveal = Show the answer
retry-next = Next mistake
practice-stop = Back to the review
play-on = Play on
play-on-heading = Against Computer { $level }
play-on-turn = Move for { $side }, and the computer answers.
play-on-switch = Let the computer move
review-progress = Analyzing… { $percent }%
learn-step = { $game } · Step { $number } of { $total }
learn-numbered = Puzzle { $number }
learn-own-title = From your game
learn-rated = Rated { $rating }
learn-wrong = Not that one
learn-right = Right
learn-solved = Solved
learn-solution = The solution
learn-rating-change = Your puzzle rating: { $rating } ({ $change })
learn-reveal = Show the solution
learn-again = Try again
learn-analyze = Analyze
learn-next = Next
learn-next-lesson = Next: { $title }
learn-next-puzzle = Next puzzle
learn-to-invite = Back to the invite
learn-daily-detail = { $state ->
    [solved] { $game } · Solved
   *[open] { $game }
    }
learn-lessons = Lessons
learn-puzzles = Puzzles
learn-opponents = Opponents
learn-done = { $title }, done
learn-no-puzzles = Reversi, Gomoku and Renju have puzzles.
learn-record = Your rating is { $rating }, with { $solved } solved.
learn-solve = Solve puzzles
learn-own = From my games ({ $count })
learn-own-hint = Review a game of yours, and its mistakes turn up here.
home-learn-detail = Lessons and puzzles
home-now = Play now
home-play = Play { $game } against { $name }
home-against = against { $name }
home-all-beaten = All five beaten
again-with = Play { $name } again
invite-for-spectators = For spectators
invite-one-link = It opens in a browser, and in Vis-à-vis under “Join a game”.
settings-brand = Your own
stream-title-field = A title for the stream
stream-logo-field = The path of your logo, a PNG
stream-logo-unusable = The logo cannot be shown: { $cause }
stream-webcam = Room for a webcam
stream-perspective = Table in perspective
save-film = Animation
save-filming = Drawing the animation: { $percent }%
