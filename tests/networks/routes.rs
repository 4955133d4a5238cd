//! Each kind of network, in the terminal.

use std::time::Instant;

use crate::{
    HOST, begin, finish, play, quit,
    support::{Program, expect_same_position},
    window::wait_for,
    world::{Internet, Node, Router, SERVER},
};

/// The guest follows the invite, and the host pastes their reply.
fn exchange_links(ada: &Node, mei: &Node, options: &str) -> (Program, Program) {
    let mut host = ada.play("Ada", &format!("{HOST} {options}"));
    let (invite, since) = (host.expect("invite"), Instant::now());
    let mut guest = mei.play("Mei", &format!("join {} {options}", invite["invite"]));
    let reply = guest.expect("reply");
    println!(
        "host {}, guest {}: a reply link after {:.1} s",
        invite["reach"],
        reply["reach"],
        since.elapsed().as_secs_f32()
    );
    host.type_line(&format!("reply {}", reply["reply"]));
    (host, guest)
}

#[test]
fn one_network_by_discovery() {
    let Some(mut internet) = Internet::new() else { return };
    let home = internet.home(Router::Plain);
    let [mei, sam] = [50, 51].map(|number| home.router.computer(number));
    let (mut unlisted, mut host) =
        (sam.play("Sam", "host reversi --unlisted"), home.computer.play("Adä", "host --first me"));
    assert!(unlisted.expect("invite")["listed"] == false && host.expect("invite")["listed"] == true);
    let since = Instant::now();
    let found = mei.play("Mei", "nearby").expect("nearby");
    assert_eq!((&found["host"], &found["game"]), (&"Adä".into(), &"tictactoe".into()));
    let mut guest = mei.play("Mei", &format!("join {}", found["address"]));
    assert_eq!(host.expect("offer")["words"], guest.expect("knocking")["words"]);
    host.type_line("accept");
    begin("one network", since, "direct", &mut host, &mut guest);
    finish(&mut host, &mut guest);
    assert_eq!(mei.run(&format!("'{}' nearby --json", env!("CARGO_BIN_EXE_visavis"))), "");
}

#[test]
fn a_router_opens_a_port_and_closes_it_afterward() {
    for (name, kind) in [("UPnP", Router::Upnp), ("PCP", Router::Pcp), ("NAT-PMP", Router::NatPmp)] {
        let Some(mut internet) = Internet::new() else { return };
        let (ada, mei, since) = (internet.home(kind), internet.home(Router::Randomizing), Instant::now());
        let mut host = ada.computer.play("Ada", HOST);
        let invite = host.expect("invite");
        println!(
            "{name}: an invite of {} characters after {:.1} s",
            invite["invite"].to_string().len() - 2,
            since.elapsed().as_secs_f32()
        );
        assert_eq!((invite["reach"].as_str(), ada.router.mappings()), (Some("mapped"), 1));
        if kind == Router::Pcp {
            wait_for("three renewals", || {
                (ada.router.run("cat log").matches("PCP MAP: added").count() > 3).then_some(())
            });
        }
        let (since, mut guest) = (Instant::now(), mei.computer.play("Mei", &format!("join {}", invite["invite"])));
        begin(name, since, "direct", &mut host, &mut guest);
        finish(&mut host, &mut guest);
        quit(host);
        assert_eq!(ada.router.mappings(), 0);
    }
}

#[test]
fn only_the_router_is_believed_and_a_late_one_is_asked_again() {
    let Some(mut internet) = Internet::new() else { return };
    let mut home = internet.home(Router::Plain);
    let mut rude = home.router.computer(66);
    rude.run(
        "ip link add name wan up type veth peer name end; ip link set end up; ip addr add 11.6.6.6/24 dev wan
        nft add table inet filter
        for chain in '' prerouting_ postrouting_; do nft add chain inet filter ${chain}miniupnpd; done",
    );
    rude.start_mapping(Router::Upnp, "eth");
    let mut host = home.computer.play("Ada", &format!("{HOST} --web"));
    assert_eq!(host.expect("invite")["reach"], "filtered");
    assert!(rude.run("cat log").contains("M-SEARCH from 192.168.1.12"));

    home.router.start_mapping(Router::Upnp, "lan");
    let is_open = |invite: serde_json::Value| invite["reach"] == "mapped" && invite["web_reach"] == "anywhere";
    while !is_open(host.expect("invite")) {}
    assert_eq!((home.router.mappings(), rude.mappings()), (2, 0));
}

