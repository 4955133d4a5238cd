## Lektionen: Bemerkungen zu einem Versuch

lesson-two-sentences = { $first } { $second }
lesson-loses = Danach gewinnt { $side }.
lesson-still-wins = Auch so kannst du noch gewinnen, aber die Aufgabe ist eine andere.
lesson-fouled = Das ergibt { $foul }, also verliert Schwarz.
lesson-loses-corner = { $side } nimmt eine Ecke.
lesson-more-discs = Du gewinnst mit { $own } zu { $other } Steinen.
lesson-fewer-discs = Du verlierst mit { $own } zu { $other } Steinen.
lesson-replies = { $count ->
    [one] { $side } hat jetzt einen Zug.
   *[other] { $side } hat jetzt { $count } Züge.
    }
lesson-scores = { $count ->
    [one] Das bringt 1 Punkt.
   *[other] Das bringt { $count } Punkte.
    }
lesson-gives-away = { $count ->
    [one] Im Schnitt kostet das etwa 1 Punkt.
   *[other] Im Schnitt kostet das etwa { $count } Punkte.
    }

## TicTacToe

lesson-title-tictactoe-rules = So wird gespielt
lesson-cells-row = Drei in einer Reihe gewinnen: Du bist X, vollende deine Reihe.
lesson-cells-row-right = Drei in einer Reihe. Gewonnen!
lesson-cells-row-wrong = In der oberen Zeile fehlt nur ein X.
lesson-cells-diagonal = Auch Spalten und Diagonalen zählen: Gewinne mit einem Zug.
lesson-cells-diagonal-right = Auch von Ecke zu Ecke ist eine Reihe.
lesson-cells-diagonal-wrong = Schau von Ecke zu Ecke.
lesson-cells-block = Ihr zieht abwechselnd, und auch O will drei: Blocke die Reihe.
lesson-cells-block-right = Geblockt. Prüfe vor jedem Zug, ob dein Gegenüber schon zwei in einer Reihe hat.
lesson-cells-block-wrong = O hat zwei in der mittleren Spalte.
lesson-cells-draw = Jetzt bist du O: Lass X nicht gewinnen.
lesson-cells-draw-right = Das Brett ist voll, und niemand hat drei. Das ist remis.
lesson-cells-draw-wrong = X hat zwei in der mittleren Spalte.

lesson-title-tictactoe-forks = Gabeln stellen
lesson-fork-make = Eine Gabel droht zwei Reihen zugleich: Stelle eine mit X.
lesson-fork-make-right = O kann nur eine Reihe blocken, und du vollendest die andere.
lesson-fork-make-wrong = Suche ein Feld, auf dem sich zwei deiner freien Reihen kreuzen.
lesson-fork-with-block = Blocke O und stelle mit demselben Zug eine Gabel.
lesson-fork-with-block-right = Der Block droht zwei Reihen, und eine davon gewinnt.
lesson-fork-with-block-wrong = O droht auf der Diagonale.
lesson-fork-center = X hat in der Ecke begonnen: Finde die einzige sichere Antwort für O.
lesson-fork-center-right = Die Mitte liegt auf vier Reihen. Nach jedem anderen Zug erzwingt X eine Gabel.
lesson-fork-center-wrong = Nimm das Feld, das auf den meisten Reihen liegt.
lesson-fork-escape = X kann in beiden freien Ecken gabeln: Drohe so, dass dafür keine Zeit bleibt.
lesson-fork-escape-right = X muss am Rand blocken, und das ergibt keine Gabel.
lesson-fork-escape-wrong = Eine Ecke treibt X in die andere Ecke. Versuche es am Rand.

## Gomoku

lesson-title-gomoku-rules = So wird gespielt
lesson-five-row = Fünf in einer Reihe gewinnen: Du bist Schwarz, setze den fünften Stein.
lesson-five-row-right = Fünf in einer Reihe. Gewonnen!
lesson-five-row-wrong = Setze an das freie Ende deiner vier Steine.
lesson-five-first = Schwarz beginnt die Partie: Setze einen Stein auf irgendeinen Schnittpunkt.
lesson-five-first-right = Nun setzt ihr abwechselnd, und kein Stein wird je bewegt. In der Mitte haben Reihen am meisten
    Platz.
