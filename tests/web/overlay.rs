//! The overlay, as OBS's browser sees it.

use crate::{browser::Browser, support::expect_same_position, world::Internet};

#[test]
fn the_overlay_shows_every_game_on_nothing_and_names_as_text() {
    const NAME: &str = "<img/src=x><b>Mei";
    let Some(mut internet) = Internet::new() else { return };
    let [adas, meis] = [(); 2].map(|()| internet.exposed());
    std::fs::write(adas.folder.path().join("settings.toml"), "stream_chat = true\nstreamer_mode = true").unwrap();
    let mut ada = adas.play("Ada", "host --first me --unlisted --overlay 127.0.0.1:0");
    let url = ada.expect_text("overlay", "url");
    let invite = ada.expect_text("invite", "invite");
    let mut browser = Browser::start(&adas, (1280, 720), "");
    browser.go(&url);
    let mut mei = meis.play(NAME, &format!("join {invite}"));
    expect_same_position(&mut ada, &mut mei);
    mei.type_line(&format!("say <script>x()</script> {invite}"));
    browser.wait_until(&format!(
        "document.body.innerText.includes('{NAME}') && document.body.innerText.includes('</script> •••')"
    ));
    assert_eq!(browser.evaluate("document.querySelectorAll('body img, body b, body script').length"), 0);

    for (game, mv, piece) in [
        ("", "b2", "#cell-1-1[data-piece=x]"),
        ("gomoku", "a15", "#cell-0-0[data-piece=x]"),
        ("renju", "h8", "#cell-7-7[data-piece=x]"),
        ("dice", "roll", "[data-die]"),
        ("reversi", "f5", "#cell-4-4[data-piece=x]"),
    ] {
        if !game.is_empty() {
            ada.type_line(&format!("resign\nrematch {game} --first me"));
            mei.expect("offer");
            mei.type_line("accept");
            expect_same_position(&mut ada, &mut mei);
        }
        let appears = format!("document.querySelector('{piece}') !== null");
        browser.wait_until(&format!("!({appears})"));
        ada.type_line(mv);
        expect_same_position(&mut ada, &mut mei);
        browser.wait_until(&appears);
    }
    browser.evaluate("window.stale = true; location.reload()");
    browser.wait_until("!window.stale && document.querySelectorAll('[data-piece]').length === 5");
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
