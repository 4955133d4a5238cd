## The analysis board, and learning

percent = { $count } %
hint-because = Tipp: { $what }. { $why }
hint-prospect = { $motive } { $prospect }
motive-wins = Das gewinnt.
motive-forces-win = Das erzwingt den Sieg.
motive-wins-by = Das gewinnt mit { $discs } Steinen Vorsprung.
motive-blocks = Das blockiert die Gewinnreihe.
motive-stops-four = Das verhindert einen siegreichen Vierer.
motive-four = Das bildet einen Vierer.
motive-three = Das bildet einen offenen Dreier.
motive-claims = Der letzte Stein war ein Foul, also gewinnt die Reklamation.
motive-open-four = Das bildet einen offenen Vierer, den ein Stein nicht aufhält.
motive-fork = Das droht zweifach.
motive-threat = Das droht drei in einer Reihe, also muss dein Gegenüber blocken.
motive-stops-fork = Das besetzt den Punkt, an dem dein Gegenüber zweifach drohen würde.
motive-stops-attack = Das besetzt den Punkt, an dem dein Gegenüber einen Dreier oder Vierer bilden würde.
motive-twos = { $count ->
    [one] Das bildet einen offenen Zweier, aus dem ein Dreier werden kann.
   *[other] Das bildet { $count } offene Zweier, aus denen Dreier werden können.
    }
motive-stops-two = Das stört eine Reihe, die dein Gegenüber aufbauen könnte.
motive-lines = { $count ->
    [one] Das beginnt eine Reihe, die noch frei ist.
   *[other] Das beginnt { $count } Reihen, die noch frei sind.
    }
motive-holds = Keine Reihe drängt, und der Zug verschenkt nichts.
motive-center = In der Mitte ist Platz für Reihen in jede Richtung.
motive-close = Das bleibt nah bei den anderen Steinen, wo die Reihen entstehen.
motive-waits = Kein Stein würde dir hier helfen.
motive-color = Diese Farbe hat mit diesen Steinen die besseren Aussichten.
motive-even = Das hält die Farben im Gleichgewicht, denn dein Gegenüber darf eine wählen.
motive-offer = Das ist der stärkste Stein, der sich noch anbieten lässt.
motive-pick = Von den angebotenen Steinen hilft dieser Schwarz am wenigsten.
motive-corner = Das nimmt eine Ecke.
motive-pass = Dein Gegenüber muss passen.
motive-replies = Das lässt die wenigsten Antworten.
motive-only-move = Das ist dein einziger Zug.
motive-last-move = Das füllt eine Lücke, also kann dein Gegenüber daneben nicht antworten.
motive-guards-corner = Das gibt keine Ecke her, anders als die meisten Züge.
motive-quiet = Das dreht nur innere Steine um und öffnet deinem Gegenüber kaum Züge.
motive-edge = Das nimmt ein Randfeld, wo ein Stein schwer umzudrehen ist.
motive-safe-moves = { $count ->
    [0] Das lässt deinem Gegenüber keinen Zug, der keine Ecke riskiert.
    [one] Das lässt deinem Gegenüber einen Zug, der keine Ecke riskiert.
   *[other] Das hält dein Gegenüber bei { $count } Zügen, die keine Ecke riskieren.
    }
motive-first-throw = Ein Zug beginnt mit allen fünf Würfeln.
motive-scores = { $count ->
    [one] Das bringt 1 Punkt.
   *[other] Das bringt { $count } Punkte.
    }