lesson-five-gap = Reihen gehen auch senkrecht und schräg: Bilde fünf.
lesson-five-gap-right = Der letzte Stein darf eine Lücke füllen, solange die fünf lückenlos sind.
lesson-five-gap-wrong = Deine Diagonale hat eine Lücke.
lesson-five-block = Weiß hat vier in einer Reihe: Blocke den fünften.
lesson-five-block-right = Sind beide Enden zu, werden daraus nie fünf.
lesson-five-block-wrong = Schließe das freie Ende der weißen Reihe.
lesson-five-six = Auch mehr als fünf gewinnen: Verbinde deine beiden Reihen.
lesson-five-six-right = Auch sechs gewinnen, außer ihr spielt auf genau fünf.
lesson-five-six-wrong = Fülle die Lücke zwischen deinen Steinen.

lesson-title-gomoku-threes = Offene Dreien
lesson-three-to-four = Mach aus deiner Drei eine Vier mit zwei freien Enden.
lesson-three-to-four-right = Das ist eine offene Vier: Weiß blockt ein Ende, und du gewinnst am anderen.
lesson-three-to-four-wrong = Setze direkt neben deine Drei, auf derselben Linie.
lesson-three-make = Eine Drei, aus der eine offene Vier werden kann, ist eine offene Drei: Bilde eine.
lesson-three-make-right = Weiß muss antworten, also bleibst du am Drücker.
lesson-three-make-wrong = Setze einen dritten Stein auf deine Diagonale.
lesson-three-block = Weiß hat eine offene Drei: Halte sie sofort auf.
lesson-three-block-right = Ist ein Ende zu, lässt sich eine Vier dort leicht blocken.
lesson-three-block-wrong = Blocke direkt an einem Ende, bevor eine offene Vier entsteht.
lesson-three-split = Eine Drei mit Lücke ist genauso gefährlich: Halte diese auf.
lesson-three-split-right = Die Lücke oder eines der Enden genügt.
lesson-three-split-wrong = Ein weißer Stein in der Lücke ergibt eine offene Vier.

lesson-title-gomoku-fours = Mit Vieren zwingen
lesson-four-make = Einer Vier fehlt nur ein Stein zur Fünf: Bilde eine.
lesson-four-make-right = Weiß bleibt nur der Block. Mit einer Vier bestimmst du die Antwort.
lesson-four-make-wrong = Verlängere deine Diagonale aus drei Steinen.
lesson-four-first = Ihr habt beide eine offene Drei, und du bist am Zug: Gewinne das Rennen.
lesson-four-first-right = Eine Vier ist schneller als eine Drei, also war kein Block nötig.
lesson-four-first-wrong = Bilde selbst eine Vier, mit zwei freien Enden.
lesson-four-prepare = Bilde auf der markierten Diagonale eine Vier, mit einem Stein, der auch einer anderen Reihe hilft.
lesson-four-prepare-right = Weiß muss blocken, und dein neuer Stein bringt dir quer eine Drei gratis.
lesson-four-prepare-wrong = Nimm von den zwei Wegen zu dieser Vier den neben deinen anderen Steinen.
lesson-four-finish = Nutze den Stein nun für eine zweite Vier, die zugleich eine offene Drei bildet.
lesson-four-finish-right = Weiß blockt die Vier, und die Drei gewinnt. Weiß hatte nie einen freien Zug.
lesson-four-finish-wrong = Schau, wo deine Querreihe eine Spalte mit zwei deiner Steine trifft.

