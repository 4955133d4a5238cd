//! The overlay, as OBS's browser sees it.

use crate::{
    browser::{Browser, Engine},
    support::{Program, expect_same_position},
    window::{Display, wait_for},
};

const WIDE: (u32, u32) = (1280, 720);

#[test]
fn the_overlay_shows_every_game_on_nothing_and_names_as_text() {
    const NAME: &str = "<img/src=x><b>Mei";
    let Some(mut internet) = Engine::Chromium.internet() else { return };
    let [adas, meis] = [(); 2].map(|()| internet.exposed());
    let settings = "stream_chat = true\nstreamer_mode = true\nlanguage = 'de'";
    std::fs::write(adas.folder.path().join("settings.toml"), settings).unwrap();
    let mut ada = adas.play("Ada", "host --first me --unlisted --overlay 127.0.0.1:0");
    let url = ada.expect_text("overlay", "url");
    let invite = ada.expect_text("invite", "invite");
    let mut browser = Browser::start(&adas, WIDE, "");
    browser.go(&url);
    let mut mei = meis.play(NAME, &format!("join {invite}"));
    expect_same_position(&mut ada, &mut mei);
    mei.type_line(&format!("say <script>x()</script> {invite}"));
    browser.wait_until(&format!(
        "document.body.innerText.includes('{NAME}') && document.body.innerText.includes('</script> •••')"
    ));
    assert_eq!(browser.evaluate("document.querySelectorAll('body img, body script').length"), 0);

    for (game, moves, piece, words) in [
        ("", "b2", "#cell-b2.black", ["Ada", "Ohne Uhr"]),
        ("gomoku --clock 5+3", "a15", "#cell-a15.black", ["15", "5:00"]),
        ("renju --opening rif", "h8 h9 h10", "#cell-h9.white", ["Renju", "Serie: 2"]),
        ("dice", "roll", ".die.ivory", ["Würfelpoker", "0 Punkte"]),
        ("reversi", "f5", "#cell-e5.black", ["4 Steine", "Serie: 4"]),
    ] {
        if !game.is_empty() {
            ada.type_line("resign");
            browser.read("#caption", "gewinnt");
            ada.type_line(&format!("rematch {game} --first me"));
            mei.expect("offer");
            mei.type_line("accept");
            expect_same_position(&mut ada, &mut mei);
        }
        let appears = format!("document.querySelector('{piece}') !== null");
        browser.wait_until(&format!("!({appears})"));
        for mv in moves.split(' ') {
            ada.type_line(mv);
            expect_same_position(&mut ada, &mut mei);
        }
        browser.wait_until(&appears);
        for part in words {
            browser.read("main", part);
        }
        if game.starts_with("renju") {
            offer_fifth_stones(&mut ada, &mut mei, &mut browser);
        }
        browser.shoot(&format!("overlay-{}", game.split(' ').next().unwrap()));
    }
    browser.evaluate("window.stale = true; location.reload()");
    browser.wait_until("!window.stale && document.querySelectorAll('.cell.black, .cell.white').length === 5");
    let picture = browser.screenshot_on_nothing();
    let is_felt = |pixel: &&image::Rgba<u8>| pixel[3] == 255 && pixel[1] > 100 && pixel[0] < 50;
    assert!(picture.get_pixel(1, 1)[3] == 0 && picture.pixels().filter(is_felt).count() > picture.pixels().len() / 5);

    let address = url.trim_start_matches("http://").trim_end_matches('/');
    for (request, host, status) in
        [("GET /", "localhost", "200"), ("GET /events", "rebound.example", "403"), ("POST /", address, "405")]
    {
        let request = format!("{request} HTTP/1.1\\r\\nHost: {host}\\r\\nConnection: close\\r\\n\\r\\n");
        let answer = adas.run(&format!("printf '{request}' | nc {}", address.replace(':', " ")));
        assert_eq!(answer.split(' ').nth(1), Some(status), "{request} {host}");
    }
    meis.play("Mei", "play --overlay 0.0.0.0:0").expect_error("loopback");
}

/// After three stones of the RIF opening.
fn offer_fifth_stones(ada: &mut Program, mei: &mut Program, browser: &mut Browser) {
    for mv in ["white", "g7"] {
        mei.type_line(mv);
        expect_same_position(ada, mei);
    }
    ada.type_line("k8");
    expect_same_position(ada, mei);
    browser.read("#stage", "5");
    browser.read("#cell-k8", "1");
    assert_eq!(browser.evaluate("document.querySelectorAll('.star').length"), 5);
}

