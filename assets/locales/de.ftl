# Written by a language model. The ids and arguments are those of en.ftl.

app-name = Vis-à-vis
app-tagline = Brettspiele für zwei, ohne jemanden dazwischen.
back = Zurück
cancel = Abbrechen
close = Schließen

## First start

name-welcome = Willkommen bei Vis-à-vis
name-change = Dein Name
name-question = Wie sollen dich deine Freunde nennen?
name-field = Dein Name
name-continue = Weiter

## Home

home-continue = Fortsetzen
home-host = Mit Freunden spielen
home-host-detail = Spiel wählen und Einladung senden
home-join = Einem Spiel beitreten
home-seek = Gegner finden
home-local = An diesem Computer
home-no-rivals = Mit wem du gespielt hast, steht dann hier, für eine weitere Partie.
home-history = Meine Partien
home-learn = Lernen
learn-daily = Rätsel des Tages
learn-offer = { $game } in zwei Minuten lernen
guest-learns = Dein Gast lernt gerade die Regeln
guest-learns-hint = Die Einladung wurde geöffnet. Die Lektion dauert etwa zwei Minuten.

## Choosing a game

game-tictactoe = TicTacToe
game-gomoku = Gomoku
game-renju = Renju
game-reversi = Reversi
game-dice = Würfelpoker
preset-gomoku = Gomoku
preset-gomoku-20 = Gomoku 20 × 20
preset-gomoku-tournament = Turnier-Gomoku
preset-renju = Renju
preset-renju-classic = Klassisches Renju
preset-renju-tournament = Turnier-Renju
setup-rules = Regeln
setup-players = Spieler
setup-two = Zu zweit
setup-alone = Allein, für die Bestenliste
setup-clock = Uhr
setup-names = Namen
setup-more = Mehr Optionen
setup-size = Brett
setup-win = Sieg mit
setup-opening = Eröffnung
setup-fouls = Fouls
setup-takebacks = Rücknahmen
setup-first = Wer beginnt
setup-budget = Bedenkzeit
setup-increment = Zuschlag
setup-each-move = Je Zug
setup-invite = Einladung erstellen
setup-start = Starten
setup-propose = Dieses Spiel vorschlagen
first-player = Spieler 1
second-player = Spieler 2
first-random = Auslosen
first-me = Ich
first-opponent = Mein Gegner
starts = { $name } beginnt
board-size = { $size } × { $size }
five-or-more = Fünf oder mehr
exact-five = Genau fünf
opening-free = Frei
opening-center = Mitteleröffnung
opening-swap2 = Swap2
opening-rif = RIF-Eröffnung
opening-taraguchi10 = Taraguchi-10
fouls-blocked = Fouls gesperrt
fouls-lose = Fouls verlieren
fouls-claim = Fouls reklamieren
takebacks-always = Immer
takebacks-own-turn = Wenn man am Zug ist
takebacks-never = Nie
takebacks-limited = { $rule ->
    [never] Keine Rücknahmen
   *[own-turn] Rücknahmen nur am Zug
    }
clock-none = Ohne Uhr
clock-budget = { $minutes }+{ $seconds }
clock-per-move = { $seconds } s je Zug
minutes = { $count } min
seconds = { $count } s

## Inviting and joining

waiting-for-friend = Warten auf deinen Gast
waiting-to-begin = Die Partie startet
waiting-to-join = Beitreten
waiting-connecting = Die Verbindung wird aufgebaut. Das dauert höchstens zehn Sekunden.
invite-send = Schicke diesen Link an deinen Gast
web-reach = { $reach ->
    [computer] Nur ein Browser auf diesem Computer kann ihn öffnen.
    [network] Einfach den Code scannen oder den Link öffnen, im selben WLAN oder Netzwerk.
    [unreachable] Ein Browser kann ihn nur in diesem Netzwerk öffnen: Dein Router hat dafür keinen Port freigegeben.
        Für jemanden anderswo nimm ein Relay mit Webseite.
    [anywhere] Ein Browser sollte ihn von überall erreichen, wenn keine Firewall im Weg ist.
   *[relay] Einfach den Code scannen oder den Link öffnen, überall, wo das Relay erreichbar ist.
    }
web-unbuilt = Dieser Ausgabe fehlt die Seite für Browser. Führe „rustup target add wasm32-unknown-unknown“ aus und
    installiere sie neu.
preview-invites = { $name } lädt dich ein
preview-guest-starts = Der Gast beginnt
preview-lots = Das Los bestimmt, wer beginnt
invite-copy = Einladungslink kopieren
invite-copy-watch = Link für Zuschauer kopieren
invite-copied = Kopiert
join-explanation = Füge den Einladungslink ein, den du bekommen hast. Die ganze Nachricht geht auch.
join-field = visavis://join/…
join-play = Beitreten
join-watch = Nur zuschauen
join-address-hint = Kein Link? Tippe die Adresse ein, die der Gastgeber sieht, etwa 192.168.1.20. Dann kann er dich
    hereinlassen.
knocking = Der Gastgeber wird gefragt, ob er dich hereinlässt
knocking-words = Dort sollten dieselben Wörter stehen:
knock-play = { $name } möchte spielen
knock-watch = { $name } möchte zuschauen
knock-words = Wenn es wirklich diese Person ist, sieht sie diese Wörter:
knock-admit = Hereinlassen
knock-refuse = Ablehnen

## Near and far

where-title = Wo ist dein Gast?
where-near = Im selben Netzwerk
where-near-detail = Im selben WLAN, zu Hause, in der Schule oder im Büro
where-listing = Dein Spiel
where-listed = Sichtbar
where-unlisted = Verborgen
where-listed-hint = Alle in diesem Netzwerk sehen deinen Namen unter „Einem Spiel beitreten“. Du entscheidest, wer
    hereinkommt.
where-unlisted-hint = Nur wer deinen Link oder deine Adresse hat, findet es.
where-far = Woanders
where-far-detail = In einer anderen Wohnung, über das Internet
where-far-hint = Dein Router wird gebeten, deinen Gast während des Spiels hereinzulassen, und { $servers } nach deiner
    Adresse im Internet gefragt. Der Link enthält diese Adresse.
where-far-router = Dein Router wird gebeten, deinen Gast während des Spiels hereinzulassen. Der Link enthält deine
    Adresse im Internet.
public-url-field = Optional: die Webadresse deines eigenen Tunnels oder Proxys
public-url-hint = Der Weblink führt dann dorthin. Leite von dort an den TCP-Port { $port } dieses Computers weiter.
waiting-exploring = Es wird geprüft, wie dein Gast dich erreichen kann. Das dauert ein paar Sekunden.
nearby-title = In diesem Netzwerk
nearby-empty = Gerade wartet hier niemand. Ein Spiel erscheint von selbst, wenn dort „Im selben Netzwerk“ gewählt wird.
nearby-join = Anklopfen
reach-computer = Nur dieser Computer erreicht das Spiel, weil es mit einer Loopback-Adresse gestartet wurde.
reach-offline = Dieser Computer ist in keinem Netz, also erreicht nur er das Spiel. Verbinde ihn, und erstelle die Einladung neu.
reach-listed = Das Spiel ist nur in diesem Netzwerk erreichbar. Es steht dort unter „Einem Spiel beitreten“, oder man
    tippt { $address } ein.
reach-unlisted = Das Spiel ist nur in diesem Netzwerk erreichbar. Ohne den Link tippt man { $address } ein.
reach-open = Der Link sollte von überall funktionieren: Dieser Computer hängt direkt am Internet.
reach-mapped = Der Link sollte von überall funktionieren: Dein Router lässt deinen Gast herein.
reach-filtered = Dein Router lässt niemanden ungefragt herein, daher braucht es einen Schritt mehr: Dein Gast erhält
    einen Antwortlink und schickt ihn dir zurück.
reach-doubtful = Dein Internetanschluss ist schwer zu erreichen. Dein Gast erhält einen Antwortlink zum Zurückschicken.
    Klappt auch das nicht, tauscht die Rollen oder nehmt ein Relay.
reach-blocked = Das Internet hat nicht geantwortet, daher gilt der Link vielleicht nur in diesem Netzwerk. Entweder bist
    du offline, oder das Netzwerk sperrt Spiele (UDP).
reach-unknown = Deine Adresse im Internet ist unbekannt, daher gilt der Link vielleicht nur in diesem Netzwerk. Dein
    Gast erhält einen Antwortlink, mit dem ihr es versuchen könnt.
reply-paste = Hat dein Gast einen Antwortlink geschickt?
reply-field = Antwortlink hier einfügen
reply-calling = Dein Gast wird angerufen …
reply-send = Noch ein Schritt: Schicke dies an den Gastgeber zurück
reply-why = Sein Computer hat nicht geantwortet. Die meisten Router lassen einen Anruf nur durch, wenn beide Seiten
    zugleich anrufen.
reply-copy = Antwortlink kopieren
reply-then = Lass dieses Fenster offen. Das Spiel beginnt von selbst, sobald der Link eingefügt ist.
obstacle-blocked = Noch keine Verbindung: { $whose ->
    [own] Dein Netzwerk
   *[friend] Das Netzwerk der anderen Seite
    } sperrt offenbar Spiele (UDP), wie oft im Büro oder in der Schule.
obstacle-shifting = Noch keine Verbindung: { $whose ->
    [own] Dein Router
   *[friend] Der Router der anderen Seite
    } tarnt jeden Anruf anders (symmetrisches NAT), sodass kein Rückruf ankommt.
obstacle-carrier = Noch keine Verbindung: { $whose ->
    [own] Dein Internetanbieter
   *[friend] Der Internetanbieter der anderen Seite
    } teilt eine Adresse unter vielen Kunden auf (Carrier-NAT), wie im Mobilfunk üblich.
obstacle-unaddressed = Noch keine Verbindung: { $whose ->
    [own] Deine Adresse
   *[friend] Die Adresse der anderen Seite
    } im Internet ist unbekannt, weil die Abfrage (STUN) ausgeschaltet ist.
obstacle-silence = Noch keine Verbindung. Prüft, ob ihr beide noch wartet und ob der Gastgeber den Antwortlink eingefügt
    hat. Wenn ja, ist eine Firewall im Weg.
remedy-network = In einem anderen Netzwerk würde es gehen, etwa im WLAN zu Hause oder über den Hotspot eines Handys.
remedy-relay = Mit einem Relay würde es gehen: Der Gastgeber geht zurück und wählt eines unter „Mit Freunden spielen“.
    Ein Router mit eingeschaltetem UPnP auf einer Seite genügt auch.
again-play = Wieder spielen
again-calling = { $name } wird angerufen
again-near = { $name } wird gefragt, sobald Vis-à-vis dort geöffnet ist.
again-far = Bitte { $name }, auch auf „Wieder spielen“ zu klicken. Zwischen zwei Wohnungen müssen meist beide anrufen.
again-moved = Wenn nichts passiert, hat eine Seite eine neue Adresse. Dann braucht ihr einen neuen Einladungslink.
again-request = { $name } möchte wieder spielen
again-accept = Spielen
again-decline = Jetzt nicht