lesson-title-gomoku-double-threats = Doppelte Drohungen
lesson-double-threes = Bilde mit einem Stein zwei offene Dreien.
lesson-double-threes-right = Weiß kann nur eine aufhalten, und die andere wird zur offenen Vier.
lesson-double-threes-wrong = Suche den Punkt, an dem sich zwei deiner freien Paare kreuzen.
lesson-double-four-three = Bilde mit einem Stein eine Vier und eine offene Drei.
lesson-double-four-three-right = Weiß muss die Vier blocken und hat für die Drei keine Zeit.
lesson-double-four-three-wrong = Verlängere deine Drei bis dorthin, wo sie ein schräges Paar trifft.
lesson-double-fours = Bilde mit einem Stein zwei Vieren.
lesson-double-fours-right = Zwei Punkte ergeben fünf, und Weiß kann nur einen besetzen.
lesson-double-fours-wrong = Suche den Punkt, an dem sich deine beiden geblockten Dreien kreuzen.
lesson-double-spoil = Schwarz will am markierten Punkt zwei offene Dreien: Verhindere das mit einem weißen Stein.
lesson-double-spoil-right = Eine doppelte Drohung muss man verhindern, bevor sie entsteht.
lesson-double-spoil-wrong = Beide schwarzen Reihen sind noch frei. Besetze ihren Kreuzungspunkt.

lesson-title-gomoku-swap2 = Die Swap2-Eröffnung
lesson-swap-open = Bei Swap2 beginnst du mit zwei schwarzen Steinen und einem weißen: Setze den dritten.
lesson-swap-open-right = Nun wählt dein Gegenüber eine Farbe. Es lohnt sich also, ausgeglichen zu setzen.
lesson-swap-black = Dein Gegenüber hat so eröffnet: Wähle die bessere Farbe.
lesson-swap-black-right = Schwarz hat ein Paar in der Mitte, und der weiße Stein steht weit weg.
lesson-swap-black-wrong = Eine Farbe steht hier viel besser. Nimm die, der die Mitte gehört.
lesson-swap-white = Als Nächstes zieht immer Weiß: Wähle hier die bessere Farbe.
lesson-swap-white-right = Weiß hat die Mitte und den Zug. Steine am Rand nützen wenig.
lesson-swap-white-wrong = Zwei Steine am Rand sind weniger wert als einer in der Mitte.
lesson-swap-add = Kannst du dich nicht entscheiden, darfst du zwei Steine dazusetzen: Setze den weißen.
lesson-swap-add-right = Du setzt noch einen schwarzen Stein, und dann muss dein Gegenüber wählen.
lesson-swap-add-wrong = Das ist auch erlaubt, aber setze diesmal einen Stein.
lesson-swap-back = Dein Gegenüber hat zwei Steine dazugesetzt, also wählst du: Nimm die bessere Farbe.
lesson-swap-back-right = Weiß hat ein freies Paar und den Zug. Ab jetzt ist es eine normale Partie.
lesson-swap-back-wrong = Die schwarzen Steine sind verstreut, und Weiß ist am Zug.

## Renju

lesson-title-renju-rules = So wird gespielt
lesson-renju-five = Fünf in einer Reihe gewinnen, in jeder Richtung: Du bist Schwarz, setze den fünften Stein.
lesson-renju-five-right = Fünf in einer Reihe. Gewonnen!
lesson-renju-five-wrong = Setze an das freie Ende deiner Diagonale.
lesson-renju-center = Schwarz beginnt die Partie auf dem Mittelpunkt: Setze dorthin.
lesson-renju-center-right = Nun setzt ihr abwechselnd. Der erste Zug hilft so sehr, dass Schwarz drei Fouls meiden muss.
lesson-renju-three = Drei auf einer Linie mit Platz an beiden Enden sind eine offene Drei: Bilde eine aus dem markierten
    Paar.
lesson-renju-three-right = Weiß muss blocken, sonst bekommst du vier mit zwei freien Enden, und die hält nichts auf.
lesson-renju-three-wrong = Setze einen dritten Stein auf deine Diagonale.
lesson-renju-threes = Schwarz darf mit einem Stein keine zwei offenen Dreien bilden: Setze zur Probe auf den markierten
    Punkt.
