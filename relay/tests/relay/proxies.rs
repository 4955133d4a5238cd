//! A relay behind a proxy.

use std::time::{Duration, Instant};

use crate::{
    Person, Relay,
    admin::{OPTIONS, get, request_at},
    relay,
};

fn page(relay: &Relay, path: &str) -> (u16, String) {
    request_at(&relay.listeners["web"], &format!("GET {path}"), "club.example\r\nX-Forwarded-For: 192.0.2.7", "")
}

#[test]
fn a_proxy_is_named_on_the_page_and_in_the_log_unless_it_is_in_a_trusted_range() {
    let trusting = relay(&format!("{OPTIONS} --web 127.0.0.1:0 --trusted-proxy ::1,127.0.0.0/8"));
    page(&trusting, "/top/renju");
    assert!(get(&trusting, "/metrics").contains("\nvisavis_proxy_faults 0\n"));

    let relay = relay(&format!("{OPTIONS} --web 127.0.0.1:0 --trusted-proxy 10.0.0.0/8"));
    page(&relay, "/top/renju");
    assert!(get(&relay, "/metrics").contains("\nvisavis_proxy_faults 1\n"));
    assert!(get(&relay, "/live").contains("--trusted-proxy 127.0.0.1"));
    let deadline = Instant::now() + Duration::from_secs(90);
    while !relay.log().contains("--trusted-proxy 127.0.0.1") {
        assert!(Instant::now() < deadline, "{}", relay.log());
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn pages_and_their_links_work_below_a_path_whether_or_not_the_proxy_takes_it_off() {
    // The second is also how a page's own path begins.
    for base in ["/clubs/knights", "/player"] {
        let relay = relay(&format!("--web 127.0.0.1:0 --public-url https://club.example{base}"));
        let mut ada = Person::register(&relay, "Ada");
        let pages = ada.lobby_when(|lobby| lobby.club.pages.is_some()).club.pages;
        assert_eq!(pages, Some(format!("https://club.example{base}")));
        for prefix in [base, ""] {
            let (status, body) = page(&relay, &format!("{prefix}/player/Ada"));
            assert_eq!(status, 200);
            let links = Vec::from_iter(body.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()));
            assert!(links.contains(&"../club.css") && links.contains(&"../top/renju"), "{links:?}");
            for link in links {
                let path = format!("{prefix}{}", link.strip_prefix("..").expect("a relative link"));
                assert_eq!(page(&relay, &path).0, 200, "{path}");
            }
            assert!(page(&relay, &format!("{prefix}/link")).1.contains("WebSocket"));
            assert_eq!(page(&relay, &format!("{prefix}/top/renju/")).0, 307);
        }
        assert_eq!(page(&relay, base).0, 307);
    }
}
