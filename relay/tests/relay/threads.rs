//! Many rooms at once.

use visavis_rules::{Reason, Variant};
use visavis_table::{Seat, TimeControl};

use crate::{
    admin::{OPTIONS, get},
    pair, play, relay,
};

#[test]
fn matches_side_by_side_all_end_as_played_on_any_number_of_threads() {
    for threads in [1, 4] {
        let relay = relay(&format!("{OPTIONS} --threads {threads}"));
        let pairs = [(); 6].map(|()| pair(&relay, Variant::TicTacToe, TimeControl::None));
        std::thread::scope(|scope| {
            for mut both in pairs {
                scope.spawn(move || {
                    play(&mut both, "a1 a2 b1 b2 c1");
                    assert_eq!(both.each_mut().map(|person| person.ruled()), [(Some(Seat::Zero), Reason::Line, 5); 2]);
                });
            }
        });
        let metrics = get(&relay, "/metrics");
        let figure = |name: &str| -> u32 {
            metrics.lines().find_map(|line| line.strip_prefix(&format!("visavis_{name} "))).unwrap().parse().unwrap()
        };
        assert_eq!(["entries_total", "matches_ended_total", "running_matches"].map(figure), [30, 6, 0]);
        assert!(figure("delivery_seconds_count") > 0 && figure("loop_delay_seconds_count") > 0, "{metrics}");
    }
}

#[test]
fn no_threads_is_wrong_usage() {
    let output =
        std::process::Command::new(crate::BINARY).args(["--listen", "127.0.0.1:0", "--threads", "0"]).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("--threads"));
}