lesson-renju-threes-right = Das ist eine Doppeldrei, ein Foul. In den meisten Partien trägt so ein Punkt ein Kreuz und
    ist gesperrt.
lesson-renju-threes-wrong = Mach dieses eine Mal das Foul: Setze auf den markierten Punkt.
lesson-renju-fours = Auch zwei Vieren mit einem Stein sind Schwarz verboten: Probiere den markierten Punkt.
lesson-renju-fours-right = Das ist eine Doppelvier, das zweite Foul. Eine Vier mit einer Drei ist erlaubt.
lesson-renju-fours-wrong = { lesson-renju-threes-wrong }
lesson-renju-six = Schwarz braucht genau fünf: Probiere den markierten Punkt, der sechs ergibt.
lesson-renju-six-right = Sechs oder mehr sind eine Überlänge, das dritte und letzte Foul.
lesson-renju-six-wrong = { lesson-renju-threes-wrong }
lesson-renju-white = Für Weiß gibt es keine Fouls: Du bist jetzt Weiß, bilde am markierten Punkt zwei offene Dreien.
lesson-renju-white-right = Schwarz kann nur eine blocken. Weiß darf auch zwei Vieren bilden und gewinnt mit sechs.
lesson-renju-white-wrong = Der markierte Punkt liegt auf zwei deiner Reihen.

lesson-title-renju-double-three = Die Doppeldrei
lesson-threes-find = Ein Punkt gäbe Schwarz zwei offene Dreien: Finde ihn und setze dorthin.
lesson-threes-find-right = Das ist das Foul. Achte auf Punkte, an denen sich zwei deiner freien Paare kreuzen.
lesson-threes-find-wrong = Schau, wo sich ein senkrechtes und ein schräges schwarzes Paar treffen.
lesson-threes-avoid = Das Kreuz zeigt das Foul: Bilde stattdessen nur eine offene Drei.
lesson-threes-avoid-right = Eine Drei allein ist immer erlaubt.
lesson-threes-avoid-wrong = Verlängere eines deiner Paare am anderen Ende.
lesson-threes-blocked = Nur offene Dreien zählen: Verlängere beide markierten Paare mit einem Stein.
lesson-threes-blocked-right = Kein Foul, denn Weiß hat ein Ende der Querreihe geschlossen.
lesson-threes-blocked-wrong = Setze dorthin, wo sich die beiden markierten Reihen kreuzen.
lesson-threes-four-three = Gewinne mit Schwarz: Bilde mit einem Stein eine Vier und eine offene Drei.
lesson-threes-four-three-right = Vier und Drei ist die einzige erlaubte Doppeldrohung für Schwarz und der übliche Weg
    zum Sieg.
lesson-threes-four-three-wrong = Verlängere deine Spalte bis dorthin, wo sie ein schräges Paar trifft.

lesson-title-renju-double-four = Die Doppelvier
lesson-fours-find = Ein Punkt gäbe Schwarz zwei Vieren: Finde ihn und setze dorthin.
lesson-fours-find-right = Jede Vier zählt, auch mit Lücke oder geschlossenem Ende.
lesson-fours-find-wrong = Folge deinen beiden geblockten Dreien nach links, bis sie sich treffen.
lesson-fours-one-line = Zwei Vieren können auf einer Linie liegen: Finde das Foul zwischen den markierten Steinen.
lesson-fours-one-line-right = Jede der beiden Lücken ergäbe jetzt fünf, also sind es zwei Vieren.
lesson-fours-one-line-wrong = Probiere die mittlere Lücke.
lesson-fours-five-first = Genau fünf geht jedem Foul vor: Gewinne mit einem Stein.
lesson-fours-five-first-right = Der Stein bildet auch zwei Dreien, aber eine Fünf gewinnt, egal was sonst entsteht.
lesson-fours-five-first-wrong = Fülle die Lücke in deiner Diagonale, auch wenn es nach Foul aussieht.

