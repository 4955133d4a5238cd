//! How a browser, or a program without UDP, gets through: a router's port, the WebSocket, and HTTPS by Caddy.

use serde_json::json;

use crate::{
    CLUB, Club, Home, RELAY,
    browser::{Browser, Engine, PHONE},
    faults::wait_for_board,
    link,
    support::{Program, expect_same_position, lacks_server, visavis},
    window::{Display, wait_for},
    world::{Node, Router},
};

fn block_udp(node: &Node) {
    node.run("nft 'add table inet wall; add chain inet wall in { type filter hook input priority 0; meta l4proto udp drop; }'");
}

/// As in docs/relay.md, with a certificate from Caddy's own authority.
fn start_caddy(server: &mut Node, upstream: &str) {
    let caddyfile =
        format!("{{\nskip_install_trust\nadmin off\n}}\n11.0.0.2 {{\ntls internal\nreverse_proxy {upstream}\n}}\n");
    std::fs::write(server.folder.path().join("Caddyfile"), caddyfile).unwrap();
    server.run("rm -rf log caddy/certificates");
    server.serve("env HOME=$PWD XDG_DATA_HOME=$PWD XDG_CONFIG_HOME=$PWD caddy run", 443);
    wait_for("the certificate", || server.run("cat log").contains("certificate obtained").then_some(()));
}

#[test]
fn a_router_opens_the_tcp_port_or_the_host_is_told_that_it_has_not() {
    let Some(mut internet) = Engine::Chromium.internet() else { return };
    let meis = internet.exposed();
    let mut mei = Browser::start(&meis, PHONE, "");
    for kind in [Router::Upnp, Router::Pcp] {
        let home = internet.home(kind);
        let mut ada = home.computer.play("Ada", "host --internet --web");
        let invite = ada.expect("invite");
        assert_eq!((&invite["web_reach"], home.router.mappings()), (&json!("anywhere"), 2));
        mei.join(&invite, "Mei");
        assert_eq!(ada.expect("started")["carrier"], "websocket");
        ada.type_line("quit");
        wait_for("the ports to close", || (home.router.mappings() == 0).then_some(()));
    }
    let home = internet.home(Router::Plain);
    let invite = home.computer.play("Ada", "host --internet --web").expect("invite");
    assert_eq!(invite["web_reach"], "unreachable");
    assert!(link(&invite, "web").starts_with("http://192.168.1."), "{invite}");

    let mut server = internet.exposed();
    server.start_relay("--web 0.0.0.0:80");
    let invite = home.computer.play("Ada", "host --internet --web --relay 11.0.0.6").expect("invite");
    assert_eq!(invite["web_reach"], "relay");
    assert!(link(&invite, "web").starts_with("http://11.0.0.6/#join/"), "{invite}");
}

#[test]
fn without_udp_the_program_takes_the_websocket_and_comes_back_by_it() {
    let Some(mut club) = Club::new(RELAY) else { return };
    block_udp(&club.meis);
    let (mut ada, invite) = club.host("tictactoe --first me");
    let mut mei = club.meis.play("Mei", &format!("join {}", link(&invite, "web")));
    assert_eq!(ada.expect("started")["carrier"], "quic");
    assert_eq!(mei.expect("started")["carrier"], "websocket");
    expect_same_position(&mut ada, &mut mei);
    drop(mei);
    ada.type_line("a1");
    let mut mei = club.meis.play("Mei", "resume");
    assert_eq!(mei.expect("started")["carrier"], "websocket");
    mei.expect("position");
    expect_same_position(&mut ada, &mut mei);
    // The lobby would take her back to a game that is still running.
    mei.type_line("resign");
    ada.expect("ended");
    mei.expect("ended");
    drop((ada, mei));

    let mut mei = club.meis.play("Mei", &format!("lobby --relay {CLUB}/"));
    assert!(mei.expect_text("relay", "relay").starts_with("http://11.0.0.2:8080#"));
    mei.type_line("host reversi");
    let invite = mei.expect("invite");
    assert_eq!(invite["address"], "11.0.0.2:5555");
    assert_eq!(club.adas.play("Ada", &format!("join {}", invite["invite"])).expect("started")["carrier"], "quic");
    drop(mei);

    // A bare address is enough for one who has been there before, or where the page has the same port number.
    block_udp(&club.adas);
    let _mei = club.meis.play("Mei", &format!("seek renju --relay {CLUB}"));
    assert_eq!(club.adas.play("Ada", "seek renju").expect("started")["carrier"], "websocket");
    club.server.kill_server();
    club.server.start_relay("--web 0.0.0.0:5555");
    let _ada = club.adas.play("Ada", "seek dice --relay 11.0.0.2");
    assert_eq!(club.meis.play("Mei", "seek dice --relay 11.0.0.2").expect("started")["carrier"], "websocket");
}

