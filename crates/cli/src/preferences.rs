//! What a player can set, and how each value is written in settings.toml.

use std::{fmt, ops::RangeInclusive, sync::LazyLock};

use strum::{Display, VariantArray};
use toml_edit::Value;
use visavis_i18n::Words;
use visavis_net::{IrcChannel, IrcServer};
use visavis_protocol::Site;
use visavis_session::ChatSeat;
use visavis_table::Name;
use visavis_view::{BoardLook, broadcast::Shape};

/// A value in the file. Words may be in any case, and numbers and switches in quotes.
trait Setting: Sized {
    fn read(text: &str) -> Option<Self>;
    fn write(&self) -> Value;
    /// In TOML, so that it needs no translation.
    fn expected() -> String;
}

/// A setting that is one of a few words.
trait Word: Copy + fmt::Display + VariantArray {}

impl<T: Word> Setting for T {
    fn read(text: &str) -> Option<Self> {
        let word = text.replace(['_', ' '], "-");
        Self::VARIANTS.iter().copied().find(|it| it.to_string().eq_ignore_ascii_case(&word))
    }

    fn write(&self) -> Value {
        self.to_string().into()
    }

    fn expected() -> String {
        Self::VARIANTS.iter().map(|it| format!("\"{it}\"")).collect::<Vec<_>>().join(" | ")
    }
}

/// The window's language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Language {
    System,
    #[strum(to_string = "en")]
    English,
    #[strum(to_string = "de")]
    German,
    #[strum(to_string = "zh-CN")]
    Chinese,
}

impl Language {
    pub const ALL: &[Self] = Self::VARIANTS;
}

impl Word for Language {}

/// The window's colors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Theme {
    Dark,
    Light,
    HighContrast,
}

impl Theme {
    pub const ALL: &[Self] = Self::VARIANTS;
}

impl Word for Theme {}

/// How fast the pieces move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Animation {
    Slow,
    Normal,
    Fast,
    None,
}

impl Animation {
    pub const ALL: &[Self] = Self::VARIANTS;
}

impl Word for Animation {}

/// The stream window's shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum StreamLayout {
    Wide,
    Square,
    Vertical,
}

impl StreamLayout {
    pub const ALL: &[Self] = Self::VARIANTS;
}

impl Word for StreamLayout {}

impl From<StreamLayout> for Shape {
    fn from(layout: StreamLayout) -> Self {
        match layout {
            StreamLayout::Wide => Self::Wide,
            StreamLayout::Square => Self::Square,
            StreamLayout::Vertical => Self::Vertical,
        }
    }
}

impl Word for BoardLook {}

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyColor(pub [u8; 3]);

impl KeyColor {
    /// The default, since no board has anything like it. The felt is green, and the ink blue.
    pub const MAGENTA: Self = Self([255, 0, 255]);

    /// `#ff00ff`, with or without the `#`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = Some(text.trim().trim_start_matches('#')).filter(|it| it.len() == 6 && !it.starts_with('+'))?;
        let [_, color @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some(Self(color))
    }
}

impl fmt::Display for KeyColor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

impl Setting for KeyColor {
    fn read(text: &str) -> Option<Self> {
        Self::parse(text)
    }

    fn write(&self) -> Value {
        self.to_string().into()
    }

    fn expected() -> String {
        "\"#000000\" … \"#ffffff\"".to_owned()
    }
}

impl Setting for bool {
    fn read(text: &str) -> Option<Self> {
        text.to_lowercase().parse().ok()
    }

    fn write(&self) -> Value {
        (*self).into()
    }

    fn expected() -> String {
        "true | false".to_owned()
    }
}

impl Setting for u16 {
    fn read(text: &str) -> Option<Self> {
        text.trim_end_matches(['%', ' ']).parse().ok()
    }

    fn write(&self) -> Value {
        i64::from(*self).into()
    }

    fn expected() -> String {
        String::new()
    }
}

impl Setting for String {
    fn read(text: &str) -> Option<Self> {
        Some(text.to_owned())
    }

    fn write(&self) -> Value {
        self.into()
    }

    fn expected() -> String {
        "\"…\"".to_owned()
    }
}

impl Setting for Option<Name> {
    fn read(text: &str) -> Option<Self> {
        if text.is_empty() { Some(None) } else { text.parse().ok().map(Some) }
    }

    fn write(&self) -> Value {
        self.as_ref().map_or("", Name::as_str).into()
    }

    fn expected() -> String {
        format!("\"…\" (≤ {})", Name::LIMIT)
    }
}