lesson-title-renju-overline = Die Überlänge
lesson-six-find = Ein Punkt gäbe Schwarz sechs in einer Reihe: Finde ihn und setze dorthin.
lesson-six-find-right = Es sah nach Sieg aus. Achte immer auf den Stein hinter der Lücke.
lesson-six-find-wrong = Sieh dir deine senkrechte Vier an.
lesson-six-or-five = Zwei Reihen sehen fertig aus, aber nur eine ergibt genau fünf: Gewinne.
lesson-six-or-five-right = Genau fünf. Die Querreihe hätte sechs ergeben.
lesson-six-or-five-wrong = Zähle die Steine in deiner Spalte.
lesson-six-white = Jetzt bist du Weiß: Gewinne mit einem Stein.
lesson-six-white-right = Für Weiß sind sechs so gut wie fünf.
lesson-six-white-wrong = Weiß darf sechs bilden, also fülle die Lücke.
lesson-six-no-threat = Schwarz darf nicht auf den markierten Punkt, also blocke ihn nicht: Greife mit Weiß an.
lesson-six-no-threat-right = Eine Reihe, die nur sechs ergeben kann, droht nichts, und deine offene Vier gewinnt.
lesson-six-no-threat-wrong = Mach aus deiner Drei eine offene Vier.

lesson-title-renju-traps = Fallen für Schwarz
lesson-trap-threes = Der markierte Punkt ist für Schwarz eine Doppeldrei: Bilde eine weiße Vier, die dort geblockt
    werden muss.
lesson-trap-threes-right = Der Block ist ein Foul, und ohne Block machst du fünf.
lesson-trap-threes-wrong = Lass den markierten Punkt frei, als Lücke in deiner Vier.
lesson-trap-fours = Der markierte Punkt ist für Schwarz eine Doppelvier: Zwinge Schwarz dorthin.
lesson-trap-fours-right = Die eigenen starken Reihen werden Schwarz zur Falle.
lesson-trap-fours-wrong = Bilde eine Vier in der Spalte durch den markierten Punkt.
lesson-trap-six = Finde den verbotenen Punkt selbst und zwinge Schwarz dorthin.
lesson-trap-six-right = Der einzige Block ergibt sechs. Suche mit Weiß immer nach den verbotenen Punkten.
lesson-trap-six-wrong = Die Lücke in der schwarzen Reihe ergibt sechs. Mach sie auch zur Lücke deiner Vier.

lesson-title-renju-rif = Die RIF-Eröffnung
lesson-rif-open = Eine Seite setzt die ersten drei Steine: Setze den dritten, in die mittleren 5 × 5.
lesson-rif-open-right = Nun wählt dein Gegenüber eine Farbe. Ein einseitiger Anfang schadet also nur dir.
lesson-rif-choose = Dein Gegenüber hat so eröffnet: Wähle die bessere Farbe.
lesson-rif-choose-right = Die zwei schwarzen Steine berühren sich und haben an beiden Enden Platz. Das ist ein starker
    Anfang.
lesson-rif-choose-wrong = Schwarz hat schon ein freies Paar und Weiß nur einen Stein.
lesson-rif-fourth = Weiß setzt den vierten Stein, wohin es will: Setze ihn.
lesson-rif-fourth-right = Als Nächstes muss Schwarz zwei verschiedene fünfte Steine anbieten.
lesson-rif-offer = Biete einen zweiten fünften Stein an, aber nicht den markierten, der den ersten nur spiegelt.
lesson-rif-offer-right = Weiß behält nur einen der beiden, also müssen beide gut sein.
lesson-rif-pick = Du bist Weiß: Behalte den angebotenen Stein, der Schwarz weniger hilft.
lesson-rif-pick-right = Dieser Stein steht weit von den anderen. Du bist am Zug, und ab jetzt ist das Spiel frei.
lesson-rif-pick-wrong = Dieser Stein gibt Schwarz zwei weitere Paare. Behalte den entfernten.