#[test]
fn behind_caddy_the_page_is_https_and_limits_count_the_player_s_address() {
    if lacks_server("caddy") {
        return;
    }
    let options = "--web 127.0.0.1:8080 --public-url https://11.0.0.2 --trusted-proxy 127.0.0.1 --max-per-address 1";
    let Some(mut club) = Club::new(options) else { return };
    start_caddy(&mut club.server, "127.0.0.1:8080");
    let root = club.server.folder.path().join("caddy/pki/authorities/local/root.crt");

    club.adas.play("Ada", "host --relay https://11.0.0.2").expect_error("secure connection");
    let trusting = |node: &Node, args: &str| {
        Program::start(
            &mut node.enter(visavis(node.folder.path(), &format!("{args} --text")).env("SSL_CERT_FILE", &root)),
        )
    };
    let mut ada = trusting(&club.adas, "host tictactoe --first me --relay https://11.0.0.2 --name Ada");
    let invite = ada.expect("invite");
    assert!(link(&invite, "web").starts_with("https://11.0.0.2/#join/"), "{invite}");
    let mut mei = Browser::start(&club.meis, PHONE, "--ignore-certificate-errors");
    mei.join(&invite, "Mei");
    assert_eq!(mei.evaluate("isSecureContext"), true);
    assert_eq!(ada.expect("started")["carrier"], "websocket");
    ada.type_line("a1");
    mei.play("b2");
    trusting(&club.meis, "lobby --relay https://11.0.0.2 --name Sam").expect_error("from your address");
}

#[test]
fn a_host_behind_caddy_invites_a_browser_in_another_home_and_can_change_its_address() {
    if lacks_server("caddy") {
        return;
    }
    let Some(mut internet) = Engine::Chromium.internet() else { return };
    let [mut proxy, adas] = [(); 2].map(|()| internet.exposed());
    let meis = internet.home(Router::Plain);
    start_caddy(&mut proxy, "11.0.0.3:5556");
    let options = "tictactoe --first me --unlisted --public-url https://11.0.0.2/ada";
    let mut ada = adas.play("Ada", &format!("host {options}"));
    let invite = ada.expect("invite");
    assert!(link(&invite, "web").starts_with("https://11.0.0.2/ada/#join/"), "{invite}");
    assert_eq!(invite["web_reach"], "anywhere");
    // On another port, its links would lead to the first host.
    adas.play("Ada", &format!("host {options}")).expect_error("5556");

    let mut mei = Browser::start(&meis.computer, PHONE, "--ignore-certificate-errors");
    mei.join(&invite, "Mei");
    assert_eq!(ada.expect("started")["carrier"], "websocket");
    ada.expect("position");
    ada.type_line("a1");
    ada.expect("position");
    mei.play("b2");
    ada.expect("position");

    drop(ada);
    proxy.kill_server();
    adas.run("ip addr flush dev wan; ip addr add 11.0.0.33/24 dev wan");
    start_caddy(&mut proxy, "11.0.0.33:5556");
    let mut ada = adas.play("Ada", "resume");
    assert!(link(&ada.expect("invite"), "web_watch").starts_with("https://11.0.0.2/ada/#watch/"));
    ada.type_line("a2");
    mei.find("#cell-a2.black");
    mei.reload();
    mei.play("c2");
    wait_for_board(&mut ada, 1, "xoo");
}

#[test]
fn the_window_takes_a_public_url_and_remembers_it() {
    let Some(home) = Home::new() else { return };
    let display = Display::new(1280, 720);
    let command = display.unbound_command(home.adas.folder.path(), "--name Ada --stun none");
    let mut ada = display.open(&mut home.adas.enter(&command));
    display.click("home-host setup-invite public-url-field");
    display.paste("https://ada.example/play/");
    display.read("TCP port 5556");
    display.shoot("public-url");
    display.click("where-far");
    let invite = ada.expect("invite");
    assert!(link(&invite, "web").starts_with("https://ada.example/play/#join/"), "{invite}");
    let line = r#"public_url = "https://ada.example/play""#;
    wait_for(line, || home.adas.run("cat settings.toml || true").contains(line).then_some(()));
}