motive-sacrifices = Das streicht die Zeile, die dir am wenigsten fehlen wird.
motive-alike = Das zielt auf mehr von diesem Bild.
motive-straight = Das zielt auf eine Straße.
motive-full-house = Das zielt auf ein Full House.
motive-fresh = Für deine offenen Zeilen lohnt sich keiner dieser Würfel.
motive-fits = Diese Würfel passen am besten zu deinen offenen Zeilen.
motive-points = Am Ende sind { $points } Punkte zu erwarten.
why-ends-game = Das beendet die Partie, obwohl mehr zu holen war.
why-misses-win = Das übersieht den Sieg auf { $best }.
why-misses-claim = Das übersieht ein Foul, dessen Reklamation gewonnen hätte.
why-misses-forced-win = Das übersieht einen Sieg in { $count } Zügen, der mit { $best } beginnt.
why-misses-block = Das blockiert { $point } nicht, wo { $side } eine Reihe vollendet.
why-allows-open-four = Das erlaubt auf { $point } einen offenen Vierer, den ein Stein nicht aufhält.
why-allows-two-fours = Das erlaubt auf { $point } zwei Vierer, und nur einer lässt sich blockieren.
why-allows-fork = Danach droht { $side } auf { $point } zweifach.
why-allows-forced-win = Danach erzwingt { $side } den Sieg in { $count } Zügen, beginnend auf { $point }.
why-foul = Dieser Punkt ist für Schwarz verboten, und das verliert die Partie.
why-worse-color = Das wählt die Farbe, die mit diesen Steinen schlechter steht.
why-uneven-opening = Das überlässt dem Gegenüber die bessere Seite der Eröffnung.
why-passes = Das schenkt { $side } einen Zug.
why-strays = Das liegt zu weit von den anderen Steinen, um wie { $best } eine Reihe zu bauen oder zu stören.
why-wastes-threat = Das verbraucht eine Drohung, die { $side } auf { $point } einfach blockiert.
why-allows-attack = Danach greift { $side } auf { $point } mit einem Dreier oder Vierer an.
why-misses-attack = Das versäumt eine Drohung auf { $best }, die { $side } beantworten müsste.
why-builds-less = Das bildet weniger offene Zweier als { $best }.
why-leaves-point = Das überlässt { $side } den starken Punkt { $point }.
why-allows-end = Danach beendet { $side } die Partie auf { $point } und gewinnt.
why-gives-corner = Das gibt die Ecke { $point } her.
why-misses-corner = Das lässt die Ecke { $point } aus.
why-beside-corner = Das liegt schräg neben der leeren Ecke { $point }, die { $side } darüber erreichen kann.
why-misses-pass = Das versäumt { $best }, wonach { $side } passen müsste.
why-must-pass = Danach bleibt kein Zug, wenn { $side } auf { $point } antwortet.
why-gives-last-move = Das gibt { $side } auf { $point } den letzten Zug in dieser Lücke.
why-few-safe-moves = { $count ->
    [0] Nach der Antwort { $point } riskiert jeder Zug eine Ecke.
    [one] Nach der Antwort { $point } bleibt nur ein Zug, der keine Ecke riskiert.
   *[other] Nach der Antwort { $point } bleiben nur { $count } Züge, die keine Ecke riskieren.
    }
why-opens-moves = { $count ->
    [one] Das lässt { $side } einen sicheren Zug mehr als { $best }.
   *[other] Das lässt { $side } { $count } sichere Züge mehr als { $best }.
    }
why-gives-edge = Das öffnet { $side } das Randfeld { $point }.
why-turns-outer-discs = Das dreht { $count } Steine neben leeren Feldern um und öffnet { $side } damit Züge.
why-opens-square = Das öffnet { $side } das Feld { $point }, das nach { $best } verschlossen bliebe.
why-leaves-square = Danach kommt { $side } zuerst auf { $point }, ein Feld, das beide wollen.
why-allows-quiet-move = Das lässt { $side } den stillen Zug { $point }, der nur innere Steine umdreht und so kaum
    etwas öffnet.
why-allows-reply = { $count ->
    [one] Das lässt { $side } die starke Antwort { $point }, die nur einen Stein umdreht.
   *[other] Das lässt { $side } die starke Antwort { $point }, die { $count } Steine umdreht.
    }
why-keeps-fewer = Das behält am Ende weniger Steine als { $best }.
why-stops-early = { $count ->
    [one] Das begnügt sich mit 1 Punkt, obwohl noch ein Wurf bleibt.
   *[other] Das begnügt sich mit { $count } Punkten, obwohl noch ein Wurf bleibt.
    }
why-throws-on = Das würfelt weiter, obwohl { $best } sicher { $count } brächte.
why-scores-less = Das bringt weniger als die { $count }, die { $best } brächte.
why-spends-row = Das verbraucht diese Zeile für { $count }, obwohl sie später mehr bringen könnte.
why-breaks-set = Das wirft gleiche Würfel weg, die sich zu behalten lohnten.
why-wrong-dice = Andere Würfel passten besser zu den offenen Zeilen: { $best }.
cost-discs = { $count ->
    [one] 1 Stein
   *[other] { $count } Steine
    }
cost-about-discs = { $count ->
    [one] etwa 1 Stein
   *[other] etwa { $count } Steine
    }