lesson-title-renju-taraguchi10 = Die Eröffnung Taraguchi-10
lesson-taraguchi-swap = Nach jedem der ersten Steine darf die andere Seite tauschen: Wähle eine der Farben.
lesson-taraguchi-swap-right = Ein zu guter Stein würde übernommen, also halten beide das Spiel ausgeglichen.
lesson-taraguchi-fourth = Jeder Stein bekommt mehr Raum, erst 3 × 3, dann 5 × 5: Setze den vierten in die mittleren 7 ×
    7.
lesson-taraguchi-fourth-right = Nun hat dein Gegenüber zwei Wege.
lesson-taraguchi-choose = Der erste Weg ist, noch einmal eine Farbe zu wählen: Wähle eine.
lesson-taraguchi-choose-right = Schwarz setzt dann den fünften Stein in die 9 × 9, und die andere Seite darf ein letztes
    Mal tauschen.
lesson-taraguchi-choose-wrong = Ein Stein beginnt den zweiten Weg. Wähle diesmal eine Farbe.
lesson-taraguchi-offer = Der zweite Weg ist, Schwarz zu bleiben und zehn fünfte Steine anzubieten: Biete den ersten an.
lesson-taraguchi-offer-right = Neun weitere folgen. Danach tauscht niemand mehr, aber auch dein zehntbester muss
    spielbar sein.
lesson-taraguchi-offer-wrong = Die Farbwahl ist der erste Weg. Klicke diesmal einen Punkt an.
lesson-taraguchi-pick = Jetzt bist du Weiß: Behalte einen der zehn.
lesson-taraguchi-pick-right = Die anderen neun verschwinden. Du bist am Zug, und ab jetzt ist das Spiel frei.

## Reversi

lesson-title-reversi-rules = So wird gespielt
lesson-discs-trap = Wer am Ende mehr Steine hat, gewinnt: Setze auf einen Punkt und schließe einen weißen Stein zwischen
    zwei schwarzen ein.
lesson-discs-trap-right = Der eingeschlossene Stein wird umgedreht und gehört dir. Jeder Zug muss mindestens einen
    umdrehen.
lesson-discs-run = Eine ganze Reihe wird auf einmal umgedreht: Schließe die drei markierten Steine ein.
lesson-discs-run-right = Alle drei werden umgedreht, weil keine Lücke dazwischen liegt.
lesson-discs-run-wrong = Setze an das freie Ende der weißen Reihe.
lesson-discs-directions = Auch Diagonalen zählen: Drehe mit einem Zug Steine in zwei Richtungen um.
lesson-discs-directions-right = Alles, was dein neuer Stein einschließt, wird umgedreht, in allen acht Richtungen.
lesson-discs-directions-wrong = Das dreht nur eine Linie um. Suche einen Punkt, der nach oben und schräg einschließt.
lesson-discs-pass = Wer nichts umdrehen kann, muss passen: Setze zur Probe auf das markierte Feld.
lesson-discs-pass-right = Weiß hat keinen Zug, also bist du wieder dran.
lesson-discs-pass-wrong = Danach kann Weiß noch ziehen. Probiere das markierte Feld.
lesson-discs-end = Die Partie endet, wenn niemand mehr ziehen kann: Wähle das Feld, das gewinnt.
lesson-discs-end-right = Nur der Stand am Ende zählt.
lesson-discs-end-wrong = Probiere das andere Feld.

lesson-title-reversi-corners = Die Ecken
lesson-corner-take = Auf manchen Feldern wird ein Stein nie mehr umgedreht: Nimm so ein Feld.
lesson-corner-take-right = Eine Ecke lässt sich nicht einschließen, also gehört sie dir bis zum Schluss.
lesson-corner-take-wrong = Dieser Stein lässt sich später einschließen, eine Ecke nicht.
lesson-corner-grow = Auch Steine, die am Rand an deine Ecke anschließen, sind sicher: Hol dir welche.
lesson-corner-grow-right = Diese vier werden nie mehr umgedreht. So wächst aus einer Ecke ein ganzer Rand.
lesson-corner-grow-wrong = Setze am Rand direkt neben deine Ecke.
lesson-corner-wedge = Schieb dich zwischen zwei weiße Randsteine, um danach die markierte Ecke zu gewinnen.
lesson-corner-wedge-right = Diesen Keil kann Weiß nicht umdrehen, und von dort erreichst du die Ecke.
lesson-corner-wedge-wrong = Suche die Lücke am linken Rand.