#[test]
fn a_local_file_works_whichever_starts_first_and_takes_custom_css() {
    let Some(mut internet) = Engine::Chromium.internet() else { return };
    let adas = internet.exposed();
    std::fs::write(adas.folder.path().join("settings.toml"), "stream_chat = true").unwrap();
    let start = || {
        let mut ada = adas.play("Ada", "play reversi --overlay 127.0.0.1:5558");
        ada.expect("overlay");
        ada.expect("position");
        ada
    };
    let file = |part: &str| format!("file://{}/obs/{part}.html", adas.folder.path().display());
    let shown =
        "[...document.querySelectorAll('.part')].filter(part => part.checkVisibility()).map(part => part.id).join()";
    let mut browser = Browser::start(&adas, WIDE, "");

    let ada = start();
    // Two players at one computer have no chat.
    for (part, ids) in [("chat", ""), ("board", "stage"), ("players", "far,near,caption")] {
        browser.go(&file(part));
        browser.wait_until(&format!("document.documentElement.dataset.part === '{part}' && {shown} === '{ids}'"));
        browser.shoot(&format!("overlay-{part}"));
    }
    drop(ada);
    browser.wait_until(&format!("{shown} === ''"));
    browser.go(&file("all"));
    browser.wait_until("location.protocol === 'file:' && document.readyState === 'complete'");
    let ada = start();
    browser.find("#cell-d5.black");

    // In this way OBS adds its Custom CSS.
    browser.evaluate(
        "const style = document.createElement('style');
        style.innerHTML = ':root { --panel: rgb(1, 2, 3) }';
        document.querySelector('head').appendChild(style); true",
    );
    let is_styled = "[...document.querySelectorAll('#near')].some(card => getComputedStyle(card).backgroundColor === 'rgb(1, 2, 3)')";
    browser.wait_until(is_styled);
    drop(ada);
    browser.wait_until(&format!("{shown} === ''"));
    let _ada = start();
    browser.wait_until(is_styled);
}

#[test]
fn a_commentators_steps_marks_and_review_reach_the_stream_and_not_the_players() {
    let Some(mut internet) = Engine::Chromium.internet() else { return };
    let [adas, meis, sams] = [(); 3].map(|()| internet.exposed());
    let mut ada = adas.play("Ada", "host reversi --first me --unlisted --clock 10+5");
    let invite = ada.expect("invite");
    let mut mei = meis.play("Mei", &format!("join {}", invite["invite"]));
    expect_same_position(&mut ada, &mut mei);
    let display = Display::new(2560, 960);
    let args = format!("watch {} --name Sam --stream --overlay 127.0.0.1:5558", invite["watch"]);
    let mut sam = display.open(&mut sams.enter(&display.unbound_command(sams.folder.path(), &args)));
    display.xdotool("search --name Stream windowmove 1280 0");
    sam.expect("position");
    let mut browser = Browser::start(&sams, WIDE, "");
    browser.go("http://127.0.0.1:5558/");
    let mut play = |mv: &str| {
        if ada.position["your_turn"] == true { &mut ada } else { &mut mei }.type_line(mv);
        expect_same_position(&mut ada, &mut mei)
    };
    let both_show = |browser: &mut Browser, selector: &str, words: &str| {
        browser.find(selector);
        browser.read("#caption", words);
        wait_for(words, || display.read_probe("-stream").contains(words).then_some(()));
    };
    play("f5");
    play("d6");
    both_show(&mut browser, "main:not(.analysis) #cell-d6.white", "Reversi");

    display.xdotool("key Left");
    both_show(&mut browser, ".analysis #cell-d6:not(.white)", "Move 1 of 2");
    let [from, to] = [(2.5, 2.5), (5.5, 5.5)].map(|(right, down)| display.on_board(8, right, down));
    display
        .xdotool(&format!("mousemove {} {} mousedown 3 mousemove {} {} mouseup 3 click 3", from.0, from.1, to.0, to.1));
    browser.find(".mark polygon");
    both_show(&mut browser, ".mark circle", "Analysis");
    display.click("review-live");
    both_show(&mut browser, "main:not(.analysis) #cell-d6.white", "Reversi");
    assert!(!browser.has(".mark"));

    display.click("review");
    display.find("review-live");
    both_show(&mut browser, ".analysis #cell-d6.white", "Move 2 of 2");
    display.click_at(display.on_board(8, 2.5, 4.5));
    both_show(&mut browser, ".analysis #cell-c5.black", "Trying C5");
    // The bar has the discs, or else each side's chance in percent.
    let bar = "[...document.querySelectorAll('#chance span')].reduce((sum, it) => sum + Number(it.textContent), 0)";
    assert_eq!(browser.evaluate(bar), 7);
    display.click("stream-evaluation");
    browser.wait_until(&format!("{bar} === 100"));
    browser.shoot("commentary-overlay");
    display.shoot("commentary");

    // The game has gone on meanwhile, from where it was.
    assert_eq!(play("c3")["board"][4], "...oxx..");
    assert!(!browser.has("#cell-c3.black"));
    display.click("review-live");
    both_show(&mut browser, "main:not(.analysis) #cell-c3.black", "Reversi");
    assert_eq!(browser.evaluate(bar), 7);
    browser.shoot("live-overlay");
    display.shoot("live");
}