cost-points = { $points } Punkte
score-proved = { $sign ->
    [1] Gewinnt
    [0] Remis
   *[other] Verliert
    }
advice-throw = Alle werfen
advice-keep = { $faces } behalten
finding-points = Am besten: { $what }. Zu erwarten sind am Ende { $points } Punkte.
finding-win = Am besten: { $what }. { $side } kann den Sieg erzwingen.
finding-chance = Am besten: { $what }. { $side } ist am Zug, mit einer Chance von { $percent } %.
review-after = Zug { $number } von { $total }
review-set = Die aufgebaute Stellung
review-counts = { $name }: { $blunders } Patzer, { $mistakes } Fehler, { $inaccuracies } { $inaccuracies ->
    [one] Ungenauigkeit
   *[other] Ungenauigkeiten
    }
review-turning-point = Wendepunkt: Zug { $number }, { $what }
review-summary = Die Partie im Überblick
review-trying = Versuch: { $what }, bei Zug { $number }
review-costs = { $what } verschenkt im Mittel { $points } Punkte.
review-better = Besser: { $what }
review-fault = { $severity ->
    [inaccuracy] { $what } ist ungenau
    [mistake] { $what } ist ein Fehler
   *[blunder] { $what } ist ein Patzer
    }
review-accuracy = { $percent } % genau
lines-heading = { $state ->
    [solved] Beste Züge · gelöst
    [done] Beste Züge
   *[thinking] Beste Züge · rechnet …
    }
show-advice = Rat des Computers zeigen
delete-tried = Diesen Zug und alles danach löschen (Entf)
retry-start = { $whose ->
    [mine] Meine Fehler üben ({ $count })
   *[all] Die Fehler üben ({ $count })
    }
retry-count = Fehler { $number } von { $total }
retry-task = { $name } hat hier { $what } gespielt. Finde einen besseren Zug.
retry-wrong = { $what } reicht nicht. Versuche einen anderen Zug.
retry-right = Ja, { $what } ist gut.
retry-reveal = Lösung zeigen
retry-next = Nächster Fehler
practice-stop = Zurück zur Analyse
play-on = Ausspielen
play-on-heading = Gegen Computer { $level }
play-on-turn = Ziehe für { $side }, und der Computer antwortet.
play-on-switch = Computer ziehen lassen
review-progress = Analysiere … { $percent } %
learn-step = { $game } · Schritt { $number } von { $total }
learn-numbered = Rätsel { $number }
learn-own-title = Aus deiner Partie
learn-rated = Wertung { $rating }
learn-wrong = Leider nicht
learn-right = Richtig
learn-solved = Gelöst
learn-solution = Die Lösung
learn-rating-change = Deine Rätselwertung: { $rating } ({ $change })
learn-reveal = Lösung zeigen
learn-again = Noch einmal
learn-analyze = Analysieren
learn-next = Weiter
learn-next-lesson = Weiter: { $title }
learn-next-puzzle = Nächstes Rätsel
learn-to-invite = Zurück zur Einladung
learn-daily-detail = { $state ->
    [solved] { $game } · Gelöst
   *[open] { $game }
    }
learn-lessons = Lektionen
learn-puzzles = Rätsel
learn-opponents = Gegner
learn-done = { $title }, geschafft
learn-no-puzzles = Rätsel gibt es für Reversi, Gomoku und Renju.
learn-record = Deine Wertung ist { $rating }, gelöst: { $solved }.
learn-solve = Rätsel lösen
learn-own = Aus meinen Partien ({ $count })
learn-own-hint = Werte eine deiner Partien aus, und ihre Fehler erscheinen hier.
home-learn-detail = Lektionen und Rätsel
home-now = Jetzt spielen
home-play = { $game } gegen { $name } spielen
home-against = gegen { $name }
home-all-beaten = Alle fünf besiegt
again-with = Noch einmal gegen { $name }
invite-for-spectators = Für Zuschauer
invite-one-link = Er öffnet sich im Browser, und in Vis-à-vis unter „Einem Spiel beitreten“.
settings-brand = Eigenes
stream-title-field = Ein Titel für den Stream
stream-logo-field = Der Pfad deines Logos, ein PNG
stream-logo-unusable = Das Logo lässt sich nicht zeigen: { $cause }
stream-webcam = Platz für eine Webcam
stream-perspective = Tisch in Perspektive
save-film = Animation
save-filming = Die Animation entsteht: { $percent } %