#[test]
fn the_address_that_is_given_out_is_of_an_interface_that_leads_somewhere() {
    let Some(mut internet) = Internet::new() else { return };
    let (mut ada, home) = (internet.exposed(), internet.home(Router::Plain));
    let relay = |node: &mut Node| {
        node.start_relay("");
        wait_for("the relay's link", || Some(node.run("cat log")).filter(|log| log.contains(":5555#")))
    };
    ada.run(
        "ip link del wan
        ip link add name docker0 up type veth peer name loose; ip addr add 172.17.0.1/16 dev docker0
        ip link add name lan up type veth peer name end; ip link set end up; ip addr add 10.0.0.7/24 dev lan",
    );
    wait_for("the cable", || ada.run("ip link show lan").contains("state UP").then_some(()));
    assert!(ada.play("Ada", "host --unlisted").expect_text("invite", "address").starts_with("10.0.0.7:"));
    assert!(relay(&mut ada).contains("10.0.0.7:5555#"));

    // An address without a router is listed first.
    let mut mei = home.computer;
    mei.run(
        "ip addr add 172.17.0.1/16 dev eth; ip addr del 192.168.1.13/24 dev eth; ip addr add 192.168.1.13/24 dev eth
        ip route replace default via 192.168.1.1",
    );
    assert!(relay(&mut mei).contains("192.168.1.13:5555#"));
}

#[test]
fn two_plain_routers_by_reply_link_and_again_without_any_link() {
    let Some(mut internet) = Internet::new() else { return };
    let (ada, mei) = (internet.home(Router::Plain), internet.home(Router::Plain));
    let (mut host, mut guest) = exchange_links(&ada.computer, &mei.computer, "");
    begin("two plain routers", Instant::now(), "direct", &mut host, &mut guest);
    play(&mut host, &mut guest, "c3 c1");

    // A router that has forgotten the connection lets it through again only if both sides dial.
    let set_line = |state: &str| [&ada, &mei].map(|home| home.router.run(&format!("ip link set wan {state}")));
    set_line("down");
    assert!([&mut host, &mut guest].into_iter().all(|player| player.expect("link")["state"] == "lost"));
    set_line("up");
    let since = Instant::now();
    assert!([&mut host, &mut guest].into_iter().all(|player| player.expect("link")["state"] == "restored"));
    println!("after a dropout: {:.1} s", since.elapsed().as_secs_f32());

    drop((host, guest));
    set_line("down");
    set_line("up");
    let (mut host, mut guest) = (ada.computer.play("Ada", "resume"), mei.computer.play("Mei", "resume"));
    expect_same_position(&mut host, &mut guest);
    finish(&mut host, &mut guest);

    [host, guest].into_iter().for_each(quit);
    set_line("down");
    set_line("up");
    let (since, mut host, mut guest) =
        (Instant::now(), ada.computer.play("Ada", "again mei"), mei.computer.play("Mei", "again"));
    begin("play again", since, "direct", &mut host, &mut guest);
    finish(&mut host, &mut guest);
}

#[test]
fn only_the_guest_is_reachable() {
    let Some(mut internet) = Internet::new() else { return };
    let (ada, exposed, home) = (internet.home(Router::Randomizing), internet.exposed(), internet.home(Router::Upnp));
    for mei in [&exposed, &home.computer] {
        let (mut host, mut guest) = exchange_links(&ada.computer, mei, "");
        begin("only the guest", Instant::now(), "direct", &mut host, &mut guest);
        finish(&mut host, &mut guest);
    }
}

#[test]
fn ipv6_with_a_firewall_on_both_sides() {
    let Some(mut internet) = Internet::new() else { return };
    let (ada, mei) = (internet.home(Router::Ipv6), internet.home(Router::Ipv6));
    let (mut host, mut guest) = exchange_links(&ada.computer, &mei.computer, "--stun none");
    begin("IPv6", Instant::now(), "direct", &mut host, &mut guest);
    finish(&mut host, &mut guest);
}

