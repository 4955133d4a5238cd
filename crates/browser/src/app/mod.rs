//! The page as a whole: what happens goes in, and effects come out.

mod actions;
mod address;
mod computer;
mod game;
mod learning;
pub(crate) mod lobby;
mod navigation;
mod records;
mod signals;
mod study;

use std::collections::{BTreeMap, VecDeque};

use address::{Lookback, Place, Screen};
use computer::ComputerWorker;
use rand::{SeedableRng, rngs::StdRng};
use records::Reading;
use signals::Signals;
use visavis_i18n::{Explain, Words, t};
use visavis_protocol::{Invite, InviteError, Site};
use visavis_session::{Event, RecordName, Speaker, Store};
use visavis_table::{Identity, LOW_TIME, Timestamp};
use visavis_view::{CountOut, game::next_second};

use crate::{
    Effect, Frame, HistoryEntry, SocketNews,
    action::{self, Form},
    driver::{Browser, Driver},
    screens::{self, Ui},
    settings::PageSettings,
    state::State,
    store::Shelf,
};

/// Gives the player's local time, as in `2027-01-31 19:30`.
pub type LocalTime = fn(Timestamp) -> String;

/// What the page finds when it opens.
#[derive(Default)]
pub struct Start {
    /// With its fragment.
    pub url: String,
    /// Whether a relay has served it, and not a host.
    pub is_relay: bool,
    /// The last [`HistoryEntry::place`] of this tab, or nothing.
    pub place: String,
    /// The browser's, the favorite first.
    pub languages: Vec<String>,
    /// The player's secret key.
    pub key: [u8; 32],
    /// Secret and fresh.
    pub seed: [u8; 32],
    /// None if this browser stores nothing.
    pub notes: Option<BTreeMap<String, Vec<u8>>>,
    /// Without it, no times are shown.
    pub local_time: Option<LocalTime>,
}

/// The page in one tab.
pub struct App {
    driver: Driver,
    state: State,
    settings: PageSettings,
    browser_words: Words,
    local_time: LocalTime,
    is_relay: bool,
    /// Whether the browser has promised to keep what is stored.
    is_storage_kept: bool,
    reduces_motion: bool,
    /// The invite that has led here.
    link: Option<Invite>,
    is_from_line: bool,
    screen: Screen,
    /// One that is being read or fetched.
    awaited_lookback: Option<Lookback>,
    /// Where the player was when another tab or device took their place in the lobby.
    parked: Option<Place>,
    returns_to_invite: bool,
    /// The analysis board opens as soon as there is a game for it.
    wants_study: bool,
    /// Whether workers are searching for that board.
    has_desk: bool,
    /// When a lesson or a puzzle plays out its next move.
    next_move_shown: Option<Timestamp>,
    located: Option<HistoryEntry>,
    readings: Vec<(String, Reading)>,
    glanced: Vec<RecordName>,
    /// Those whose outcome is not on the screen yet.
    actions: u32,
    focus: Option<&'static str>,
    computer: ComputerWorker,
    signals: Signals,
    /// The host or the relay speaks another version by now, so only a reload helps.
    is_outdated: bool,
    is_writing: bool,
    /// Those that wait with the sockets' until everything is written.
    effects: VecDeque<Effect>,
    ready: VecDeque<Effect>,
    shown: Option<Frame>,
    is_stale: bool,
    is_counting: bool,
    next_tick: Option<Timestamp>,
}

impl App {
    /// Fails if the address is none that a link could have.
    pub fn new(start: Start, now: Timestamp) -> Result<Self, InviteError> {
        let (address, fragment) = start.url.split_once('#').unwrap_or((&start.url, ""));
        let site: Site = address.split('?').next().unwrap_or(address).parse()?;
        let is_lasting = start.notes.is_some();
        let notes = start.notes.unwrap_or_default();
        let settings = PageSettings::load(&notes);
        let shelf = Shelf::new(notes, is_lasting);
        let mut app = Self {
            driver: Driver::new(Browser::new(
                Identity::from_secret(start.key),
                site,
                shelf,
                StdRng::from_seed(start.seed),
            )),
            state: State::default(),
            settings,
            browser_words: Words::for_languages(&start.languages),
            local_time: start.local_time.unwrap_or(|_| String::new()),
            is_relay: start.is_relay,
            is_storage_kept: false,
            reduces_motion: false,
            link: None,
            is_from_line: false,
            screen: Screen::Home,
            awaited_lookback: None,
            parked: None,
            returns_to_invite: false,
            wants_study: false,
            has_desk: false,
            next_move_shown: None,
            located: None,
            readings: Vec::new(),
            glanced: Vec::new(),
            actions: 0,
            focus: None,
            computer: ComputerWorker::default(),
            signals: Signals::default(),
            is_outdated: false,
            is_writing: false,
            effects: VecDeque::new(),
            ready: VecDeque::new(),
            shown: None,
            is_stale: true,
            is_counting: false,
            next_tick: None,
        };
        match action::from_text(&start.place).map_or_else(|| Place::at(fragment, start.is_relay), Ok) {
            Ok(place) => app.arrive(place, now),
            Err(error) => app.state.warn(error.explain(app.words())),
        }
        app.handle_time(now);
        Ok(app)
    }

