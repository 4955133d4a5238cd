//! Keeps the analysis board's model, and tells its searching workers what to do.

use rand::{RngExt, SeedableRng, rngs::StdRng};
use visavis_analysis::{AnalysisBoard, Hint, Search};
use visavis_i18n::Words;
use visavis_table::{decode, encode};

use super::{ComputerJob, DeskAnswer, DeskRequest, GameCopy, job::JobNews, screen};

pub enum DeskOutput {
    /// For the player's worker. It is empty if the request has made no sense.
    Answer(Vec<u8>),
    /// Ends whatever the review's worker is doing, and gives it this job.
    Review(Vec<u8>),
    /// The same for the other worker, which may get none.
    Search(Option<Vec<u8>>),
}

struct OpenGame {
    copy: GameCopy,
    board: AnalysisBoard,
    running: Option<Search>,
    rng: StdRng,
}

#[derive(Default)]
pub struct StudyDesk(Option<OpenGame>);

impl StudyDesk {
    pub fn handle_request(&mut self, request: &[u8], words: Words) -> Vec<DeskOutput> {
        self.obey(request, words).unwrap_or_else(|| vec![DeskOutput::Answer(Vec::new())])
    }

    /// From either of the searching workers.
    pub fn handle_news(&mut self, news: &[u8], words: Words) -> Vec<DeskOutput> {
        let (Some(open), Some(news)) = (&mut self.0, decode(news)) else { return vec![DeskOutput::Answer(Vec::new())] };
        match news {
            JobNews::Finding(position, finding) => open.board.add_finding(position, finding),
            JobNews::Search(search, news) => open.board.take_news(&search, news),
        }
        open.follow(words)
    }

    fn obey(&mut self, request: &[u8], words: Words) -> Option<Vec<DeskOutput>> {
        match decode(request)? {
            DeskRequest::Open(copy, own_color, seed) => {
                let review = DeskOutput::Review(encode(&ComputerJob::Review(copy.clone())));
                let board = AnalysisBoard::new(copy.study()?, own_color);
                let open = self.0.insert(OpenGame { copy, board, running: None, rng: StdRng::from_seed(seed) });
                Some([review].into_iter().chain(open.follow(words)).collect())
            }
            DeskRequest::Act(action) => {
                let open = self.0.as_mut()?;
                open.board.act(action, words);
                Some(open.follow(words))
            }
            DeskRequest::Hint(copy, number) => {
                let study = copy.study()?;
                let game = study.position(usize::MAX);
                let hint = Hint::search(game)?;
                Some(vec![DeskOutput::Answer(encode(&DeskAnswer::Hint(number, hint.best, hint.text(game, words))))])
            }
        }
    }
}

impl OpenGame {
    fn follow(&mut self, words: Words) -> Vec<DeskOutput> {
        let screen = screen::draw(&self.board, words).into_string();
        let mut outputs = vec![DeskOutput::Answer(encode(&DeskAnswer::Screen(screen)))];
        let wanted = self.board.wanted_search();
        if self.running != wanted {
            self.running.clone_from(&wanted);
            let job = wanted.map(|search| encode(&ComputerJob::Search(self.copy.clone(), search, self.rng.random())));
            outputs.push(DeskOutput::Search(job));
        }
        outputs
    }
}
