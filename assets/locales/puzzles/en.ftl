## Puzzles

puzzle-task-win = { $side } to move and force five in a row.
puzzle-task-endgame = { $side } to move and finish with more discs.
puzzle-task-defend = { $side } to move and find the only defense.
puzzle-right = Right. Keep going.
puzzle-also-wins = That wins too. Keep going.
puzzle-cannot-block = Right. Black may not block there, because it is a foul.
puzzle-solved = Solved.
puzzle-solved-early = Solved. From here the win is forced.
puzzle-solved-by-foul = Solved. Black may not block the last four, because that would be a foul.
puzzle-held = Solved. Every other move loses.
puzzle-allows-five = Then { $side } makes five at { $point }.
puzzle-allows-win = Then { $side } forces a win, starting at { $point }.
puzzle-loses-by = With best play, { $side } then wins by { $discs } discs.
puzzle-only-draws = With best play, that is only a draw.
puzzle-does-not-win = That does not win.
puzzle-unclear = That may work, but there is a surer move. Try another.
puzzle-theme-one-move = One move
puzzle-theme-fours = Win by fours
puzzle-theme-threes = Win by threes
puzzle-theme-defense = Only defense
puzzle-theme-foul = Forcing a foul
puzzle-theme-endgame = Endgame
puzzle-theme-corner = Taking a corner
puzzle-theme-sacrifice = Giving up a corner
puzzle-theme-pass = Forcing a pass