## Relays

relay-title = Relay wählen
relay-explanation = Ein Relay ist ein Treffpunkt, an dem man sieht, wer sonst da ist, und Vis-à-vis hat kein
    eigenes. Ein Verein oder jemand aus dem Freundeskreis startet eines mit dem Programm visavis-relay und gibt dir
    den Link, den du hier einfügst.
relay-trust = Ein Relay kann den Chat lesen, nimmt die Zeit und sagt, welche Geräte deine sind. Unbemerkt kann es keinen Zug fälschen.
relay-field = https://club.example
relay-use = Dieses Relay verwenden
relay-meanwhile = Noch kein Relay? Das geht auch ohne:
relay-known = Oder eines, das du schon verwendet hast:
relay-nearby = Oder eines in diesem Netzwerk:
relay-fallback = Wenn nötig
relay-only = Immer
relay-not = Nie
relay-choose = Keines. Eines wählen …
setup-relay = Relay
setup-seek = Gegner finden
seek-waiting = Gegner wird gesucht
seek-explanation = Du spielst gegen die nächste Person, die dasselbe Spiel mit denselben Optionen sucht ({ $relay }).
room-code = Raumcode
room-code-hint = Dein Gast kann ihn unter „Einem Spiel beitreten“ eintippen, wenn er dasselbe Relay verwendet. Der Link
    funktioniert für alle.
room-code-both-hint = Der Link versucht zuerst diesen Computer und dann das Relay. Mit demselben Relay kann dein Gast
    auch den Code unter „Einem Spiel beitreten“ eintippen.
join-code-hint = Ein Raumcode geht auch ({ $relay }).
link-relay = Relay · { $carrier ->
    [websocket] WebSocket · { $millis }
   *[quic] { $millis }
    } ms
absence-relay = Neue Verbindung zum Relay
absence-relay-hint = Die Partie ist gespeichert und geht weiter, sobald die Verbindung steht.
relay-key-changed = Der Schlüssel dieses Relays ist nicht der bekannte, daher wurde nichts gesendet. Falls der Betreiber
    ihn ersetzt hat, füge seinen neuen Link ein.
relay-silent = Das Relay antwortet nicht. Prüfe seinen Link, und ob dein Netzwerk UDP durchlässt, oder nimm seine
    Webadresse.
relay-stopping = Das Relay wird beendet. Die Partie geht weiter, wenn es zurück ist.
denied-not-a-relay = Unter dieser Adresse wartet ein Spieler, kein Relay. Prüfe den Link des Relays.
denied-no-room = Diesen Raum gibt es im Relay nicht. Prüfe den Code, und ob der Gastgeber noch wartet.
denied-guesses = Von deiner Adresse kamen zu viele falsche Codes. Warte eine Minute.
denied-relay-full = Das Relay ist voll. Versuche es später wieder.
denied-relay-busy = Das Relay ist mit den laufenden Partien ausgelastet. Versuche es in einer Minute noch einmal.
denied-address-full = Das Relay nimmt von deiner Adresse keine weiteren Verbindungen an. Schließe zuerst ein anderes Spiel.
denied-cannot-open = Das Relay kann diesen Raum nicht öffnen. Versuche es noch einmal.
denied-name = Dein Name ist in diesem Relay vergeben. Ändere ihn, oder melde dich unter „Gegner finden“ an, wenn er dir
    gehört.
denied-queue = Zu viele Spieler warten auf eine Partie. Versuche es später wieder.
denied-banned = Der Betreiber des Relays hat diesen Spieler gesperrt.
denied-banned-for = Die Moderation hat dich gesperrt (noch { $time }). Den Grund erfährst du in der Lobby des Relays.
relay-kicked = Der Betreiber des Relays hat deine Verbindung getrennt.
club-title = Das Relay eines Vereins
club-explanation = Dieses Relay fragt nach dem Passwort seines Vereins. Auf diesem Computer brauchst du es nur einmal.
club-enter = Eintreten
link-not-a-relay = Das ist kein Link und keine Adresse eines Relays, oder es ist abgeschnitten. Kopiere noch einmal alles.
link-not-a-code = Das ist kein Raumcode. Er hat sechs Buchstaben und Ziffern.
link-code-without-relay = Das ist ein Raumcode. Wähle zuerst sein Relay unter „Gegner finden“, oder bitte um den Link.
link-is-relay = Dieser Link nennt ein Relay, kein Spiel. Füge ihn unter „Gegner finden“ ein.

## The lobby

lobby = Lobby
lobby-websocket = über WebSocket
lobby-seek = Schnelle Partie
lobby-open = Tisch eröffnen
lobby-tables = Partien
lobby-ranking = Rangliste
lobby-history = Frühere Partien
lobby-people = Spieler ({ $count })
go-lobby = Zurück zur Lobby
setup-open = Tisch eröffnen
setup-stakes = Wertung
setup-casual = Ungewertet
setup-rated = Gewertet
setup-rated-hint = Gewertet gibt es eine Uhr und keine Rücknahmen, und wer geht, verliert.
setup-rated-needs-account = Registriere dafür deinen Namen in der Lobby.
filter-all = Alle
filter-everybody = Von allen
filter-mine = Meine
page-next = Nächste Seite
page-previous = Vorige Seite
page-range = { $first }–{ $last } von { $total }
table-title = { $game } · { $first } – { $second }
table-free-seat = freier Platz
table-free-opening = Freie Eröffnung
table-sit = Setzen
table-watch = Zuschauen
table-full = Gleich geht’s los
table-heading = Tisch { $number }: { $state }
table-waiting = noch hat sich niemand dazugesetzt
table-waiting-for = { $name } ist noch nicht bereit
table-with = { $name } sitzt dir gegenüber
table-other-ready = { $name } ist bereit
table-ready = Bereit
table-stand = Aufstehen
activity = { $activity ->
    [seated] am Tisch
    [seeking] sucht
    [playing] spielt
    [watching] schaut zu
   *[free] frei
    }
player-registered = Ein registrierter Spieler.
player-guest = Ein Gast, dessen Namen jeder verwenden könnte.
player-challenge = Herausfordern
player-tell = Nachricht
player-games = Partien
player-block = Blockieren
player-unblock = Freigeben
challenge-title = { $name } herausfordern
challenge-sent = Warten auf die Antwort von { $name }
challenge-received = { $name } fordert dich heraus
challenge-declined = { $name } hat deine Herausforderung abgelehnt.
challenge-lapsed = Die Herausforderung zwischen dir und { $name } gilt nicht mehr.
whisper-to = Privat an { $name }
whisper-from = Privat von { $name }
ranking-place = { $place }. { $name }
ranking-games = { $count ->
    [one] 1 gewertete Partie
   *[other] { $count } gewertete Partien
    }
ranking-empty = Das hat noch niemand gewertet gespielt.
rating-change = Deine Wertung ist jetzt { $rating } ({ $change }).
past-games-empty = Noch wurde keine öffentliche Partie beendet.
past-game-won = { $winner } schlug { $loser }{ $reason ->
    [resigned] { " " }durch Aufgabe
    [abandoned] { " " }kampflos
    [time] { " " }auf Zeit
   *[other] { "" }
    }
past-game-drawn = { $first } und { $second } spielten remis
past-game-save = Speichern
past-game-saved = Gespeichert
account-guest = { $name } · Anmelden
account-open = Anmelden oder umbenennen
account-stand-in = Der Name { $wanted } ist hier vergeben, daher heißt du vorerst { $name }.
account-rename = Umbenennen
account-rename-hint = Ein Gast braucht nur einen Namen, den sonst niemand verwendet.
account-register = Registrieren
account-register-hint = Reserviere deinen Namen in diesem Relay, um gewertet zu spielen und dich an anderen Computern
    anzumelden. Das Passwort braucht mindestens { $shortest } Zeichen. Nimm keines, das du woanders verwendest: Das
    Relay sieht es.
account-log-in = Anmelden
account-log-in-hint = Dieser Computer bleibt angemeldet, bis du dich abmeldest.
account-log-out = Abmelden
account-change = Passwort ändern
account-change-hint = Ein neues Passwort meldet deine anderen Computer ab.
account-changed = Dein Passwort ist geändert. Deine anderen Geräte sind abgemeldet.
account-provisional = Eine Wertung mit ? beruht auf wenigen neueren Partien.
account-no-password = Gib das Passwort ein.
account-mismatch = Die beiden Passwörter sind verschieden.
account-blocked = Blockiert. Klicke einen Namen an, um ihn freizugeben:
password-field = Passwort
new-password-field = Neues Passwort
repeat-password-field = Neues Passwort wiederholen
leave-rated = Diese Partie ist gewertet: Wer geht, verliert.
lobby-replaced = Du hast diese Lobby von einem anderen Fenster oder Computer aus betreten.
lobby-lost = Die Verbindung zum Relay ist unterbrochen. Versuche es wieder, wenn sie steht.
lobby-too-fast = Das war zu viel auf einmal. Warte kurz und versuche es noch einmal.
lobby-nobody = { $name } ist nicht in der Lobby.
lobby-yourself = Das bist du.
lobby-busy = { $name } ist mit einer anderen Partie oder Herausforderung beschäftigt.
lobby-blocked = Das geht mit { $name } nicht, weil eine Seite die andere blockiert hat.
lobby-not-blocked = Du hast { $name } nicht blockiert.
lobby-too-many-blocked = Mehr Spieler kannst du nicht blockieren. Gib zuerst jemanden frei.
lobby-no-table = Dieser Tisch ist geschlossen.
lobby-table-full = An diesem Tisch sind beide Plätze besetzt.
lobby-too-many-tables = Das Relay hat keinen Platz für weitere Tische. Setz dich an einen, oder versuche es später.
lobby-nothing-to-watch = An diesem Tisch läuft keine Partie.
lobby-not-seated = Setz dich zuerst an einen Tisch.
lobby-no-challenge = Diese Herausforderung gilt nicht mehr.
lobby-rated = Eine gewertete Partie braucht zwei registrierte Spieler.
lobby-name-taken = Der Name { $name } ist vergeben. Wähle einen anderen, oder melde dich an, wenn er dir gehört.
lobby-no-account = Den Namen { $name } hat in diesem Relay niemand registriert.
lobby-wrong-password = Das Passwort ist falsch.
lobby-short-password = Ein Passwort braucht mindestens { $shortest } Zeichen.
lobby-attempts = Das waren zu viele Versuche. Warte eine Minute.
lobby-not-logged-in = Du bist nicht angemeldet.
lobby-no-game = Das Relay hat diese Partie nicht mehr.
lobby-game-gone = Diese Partie kam nicht zustande, weil jemand gegangen ist.

## Beside the board

side = { $game ->
    [tictactoe] { $color ->
        [black] X
       *[white] O
    }
    [dice] { $color ->
        [black] Erster
       *[white] Zweiter
    }
   *[other] { $color ->
        [black] Schwarz
       *[white] Weiß
    }
    }