    /// `action` is a control's `data-act`, and `fields` are its form's.
    pub fn handle_action(&mut self, action: &str, fields: &[(String, String)], is_touch: bool, now: Timestamp) {
        if let Some(action) = action::from_text(action) {
            self.act(action, &Form(fields), is_touch, now);
        }
        self.actions += 1;
        self.is_stale = true;
        self.handle_time(now);
    }

    /// The player has come back to this tab.
    pub fn handle_attention(&mut self, now: Timestamp) {
        self.reenter(now);
        self.handle_time(now);
    }

    /// The browser has promised to keep what is stored.
    pub fn handle_storage_kept(&mut self, now: Timestamp) {
        (self.is_storage_kept, self.is_stale) = (true, true);
        self.handle_time(now);
    }

    /// Whether the player has asked their system for less motion.
    pub fn handle_reduced_motion(&mut self, is_reduced: bool) {
        self.reduces_motion = is_reduced;
    }

    /// Another tab has written this note, or removed it.
    pub fn handle_note(&mut self, key: String, bytes: Option<Vec<u8>>, now: Timestamp) {
        self.shelf().adopt_note(key, bytes);
        self.is_stale = true;
        self.handle_time(now);
    }

    pub fn handle_socket(&mut self, id: u32, news: &SocketNews, now: Timestamp) {
        self.driver.handle_socket(id, news, now);
        self.handle_time(now);
    }

    /// Before any other input: whether the browser says that it has a network.
    pub fn handle_network(&mut self, is_online: bool, now: Timestamp) {
        self.driver.handle_network(is_online, now);
    }

    /// With the name of the browser's error, if it has failed. Then nothing that rests on the writes has gone out,
    /// and the match can be taken up again from what is stored.
    pub fn handle_written(&mut self, failure: Option<&str>, now: Timestamp) {
        self.is_writing = false;
        let words = self.words();
        match failure {
            None => {}
            Some("ConstraintError") => self.suspend(t!(words, "page-other-tab")),
            Some(cause) => self.suspend(t!(words, "page-not-saved", cause = cause)),
        }
        self.handle_time(now);
    }

    /// Another tab has opened this record.
    pub fn handle_claim(&mut self, record: &str, now: Timestamp) {
        if self.driver.is_active()
            && matches!(&self.screen, Screen::Match(open) | Screen::LobbyMatch(open) if open == record)
        {
            self.suspend(t!(self.words(), "page-other-tab"));
        }
        self.handle_time(now);
    }

    /// Must be called at [`Self::next_tick`], and may be at any time.
    pub fn handle_time(&mut self, now: Timestamp) {
        self.decide_if_due(now);
        self.advance_if_due(now);
        loop {
            self.return_to_invite_if_due(now);
            self.next_tick = self.driver.handle_time(now);
            let mut has_heard = false;
            while let Some(event) = self.driver.poll_event() {
                self.hear(&event, now);
                has_heard = true;
            }
            while let Some(name) = self.driver.poll_wanted_record() {
                self.effects.push_back(Effect::Load(name.as_str().to_owned()));
            }
            if !self.send_lobby_commands(now) && !has_heard {
                break;
            }
        }
        self.close_desk_if_idle();
        self.open_study_if_due();
        self.signal_changes(now);
        // Away from a board a remark stays, since it may be all that there is to see.
        self.is_stale |= self.state.view().is_some() && self.state.game.remarks.expire(now);
        self.is_stale |= self.state.peek.take_if(|(_, until)| *until <= now).is_some();
        if self.is_stale {
            self.glance_at_next();
        }
        self.release(now);
    }

    pub fn next_tick(&self) -> Option<Timestamp> {
        self.next_tick
    }

    pub fn poll_effect(&mut self) -> Option<Effect> {
        self.ready.pop_front()
    }

