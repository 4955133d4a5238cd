## Puzzles

puzzle-task-win = { $side } zieht und erzwingt fünf in einer Reihe.
puzzle-task-endgame = { $side } zieht und hat am Ende mehr Steine.
puzzle-task-defend = { $side } zieht und findet die einzige Verteidigung.
puzzle-right = Richtig. Weiter so.
puzzle-also-wins = Das gewinnt auch. Spiel weiter.
puzzle-cannot-block = Richtig. Schwarz darf dort nicht blockieren, denn das ist ein Foul.
puzzle-solved = Gelöst.
puzzle-solved-early = Gelöst. Von hier an ist der Sieg erzwungen.
puzzle-solved-by-foul = Gelöst. Schwarz darf den letzten Vierer nicht blockieren, denn das wäre ein Foul.
puzzle-held = Gelöst. Jeder andere Zug verliert.
puzzle-allows-five = Danach vollendet { $side } auf { $point } eine Fünferreihe.
puzzle-allows-win = Danach erzwingt { $side } den Sieg, beginnend auf { $point }.
puzzle-loses-by = Bei bestem Spiel gewinnt dann { $side } mit { $discs } Steinen Vorsprung.
puzzle-only-draws = Bei bestem Spiel endet das nur unentschieden.
puzzle-does-not-win = Das gewinnt nicht.
puzzle-unclear = Das geht vielleicht, aber es gibt einen sichereren Zug. Versuch einen anderen.
puzzle-theme-one-move = Ein Zug
puzzle-theme-fours = Sieg durch Vierer
puzzle-theme-threes = Sieg durch Dreier
puzzle-theme-defense = Einzige Verteidigung
puzzle-theme-foul = Foul erzwingen
puzzle-theme-endgame = Endspiel
puzzle-theme-corner = Ecke nehmen
puzzle-theme-sacrifice = Ecke opfern
puzzle-theme-pass = Zum Passen zwingen