you = Du
your-move = Dein Zug
to-move = Am Zug
time-is-short = Die Zeit wird knapp!
clock-is-running = Du bist am Zug, und diese Partie hat eine Uhr.
discs = { $count ->
    [one] 1 Stein
   *[other] { $count } Steine
    }
link-direct = direkt · { $carrier ->
    [websocket] WebSocket · { $millis }
   *[quic] { $millis }
    } ms
link-away = nicht verbunden
series-start = Runde { $round }
series-tied = Runde { $round } · Gleichstand { $score }
series-you-lead = Runde { $round } · du führst { $score }
series-leads = Runde { $round } · { $name } führt { $score }
moves = Züge
ply-offer = bietet { $point } an
ply-offering = bietet fünfte Steine an
ply-choose = { $color ->
    [black] nimmt Schwarz
   *[white] nimmt Weiß
    }
ply-claim = Foul!
ply-roll = Wurf
ply-score = +{ $points } { $row }
step-first = Zum Anfang (↑)
step-back = Einen Zug zurück (←)
step-forward = Einen Zug vor (→)
step-last = Zum letzten Zug (↓)
back-to-present = Zurück zur Partie
back-at-present = Du hast eine frühere Stellung angesehen. So steht die Partie jetzt.
replay-only = Das ist eine Aufzeichnung. Gehe sie mit den Pfeiltasten oder dem Regler durch.
take-back = Rücknahme
draw = Remis
resign = Aufgeben
leave = Verlassen
pass = Passen
claim-foul = Foul reklamieren
forced-pass = { $name } hat keinen Zug und passt
passed = { $name } hat gepasst
chat = Chat
phrase-good-luck = Viel Glück!
phrase-well-played = Gut gespielt!
phrase-thanks = Danke!
phrase-oops = Hoppla!
phrases = Kurze Sätze und Emojis
chat-unread = Chat ({ $count })
chat-field = Schreib etwas …
lobby-chat-field = Schreib etwas in die Lobby …
chat-spectator = { $name }, schaut zu
chat-strike = Aus dem Stream streichen
watching = { $count ->
    [0] Niemand schaut zu
   *[other] { $count } Zuschauer
    }

## Openings

opening-theirs = { $phase ->
    [choose] { $name } wählt eine Farbe.
    [offer] { $name } bietet fünfte Züge an. Du behältst einen davon.
    [pick] { $name } wählt, welcher fünfte Stein bleibt.
   *[place] { $name } setzt die Eröffnungssteine.
    }
step-swap2-three = Setze zwei schwarze Steine und einen weißen
step-swap2-fourth = Setze einen weißen Stein und dann einen schwarzen
step-swap2-fifth = Setze jetzt einen schwarzen Stein
step-next-stone = Der nächste Stein ist { $color ->
    [black] schwarz
   *[white] weiß
    }.
step-fair = Halte es ausgeglichen: Danach wählt dein Gegner eine Farbe.
step-place = Setze einen { $color ->
    [black] schwarzen
   *[white] weißen
    } Stein { $zone ->
    [0] auf einen beliebigen Punkt
    [1] auf die Mitte
   *[other] in das markierte Quadrat von { $zone } × { $zone }
    }
step-choose = Wähle deine Farbe
step-or-add = Weiß zieht als Nächstes. Oder setze zwei Steine dazu, und dein Gegenüber wählt.
step-or-offer = Schwarz zieht als Nächstes. Oder bleib Schwarz und biete zehn fünfte Züge an, von denen Weiß einen behält.
step-offer = Biete { $total ->
    [2] zwei
   *[other] zehn
    } fünfte Züge an
step-offer-left = Noch { $left }. Weiß behält einen. Keiner darf das Spiegelbild eines anderen sein.
step-pick = Behalte einen der nummerierten Steine
step-pick-hint = Klicke den an, den Schwarz spielen muss. Danach bist du am Zug.
take-black = Schwarz nehmen
take-white = Weiß nehmen
add-two = Zwei Steine dazusetzen
offer-ten = Zehn fünfte Züge anbieten
foul-double-three = eine Doppeldrei
foul-double-four = eine Doppelvier
foul-overline = sechs oder mehr in einer Reihe

## Dice

face-9 = 9
face-10 = 10
face-j = B
face-q = D
face-k = K
face-a = A
row-nines = Neunen
row-tens = Zehnen
row-jacks = Buben
row-queens = Damen
row-kings = Könige
row-aces = Asse
row-straight = Straße
row-full = Full House
row-poker = Poker
row-grande = Grande
row-hint-face = je { $points }
row-hint-straight = 5 in Folge: 20
row-hint-full = 3 + 2: 30
row-hint-poker = 4 gleich: 40
row-hint-grande = 5 gleich: 50
call-straight = Straße!
call-full = Full House!
call-poker = Poker!
call-grande = Grande!
dice-total = Summe
dice-kept = behalten
dice-roll = { $left ->
    [3] Würfeln
   *[other] Neu würfeln (noch { $left })
    }
dice-throws-left = { $left ->
    [0] Kein Wurf mehr
    [one] Noch 1 Wurf
   *[other] Noch { $left } Würfe
    }
dice-must-score = Wähle jetzt eine Zeile auf dem Block.
new-game = Neues Spiel
new-game-question = Ein neues Spiel beginnen?
record = Rekord!
high-scores = Bestenliste
high-scores-empty = Noch keine Ergebnisse. Wähle „An diesem Computer“ und dann Würfelpoker, allein.
high-scores-explanation = Würfelpoker, allein gespielt. Perfektes Spiel bringt im Schnitt 147,44 Punkte.
high-score-place = Platz { $place } in der Bestenliste
score-with-hints = { $name } (mit Tipps)

## Offers

accept = Annehmen
decline = Ablehnen
withdraw = Widerrufen
rematch = Revanche
other-game = Anderes Spiel
new-opponent = Neuer Gegner
go-home = Zurück zum Start
offer-received = { $kind ->
    [draw] { $name } bietet Remis an
    [takeback] { $name } möchte einen Zug zurücknehmen
   *[rematch] { $name } bietet eine Revanche an
    }
offer-other-game = { $name } schlägt { $game } vor
offer-waiting = { $kind ->
    [draw] Du hast { $name } Remis angeboten.
    [takeback] Du hast { $name } um eine Rücknahme gebeten.
   *[rematch] Du hast { $name } um eine weitere Partie gebeten.
    }
offer-accepted = { $kind ->
    [draw] Das Remis wurde angenommen.
    [takeback] Die Rücknahme wurde gewährt.
   *[rematch] Die nächste Partie wurde angenommen.
    }
offer-declined = { $kind ->
    [draw] Das Remis wurde abgelehnt.
    [takeback] Die Rücknahme wurde abgelehnt.
   *[rematch] Die nächste Partie wurde abgelehnt.
    }
offer-lapsed = { $kind ->
    [draw] Das Remisangebot gilt nicht mehr.
    [takeback] Die Bitte um Rücknahme gilt nicht mehr.
   *[rematch] Das Angebot einer Partie gilt nicht mehr.
    }

## Absences

absence-away = Warten, bis { $name } zurück ist ({ $time })
absence-awaited = Warten, bis { $name } diese Partie fortsetzt
absence-put-aside = { $name } hat die Partie vertagt
absence-put-aside-hint = Sie ist gespeichert. Beendet sie ein andermal mit „Fortsetzen“.
absence-left = { $name } ist gegangen
absence-gone = { $name } ist nicht verbunden
countdown = { $kind ->
    [start] Warten auf den Beginn: { $seconds } s
    [your-first-move] Dein erster Zug: { $seconds } s
    [their-first-move] Erster Zug von { $name }: { $seconds } s
    [your-move] Dein Zug: { $seconds } s
   *[their-move] Zug von { $name }: { $seconds } s
    }
countdown-calls-off = Danach wird die Partie abgesagt und zählt nicht.
countdown-loses = Wer bis dahin nicht gezogen hat, verliert.
called-off-in = In { $seconds } s wird die Partie abgesagt.
clock-added = Eine gewertete Partie, ein Turnier oder eine Warteschlange braucht eine Uhr, hier gilt { $clock }.
claim-in = In { $seconds } s kannst du den Sieg beanspruchen.
claim-or-wait = Du kannst weiter warten oder die Partie jetzt beenden.
claim-win = Sieg beanspruchen
fresh-link-field = Oder neuen Link einfügen, dann ⏎

## Questions

resign-question = Diese Partie aufgeben?
resign-explanation = Sie zählt für { $name } als verloren.
resign-confirm = Aufgeben
abort = Annullieren
abort-explanation = Sie hat kaum begonnen und lässt sich daher auch ohne Sieger annullieren.
draw-question = Auf Remis einigen?
draw-explanation = Beide bekommen einen halben Punkt.
draw-confirm = Remis
leave-question = Diese Partie verlassen?
leave-untimed = Sie ist gespeichert, du kannst sie ein andermal beenden.
leave-timed = Sie hat eine Uhr: Wer geht, verliert.
leave-unsaved = Sie lässt sich hier nicht speichern; wer geht, verliert sie.
leave-aborts = Sie hat kaum begonnen: Wer geht, annulliert sie, ohne Sieger.
leave-claims = { $name } ist zu lange weg: Wenn du gehst, beanspruchst du den Sieg.
leave-open = { $name } ist weg und hat keine Zeit mehr. Du verlierst nichts, wenn du gehst.
leave-and-abort = Gehen und annullieren
leave-and-claim = Gehen und Sieg beanspruchen
leave-anyway = Gehen
leave-and-lose = Gehen und verlieren
continue-later = Später fortsetzen
spectators = Zuschauer
spectators-explanation = Der Gastgeber hat einen Link für Zuschauer. Sie haben einen eigenen Chat, den die Spieler nach
    der Partie sehen.
spectator-remove = Entfernen
gallery-open = Ihren Chat schon während der Partie zeigen
gallery-agreed = Beide müssen zustimmen. { $name } hat zugestimmt.
gallery-not-agreed = Beide müssen zustimmen. { $name } hat nicht zugestimmt.

## Results

result-you-win = Du gewinnst
result-you-lose = Du verlierst
result-wins = { $name } gewinnt
result-claims = { $name } hat den Sieg beansprucht
result-draw = Remis
result-aborted = Annulliert
result-called-off = Abgesagt
result-over = Spielende
reason-line = { $game ->
    [tictactoe] Drei in einer Reihe.
   *[other] Fünf in einer Reihe.
    }
reason-score = { $margin ->
    [0] { $high } zu { $low }.
   *[other] { $high } zu { $low }, mit { $margin } { $game ->
        [reversi] { $margin ->
            [one] Stein
           *[other] Steinen
        }
       *[dice] { $margin ->
            [one] Punkt
           *[other] Punkten
        }
    } Vorsprung.
    }