lesson-title-reversi-beside-corners = Neben den Ecken
lesson-beside-diagonal = Die markierten Felder öffnen den Weg zu einer leeren Ecke: Ziehe, ohne eine herzugeben.
lesson-beside-diagonal-right = Weiß erreicht eine Ecke nur über einen deiner Steine daneben.
lesson-beside-diagonal-wrong = Dein Stein daneben war die Brücke.
lesson-beside-edge = Auch Randfelder neben einer Ecke sind riskant: Ziehe, ohne eine Ecke herzugeben.
lesson-beside-edge-right = Gut. Das Feld neben der Ecke oben links hätte sie sofort gekostet.
lesson-beside-edge-wrong = Der weiße Randstein wartete direkt hinter deinem.
lesson-beside-punish = Weiß steht neben einer Ecke: Hol dir auf dieser Diagonale einen Stein, den Weiß nicht
    zurückdrehen kann.
lesson-beside-punish-right = Was Weiß jetzt auch tut, du erreichst die Ecke.
lesson-beside-punish-wrong = Ziele von unten auf die weiße Diagonale.

lesson-title-reversi-mobility = Mehr Züge haben
lesson-moves-fewest = Anfangs zählen Züge mehr als Steine: Lass Weiß so wenige Züge wie möglich.
lesson-moves-fewest-right = Wer wenige Züge hat, muss bald einen schlechten machen.
lesson-moves-fewest-wrong = Es geht mit weniger. Jeder äußere Stein, den du umdrehst, gibt Weiß etwas zum Einschließen.
lesson-moves-quiet = Mach einen stillen Zug: Drehe nur Steine um, die an kein leeres Feld grenzen.
lesson-moves-quiet-right = Innere Steine öffnen deinem Gegenüber kaum etwas.
lesson-moves-quiet-wrong = Das dreht einen äußeren Stein um. Ziele auf einen mitten in der Gruppe.
lesson-moves-squeeze = Weiß gehen die Züge aus: Lass nur solche übrig, die dir eine Ecke geben.
lesson-moves-squeeze-right = Weiß muss ziehen, ob es will oder nicht. So gewinnen gute Spieler Ecken.
lesson-moves-squeeze-wrong = Spiele am Rand und lass die weiße Außenwand stehen.

lesson-title-reversi-parity = Der letzte Zug
lesson-parity-single = Der letzte Zug in einer Lücke behält, was er umdreht: Fülle mit Weiß die Lücke, in der keine
    Antwort bleibt.
lesson-parity-single-right = Du hast das einzelne Feld gefüllt und das Paar aufgehoben. Das nennt man Parität.
lesson-parity-single-wrong = Du hast das Paar geöffnet, und Schwarz bekam das einzelne Feld.
lesson-parity-corner = Am Ende kann der letzte Zug mehr wert sein als eine Ecke: Gewinne mit Weiß.
lesson-parity-corner-right = Das einzelne Feld kam zuerst, und Schwarz musste das Paar öffnen.
lesson-parity-corner-wrong = Nimm zuerst das einzelne Feld.
lesson-parity-odd = Zähle die Felder jeder Lücke und setze mit Weiß in die ungerade.
lesson-parity-odd-right = Beginne ungerade Lücken selbst und überlass gerade deinem Gegenüber.
lesson-parity-odd-wrong = Diese Lücke hatte vier Felder, die andere drei.

## Würfelpoker

lesson-title-dice-rules = So wird gespielt
lesson-dice-straight = Fülle zehn Zeilen mit möglichst vielen Punkten: Diese Würfel laufen von 9 bis K, also trage sie
    als Straße ein.
