use std::{net::SocketAddr, sync::Arc};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use visavis_client::Plan;
use visavis_protocol::{Invite, Purpose, RoomCode, Target};
use visavis_session::{Event, Invitation};
use visavis_table::PublicKey;

use super::Secrets;

fn invite(code: RoomCode, addresses: Vec<SocketAddr>, key: [u8; 32]) -> Invite {
    Invite { purpose: Purpose::Join, key: PublicKey(key), secret: code.into(), addresses, detour: None, reach: None }
}

fn hosting(invite: &Invite) -> Secrets {
    let mut secrets = Secrets::default();
    secrets.hear(&Event::Hosting(Arc::new(Invitation::new(invite.clone(), invite.clone(), invite.addresses[0]))));
    secrets
}

fn usual() -> Secrets {
    let addresses = ["203.0.113.7:5556", "10.0.0.1:5556", "127.0.0.1:5556"].map(|it| it.parse().unwrap());
    hosting(&invite("P73-FMJ".parse().unwrap(), addresses.into(), [0; 32]))
}

#[track_caller]
fn assert_hidden(secrets: &Secrets, before: &str, secret: &str, after: &str) {
    let dots = "•".repeat(secret.chars().count());
    assert_eq!(secrets.redact(&format!("{before}{secret}{after}")), format!("{before}{dots}{after}"), "{secret}");
}

#[test]
fn anybodys_links_addresses_and_codes_are_hidden() {
    let secrets = Secrets::default();
    for secret in [
        "discord.gg/abcd",
        "www.evil.com/free",
        "EVIL.COM",
        "discord . gg/abcd",
        "evil[.]com",
        "ｅｖｉｌ．ｃｏｍ",
        "evil.c\u{200b}om",
        "еvil.соm",
        "https://bücher.example/straße",
        "https://例子.测试/五",
        "HTTP://club.example/#join/abc",
        "VISAVIS://join/abc",
        "club.example:5555",
        "localhost:5555",
        "192.0.2.1",
        "192.0.2.1:5556",
        "203 . 0 . 113 . 7",
        "203(.)0(.)113(.)7",
        "2001:db8::1",
        "k7m-4qx",
        "K7M4QX",
        "9pt fkg",
        "9 p t f k g",
        "9P – TF'KG",
        "THE-MED",
        &"ab2".repeat(8),
    ] {
        assert_hidden(&secrets, "五 “", secret, "”, yes");
        assert_hidden(&secrets, "", secret, "");
    }
    for (before, secret, after) in [
        ("ip-", "203.0.113.7", ""),
        ("[", "203.0.113.7", "]"),
        ("[", "2001:db8::1]:5556", ""),
        ("code", "P73-FMJ", "now"),
        ("see...", "discord.gg/abcd", " now"),
        ("_/", "evil.com", "_"),
        ("ada@", "evil.com", "."),
    ] {
        assert_hidden(&secrets, before, secret, after);
    }
    let link = invite(RoomCode::random(), Vec::new(), [7; 32]).to_string();
    let torn: Vec<String> = link.chars().map(String::from).collect();
    assert_hidden(&secrets, "at ", &torn.join(" "), " please");
}

#[test]
fn ordinary_chat_clocks_and_scores_stay() {
    for text in [
        "visavis://join/…",
        "1:00:00 0:09.9 2026-12-25 14:30 31.12.2026 5+3 15 × 15 147.44",
        "1:00:01",
        "21:00:01",
        "34-36 gg",
        "334-367",
        "d3 c4 e6, or D3-C4-E6, or d3c4e6",
        "f5d6c3d3c4f4f6f3e6e7d7g6",
        "gg 4 the win",
        "hey - the THEMED man",
        "Taraguchi-10 h8 1-3 #ff00ff :: a:b",
        "Good game. So close. It was fun (really). No rematch?",
        "well.done, z.B. game.sgf and settings.toml, v1.2.3",
        "1. 2. 3. 4. go... 3... 2... 1... 0",
        "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa",
        "好棋。再来一局？",
        "Won 10 · Drawn 0 · Lost 0 · 1 in line",
    ] {
        assert_eq!(usual().redact(text), text);
    }
}

#[test]
fn a_secret_in_use_is_found_among_words_and_in_pieces() {
    assert_hidden(&usual(), "it is ", "203 punkt 0 punkt 113 punkt 7", "");
    assert_hidden(&usual(), "x", "2O3 O ll3 7", "x");
    assert_hidden(&usual(), "code", "р73 的 fmj", "ok");
    let invite = invite("P73-FMJ".parse().unwrap(), Vec::new(), [7; 32]);
    let mut guests = Secrets::default();
    guests.add_plan(&Plan::Join(Target::Invite(invite.clone())));
    assert_hidden(&guests, "first ", &invite.to_string()[30..42], " …");
    assert_hidden(&guests, "code", "p73fmj", "");
}

/// In any case and width, with anything but letters and digits in between.
fn decorate(secret: &str, rng: &mut StdRng) -> String {
    let signs: Vec<char> = " .,;-_/\\|*+~'\"()[]<>#!?–·•。、«»×\u{a0}\u{200b}\u{301}\u{fe0f}😀".chars().collect();
    let mut decorated = String::new();
    for letter in secret.chars().filter(char::is_ascii_alphanumeric) {
        let letter = if rng.random() { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() };
        let wide = char::from_u32(u32::from(letter) + 0xfee0).unwrap();
        decorated.push(if rng.random_ratio(1, 8) { wide } else { letter });
        for _ in 0..rng.random_range(0..3) {
            decorated.extend(signs.choose(rng));
        }
    }
    decorated
}

#[test]
fn no_decoration_hides_a_secret_in_use() {
    for seed in 0..500 {
        let rng = &mut StdRng::seed_from_u64(seed);
        let code: RoomCode = rng.random();
        let addresses: Vec<SocketAddr> =
            vec![(rng.random::<[u8; 4]>(), 5556).into(), (rng.random::<[u16; 8]>(), 5556).into()];
        let invite = invite(code, addresses.clone(), rng.random());
        let secrets = hosting(&invite);
        let body = invite.to_string().split_off("visavis://join/".len());
        for secret in [code.to_string(), addresses[0].ip().to_string(), addresses[1].ip().to_string(), body] {
            let [before, after] = [(); 2].map(|()| *["", "code", "ip-", "7", "五", "see ["].choose(rng).unwrap());
            let decorated = decorate(&secret, rng);
            let shown = secrets.redact(&format!("{before}{decorated}{after}"));
            let mut left = shown.chars().skip(before.chars().count()).take(decorated.chars().count());
            // An invite is padded with zeros, which tell nothing.
            assert!(
                !left.any(|it| it.is_alphanumeric() && !"aAａＡ".contains(it)),
                "seed {seed}: {decorated} as {shown}"
            );
        }
    }
}

#[test]
fn any_text_keeps_its_length() {
    let parts = [
        "http://",
        "visavis://join/",
        "a",
        "7",
        ".",
        "-",
        ":",
        "/",
        " ",
        "[",
        "]",
        "com",
        "…",
        "ß",
        "㎒",
        "\u{301}",
        "\n",
    ];
    let secrets = usual();
    for seed in 0..5000 {
        let rng = &mut StdRng::seed_from_u64(seed);
        let text: String = (0..rng.random_range(0..20)).map(|_| *parts.choose(rng).unwrap()).collect();
        assert_eq!(secrets.redact(&text).chars().count(), text.chars().count(), "{text}");
    }
}