reason-total = { $points } Punkte.
reason-foul = { $name } hat { $foul } gebildet, und das ist ein Foul.
reason-other = { $reason ->
    [full] Das Brett ist voll.
    [passes] Beide haben gepasst.
    [resigned] { $name } hat aufgegeben.
    [time] { $name } hat die Zeit überschritten.
    [abandoned] { $name } hat die Partie verlassen.
    [agreed] Nach Vereinbarung.
   *[aborted] Die Partie zählt nicht.
    }
reason-ruled = { $ruling ->
    [not-started] Die Partie ließ sich nicht starten. Sie zählt nicht.
    [no-first-move] Jemand ist gegangen oder hat zu lange gewartet, bevor beide gezogen hatten. Die Partie zählt nicht.
    [outage] Das Relay war ausgefallen und hat jemanden abgeschnitten, oder Turnierleitung oder Betrieb haben die Partie beendet. Sie zählt nicht.
    [absence] Das Relay hat entschieden: { $name } war zu lange weg oder hat zu lange nicht gezogen.
   *[time] Das Relay hat entschieden: { $name } hat die Zeit überschritten.
    }
reason-one-sided = Das ist ein einseitiger Anspruch und zählt nicht für die Serie.
reason-tournament = Im Turnier verliert kampflos, wer abbricht oder nicht beginnt. Ist niemand schuld, wird die
    Partie neu angesetzt.

## My games

summary-against = { $game } gegen { $name }
summary-between = { $game }, { $first } gegen { $second }
summary-alone = { $game }, { $name } allein
summary-undelivered = { $name } kennt das Ende eurer Partie noch nicht
history-empty = Jede Partie, die du spielst, wird gespeichert und steht dann hier.
history-unfinished = Nicht beendet
history-won = Gewonnen
history-lost = Verloren
history-games = Partien
history-opponents = Meine Bilanz
history-record = { $won } gewonnen · { $drawn } remis · { $lost } verloren
history-search = Namen und Datum suchen
history-reading = Partien werden erstmals geprüft: noch { $count }
history-delete = Löschen
delete-question = Diese Partie löschen?
delete-explanation = Sie verschwindet endgültig von diesem Computer, samt Chat.
delete-unfinished = Du kannst sie dann nicht mehr beenden, und dein Gegenüber kann den Sieg beanspruchen.
history-replay = Nachspielen
history-more = Mehr zeigen
history-damaged = Diese Datei lässt sich nicht öffnen und bleibt, wie sie ist

## Rules

rules = Regeln
rules-tictactoe = Ihr markiert abwechselnd ein leeres Feld. Wer zuerst drei in einer Zeile, Spalte oder Diagonale hat,
    gewinnt.
rules-tictactoe-1 = X beginnt.
rules-tictactoe-2 = Drei in einer Reihe gewinnen.
rules-tictactoe-3 = Ein volles Brett ist remis.
rules-gomoku = Ihr setzt abwechselnd einen Stein auf einen freien Schnittpunkt. Wer zuerst fünf in einer lückenlosen
    Reihe hat, waagerecht, senkrecht oder diagonal, gewinnt. Sechs oder mehr gewinnen auch, außer bei „Genau fünf“:
    Dann zählen sie nicht, und es geht weiter. Ein volles Brett ist remis.
rules-gomoku-1 = Schwarz beginnt. Die Steine kommen auf die Schnittpunkte.
rules-gomoku-2 = Eine Vier mit zwei offenen Enden ist nicht aufzuhalten.
rules-gomoku-3 = Fünf in einer Reihe gewinnen.
rules-renju = Renju ist Gomoku mit drei Verboten für Schwarz, die den Vorteil des ersten Zuges ausgleichen: Doppeldrei,
    Doppelvier und sechs oder mehr in einer Reihe. Eine Drei zählt nur, wenn ein erlaubter Zug daraus eine Vier mit
    zwei offenen Enden machen könnte. Ein Stein, der genau fünf bildet, gewinnt immer. Weiß darf alles und gewinnt auch
    mit sechs. Man darf passen, und zweimal Passen hintereinander ist remis.
rules-renju-1 = Doppeldrei: Ein Stein bildet zwei offene Dreien.
rules-renju-2 = Doppelvier: Ein Stein bildet zwei Vieren, offen oder nicht.
rules-renju-3 = Überlänge: sechs oder mehr in einer Reihe.
rules-reversi = Setze einen Stein so, dass zwischen ihm und einem anderen deiner Steine eine gerade Reihe der anderen
    Farbe liegt. Jede solche Reihe wird umgedreht, und ein Zug muss mindestens einen Stein umdrehen. Wer keinen Zug hat,
    passt. Kann niemand mehr ziehen, gewinnt, wer mehr Steine hat.
rules-reversi-1 = Schwarz beginnt. Punkte zeigen, wo du setzen darfst.
rules-reversi-2 = Der eingeschlossene Stein wird umgedreht.
rules-reversi-3 = Am Ende gewinnen die meisten Steine.
rules-dice = Wer an der Reihe ist, hat bis zu drei Würfe. Klicke dazwischen die Würfel an, die du behalten willst, oder
    drücke 1 bis 5; die Leertaste würfelt. Nach jedem Wurf kannst du die Würfel in eine freie Zeile deines Blocks
    eintragen. Eine Zeile, die sie nicht erfüllen, wird gestrichen. Nach zehn Runden gewinnt die höhere Summe; allein
    spielst du für die Bestenliste.
rules-dice-1 = Straße: 20 Punkte.
rules-dice-2 = Full House: 30 Punkte.
rules-dice-3 = Poker: 40 Punkte.
rules-scoring-title = Wertung
rules-scoring = In der eigenen Zeile zählt jede Neun 1, jede Zehn 2, jeder Bube 3, jede Dame 4, jeder König 5 und jedes
    Ass 6. Eine Straße reicht von 9 bis K oder von 10 bis A. Ein Full House sind drei gleiche und zwei andere gleiche.
    Ein Poker sind mindestens vier gleiche. Ein Grande sind fünf gleiche und bringt 50 Punkte.
rules-opening-center = Der erste Stein kommt auf die Mitte. Danach ist das Spiel frei.
rules-opening-swap2 = Eine Seite setzt zwei schwarze Steine und einen weißen, wohin sie will. Die andere nimmt dann
    Schwarz oder Weiß, oder sie setzt noch einen weißen und einen schwarzen Stein und überlässt der ersten die Wahl. In
    jedem Fall zieht danach Weiß. Weil die andere Seite wählt, lohnt sich eine ausgeglichene Stellung.
rules-opening-rif = Eine Seite setzt drei Steine: Schwarz auf die Mitte, Weiß in die mittleren 3 × 3 und Schwarz in die
    5 × 5. Die andere wählt eine Farbe. Weiß setzt den vierten Stein beliebig. Schwarz bietet zwei fünfte Steine an, die
    keine Spiegelbilder sind; Weiß behält einen und zieht.
rules-opening-taraguchi10 = Die Steine 1 bis 4 kommen auf die Mitte und in die mittleren 3 × 3, 5 × 5 und 7 × 7, und nach
    jedem wählt die andere Seite eine Farbe. Der fünfte kommt in die 9 × 9, mit einer weiteren Wahl. Statt nach dem
    vierten zu wählen, darf Schwarz zehn beliebige fünfte Steine anbieten, von denen Weiß einen behält.
rules-fouls-blocked = Die für Schwarz verbotenen Punkte tragen ein Kreuz und lassen sich nicht besetzen.
rules-fouls-lose = Nichts ist markiert. Setzt Schwarz auf einen verbotenen Punkt, verliert Schwarz sofort.
rules-fouls-claim = Nichts ist markiert. Setzt Schwarz auf einen verbotenen Punkt, gewinnt Weiß, wenn es das Foul vor dem
    nächsten Zug reklamiert. Ein Irrtum kostet nichts.

## Why a move was not made

illegal-move = Dieser Zug ist hier nicht möglich.
illegal-off-board = Dieser Punkt liegt außerhalb des Bretts.
illegal-occupied = Dieser Platz ist besetzt.
illegal-no-flips = Ein Stein muss mindestens einen der anderen Farbe umdrehen. Wähle ein Feld mit einem Punkt.
illegal-pass-in-opening = Während der Eröffnung wird nicht gepasst.
illegal-forbidden = Dort darf Schwarz nicht setzen: Das ergibt { $foul }.
illegal-not-center = Der erste Stein kommt auf die Mitte.
illegal-zone = Dieser Stein muss in das mittlere Quadrat von { $side } × { $side }.
illegal-must-choose = Wähle zuerst eine Farbe.
illegal-offered = Diesen Punkt hast du schon angeboten.
illegal-symmetric = Dieser Punkt spiegelt einen, den du schon angeboten hast. Wähle einen anderen Zug.
illegal-not-offered = Klicke einen der nummerierten Steine an.
illegal-no-foul = Der letzte Zug von Schwarz war kein Foul. Du bist weiter am Zug.
illegal-roll-first = Würfle zuerst.
illegal-nothing-to-throw = Lass einen Würfel zum Werfen übrig, oder wähle eine Zeile.
illegal-row-used = Diese Zeile ist schon ausgefüllt.
refusal-turn = Die andere Seite ist am Zug.
refusal-over = Die Partie ist vorbei.
refusal-chance = Die Würfel sind noch in der Luft.
refusal-takebacks-off = In dieser Partie gibt es keine Rücknahmen.
refusal-takeback-turn = In dieser Partie kannst du nur um eine Rücknahme bitten, wenn du am Zug bist.
refusal-takeback-nothing = Du hast keinen Zug, den du zurücknehmen könntest.
refusal-takeback-throw = Ein Wurf lässt sich nicht zurücknehmen.
refusal-abort = Die Partie ist zu weit, um sie zu annullieren.
refusal-log-full = Diese Partie hat ihre Grenze von { $limit } Schritten erreicht. Nur Aufgeben kann sie noch beenden.
refusal-garbled = Die Daten sind verstümmelt.
refusal-signature = Die Signatur ist falsch.
refusal-chain = Es folgt nicht aus den bisherigen Zügen.
refusal-hash = Es führt dort zu einer anderen Stellung als hier.
refusal-link = Sein Beitrag zum Wurf ist nicht der versprochene.
refusal-not-agreed = Das wurde nie vereinbart.
refusal-terms = Die Bedingungen sind nicht die vereinbarten.
refusal-rules-version = Es folgt einer anderen Version der Regeln. Ihr solltet beide Vis-à-vis aktualisieren.

## Settings

