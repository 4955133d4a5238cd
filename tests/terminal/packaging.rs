//! What the packages promise to systems on which no test runs.

#[test]
fn the_relay_s_unit_waits_for_the_network_and_allows_a_socket_for_everybody() {
    let unit: Vec<&str> = include_str!("../../packaging/visavis-relay.service").lines().collect();
    for line in ["Wants=network-online.target", "After=network-online.target", "LimitNOFILE=65536"] {
        assert!(unit.contains(&line), "{line}");
    }
}

#[test]
fn the_link_handler_for_macos_opens_the_game_s_bundle() {
    let game = include_str!("../../packaging/Info.plist");
    let identifier = game.split("CFBundleIdentifier</key><string>").nth(1).unwrap().split('<').next().unwrap();
    let script = include_str!("../../packaging/links.applescript");
    assert!(script.contains(&format!("-b {identifier} --args open -- \" & quoted form of link")));
    assert!(include_str!("../../packaging/Links.plist").contains("<array><string>visavis</string></array>"));
}