lesson-dice-straight-right = Eine Straße bringt 20. Jede Runde füllt eine Zeile, und jede Zeile gibt es nur einmal.
lesson-dice-straight-wrong = Wähle auf dem Block die Zeile Straße.
lesson-dice-throw = Eine Runde beginnt mit allen fünf Würfeln: Wirf sie.
lesson-dice-throw-right = Drei Asse! Du hast bis zu drei Würfe pro Runde.
lesson-dice-keep = Klicke die drei Asse an, um sie zu behalten, und wirf die anderen noch einmal.
lesson-dice-keep-right = Ein viertes Ass. Behaltene Würfel bleiben liegen.
lesson-dice-keep-wrong = Behalte alle drei Asse und sonst nichts, dann wirf.
lesson-dice-third = Fünf gleiche sind eine Grande und bringen 50: Behalte die vier Asse und nutze den letzten Wurf.
lesson-dice-third-right = Diesmal kein Glück, aber der Versuch hat nichts gekostet.
lesson-dice-third-wrong = Behalte alle vier Asse und wirf die Dame.
lesson-dice-poker = Nach drei Würfen musst du eintragen: Wähle die Zeile, die am meisten bringt.
lesson-dice-poker-right = Vier gleiche sind ein Poker und bringen 40. In der Zeile Asse zählte jedes 6.
lesson-dice-poker-wrong = Vier gleiche sind ein Poker, und der bringt mehr.
lesson-dice-full = Du hast drei gleiche und noch zwei gleiche: Finde ihre Zeile.
lesson-dice-full-right = Ein Full House bringt 30.
lesson-dice-full-wrong = Drei und zwei sind ein Full House.
lesson-dice-nothing = Auch ein schwacher Wurf muss in eine Zeile: Opfere die, die am wenigsten wert ist.
lesson-dice-nothing-right = Neunen zählen nur je 1, also geht wenig verloren. Sind die Blöcke voll, gewinnt die höhere
    Summe.
lesson-dice-nothing-wrong = Diese Zeile könnte später mehr bringen. Nimm die billigste.

lesson-title-dice-keeping = Was du behältst
lesson-keep-three = Behalte die Würfel mit der besten Chance auf einen Poker, und wirf.
lesson-keep-three-right = Aus drei gleichen kann ein Poker, eine Grande oder ein Full House werden.
lesson-keep-three-wrong = Behalte nur die drei Könige: Jeder weitere Würfel nimmt dir eine Chance.
lesson-keep-pair = Hier liegt wenig: Behalte, worauf sich aufbauen lässt, und wirf.
lesson-keep-pair-right = Ein Paar ist der Anfang jeder großen Zeile außer der Straße. Ein einzelnes Ass nicht.
lesson-keep-pair-wrong = Gleiche Würfel zählen mehr als hohe. Behalte nur das Paar.
lesson-keep-run = Du kannst auf das Paar oder auf die Straße spielen: Behalte die besseren Würfel und wirf.
lesson-keep-run-right = Eine Neun oder ein Ass vollendet sie. In zwei Würfen klappt das öfter als nicht.
lesson-keep-run-wrong = Die Folge von 10 bis K ist an beiden Enden offen. Behalte diese vier.
lesson-keep-for-sheet = Hier liegt dieselbe Folge, aber sieh auf deinen Block, bevor du behältst und wirfst.
lesson-keep-for-sheet-right = Die Straße ist schon ausgefüllt, also lohnen sich nur die Könige.
lesson-keep-for-sheet-wrong = Eine zweite Straße wäre nichts wert. Behalte nur das Paar.
lesson-keep-four = Du hast im ersten Wurf einen Poker: Hol aus dieser Runde das meiste heraus.
lesson-keep-four-right = Eine Grande! Der Poker war die ganze Zeit sicher, der Wurf also gratis.
lesson-keep-four-wrong = Behalte die vier Damen und wirf die Neun: Du riskierst nichts und kannst eine Grande bekommen.