settings = Einstellungen
settings-general = Aussehen und Ton
settings-streaming = Streaming
settings-keys = Tasten
settings-language = Sprache
language-system = Wie das System
language-en = English
language-de = Deutsch
language-zh-cn = 简体中文
settings-theme = Farben
theme-dark = Dunkel
theme-light = Hell
theme-high-contrast = Hoher Kontrast
settings-scale = Schriftgröße
scale-hint = Schrift und Knöpfe wachsen so weit, wie das Fenster Platz hat.
settings-window = Fenster
full-screen = Vollbild
settings-animation = Animation
animation-slow = Langsam
animation-normal = Normal
animation-fast = Schnell
animation-none = Keine
settings-board = Brett
move-numbers = Zugnummern
confirm-moves = Jeden Zug bestätigen
premoves = Vorauszüge
move-dots = Punkte auf möglichen Feldern
confirm-move = { $what } spielen?
confirm-strike = { $row } streichen?
confirm-pass = Passen und keinen Stein setzen?
settings-volume = Lautstärke
mute = Ton aus
typed-move = { $text } – Enter spielt
typed-unknown = „{ $text }“ gibt es auf diesem Brett nicht. Tippe einen Buchstaben und eine Zahl, etwa c3, und drücke Enter.

## Streaming

settings-privacy = Privatsphäre
streamer-mode = Streamer-Modus
streamer-mode-hint = Der Streamer-Modus verbirgt Adressen, Links und Raumcodes; kopieren und einfügen kannst du sie
    weiterhin. Hast du ein Relay gewählt, spielt er nur darüber, damit kein Gegner deine Adresse erfährt.
mute-chat = Chat stumm
chat-muted = Der Chat der anderen ist in den Einstellungen stummgeschaltet.
alias-field = Gegner nennen …
settings-show = Fürs Publikum
stream-window = Stream-Fenster
overlay = Browserquelle
stream-chat = Chat zeigen
stream-hint = Beide zeigen die Partie ohne Bedienelemente. Nimm das Fenster „Vis-a-vis Stream“ auf, oder trage den Link
    der Browserquelle in OBS ein, um einen durchsichtigen Hintergrund zu bekommen.
settings-layout = Fensterform
layout-wide = 16:9
layout-square = Quadrat
layout-vertical = Hochkant
settings-background = Hintergrund
key-none = Wie die App
key-magenta = Magenta
key-cyan = Cyan
key-blue = Blau
color-field = #ff00ff
color-invalid = Schreibe eine Farbe als sechs Hexziffern, etwa #ff00ff.
settings-port = Port der Quelle
port-field = Port
port-invalid = Ein Port ist eine Zahl von 1 bis 65535.
overlay-copy = Link der Quelle kopieren
overlay-failed = Die Browserquelle kann Port { $port } nicht verwenden: { $cause }. Wähle in den Einstellungen einen anderen.
stream-idle = Gleich beginnt die nächste Partie
stream-last-game = Letzte Partie: { $result }
versus = gegen
look-classic = Klassisch
look-flat = Flach
look-night = Nacht
settings-look = Bretter
stream-series = Serie: { $points }
stream-points = { $points } Punkte
setup-delay = Zuschauerverzug
delay-none = Keiner
delay-detail = { $time } Verzug
relay-hidden = dein Relay
relay-numbered = Relay { $number }
link-hidden = Der Streamer-Modus verbirgt den Link. Kopieren geht.
reach-near = Das Spiel ist nur in diesem Netzwerk erreichbar.
reveal-title = Das verrät deine Adresse
reveal-copy = Wer diesen Link bekommt, erfährt die Adresse deines Computers. Schicke ihn nur jemandem, dem du vertraust.
reveal-join = Wer diese Einladung erstellt hat, sieht die Adresse deines Computers.
reveal-hint = Mit einem Relay sähe sie niemand. Wähle eines unter „Gegner finden“.
reveal-confirm = Trotzdem

## Keys

keys-tab = Tab, Umschalt+Tab, Enter
keys-tab-does = Von Knopf zu Knopf gehen und ihn drücken
keys-escape = Esc
keys-escape-does = Zurück; ein Feld oder einen Knopf verlassen; den Cursor ausblenden
keys-type = h8, Enter
keys-type-does = Einen Punkt eintippen und spielen
keys-cursor = Enter, ← → ↑ ↓, Enter
keys-cursor-does = Einen Cursor auf dem Brett zeigen, bewegen und dort setzen
keys-arrows = ← →, ↑ ↓
keys-arrows-does = Ohne Cursor: einen Zug zurück oder vor, zum Anfang oder Ende
keys-analysis = Mausrad, Leertaste, Entf, Strg+V
keys-analysis-does = In der Analyse: blättern; den besten Zug spielen; einen Versuch löschen; eine Stellung einfügen
keys-dice = 1 bis 5, Leertaste
keys-dice-does = Würfel behalten und würfeln
keys-row = Enter, ↑ ↓, Enter
keys-row-does = Eine Zeile des Blocks wählen und eintragen
keys-chat = /
keys-chat-does = In den Chat schreiben
keys-offer = Strg+Z, Strg+D
keys-offer-does = Um Rücknahme bitten; Remis anbieten
keys-answer = Strg+Y, Strg+N
keys-answer-does = Ein Angebot annehmen oder ablehnen
keys-resign = Strg+R
keys-resign-does = Aufgeben; nach der Partie eine Revanche anbieten
keys-window = F11, Strg+M, Strg+Komma
keys-window-does = Vollbild; Ton aus; Einstellungen
keys-help = ?, F1
keys-help-does = Diese Liste

## Trouble

problem-mismatch = Das andere Programm hat etwas gesendet, das sich nicht annehmen lässt. { $cause } Die letzte gemeinsame
    Stellung ist gespeichert.
problem-refused-by-peer = Das andere Programm hat abgelehnt, was dieses gesendet hat. Die letzte gemeinsame Stellung ist
    gespeichert. Prüft, ob ihr dieselbe Version habt.
problem-not-started = Die Partie hat noch nicht begonnen.
problem-still-playing = Beende zuerst diese Partie.
problem-spectating = Du schaust zu und kannst daher nicht ziehen. Mit den anderen Zuschauern kannst du chatten.
problem-unavailable = Das gibt es bei dieser Art von Spiel nicht.
problem-nothing-to-answer = Dieses Angebot gilt nicht mehr.
problem-seat-taken = Eine andere Kopie dieses Datenordners hat deinen Platz eingenommen. Spiele dort weiter.
problem-awaiting-relay = Deine Zeit ist um, außer das Relay war inzwischen ausgefallen. Es entscheidet, sobald es zurück ist.
problem-place-lost = Dein Tisch oder deine Herausforderung ist verfallen, während die Verbindung zum Relay fehlte.
problem-nothing-to-claim = Es gibt nichts zu beanspruchen.
problem-opponent-away = Dein Gegner ist nicht verbunden. Versuche es wieder, wenn er zurück ist.
problem-too-many-offers = Das waren viele Angebote. Warte ein wenig mit dem nächsten.
problem-chat-too-fast = Diese Zeile wurde nicht gesendet. Warte kurz und schreibe sie noch einmal.
problem-other-host = Dieser Link stammt von einem anderen Gastgeber. Bitte deinen Gegner um den Link dieser Partie.
problem-use-browser = { $cause } Der Link ist { $link }
problem-no-route = Die Adresse des Gastgebers ist unbekannt. Bitte um einen neuen Einladungslink und füge ihn hier ein.
problem-other-reply = Diese Antwort stammt nicht vom Gast dieses Spiels. Bitte ihn, deinen Einladungslink zu öffnen und
    die neue Antwort zu schicken.
problem-would-reveal = Der Streamer-Modus spielt nur über dein Relay, und dies würde der anderen Seite deine Adresse
    zeigen. Bitte um einen Raumcode in deinem Relay, oder schalte den Streamer-Modus aus.
problem-not-now = Die andere Seite möchte gerade nicht spielen.
problem-nothing-to-resume = Es gibt keine offene Partie zum Fortsetzen.
net-port-in-use = Port { $port } ist belegt. Schließe das andere Programm, oder starte ohne --bind.
net-listen = Dieser Computer kann nicht auf { $address } lauschen: { $cause }. Starte mit einer anderen --bind-Adresse.
net-unknown-host = Kein Computer heißt „{ $host }“. Prüfe die Schreibweise, oder bitte um einen Einladungslink.
net-no-answer = Niemand hat geantwortet. Prüfe, ob der Gastgeber noch wartet und seine Firewall Vis-à-vis durchlässt. Seid
    ihr nicht im selben Netzwerk, muss er neu einladen und „Woanders“ wählen.
net-wrong-key = Unter dieser Adresse wartet jemand anderes. Bitte um einen neuen Einladungslink.
net-update-yours = Die andere Seite hat ein neueres Vis-à-vis. Aktualisiere deines, um mit ihr zu spielen. Wer beitritt, kann auch den Web-Link des Gastgebers oder des Relays im Browser öffnen. Diese Seite hat immer die passende Version.
net-update-theirs = Die andere Seite hat ein älteres Vis-à-vis. Bitte sie, es zu aktualisieren. Wer beitritt, kann auch den Web-Link des Gastgebers oder des Relays im Browser öffnen. Diese Seite hat immer die passende Version.
net-oversized = Das andere Programm hat eine Nachricht von mehr als { $limit } Bytes gesendet und wurde getrennt.
net-garbled = Das andere Programm hat etwas Verstümmeltes gesendet und wurde getrennt.
net-lost = Die Verbindung ist abgebrochen. Versuche es noch einmal.
net-tls = Eine sichere Verbindung kam nicht zustande ({ $cause }). Prüfe die Adresse, oder bitte um einen Einladungslink.
net-http = Die Webadresse hat „{ $status }“ geantwortet. Prüfe, ob sie zu einem Relay oder einem Gastgeber führt.
denied-secret = Diese Einladung gehört nicht zu dem Spiel, das dort jetzt wartet. Bitte um einen neuen Link.
denied-used = Diese Einladung wurde schon verwendet, und das Spiel hat zwei Spieler. Bitte um einen neuen Link, oder
    schau nur zu.
denied-full = Dieses Spiel hat schon zwei Spieler. Du kannst noch fragen, ob du zuschauen darfst.
denied-declined = Der Gastgeber hat dich nicht hereingelassen. Bitte ihn um einen Einladungslink.
denied-busy = Der Gastgeber entscheidet gerade über jemand anderen. Versuche es gleich noch einmal.
denied-other-match = Der Gastgeber hat eine andere Partie offen. Bitte ihn, eure fortzusetzen.
denied-spectators = Dieses Spiel hat keinen Platz für weitere Zuschauer. Versuche es später wieder.
denied-removed = Der Gastgeber hat dich aus diesem Spiel entfernt.
link-empty = Füge zuerst einen Einladungslink ein, oder tippe die Adresse des Gastgebers.
link-truncated = Dieser Link ist abgeschnitten. Kopiere ihn noch einmal ganz.
link-mistyped = Dieser Link ist vertippt oder abgeschnitten. Kopiere ihn noch einmal ganz.
link-newer = Dieser Link stammt von einem neueren Vis-à-vis. Aktualisiere deines, um ihn zu verwenden.
link-is-reply = Das ist ein Antwortlink. Füge ihn dort ein, wo dein Spiel auf den Gast wartet.
link-not-a-reply = Das ist kein Antwortlink. Dein Gast erhält einen, der mit visavis://reply/ beginnt.
link-no-invite = Diese Webadresse enthält keine Einladung. Kopiere den ganzen Link, oder gib die Adresse eines Vereins
    unter „Gegner finden“ ein.
