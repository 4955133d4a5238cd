//! Keeps the models of the analysis board and of learning, and tells its searching workers what to do.

use rand::{RngExt, SeedableRng, rngs::StdRng};
use visavis_analysis::{
    AnalysisAction, AnalysisBoard, Hint, Search,
    learn::{LearnAction, LearnExit, LearnOutput, LearningBoard, Trainer},
};
use visavis_i18n::Words;
use visavis_rules::{Color, Move};
use visavis_table::{decode, encode};
use visavis_view::{PositionCode, Progress};

use super::{ComputerJob, DeskAnswer, DeskRequest, GameCopy, job::JobNews, learning, screen};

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
pub struct StudyDesk {
    open: Option<OpenGame>,
    /// A puzzle stays here while it is analyzed.
    trainer: Option<Trainer>,
}

impl StudyDesk {
    pub fn handle_request(&mut self, request: &[u8], words: Words) -> Vec<DeskOutput> {
        self.obey(request, words).unwrap_or_else(|| vec![DeskOutput::Answer(Vec::new())])
    }

    /// From either of the searching workers.
    pub fn handle_news(&mut self, news: &[u8], words: Words) -> Vec<DeskOutput> {
        let Some(news) = decode(news) else { return vec![DeskOutput::Answer(Vec::new())] };
        // The player may have gone back to a puzzle.
        let Some(open) = &mut self.open else { return Vec::new() };
        let mut mistakes = None;
        match news {
            JobNews::Finding(position, finding) => {
                open.board.add_finding(position, finding);
                mistakes = open.board.own_mistakes().filter(|positions| !positions.is_empty());
            }
            JobNews::Search(search, news) => open.board.take_news(&search, news),
            JobNews::Progress(lines) => return vec![answer(&DeskAnswer::Progress(lines))],
        }
        let codes = mistakes.map(|positions| positions.iter().filter_map(PositionCode::of).collect());
        let mut outputs = open.follow(words);
        outputs.extend(codes.map(|codes| DeskOutput::Review(encode(&ComputerJob::Mistakes(codes)))));
        outputs
    }

    fn obey(&mut self, request: &[u8], words: Words) -> Option<Vec<DeskOutput>> {
        match decode(request)? {
            DeskRequest::Open(copy, own_color, seed) => self.analyze(copy, own_color, seed, words),
            DeskRequest::Learn(action, today, progress) => self.learn(action, today, Progress::parse(&progress), words),
            DeskRequest::Act(_) if self.open.is_none() => Some(Vec::new()),
            DeskRequest::Act(action) => self.act_on_board(Some(action), words),
            DeskRequest::Hint(copy, number) => {
                let study = copy.study()?;
                let game = study.position(usize::MAX);
                let hint = Hint::search(game)?;
                Some(vec![answer(&DeskAnswer::Hint(number, hint.best, hint.text(game, words)))])
            }
        }
    }

    fn analyze(
        &mut self,
        copy: GameCopy,
        own_color: Option<Color>,
        seed: [u8; 32],
        words: Words,
    ) -> Option<Vec<DeskOutput>> {
        let review = DeskOutput::Review(encode(&ComputerJob::Review(copy.clone())));
        let board = AnalysisBoard::new(copy.study()?, own_color);
        let open = self.open.insert(OpenGame { copy, board, running: None, rng: StdRng::from_seed(seed) });
        Some([review].into_iter().chain(open.follow(words)).collect())
    }

    fn learn(&mut self, action: LearnAction, today: u32, progress: Progress, words: Words) -> Option<Vec<DeskOutput>> {
        let mut outputs = Vec::new();
        let (trainer, output) = match (&mut self.trainer, action) {
            (slot @ None, LearnAction::Open(place)) => {
                (slot.insert(Trainer::new(place, progress, today)), LearnOutput::default())
            }
            (None, _) => return None,
            (Some(trainer), _) if self.open.is_some() => match action {
                LearnAction::Back => {
                    self.open = None;
                    outputs.push(DeskOutput::Search(None));
                    (trainer, LearnOutput::default())
                }
                _ => return self.act_on_board(on_analysis_board(action), words),
            },
            (Some(trainer), _) => {
                // An entry that is on its way to the player's worker is here already.
                if progress.0.len() >= trainer.progress.0.len() {
                    trainer.progress = progress;
                }
                trainer.today = today;
                let output = trainer.act(action, words);
                (trainer, output)
            }
        };
        outputs.extend(output.entry.map(|entry| answer(&DeskAnswer::Progress(entry.to_string()))));
        match output.exit {
            // The player's worker starts a game by itself.
            Some(LearnExit::Leave | LearnExit::Play(..)) => outputs.push(answer(&DeskAnswer::Leave)),
            Some(LearnExit::Analyze(record)) => {
                let copy = GameCopy::Position(PositionCode::of(&record.start)?);
                outputs.extend(self.analyze(copy, None, record.start.hash(), words)?);
            }
            None => {
                let is_playing_out = trainer.board().is_some_and(LearningBoard::is_playing_out);
                outputs.push(answer(&DeskAnswer::Screen(learning::draw(trainer, words).into_string())));
                outputs.push(answer(&DeskAnswer::Learned {
                    place: trainer.place(),
                    cues: output.cues,
                    is_playing_out,
                }));
            }
        }
        Some(outputs)
    }

    fn act_on_board(&mut self, action: Option<AnalysisAction>, words: Words) -> Option<Vec<DeskOutput>> {
        let open = self.open.as_mut()?;
        if let Some(action) = action {
            open.board.act(action, words);
        }
        Some(open.follow(words))
    }
}

fn answer(answer: &DeskAnswer) -> DeskOutput {
    DeskOutput::Answer(encode(answer))
}

fn on_analysis_board(action: LearnAction) -> Option<AnalysisAction> {
    match action {
        LearnAction::Try(mv) => Some(AnalysisAction::Try(mv)),
        LearnAction::Tap(point) => Some(AnalysisAction::Try(Move::Place(point))),
        _ => None,
    }
}

impl OpenGame {
    fn follow(&mut self, words: Words) -> Vec<DeskOutput> {
        let screen = screen::draw(&self.board, words).into_string();
        let mut outputs = vec![answer(&DeskAnswer::Screen(screen))];
        let wanted = self.board.wanted_search();
        if self.running != wanted {
            self.running.clone_from(&wanted);
            let job = wanted.map(|search| encode(&ComputerJob::Search(self.copy.clone(), search, self.rng.random())));
            outputs.push(DeskOutput::Search(job));
        }
        outputs
    }
}
