//! The page's worker: an [`App`], in the types that JavaScript has. See assets/page/worker.js.

use std::collections::BTreeMap;

use visavis_browser::{App, Effect, SocketNews, Start, Write};
use visavis_i18n::Words;
use visavis_table::Timestamp;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

#[wasm_bindgen(typescript_custom_section)]
const BROWSER: &str = "
export interface Browser {
  now(): number;
  isOnline(): boolean;
  wakeIn(millis: number | undefined): void;
  open(id: number, url: string): void;
  send(id: number, bytes: Uint8Array): void;
  close(id: number): void;
  putNote(key: string, bytes: Uint8Array | undefined): void;
  addPiece(record: string, offset: number, bytes: Uint8Array): void;
  erase(record: string): void;
  commit(): void;
  load(record: string): void;
  claim(record: string): void;
  locate(address: string, place: string, depth: number): void;
  acted(count: number): void;
  focus(id: string): void;
  show(html: string, title: string, language: string, theme: string): void;
  announce(text: string): void;
  forget(): void;
  notify(text: string): void;
  sound(samples: Float32Array, rate: number): void;
  think(question: Uint8Array): void;
  study(language: string, request: Uint8Array): void;
  endStudy(): void;
  fetchLanguage(tag: string): void;
  download(name: string, bytes: Uint8Array): void;
}";

#[wasm_bindgen]
extern "C" {
    /// Carries out each [`Effect`]. No method calls back before it has returned.
    #[wasm_bindgen(typescript_type = "Browser")]
    pub type Browser;
    #[wasm_bindgen(method)]
    fn now(this: &Browser) -> f64;
    #[wasm_bindgen(method, js_name = wakeIn)]
    fn wake_in(this: &Browser, millis: Option<u32>);
    #[wasm_bindgen(method)]
    fn open(this: &Browser, id: u32, url: &str);
    #[wasm_bindgen(method)]
    fn send(this: &Browser, id: u32, bytes: Vec<u8>);
    #[wasm_bindgen(method)]
    fn close(this: &Browser, id: u32);
    #[wasm_bindgen(method, js_name = putNote)]
    fn put_note(this: &Browser, key: &str, bytes: Option<Vec<u8>>);
    #[wasm_bindgen(method, js_name = addPiece)]
    fn add_piece(this: &Browser, record: &str, offset: u32, bytes: Vec<u8>);
    #[wasm_bindgen(method)]
    fn erase(this: &Browser, record: &str);
    #[wasm_bindgen(method)]
    fn notify(this: &Browser, text: &str);
    #[wasm_bindgen(method, js_name = isOnline)]
    fn is_online(this: &Browser) -> bool;
    #[wasm_bindgen(method)]
    fn commit(this: &Browser);
    #[wasm_bindgen(method)]
    fn load(this: &Browser, record: &str);
    #[wasm_bindgen(method)]
    fn claim(this: &Browser, record: &str);
    #[wasm_bindgen(method)]
    fn locate(this: &Browser, address: &str, place: &str, depth: usize);
    #[wasm_bindgen(method)]
    fn acted(this: &Browser, count: u32);
    #[wasm_bindgen(method)]
    fn focus(this: &Browser, id: &str);
    #[wasm_bindgen(method)]
    fn show(this: &Browser, html: &str, title: &str, language: &str, theme: &str);
    #[wasm_bindgen(method)]
    fn announce(this: &Browser, text: &str);
    #[wasm_bindgen(method)]
    fn forget(this: &Browser);
    #[wasm_bindgen(method)]
    fn sound(this: &Browser, samples: Vec<f32>, rate: u32);
    #[wasm_bindgen(method, js_name = fetchLanguage)]
    fn fetch_language(this: &Browser, tag: &str);
    #[wasm_bindgen(method)]
    fn think(this: &Browser, question: Vec<u8>);
    #[wasm_bindgen(method)]
    fn study(this: &Browser, language: &str, request: Vec<u8>);
    #[wasm_bindgen(method, js_name = endStudy)]
    fn end_study(this: &Browser);
    #[wasm_bindgen(method)]
    fn download(this: &Browser, name: &str, bytes: Vec<u8>);
}

#[wasm_bindgen]
extern "C" {
    type Date;
    #[wasm_bindgen(constructor)]
    fn new(millis: f64) -> Date;
    #[wasm_bindgen(method, js_name = toLocaleString)]
    fn to_locale_string(this: &Date, locale: &str) -> String;
}

/// Sweden writes dates as ISO 8601 does.
fn local_time(at: Timestamp) -> String {
    Date::new(at.0 as f64).to_locale_string("sv-SE").chars().take("2027-01-31 19:30".len()).collect()
}

/// Takes a language's `.ftl` file. A [`Player`] needs one to begin with.
#[wasm_bindgen]
pub fn learn(tag: &str, messages: &str) {
    Words::for_languages([tag]).learn(messages);
}

/// What the browser has stored.
#[wasm_bindgen]
#[derive(Default)]
pub struct Notes(BTreeMap<String, Vec<u8>>);

#[wasm_bindgen]
impl Notes {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, key: String, bytes: Vec<u8>) {
        self.0.insert(key, bytes);
    }
}