link-unknown = Das ist weder ein Einladungslink noch eine Adresse. Ein Link beginnt mit visavis:// oder http.
file-write = Das ließ sich nicht speichern und ist daher nicht geschehen: { $cause }. Schaffe Platz oder prüfe die Rechte
    von { $path }, und versuche es noch einmal.
file-read = { $path } lässt sich nicht lesen: { $cause }. Prüfe die Rechte.
file-bad-line = Zeile { $line } von { $path } enthält einen Fehler: { $cause }. Die Datei bleibt, damit du sie berichtigst.
file-bad-value = In Zeile { $line } von { $path } muss „{ $key }“ so lauten: { $expected }. Die Datei bleibt, damit du sie
    berichtigst.
file-encoding = { $path } ist nicht in UTF-8 (gelesen als { $encoding }) und bleibt darum, wie sie ist. Speichere sie als UTF-8.
file-not-a-match = { $name } ist keine gespeicherte Partie.
file-newer = { $name } wurde von einem neueren Vis-à-vis gespeichert. Aktualisiere, um die Datei zu öffnen.
file-corrupt = { $name } ist bei Byte { $byte } beschädigt.
file-invalid = { $name } enthält einen ungültigen Schritt. { $cause }
file-open-elsewhere = Diese Partie ist in einem anderen Fenster offen. Setze sie dort fort, oder schließe es zuerst.
file-bad-key = Der Schlüssel in { $path } ist beschädigt. Stelle ihn aus einer Sicherung wieder her, oder verschiebe ihn,
    um einen neuen zu bekommen.
file-other-key = Diese Partie wurde mit einem anderen Schlüssel gespielt und lässt sich hier nur nachspielen.
text-empty = Gib zuerst einen Namen ein.
text-too-long = Das ist zu lang. Die Grenze liegt bei { $limit } Zeichen.
text-control = Darin steckt ein unsichtbares Steuerzeichen. Tippe es noch einmal ohne.

## The computer, reviews and files

home-computer = Gegen den Computer spielen
computer-choice = Gegner
computer-name = { $level ->
    [1] Pip
    [2] Bruno
    [3] Fina
    [4] Kuro
   *[5] Sova
    }
computer-line = { $level ->
    [1] Pip ist gerade geschlüpft und übersieht vieles.
    [2] Bruno sieht, was vor seiner Nase liegt, mehr nicht.
    [3] Fina denkt ein paar Züge voraus und mag Fallen.
    [4] Kuro lauert und nutzt den ersten Fehler.
   *[5] Sova sieht fast alles und lässt nie locker.
    }
computer-next = Gegen { $name }
computer-engine = Anderes Programm
computer-command = Das Programm, ggf. mit Argumenten
computer-protocol = Es muss { $protocol } sprechen.
computer-no-command = Gib den Befehl ein, der das Programm startet. Ein Pfad mit Leerzeichen gehört in Anführungszeichen.
home-chat = Gegen meinen Chat
computer-chat = Mein Chat
chat-player = Chat
chat-channel = Twitch-Kanal
chat-channel-field = Name deines Kanals
chat-channel-hint = Abgestimmt wird mit getippten Zügen.
chat-no-channel = Gib den Namen deines Twitch-Kanals ein, wie er in dessen Adresse steht.
chat-vote = Abstimmung
chat-delay = Verzögerung
chat-link-connecting = Verbinde mit dem Chat …
chat-link-reading = Lese den Chat von { $channel }
chat-link-down = Es kommen keine Stimmen an
chat-link-unreachable = Der Chat ist nicht erreichbar. Neuer Versuch läuft; prüfe dein Netzwerk.
chat-link-untrusted = Das Zertifikat des Servers ist nicht vertrauenswürdig. Prüfe das Datum dieses Computers.
chat-link-not-let-in = Der Kanal { $channel } antwortet nicht. Prüfe seinen Namen.
votes-open = Der Chat stimmt ab: { $seconds } s
votes-last = Letzte Stimmen werden gezählt …
votes-how = Stimmt im Chat ab, etwa: { $examples }
engine-not-started = Die Engine lässt sich nicht starten: { $cause }
engine-other-game = Eine Engine kann nur Gomoku, Renju und Reversi spielen.
engine-silent = Die Engine hat { $seconds } s lang nicht geantwortet.
engine-crashed = Die Engine läuft nicht mehr.
engine-exited = Die Engine läuft nicht mehr: { $said }
engine-refused = Die Engine lehnt ab: { $answer }
engine-illegal = Die Engine antwortet „{ $answer }“, und das ist kein gültiger Zug.
engine-resigned = Die Engine gibt auf.
hint = Tipp
thinking = Denke nach …
review = Analyse
shared-invited = { $name } geht die Partie durch
shared-together = Du und { $name } teilt dieses Brett
shared-waiting = { $name } ist nicht an diesem Brett
shared-start = Gemeinsam analysieren
shared-join = Mitmachen
shared-leave = Nicht mehr teilen
edit-position = Bearbeiten
database-next = Nächste Partie
database-previous = Vorige Partie
database-empty = Keine Partie geht von hier weiter.
database-heading = In dieser Datei · Schwarz, Remis, Weiß
comment-field = Zu dieser Stellung
comment-done = Fertig
comment-write = Kommentar schreiben
editor-title = Stellung aufbauen
editor-brush = Ein Klick setzt
editor-erase = Nichts
editor-clear = Leeren
editor-reset = Anfang
editor-copy = Stellung kopieren
editor-paste = Strg+V fügt eine Stellung ein, oder die Züge, die zu ihr führen.
editor-over = In dieser Stellung kann niemand ziehen.
editor-analyze = Analysieren
review-ahead = { $name } vorn
open-title = Datei öffnen
open-explanation = Wähle eine Datei, zieh sie in dieses Fenster oder füge ihren Text ein. Zuglisten, SGF, Piskvork, GGF, PGN, WTHOR, RenjuNet, Edax-Stellungen und gespeicherte Partien lassen sich öffnen.
open-choose = Auswählen …
no-file-dialog = Der Dateidialog des Systems hat sich nicht geöffnet. Tippe stattdessen den Pfad. Unter Linux braucht der Dialog ein Desktop-Portal oder zenity.
open-field = Oder ein Pfad oder Züge wie f5 d6
open-go = Öffnen
open-game = Spiel
open-any-game = Wie in der Datei
open-reading = Lese …
open-progress = Lese … bisher { $games } Partien
open-listing = Liste auf … { $listed } von { $total } Partien
open-search = Spieler, Turniere und Ergebnisse suchen
open-found = { $found } von { $total } Partien
open-bad-game = Partie { $number } ist nicht lesbar
save-title = Diese Partie speichern
save-move-list = Zugliste
save-picture = Bild
save-field = Speicherort
save-go = Speichern
save-replace = Ersetzen
save-exists = Eine Datei dieses Namens gibt es schon.
save-ending = Wähle eines der Formate oben.
save-copy = Züge kopieren
save-copied = Kopiert.
save-done = Gespeichert.
record-not-a-file = Das ist keine Datei.
record-too-large = Eine Datei darf höchstens { $size } MiB und { $games } Partien haben.
record-unknown = Das ist keines der Formate, die sich öffnen lassen.
record-foreign = Das ist eine { $name }-Datei. Dieses Format lässt sich nicht öffnen.
record-empty = Es sind keine Partien darin.
record-bad-move = Zug { $number } ({ $text }): { $cause }
record-stops = Endet vor einem unerlaubten Zug. { $what }
record-bad-stone = Der Stein auf { $text } lässt sich nicht setzen: { $cause }
record-wrong-game = Das ist { $found }, nicht { $wanted }.
record-bad-field = { $name } kann nicht „{ $value }“ sein.
record-cut-off = Die Aufzeichnung bricht ab.
record-too-long = Die Partie ist zu lang oder ihre Varianten sind zu tief.
record-unsupported = Nicht unterstützt: { $what }
record-size = Die Brettgröße { $size } wird für dieses Spiel nicht unterstützt.
record-edited = Steine, die während einer Partie oder Eröffnung gesetzt oder entfernt werden, werden nicht unterstützt.
record-not-a-move = Das ist kein Zug.
record-out-of-turn = Die andere Seite ist am Zug.
record-too-long-to-search = Das ist keine reine Zugliste, und anderer Text wird nur bis { $size } MiB nach Zügen
    durchsucht.
record-empty-link = Der Link enthält keine Züge, und Links werden nie abgerufen.
record-unclear-game = Das sieht aus wie Reversi, ist aber von der Grundstellung aus nicht erlaubt. Ist es ein
    anderes Spiel, wähle es aus. { $what }
record-unknown-rule = Die Regel „{ $name }“ ist unbekannt. Wähle das Spiel, um die Partie trotzdem zu öffnen.
record-bad-json = Das JSON ist in Zeile { $line }, Spalte { $column } fehlerhaft.
record-drawing = Züge neben einem so gezeichneten Brett werden nicht unterstützt.
record-assumed-rule = Es ist keine bekannte Regel genannt. Gelesen als { $game } auf { $size } × { $size }.
record-assumed-black = Die Stellung sagt nicht, wer am Zug ist. Es zieht Schwarz.
record-assumed-white = Die Stellung sagt nicht, wer am Zug ist. Es zieht Weiß.
record-assumed-reason = Das Ergebnis nennt keinen Grund. Ein Sieg gilt als Aufgabe, ein Remis als vereinbart.
record-assumed-encoding = Der Text wird als { $name } gelesen. Einzelne Zeichen können falsch sein.
record-mirrored = Die Reihen werden von unten gezählt, denn nur so sind die Züge in Reversi erlaubt.
record-joined = Die Zeilen werden als eine Partie gelesen, obwohl jede eine eigene sein könnte.
record-skipped-text = Ausgelassener Text: „{ $text }“
record-skipped-points = Ausgelassene Punkte: { $text }
record-skipped-fields = Ausgelassene Angaben: { $text }
record-skipped-games = Das ist die erste von { $total } Partien. Beim Öffnen als Datei werden alle aufgeführt.
record-skipped-annotations = Einige Varianten oder Kommentare sind ausgelassen.
record-skipped-result = Das notierte Ergebnis „{ $text }“ ist ausgelassen, da die Züge nicht dazu führen.
record-missing-names = Namen fehlen, da WTHOR.JOU und WTHOR.TRN nicht beide im Ordner liegen.

## The page

page-enter = Lobby betreten
page-home = Zur Startseite
page-retry = Noch einmal versuchen
page-needs-link = Um mit dem Gastgeber dieser Seite zu spielen, öffne seinen Link oder scanne seinen Code.
spoken-pairing = { $first } gegen { $second }
page-hosts = Partie von { $name }
page-qr = Der Link als QR-Code
page-send = Senden
page-download = Partie herunterladen
page-history = Dein Schlüssel und diese Partien bleiben in diesem Browser, unter dieser Adresse. Wer die Websitedaten
    löscht, entfernt sie.
