//! One line from an IRC server: RFC 1459, with the tags of IRCv3.

#[derive(Debug, PartialEq)]
pub(super) struct IrcMessage<'a> {
    /// The sender's nickname, or the server's name.
    pub sender: &'a str,
    pub command: &'a str,
    pub parameters: Vec<&'a str>,
}

impl<'a> IrcMessage<'a> {
    pub(super) fn parse(line: &'a str) -> Option<Self> {
        let mut rest = line.trim_end_matches(['\r', '\n']);
        if rest.starts_with('@') {
            rest = rest.split_once(' ')?.1.trim_start();
        }
        let mut sender = "";
        if let Some(prefixed) = rest.strip_prefix(':') {
            (sender, rest) = prefixed.split_once(' ')?;
        }
        let (words, text) = rest.split_once(" :").map_or((rest, None), |(words, text)| (words, Some(text)));
        let mut words = words.split_ascii_whitespace();
        Some(Self {
            sender: sender.split(['!', '@']).next()?,
            command: words.next()?,
            parameters: words.chain(text).collect(),
        })
    }
}

#[test]
fn twitchs_lines_are_read_and_broken_ones_are_not() {
    for (line, sender, command, parameters) in [
        ("PING :tmi.twitch.tv\r\n", "", "PING", vec!["tmi.twitch.tv"]),
        (":tmi.twitch.tv RECONNECT\r\n", "tmi.twitch.tv", "RECONNECT", vec![]),
        (
            "@color=;emotes=1:0-1 :mei!mei@mei.tmi.twitch.tv PRIVMSG #ada :d3 :)\n",
            "mei",
            "PRIVMSG",
            vec!["#ada", "d3 :)"],
        ),
        (":mei PRIVMSG #ada d3", "mei", "PRIVMSG", vec!["#ada", "d3"]),
    ] {
        assert_eq!(IrcMessage::parse(line), Some(IrcMessage { sender, command, parameters }));
    }
    for line in ["", "\r\n", "@tags", ":sender", ":sender "] {
        assert_eq!(IrcMessage::parse(line), None, "{line:?}");
    }
}