    /// The language whose messages have yet to be fetched. Until then another is spoken.
    pub fn missing_language(&self) -> Option<&'static str> {
        let words = self.chosen_words();
        (!words.is_learned()).then(|| words.language())
    }

    /// Another language has been [learned](Words::learn).
    pub fn handle_language(&mut self, now: Timestamp) {
        self.is_stale = true;
        self.handle_time(now);
    }

    fn words(&self) -> Words {
        self.chosen_words().or_learned()
    }

    fn chosen_words(&self) -> Words {
        self.settings.language.as_ref().map_or(self.browser_words, |tag| Words::for_languages([tag]))
    }

    fn shelf(&self) -> &Shelf {
        &self.driver.browser.shelf
    }

    fn hear(&mut self, event: &Event, now: Timestamp) {
        // A muted line is kept, and nothing else tells of it.
        if self.settings.mutes_chat && matches!(event, Event::Chat(line) if line.speaker != Speaker::Me) {
            return self.keep_chat(event);
        }
        self.is_stale = true;
        self.state.apply(event, self.words(), now);
        self.keep_chat(event);
        self.keep_win(event, now);
        self.send_game_commands(now);
        self.signal(event, now);
        self.tell_computer(event, now);
        self.offer_saved_games(event);
        self.follow(event, now);
    }

    fn keep_chat(&mut self, event: &Event) {
        let shelf = self.shelf().clone();
        let view = self.state.situation.view.as_deref();
        let key = view.map_or(String::new(), |view| format!("chat/{}", view.id));
        if let Some(bytes) = self.state.chat.hear(event, view, || shelf.note(&key)) {
            shelf.write_note(&key, bytes);
        }
    }

    /// Disk before wire, and before the screen too.
    fn release(&mut self, now: Timestamp) {
        if self.is_writing {
            return;
        }
        let writes = self.shelf().take_unwritten();
        if !writes.is_empty() {
            // A delivery changes the list of games without an event.
            self.is_stale = true;
            self.is_writing = true;
            return self.ready.push_back(Effect::Write(writes));
        }
        self.ready.append(&mut self.driver.browser.effects);
        self.ready.append(&mut self.effects);
        // What has counted down to its end is shown once more.
        self.is_stale |= self.is_counting;
        let next_digit = self.next_digit(now);
        self.is_counting = next_digit.is_some();
        let peek_ends = self.state.peek.as_ref().map(|(_, until)| *until);
        self.next_tick = [self.next_tick, next_digit, peek_ends, self.computer.answer_due(), self.next_move_shown]
            .into_iter()
            .flatten()
            .min();
        if std::mem::take(&mut self.is_stale) {
            self.locate();
            self.show(now);
        }
        self.ready.extend(self.focus.take().map(Effect::Focus));
        if self.actions > 0 {
            self.ready.push_back(Effect::Acted(std::mem::take(&mut self.actions)));
        }
    }

    /// When something that counts the time on the screen changes.
    fn next_digit(&self, now: Timestamp) -> Option<Timestamp> {
        let situation = &self.state.situation;
        let running = situation.view.as_ref().and_then(|view| view.clocks?.deadline()).map(|(_, end)| end.since(now));
        let clock = running.map(|left| match left {
            0 => now + 250,
            1..=LOW_TIME => now + left % 100 + 2,
            _ => now + left % 1000 + 2,
        });
        let is_ending = self.game_context(now).is_some_and(|cx| self.state.game.is_ending(cx));
        let lobby = lobby::context(situation, self.words(), self.local_time, now);
        let lobby = lobby.and_then(|cx| self.state.lobby.next_second(cx));
        [
            clock,
            is_ending.then_some(now + CountOut::STEP),
            next_second(situation, now),
            lobby,
            self.state.game.emotes.next_change(now),
        ]
        .into_iter()
        .flatten()
        .min()
    }

    fn show(&mut self, now: Timestamp) {
        let frame = screens::draw(&Ui {
            words: self.words(),
            state: &self.state,
            lobby: lobby::context(&self.state.situation, self.words(), self.local_time, now),
            game: self.game_context(now),
            settings: &self.settings,
            shelf: self.shelf(),
            is_relay: self.is_relay,
            is_outdated: self.is_outdated,
            is_active: self.driver.is_active() || self.is_reading(Reading::Resume),
            is_parked: self.parked.is_some(),
            is_at_home: self.screen == Screen::Home,
            has_storage: self.shelf().is_lasting(),
            is_storage_kept: self.is_storage_kept,
            local_time: self.local_time,
            now,
        });
        if self.shown.as_ref() != Some(&frame) {
            self.shown = Some(frame.clone());
            self.ready.push_back(Effect::Show(frame));
        }
    }
}