#[wasm_bindgen]
pub struct Player {
    app: App,
    browser: Browser,
}

#[wasm_bindgen]
impl Player {
    /// The arguments are those of [`Start`].
    #[wasm_bindgen(constructor)]
    pub fn new(
        browser: Browser,
        url: String,
        is_relay: bool,
        place: String,
        languages: Vec<String>,
        key: &[u8],
        seed: &[u8],
        notes: Option<Notes>,
    ) -> Result<Self, JsError> {
        let notes = notes.map(|notes| notes.0);
        let start = Start {
            url,
            is_relay,
            place,
            languages,
            key: key.try_into()?,
            seed: seed.try_into()?,
            notes,
            local_time: Some(local_time),
        };
        let mut player = Self { app: App::new(start, Timestamp(browser.now() as u64))?, browser };
        player.tick();
        Ok(player)
    }

    pub fn act(&mut self, action: &str, names: Vec<String>, values: Vec<String>, is_touch: bool) {
        let fields: Vec<_> = names.into_iter().zip(values).collect();
        self.run(|app, now| app.handle_action(action, &fields, is_touch, now));
    }

    pub fn opened(&mut self, id: u32) {
        self.run(|app, now| app.handle_socket(id, &SocketNews::Open, now));
    }

    pub fn received(&mut self, id: u32, bytes: Vec<u8>) {
        self.run(|app, now| app.handle_socket(id, &SocketNews::Message(bytes), now));
    }

    pub fn closed(&mut self, id: u32) {
        self.run(|app, now| app.handle_socket(id, &SocketNews::Closed, now));
    }

    pub fn written(&mut self, failure: Option<String>) {
        self.run(|app, now| app.handle_written(failure.as_deref(), now));
    }

    pub fn loaded(&mut self, record: &str, bytes: Vec<u8>) {
        self.run(|app, now| app.handle_loaded(record, bytes, now));
    }

    pub fn unreadable(&mut self, record: &str, cause: &str) {
        self.run(|app, now| app.handle_unreadable(record, cause, now));
    }

    pub fn noted(&mut self, key: String, bytes: Option<Vec<u8>>) {
        self.run(|app, now| app.handle_note(key, bytes, now));
    }

    pub fn back(&mut self) {
        self.run(App::handle_back);
    }

    pub fn attended(&mut self) {
        self.run(App::handle_attention);
    }

    pub fn reduce_motion(&mut self, is_reduced: bool) {
        self.run(|app, _| app.handle_reduced_motion(is_reduced));
    }

    pub fn kept(&mut self) {
        self.run(App::handle_storage_kept);
    }

    pub fn claimed(&mut self, record: &str) {
        self.run(|app, now| app.handle_claim(record, now));
    }

    pub fn thought(&mut self, answer: &[u8]) {
        self.run(|app, now| app.handle_thought(answer, now));
    }

    pub fn learned(&mut self) {
        self.run(App::handle_language);
    }

    pub fn studied(&mut self, answer: &[u8]) {
        self.run(|app, now| app.handle_studied(answer, now));
    }

    pub fn tick(&mut self) {
        self.run(App::handle_time);
    }

    fn run(&mut self, input: impl FnOnce(&mut App, Timestamp)) {
        let browser = &self.browser;
        let now = Timestamp(browser.now() as u64);
        self.app.handle_network(browser.is_online(), now);
        input(&mut self.app, now);
        while let Some(effect) = self.app.poll_effect() {
            carry_out(effect, browser);
        }
        if let Some(tag) = self.app.missing_language() {
            browser.fetch_language(tag);
        }
        browser.wake_in(self.app.next_tick().map(|tick| tick.since(now)));
    }
}

fn carry_out(effect: Effect, browser: &Browser) {
    match effect {
        Effect::Open(id, url) => browser.open(id, &url),
        Effect::Send(id, bytes) => browser.send(id, bytes),
        Effect::Close(id) => browser.close(id),
        Effect::Write(writes) => {
            for write in writes {
                match write {
                    Write::Note(key, bytes) => browser.put_note(&key, Some(bytes)),
                    Write::Forget(key) => browser.put_note(&key, None),
                    Write::Piece { record, offset, bytes } => browser.add_piece(&record, offset, bytes),
                    Write::Erase(record) => browser.erase(&record),
                }
            }
            browser.commit();
        }
        Effect::Load(record) => browser.load(&record),
        Effect::Claim(record) => browser.claim(&record),
        Effect::Locate(entry) => browser.locate(&entry.address, &entry.place, entry.depth),
        Effect::Acted(count) => browser.acted(count),
        Effect::Focus(id) => browser.focus(id),
        Effect::Show(frame) => browser.show(&frame.html, &frame.title, frame.language, frame.theme),
        Effect::Announce(text) => browser.announce(&text),
        Effect::ForgetAnnounced => browser.forget(),
        Effect::Notify(text) => browser.notify(&text),
        Effect::Sound(samples) => browser.sound(samples, Effect::SAMPLE_RATE),
        Effect::Think(question) => browser.think(question),
        Effect::Study(language, request) => browser.study(language, request),
        Effect::EndStudy => browser.end_study(),
        Effect::Download { name, bytes } => browser.download(&name, bytes),
    }
}

fn main() {}
