//! The computer's workers, which are fetched only when somebody plays it or wants its opinion. See thinker.js and
//! study.js in assets/page.

use visavis_browser::{ComputerJob, DeskOutput, StudyDesk};
use visavis_i18n::Words;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(typescript_custom_section)]
const SEARCHERS: &str = "
export interface Searchers {
  review(job: Uint8Array): void;
  search(job: Uint8Array | undefined): void;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post(bytes: Vec<u8>);

    #[wasm_bindgen(typescript_type = "Searchers")]
    pub type Searchers;
    #[wasm_bindgen(method)]
    fn review(this: &Searchers, job: Vec<u8>);
    #[wasm_bindgen(method)]
    fn search(this: &Searchers, job: Option<Vec<u8>>);
}

/// Does an encoded [`ComputerJob`], and posts what it finds. An empty message says that it has failed.
#[wasm_bindgen]
pub fn think(job: &[u8]) {
    if ComputerJob::run(job, post).is_none() {
        post(Vec::new());
    }
}

#[wasm_bindgen]
pub struct Desk {
    desk: StudyDesk,
    words: Words,
    searchers: Searchers,
}

#[wasm_bindgen]
impl Desk {
    #[wasm_bindgen(constructor)]
    pub fn new(searchers: Searchers) -> Self {
        Self { desk: StudyDesk::default(), words: Words::for_languages(["en"]), searchers }
    }

    pub fn speak(&mut self, language: &str, messages: &str) {
        self.words = Words::for_languages([language]);
        self.words.learn(messages);
    }

    pub fn ask(&mut self, request: &[u8]) {
        let outputs = self.desk.handle_request(request, self.words);
        self.carry_out(outputs);
    }

    pub fn hear(&mut self, news: &[u8]) {
        let outputs = self.desk.handle_news(news, self.words);
        self.carry_out(outputs);
    }

    fn carry_out(&self, outputs: Vec<DeskOutput>) {
        for output in outputs {
            match output {
                DeskOutput::Answer(bytes) => post(bytes),
                DeskOutput::Review(job) => self.searchers.review(job),
                DeskOutput::Search(job) => self.searchers.search(job),
            }
        }
    }
}

fn main() {}