#[test]
fn two_randomizing_routers_get_advice_and_then_a_relay() {
    let Some(mut internet) = Internet::new() else { return };
    let (ada, mei, since) = (internet.home(Router::Randomizing), internet.home(Router::Randomizing), Instant::now());
    let (host, guest) = exchange_links(&ada.computer, &mei.computer, "");
    for mut player in [guest, host] {
        let advice = player.expect_text("error", "message");
        assert!(advice.contains("symmetric NAT") && advice.contains("relay"), "{advice}");
        println!("advice {:.1} s after hosting began", since.elapsed().as_secs_f32());
    }

    let mut host = ada.computer.play("Ada", &format!("{HOST} --relay {}", internet.start_relay()));
    let (invite, since) = (host.expect("invite"), Instant::now());
    let mut guest = mei.computer.play("Mei", &format!("join {}", invite["invite"]));
    begin("two randomizing routers", since, "relay", &mut host, &mut guest);
    finish(&mut host, &mut guest);

    [host, guest].into_iter().for_each(quit);
    let mut host = ada.computer.play("Ada", "again");
    host.expect_error("Mei");
    let mut guest = mei.computer.play("Mei", "again");
    assert_eq!(host.expect("offer")["kind"], "challenge");
    host.type_line("accept");
    expect_same_position(&mut host, &mut guest);
}

#[test]
fn a_network_that_blocks_udp_is_named_and_a_stranger_s_reply_refused() {
    let Some(mut internet) = Internet::new() else { return };
    let (ada, mei) = (internet.home(Router::Plain), internet.home(Router::Plain));
    mei.router.run("nft insert rule inet filter forward meta l4proto udp drop");
    let mut host = ada.computer.play("Ada", HOST);
    let invite = host.expect("invite");
    let mut guest = mei.computer.play("Mei", &format!("join {}", invite["invite"]));
    let reply = guest.expect_text("reply", "reply");
    host.type_line(&format!("reply {}", invite["invite"]));
    host.expect_error("not a reply link");
    let mut stranger = mei.computer.play("Mei", "host");
    stranger.type_line(&reply);
    stranger.expect_error("not from this game's guest");
    host.type_line(&reply);
    host.expect_error("your friend's network seems to block UDP");
    guest.expect_error("your network seems to block UDP");
}

#[test]
fn nothing_is_sent_unasked_or_from_loopback() {
    let Some(mut internet) = Internet::new() else { return };
    let home = internet.home(Router::Upnp);
    home.computer.run(
        "nft 'add table ip watch; add chain ip watch out { type filter hook output priority 0; }; \
         add rule ip watch out oifname != lo counter'",
    );
    let is_silent = || home.computer.run("nft list table ip watch").contains("packets 0 ");
    let mut host = home.computer.play("Ada", &format!("{HOST} --bind 127.0.0.1:0 --stun {SERVER}"));
    let mut guest = home.computer.play("Mei", &format!("join {}", host.expect("invite")["invite"]));
    expect_same_position(&mut host, &mut guest);
    finish(&mut host, &mut guest);
    for args in ["host --bind 127.0.0.1:0", "host --unlisted"] {
        let mut host = home.computer.play("Sam", args);
        assert_eq!(host.expect("invite")["listed"], false);
        quit(host);
    }
    assert!(home.computer.play("Sam", "nearby --bind 127.0.0.1").child.wait().unwrap().success());
    assert!(is_silent());
    home.computer.play("Sam", HOST).expect("invite");
    assert!(!is_silent());
}

#[test]
fn a_guest_without_a_network_is_told_so_and_cannot_claim() {
    let Some(mut internet) = Internet::new() else { return };
    let home = internet.home(Router::Plain);
    let meis = home.router.computer(50);
    let mut host = home.computer.play("Ada", "host --first me --clock 5+0");
    let mut guest = meis.play("Mei", &format!("join {}", host.expect("invite")["invite"]));
    expect_same_position(&mut host, &mut guest);
    play(&mut host, &mut guest, "c1 c2");
    meis.run("ip link set eth down");
    while guest.expect("link")["cause"] != "offline" {}
    guest.type_line("claim");
    guest.expect_error("nothing to claim");
    meis.run("ip link set eth up");
    while guest.expect("link")["state"] != "restored" {}
    finish(&mut host, &mut guest);
}
