## Puzzles

puzzle-task-win = { $side }先行，强制连成五子。
puzzle-task-endgame = { $side }先行，终局时棋子要多于对方。
puzzle-task-defend = { $side }先行，找出唯一的防守。
puzzle-right = 正确，请继续。
puzzle-also-wins = 这样也能赢，请继续。
puzzle-cannot-block = 正确。那里是禁手，黑方不能挡。
puzzle-solved = 解题成功。
puzzle-solved-early = 解题成功。此后已是必胜。
puzzle-solved-by-foul = 解题成功。最后的冲四要挡在禁手点上，黑方不能挡。
puzzle-held = 解题成功。其他下法都会输。
puzzle-allows-five = 这样{ $side }在 { $point } 就连成五子。
puzzle-allows-win = 这样{ $side }从 { $point } 开始必胜。
puzzle-loses-by = 双方都下最佳着法，{ $side }将赢 { $discs } 子。
puzzle-only-draws = 双方都下最佳着法，这样只是和棋。
puzzle-does-not-win = 这样赢不了。
puzzle-unclear = 这样也许可行，但还有更稳的一手。请再试试。
puzzle-theme-one-move = 一步题
puzzle-theme-fours = 连续冲四胜
puzzle-theme-threes = 连续活三胜
puzzle-theme-defense = 唯一防点
puzzle-theme-foul = 抓禁手
puzzle-theme-endgame = 残局
puzzle-theme-corner = 占角
puzzle-theme-sacrifice = 弃角
puzzle-theme-pass = 迫使停一手