/// Empty in the file while there is none.
macro_rules! optional_setting {
    ($kind:ty, $expected:literal) => {
        impl Setting for Option<$kind> {
            fn read(text: &str) -> Option<Self> {
                if text.is_empty() { Some(None) } else { text.parse().ok().map(Some) }
            }

            fn write(&self) -> Value {
                self.as_ref().map(ToString::to_string).unwrap_or_default().into()
            }

            fn expected() -> String {
                $expected.to_owned()
            }
        }
    };
}

optional_setting!(Site, "\"https://…\" | \"\"");
optional_setting!(IrcChannel, "\"a-z0-9_\" (≤ 25) | \"\"");
optional_setting!(IrcServer, "\"HOST:PORT\" | \"\"");

fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.value().trim().to_owned()),
        Value::Integer(number) => Some(number.value().to_string()),
        Value::Boolean(switch) => Some(switch.value().to_string()),
        _ => None,
    }
}

macro_rules! preferences {
    ($($(#[$meta:meta])* $key:ident: $kind:ty = $default:expr $(, within $range:expr)?;)+) => {
        /// Each field's name is its key in the file.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Preferences { $($(#[$meta])* pub $key: $kind),+ }

        impl Preferences {
            pub const DEFAULT: Self = Self { $($key: $default),+ };

            pub(crate) fn values(&self) -> Vec<(&'static str, Value)> {
                vec![$((stringify!($key), self.$key.write())),+]
            }

            /// An unknown key does nothing. A bad value gives what was expected.
            pub(crate) fn set(&mut self, key: &str, value: Option<&Value>) -> Result<(), String> {
                match key {
                    $(stringify!($key) => {
                        let read = value.and_then(text_of).and_then(|text| <$kind>::read(&text)).ok_or_else(<$kind>::expected);
                        $(let read = read.ok().filter(|it| ($range).contains(it)).ok_or(format!("{} … {}", ($range).start(), ($range).end()));)?
                        self.$key = read?;
                    })+
                    _ => {}
                }
                Ok(())
            }
        }
    };
}

preferences! {
    language: Language = Language::System;
    theme: Theme = Theme::Dark;
    /// In percent, as is the volume.
    scale: u16 = 100, within Preferences::SCALES;
    full_screen: bool = false;
    animation: Animation = Animation::Normal;
    board_look: BoardLook = BoardLook::Classic;
    move_numbers: bool = false;
    confirm_moves: bool = false;
    /// They are off while moves are confirmed.
    premoves: bool = true;
    /// On Reversi's legal squares.
    move_dots: bool = true;
    volume: u16 = 70, within 0..=100;
    mute: bool = false;
    streamer_mode: bool = false;
    /// Shown in place of any opponent's name.
    opponent_alias: Option<Name> = None;
    mute_chat: bool = false;
    stream_window: bool = false;
    stream_layout: StreamLayout = StreamLayout::Wide;
    stream_keyed: bool = false;
    stream_key_color: KeyColor = KeyColor::MAGENTA;
    /// In the stream window and the overlay.
    stream_chat: bool = false;
    stream_title: String = String::new();
    /// The path of a PNG file.
    stream_logo: String = String::new();
    stream_webcam: bool = false;
    /// In the stream window alone.
    stream_perspective: bool = false;
    /// These four are for playing the chat in the window.
    chat_channel: Option<IrcChannel> = None;
    chat_server: Option<IrcServer> = None;
    vote_seconds: u16 = ChatSeat::USUAL_SECONDS, within 1..=ChatSeat::LONGEST_VOTE;
    stream_delay: u16 = ChatSeat::USUAL_DELAY, within 0..=ChatSeat::LONGEST_VOTE;
    overlay: bool = false;
    overlay_port: u16 = 5558, within 1..=u16::MAX;
    /// Where a tunnel or a proxy serves the page, when the window hosts a friend who is somewhere else.
    public_url: Option<Site> = None;
}

impl Preferences {
    pub const SCALES: RangeInclusive<u16> = 75..=200;

    /// How to put things for this player.
    pub fn words(&self) -> Words {
        static SYSTEM: LazyLock<Words> = LazyLock::new(|| Words::for_languages(sys_locale::get_locales()));
        static CHOSEN: LazyLock<[Words; 3]> =
            LazyLock::new(|| ["en", "de", "zh-CN"].map(|tag| Words::for_languages([tag])));
        let words = match self.language {
            Language::System => *SYSTEM,
            Language::English => CHOSEN[0],
            Language::German => CHOSEN[1],
            Language::Chinese => CHOSEN[2],
        };
        words.hiding_addresses(self.streamer_mode)
    }
}

impl Default for Preferences {
    fn default() -> Self {
        Self::DEFAULT
    }
}