page-theme-system = Wie im System
page-sound = Ton
page-sound-on = An
page-keys = Tasten: Tab springt von Element zu Element. Auf dem Brett bewegen die Pfeile, und Enter zieht; sonst
    blättern sie durch die Züge. 1 bis 5 behalten Würfel, und / schreibt in den Chat.
spoken-board = Brett, { $size } mal { $size }
spoken-last = { $side }, der letzte Zug
spoken-offered = angebotener Stein { $number }
spoken-forbidden = für Schwarz verboten
spoken-possible = ein möglicher Zug
spoken-score = { $row }: +{ $points }
spoken-taken-back = Der Zug ist zurückgenommen
page-no-storage = Dieser Browser speichert nichts für diese Seite. Du kannst spielen, aber wer neu lädt oder den Tab
    schließt, gibt die Partie auf. Erlaube Websitedaten oder verlasse den privaten Modus, um sicherzugehen.
page-other-tab = Diese Partie ist in einem anderen Tab geöffnet. Spiel dort weiter, oder setze sie hier fort.
page-not-saved = Der Browser konnte die Partie nicht speichern ({ $cause }); der letzte Schritt ist daher nicht
    geschehen. Schaffe Platz und setze sie dann fort.
page-not-read = Der Browser konnte deine Partie gerade nicht lesen ({ $cause }). Nichts ist verloren: Versuche es
    noch einmal, oder starte den Browser neu.
page-lobby-here = Hier weitermachen
page-lobby-elsewhere = Du bist in einem anderen Tab oder auf einem anderen Gerät in der Lobby. Sie kommt hierher
    zurück, wenn du es tust.
page-may-forget = Dieser Browser vergisst dich vielleicht in ein paar Tagen, und die Fernpartie eines Gasts ist
    dann verloren. Ein Konto bewahrt sie.
page-get-account = Konto anlegen
page-how-to-play = So wird gespielt
page-share = Teilen
page-menu = Menü
page-game-gone = Dieser Browser hat diese Partie nicht mehr.
page-computer-missing = Der Computer ließ sich nicht laden. Prüfe die Verbindung und setze die Partie dann fort.
page-study-missing = Der Computer konnte nicht geladen werden. Prüfe die Verbindung, und versuche es noch einmal.
page-study-loading = Der Computer wird geladen …
page-host-silent = Der Gastgeber antwortet nicht. Prüfe, ob er noch wartet und ob du in seinem Netzwerk bist, oder
    bitte um einen neuen Link.
page-relay-silent = Das Relay antwortet nicht. Prüfe deine Verbindung, oder versuche es gleich noch einmal.
page-outdated = Diese Seite ist veraltet
page-outdated-hint = Die Gegenseite hat jetzt eine andere Version von Vis-à-vis. Lade die Seite neu, dann geht es an
    derselben Stelle weiter.
page-reload = Neu laden
page-room-gone = Diese Partie ist nicht mehr offen: Der Gastgeber ist gegangen, oder sie ist vorbei. Bitte um einen
    neuen Link.
page-name-taken = Dieser Name ist an diesem Relay vergeben. Wähle einen anderen, oder melde dich in der Lobby an, wenn
    er dir gehört.

## The club

announcement = Ankündigung
link-page = Link
link-copied-page = Der Link ist kopiert.
hours = { $count } Std.
days = { $count ->
    [one] 1 Tag
   *[other] { $count } Tage
    }
clock-days = { $count ->
    [one] 1 Tag pro Zug
   *[other] { $count } Tage pro Zug
    }
lobby-mine = Meine Partien
lobby-tournaments = Turniere
lobby-moderation = Moderation
lobby-chat = Lobby-Chat
lobby-chat-unread = Lobby-Chat ({ $count })
lobby-leave-question = Die Lobby verlassen?
lobby-leave-table = Du sitzt an einem Tisch und würdest deinen Platz aufgeben.
lobby-leave-tournament = Du spielst in einem Turnier und verlierst kampflos jede Partie, die ohne dich beginnt.
seeks-heading = Warten auf eine Partie
seeks-empty = Niemand wartet. Such eine Partie oder eröffne einen Tisch, dann stehst du hier.
tables-heading = An den Tischen
table-number = Tisch { $number }
table-clear = Anderen Platz räumen
seek-take = Spielen
seek-at-table = { $ready ->
    [true] Bereit an Tisch { $number }
   *[false] An Tisch { $number }
    }
seek-any-clock = Jede Bedenkzeit
seek-another = Spiel hinzufügen
seek-practice = Gegen den Computer
seek-practice-hint = Die Suche läuft weiter. Findet sich jemand, wird diese Partie gespeichert und die andere beginnt.
games-return = Zur Partie
games-your-move = { $others ->
    [0] Du bist gegen { $name } am Zug
   *[other] Du bist gegen { $name } am Zug, und in { $others } weiteren
    }
games-running = Deine Partie gegen { $name } läuft
games-their-move = Gegenüber am Zug
games-time-left = noch { $time }
games-stay = Eine Partie folgt deinem Konto auf jedes Gerät. Die eines Gastes und eine mit Würfeln bleiben, wo sie begonnen haben.
problem-undelivered = Dein letzter Zug ist noch nicht gesendet. Er ist gespeichert und geht hinaus, sobald du wieder in der Partie oder ihrer Lobby bist.
problem-seat-moved = Diese Partie ist auf ein anderes deiner Geräte umgezogen. Öffne sie erneut, um hier weiterzuspielen.
problem-logged-out = Dieses Gerät wurde abgemeldet, weil sich das Passwort des Kontos geändert hat. Melde dich neu an.
problem-match-forgotten = Das Relay hat diese Partie nicht mehr. Deine Kopie bleibt bei deinen gespeicherten Partien.
denied-invites = Deine Adresse oder das Relay hat die Höchstzahl an Einladungen erreicht, deren Gastgeber fort sind. Versuche es später noch einmal.
denied-logged-out = Diese Partie gehört zu einem Konto, das hier abgemeldet ist. Melde dich in der Lobby an, um sie zu spielen.
denied-seat-stays = Diese Partie kann nicht auf ein anderes Gerät umziehen, weil sie Würfel hat oder zu oft umgezogen ist. Spiele sie dort, wo du begonnen hast.
lobby-absent = { $name } ist nicht in der Lobby. Eine Herausforderung mit Tagen pro Zug würde warten.
lobby-too-many-challenges = Einer von euch oder das Relay hat die Höchstzahl offener Herausforderungen erreicht. Ziehe eine zurück oder versuche es später noch einmal.
absence-offline = Du bist offline
absence-offline-hint = Dieses Gerät hat kein Netz. Die Partie geht weiter, sobald es wieder da ist.
claim-later = In { $time } kannst du den Sieg beanspruchen.
called-off-later = In { $time } wird die Partie abgesagt.
unsent = Noch nicht gesendet
unsent-hint = Dein Zug ist gespeichert und geht hinaus, sobald es geht.
host-away = Warten auf den Gastgeber
host-away-hint = Er ist gerade fort. Die Partie beginnt, sobald er zurück ist.
invite-kept = Diese Einladung gilt eine Woche, auch wenn du gehst. Sobald sie angenommen ist, steht die Partie in der Lobby bei deinen Partien.
invite-withdraw = Einladung zurückziehen
games-unread = { $count ->
    [one] Eine neue Zeile von { $name }
   *[other] { $count } neue Zeilen von { $name }
    }
page-notifications = Benachrichtigungen
page-notify = Melden, wenn ich am Zug bin
absence-slow = { $name } ist gerade nicht da
absence-slow-hint = Das Relay führt die Uhr, du kannst also kommen und gehen, wie du willst.
absence-held-hint = Dein Gegenüber braucht erst ein Update, oder dem Relay fehlt seine Kopie der Partie. Bis dahin steht seine Uhr, höchstens 30 Tage lang.
filter-days = { $days ->
    [one] Letzte 24 Stunden
   *[other] Letzte { $days } Tage
    }
ranking-provisional = Vorläufig
ranking-provisional-hint = Diese Wertungen beruhen für einen Platz auf zu wenigen neueren Partien.
player-profile = Profil
player-account = Konto
profile-game = Spiel
profile-rating = Wertung
profile-won = Siege
profile-drawn = Remis
profile-lost = Verloren
profile-graph = { $game }: die letzten { $count } gewerteten Partien, zwischen { $low } und { $high }
profile-head-to-head = Eure Bilanz aus deiner Sicht: { $won } gewonnen, { $drawn } remis, { $lost } verloren.
whisper-answer = Antworten
whisper-read = Gelesen
whisper-kept = Die Person ist nicht da und bekommt deine Nachricht, wenn sie kommt.
player-find = Person suchen
player-find-hint = Du kannst allen schreiben, die hier ein Konto haben, auch wenn sie nicht da sind.
player-find-field = Der Name
player-find-send = Suchen
line-report = Melden
line-reported = Die Moderation wird die Zeile sehen.
line-delete = Löschen
report-by = Geschrieben um { $time }, gemeldet von { $name }
report-dismiss = Stehen lassen
reports-empty = Keine Zeile wurde gemeldet. Um bei einer Zeile oder Person einzugreifen, klick auf den Namen.
moderation-done = Erledigt.
announce-field = Eine Nachricht an alle, auch an Nachzügler
announce-send = Ankündigen
welcome-field = Die angeheftete Begrüßung, oder nichts
welcome-send = Anheften
penalty-mute = Stummschalten
penalty-ban = Sperren
penalty-title = { $ban ->
    [true] { $name } sperren
   *[false] { $name } stummschalten
    }
penalty-field = Der Grund, den die Person sieht
penalty-send = Ausführen
penalties = Stummgeschaltet und gesperrt
penalties-empty = Niemand ist stummgeschaltet oder gesperrt.
penalty-until = { $ban ->
    [true] Gesperrt bis { $time }: { $reason }
   *[false] Stummgeschaltet bis { $time }: { $reason }
    }
penalty-for-good = Vom Betreiber des Relays dauerhaft gesperrt
penalty-lift = Aufheben

## Tournaments

tournament-new = Neues Turnier
tournament-next = Weiter
tournament-create = Anlegen
tournament-needs-account = Ein Turnier anzulegen braucht ein Konto. Registriere dich oder melde dich an.
tournaments-coming = Offene Turniere
tournaments-empty = Hier gab es noch kein Turnier.
tournament-title = { $system ->
    [swiss] Turnier { $number }: { $game }, Schweizer System
   *[round-robin] Turnier { $number }: { $game }, Rundenturnier
    }
tournament-system-caption = System
tournament-system = { $system ->
    [swiss] Schweizer System
   *[round-robin] Rundenturnier
    }
