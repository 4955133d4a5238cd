//! What the page wants the browser to do.

/// Each names the method of [`App`](crate::App) that takes its answer, if it has one.
#[derive(Debug)]
pub enum Effect {
    /// Opens the WebSocket at this URL under this number: `handle_socket`.
    Open(u32, String),
    Send(u32, Vec<u8>),
    Close(u32),
    /// All or nothing: `handle_written`.
    Write(Vec<Write>),
    /// Reads a record's pieces in their order: `handle_loaded`.
    Load(String),
    /// Tells the other tabs that this record is open here: their `handle_claim`.
    Claim(String),
    Locate(HistoryEntry),
    Show(Frame),
    /// All that the actions so far have led to is on the screen. It counts them.
    Acted(u32),
    /// Gives the keyboard to the control with this id.
    Focus(&'static str),
    /// For a screen reader.
    Announce(String),
    /// What has been announced stays in the page, where the next player could read it.
    ForgetAnnounced,
    /// For the system's notifications, if the page is hidden and the player has allowed them.
    Notify(String),
    /// Mono samples, at [`Effect::SAMPLE_RATE`].
    Sound(Vec<f32>),
    /// For the computer's own worker: `handle_thought`.
    Think(Vec<u8>),
    /// For the worker with the [`StudyDesk`](crate::StudyDesk), in this language: `handle_studied`.
    Study(&'static str, Vec<u8>),
    /// Ends that worker, and its own.
    EndStudy,
    Download {
        name: String,
        bytes: Vec<u8>,
    },
}

impl Effect {
    pub const SAMPLE_RATE: u32 = 44_100;
}

#[derive(Debug)]
pub enum Write {
    /// Replaces any of that key. All notes are read at the start.
    Note(String, Vec<u8>),
    /// Removes the note of that key.
    Forget(String),
    /// A piece of a record. It must fail if there is one at that offset, so that two tabs never both go on.
    Piece { record: String, offset: u32, bytes: Vec<u8> },
    /// Removes all of a record's pieces, before any that are written with it.
    Erase(String),
}

/// Where the player is, for the browser's address bar and its Back button.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HistoryEntry {
    /// The fragment, without its `#`.
    pub address: String,
    /// What a reload is to come back to: [`Start::place`](crate::Start::place).
    pub place: String,
    /// How often Back stays in the page.
    pub depth: usize,
}

/// The whole page as it should be now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub html: String,
    pub title: String,
    pub language: &'static str,
    pub theme: &'static str,
}