tournament-system-hint = { $system ->
    [swiss] Punktgleiche treffen aufeinander, nie zweimal. Bis zu { $most } spielen mit, auch mit spätem Einstieg.
   *[round-robin] Alle treffen einmal aufeinander. Bis zu { $most } spielen mit.
    }
tournament-title-field = Ein Titel, wenn du magst
tournament-tie-break = Feinwertung
tournament-rounds = Runden
tournament-rounds-enough = Automatisch
tournament-pause = Pause
tournament-start = Beginn
tournament-on-word = Wenn ich es sage
tournament-at-time = Zu fester Zeit
tournament-players = { $count } dabei, geleitet von { $name }
tournament-awaits-word = Beginnt, wenn { $name } es sagt
tournament-starts-at = Beginn: { $time }
tournament-starts-in = Beginnt in { $time }
tournament-round = Runde { $round }
tournament-round-of = Runde { $round } von { $rounds } läuft
tournament-round-in = Runde { $round } von { $rounds } beginnt in { $time }
tournament-no-winner = Beendet, ohne Sieg
tournament-you-won = Du hast das Turnier gewonnen!
tournament-won = { $others ->
    [0] { $name } hat das Turnier gewonnen
   *[other] { $name } und { $others } weitere teilen den ersten Platz
    }
tournament-enter = Mitspielen
tournament-withdraw = Zurücktreten
tournament-withdraw-hint = Du wirst nicht mehr gepaart. Deine bisherigen Ergebnisse bleiben.
tournament-open = Ansehen
tournament-begin = Jetzt beginnen
tournament-stop = Turnier beenden
tournament-stop-hint = Es wird keine weitere Runde ausgelost. Laufende Partien werden zu Ende gespielt und zählen. Wer nicht am Brett ist, verliert kampflos.
tournament-export = Alle Partien speichern
tournament-exported = { $count ->
    [one] 1 Partie wurde geprüft und gespeichert.
   *[other] { $count } Partien wurden geprüft und gespeichert.
    }
tournament-standings = Tabelle
tournament-crosstable = Kreuztabelle
tournament-boards = Bretter
standings-place = Platz
standings-line = Nr.
standings-player = Name
standings-points = Punkte
standings-tie-break = { $name ->
    [buchholz] Buchholz
    [sonneborn-berger] S-B
    [brightwell] Brightwell
    [discs] Steine
   *[wins] Siege
    }
standings-withdrawn = { $name }, zurückgetreten
standings-tie-breaks = { $first ->
    [buchholz] Bei Gleichstand zählt Buchholz, die Summe der gegnerischen Punkte, dann Sonneborn-Berger: die Punkte der Besiegten, bei Remis zur Hälfte. Ein Freilos ist ein Punkt. Eine Runde ohne Partie zählt wie eine gegen jemanden mit den eigenen Punkten, bis zu einer Obergrenze.
    [brightwell] Bei Gleichstand zählt der Brightwell-Quotient, die eigenen Steine plus das Sechsfache der gegnerischen Punkte. Dann zählen die Steine.
    [discs] Bei Gleichstand zählen die Steine, dann der Brightwell-Quotient, der das Sechsfache der gegnerischen Punkte hinzurechnet.
   *[sonneborn-berger] Bei Gleichstand zählt Sonneborn-Berger: die Punkte der Besiegten, bei Remis zur Hälfte. Dann zählen die Siege.
    }
standings-key = Jede Runde nennt die Nummer des Gegenübers: + Sieg, = Remis, − Niederlage, f kampflos, * von der Turnierleitung entschieden, ○ Freilos.
board-result = { $basis ->
    [forfeit] { $score } kampflos
    [organizer] { $score }, von der Turnierleitung entschieden
   *[played] { $score }
    }
board-playing = Läuft
board-waiting = Noch kein Ergebnis
board-decide = Ergebnis setzen
board-decide-hint = Alle sehen, dass das deine Entscheidung ist. Eine laufende Partie endet. Keine Wertung ändert sich dadurch.

## What the club refuses

problem-banned = Die Moderation hat dich für { $time } gesperrt: { $reason }
denied-too-many-slow = Du oder das Relay habt die Grenze für Fernpartien erreicht. Beende erst eine, oder versuch es später.
lobby-no-seek = Dieses Gesuch ist vergeben oder zurückgezogen.
lobby-too-many-wishes = Du kannst auf höchstens { $most } Spiele zugleich warten.
lobby-not-owner = Nur wem der Tisch gehört, kann den anderen Platz räumen, solange dort jemand wartet.
lobby-cleared = Dein Platz an diesem Tisch wurde geräumt.
lobby-own-game = Das ist deine eigene Partie. Geh unter „Meine Partien“ zu ihr zurück.
lobby-no-running-game = Diese Partie läuft nicht mehr.
lobby-too-many-slow = Eine Seite hat die Grenze von { $most } Fernpartien erreicht.
lobby-slow-full = Das Relay hat seine Grenze für Fernpartien erreicht. Versuch es später.
lobby-no-tournament = Dieses Turnier gibt es nicht.
lobby-organizes-too-many = Du hast die Grenze von { $most } offenen Turnieren erreicht.
lobby-too-many-tournaments = Das Relay hat seine Grenze von { $most } offenen Turnieren erreicht.
lobby-bad-tournament = Ein Turnier hat 1 bis { $most } Runden, Pausen von höchstens einer Stunde und beginnt binnen 30 Tagen.
lobby-tournament-full = Das Turnier hat seine Grenze von { $most } Teilnehmenden erreicht.
lobby-entries-closed = Das Turnier nimmt niemanden mehr auf.
lobby-already-entered = Du spielst in Turnier { $number }. Tritt dort erst zurück.
lobby-not-entered = Du spielst in keinem Turnier.
lobby-not-organizer = Das kann nur die Turnierleitung.
lobby-too-few-players = Ein Turnier braucht mindestens zwei Teilnehmende.
lobby-already-begun = Das Turnier hat schon begonnen oder ist vorbei.
lobby-no-board = Diese Runde oder dieses Brett gibt es in dem Turnier nicht.
lobby-own-board = Als Turnierleitung kannst du das Ergebnis deines eigenen Bretts erst ändern, wenn du die Partie gespielt hast.
lobby-bad-tie-break = Diese Feinwertung passt nicht zu System und Spiel.
lobby-mailbox-full = { $name } hat die Grenze ungelesener Nachrichten erreicht.
lobby-muted = Die Moderation hat dich für { $time } stummgeschaltet: { $reason }
lobby-not-moderator = Das kann nur die Moderation.
lobby-operators-matter = Bei { $name } kann das nur, wer das Relay betreibt.
lobby-bad-penalty = Eine Strafe dauert eine Minute bis 30 Tage.
lobby-no-penalty = Die Moderation hat niemanden namens { $name } stummgeschaltet oder gesperrt.
lobby-longer-penalty = { $name } hat schon eine längere Strafe dieser Art. Heb sie erst auf, um sie zu verkürzen.
lobby-penalty-over = Diese Strafe ist schon vorbei.
lobby-no-line = Diese Zeile gibt es nicht mehr.
lobby-too-many-reports = Die Grenze offener Meldungen ist erreicht. Die Moderation muss sie erst ansehen.
lobby-no-player = Niemand namens { $name } hat hier ein Konto oder eine öffentliche Partie.

## Zuschauer und Kommentar

setup-guests = Wer spielt
setup-friend = Ein Freund
setup-viewers = Meine Zuschauer, reihum
queue-title = Zuschauer spielen gegen dich
queue-count = { $count ->
    [0] Niemand wartet
   *[other] { $count } in der Schlange
    }
queue-score = Gewonnen { $won } · remis { $drawn } · verloren { $lost }
queue-up-next = Als Nächstes: { $name }
queue-calling = { $name } wird aufgerufen …
queue-awaiting = Wer zuerst kommt, spielt.
queue-next = Nächster
queue-skip = Überspringen
queue-remove = Entfernen
queue-more = Die Schlange …
queue-run = Automatisch weiter
queue-open = Die Schlange ist offen
queue-once = Eine Partie pro Person
queue-qr = QR-Code im Stream
queue-scan = Scannen und mitspielen
queue-link-hint = Dieser Link bleibt von Stream zu Stream gleich und darf gezeigt werden. Wer ihn öffnet, stellt sich an.
queue-preview = { $name } spielt gegen Zuschauer
queue-join = Anstellen
queue-leave-question = Deinen Platz aufgeben?
queue-leave-hint = Wenn du wiederkommst, stellst du dich hinten an.
queue-leave = Schlange verlassen
queued-place = { $place ->
    [1] Du bist als Nächstes dran
   *[other] Du bist Nummer { $place } in der Schlange
    }
queued-hint = Dein Platz bleibt dir auch in einer anderen App. Du wirst aufgerufen, wenn du dran bist.
queued-called = Du bist dran
queued-called-hint = Antworte innerhalb von { $seconds } s, sonst wirst du übersprungen.
queued-accept = Jetzt spielen
queued-passed = Du wurdest übersprungen
queued-passed-hint = Du kannst weiter zuschauen oder dich neu anstellen.
denied-line-ended = Der Gastgeber spielt gerade nicht gegen Zuschauer. Derselbe Link gilt, wenn es weitergeht.
queued-paused = Die Schlange pausiert
queued-paused-hint = Der Gastgeber ist nicht erreichbar. Dein Platz bleibt zehn Minuten lang erhalten.
queued-elsewhere = Du hast deinen Platz in einem anderen Fenster eingenommen
queued-ended = Die Schlange ist beendet
queue-end-question = Die Schlange beenden?
queue-end-hint = Alle Wartenden verlieren ihren Platz, und der Spielstand beginnt von vorn. Dein Link bleibt gleich.
queue-end = Schlange beenden
queue-new-link = Neuer Link
queue-new-link-question = Einen neuen Link erstellen?
queue-new-link-hint = Der alte Link gilt dann nicht mehr, und alle Wartenden verlieren ihren Platz.
problem-link-changed = Deinen alten Raumcode hat inzwischen jemand anderes. Deine Schlange hat deshalb einen neuen Link.
denied-line-closed = Der Gastgeber hat die Schlange geschlossen. Zuschauen geht weiterhin.
denied-line-full = Die Schlange ist voll. Versuch es später noch einmal.
denied-has-played = Der Gastgeber spielt gegen jeden einmal, und du hattest deine Partie.
stream-analysis = Analyse
stream-evaluation = Bewertung im Stream
review-live = Zurück zur Partie (live)
marks-hint = Die rechte Maustaste zeichnet Kreise und Pfeile.
overlay-files-copy = Ordner der Dateien kopieren
overlay-files-hint = Eine Quelle aus einer der lokalen Dateien funktioniert, egal welches Programm zuerst startet.
player-accompany = Partien verfolgen
accompanying = Du verfolgst die Partien von { $name }
accompany-stop = Beenden
board-watched = Runde { $round }, Brett { $board }
board-previous = Voriges Brett
board-next = Nächstes Brett
