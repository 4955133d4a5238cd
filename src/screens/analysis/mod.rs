//! The analysis board: going over a game with the computer, and with the opponent.

mod board;
mod commentary;
mod explorer;
mod findings;
mod graph;
mod list;
mod panels;
mod sharing;
mod steering;
mod thinker;

use std::sync::Arc;

use bevy_egui::egui::Ui;
use visavis_analysis::{AnalysisAction, AnalysisBoard, Database, Study};
use visavis_cli::{Analyst, DataDir};
use visavis_records::{Format, Record};
use visavis_rules::{Color, Game};
use visavis_session::{Event, Holder, MatchView};
use visavis_table::MatchId;

use self::{explorer::Explorer, list::TreeList, sharing::Sharing, thinker::Thinker};
use super::{Go, Online, Stage, game::layout::Layout, page::Page, typed_move::TypedMove};
use crate::{
    boards::{Motion, marks::Marks},
    live::Live,
    look::Look,
    pace::Waker,
};

/// A game to analyze, and the player's part in it.
pub struct Subject {
    study: Study,
    id: Option<MatchId>,
    /// At the end of the game, of the player whose side it is seen from.
    near: Color,
    /// Whether that is the one who is looking.
    is_own: bool,
    /// The file that it is from, with its number there.
    file: Option<(Arc<Database>, usize)>,
}

impl Subject {
    pub fn in_database(database: &Arc<Database>, number: usize) -> Option<Self> {
        let file = database.has_several().then(|| (database.clone(), number));
        Some(Self { file, ..database.game(number)?.clone().into() })
    }

    fn own_color(&self) -> Option<Color> {
        self.is_own.then_some(self.near)
    }
}

impl From<&MatchView> for Subject {
    fn from(view: &MatchView) -> Self {
        let is_own = view.holder.seat().is_some() || (view.is_local && view.terms.setup.variant.is_solo());
        Self { study: view.into(), id: Some(view.id), near: view.color_of(view.near_seat()), is_own, file: None }
    }
}

impl From<Record> for Subject {
    fn from(record: Record) -> Self {
        Self { study: record.into(), id: None, near: Color::Black, is_own: false, file: None }
    }
}

/// Lays its parts out, and passes on what one of them means for another.
pub struct AnalysisScreen {
    subject: Subject,
    waker: Waker,
    model: AnalysisBoard,
    analyst: Analyst,
    list: TreeList,
    thinker: Option<Thinker>,
    explorer: Option<Explorer>,
    /// The candidate under the pointer.
    pointed_line: Option<usize>,
    sharing: Sharing,
    /// The position whose comment is being written.
    commented: Option<usize>,
    /// Only games that can be saved as SGF take comments.
    takes_comments: bool,
    has_unsaved_comment: bool,
    typed: TypedMove,
    /// The part of a step that the wheel has turned.
    wheel: f32,
    motion: Motion,
    marks: Marks,
    tab: panels::Tab,
    friend_height: f32,
    /// Whether going back leads to a game that is being watched.
    is_beside_live_game: bool,
    streams_evaluation: bool,
    has_given_mistakes: bool,
}

impl AnalysisScreen {
    pub fn new(subject: Subject, data: &DataDir, waker: Waker) -> Self {
        let study = &subject.study;
        let wake = waker.clone();
        Self {
            model: AnalysisBoard::new(study.clone(), subject.own_color()),
            analyst: Analyst::kept(study, data, move || wake()),
            list: TreeList::new(study),
            takes_comments: visavis_records::write(std::slice::from_ref(study.record()), Format::Sgf).is_ok(),
            has_unsaved_comment: false,
            explorer: subject.file.clone().map(|(database, number)| Explorer::new(database, number)),
            subject,
            waker,
            thinker: None,
            pointed_line: None,
            sharing: Sharing::default(),
            commented: None,
            typed: TypedMove::default(),
            wheel: 0.0,
            motion: Motion::default(),
            marks: Marks::default(),
            tab: panels::Tab::default(),
            friend_height: 0.0,
            is_beside_live_game: false,
            streams_evaluation: false,
            has_given_mistakes: false,
        }
    }

    pub fn is_about(&self, subject: &Subject) -> bool {
        let place =
            |subject: &Subject| subject.file.as_ref().map(|(database, number)| (Arc::as_ptr(database), *number));
        let own = &self.subject;
        (&own.study, own.id, own.own_color(), place(own))
            == (&subject.study, subject.id, subject.own_color(), place(subject))
    }

    /// `live` is the client from whose board the player has come. An opponent who is sharing is joined.
    pub fn open(&mut self, live: Option<&Live>) {
        let view = live.and_then(|live| live.situation.view.as_ref());
        self.is_beside_live_game = view.is_some_and(|view| view.holder == Holder::Spectator);
        if let Some(live) = live.filter(|live| self.may_share(live) && live.situation.review.theirs) {
            self.sharing.join(&mut self.model.tree, &mut self.marks, live);
        }
    }

    /// The tree is kept, in case the player comes back.
    pub fn close(&mut self) {
        self.thinker = None;
        self.model.stop_practice();
        self.sharing = Sharing::default();
        self.streams_evaluation = false;
    }

    /// Once, when the review is done.
    pub fn take_mistakes(&mut self) -> Option<Vec<Game>> {
        if self.has_given_mistakes {
            return None;
        }
        let mistakes = self.model.own_mistakes()?;
        self.has_given_mistakes = true;
        Some(mistakes)
    }

    pub fn is_sharing(&self) -> bool {
        self.sharing.is_on
    }

    fn may_share(&self, live: &Live) -> bool {
        live.situation.view.as_ref().is_some_and(|view| {
            Some(view.id) == self.subject.id && view.verdict.is_some() && !view.is_local && view.holder.seat().is_some()
        })
    }

    pub fn hear(&mut self, event: &Event) {
        self.sharing.hear(event, &mut self.model.tree, &mut self.marks);
    }

    fn act(&mut self, ui: &Ui, action: Option<AnalysisAction>) {
        if let Some(action) = action {
            self.model.act(action, *ui.words());
            ui.request_repaint();
        }
    }

    /// Takes in what the threads have found, and sets them to work on the present position.
    fn update(&mut self) {
        self.model.follow_tree();
        for (position, finding) in self.analyst.arrived() {
            self.model.add_finding(position, finding);
        }
        // The computer's answer waits for the pieces to come to rest.
        if let Some(thinker) = &self.thinker
            && !(self.model.is_practicing() && self.motion.is_moving())
        {
            thinker.news.try_iter().for_each(|news| self.model.take_news(&thinker.search, news));
        }
        let wanted = self.model.wanted_search();
        if self.thinker.as_ref().map(|thinker| &thinker.search) != wanted.as_ref() {
            self.thinker = wanted.map(|search| Thinker::start(search, self.subject.study.clone(), self.waker.clone()));
        }
    }

    /// `friend` is the game over a network that lies under this screen.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        stage: &mut Stage<'_>,
        page: Page<'_>,
        mut friend: Option<&mut Online>,
    ) -> Option<Go> {
        let Layout { board, first, second } = Layout::of(ui, true);
        self.update();
        let shown = self.model.tree.current();
        let mut go = self.show_panels(ui, page, first, second, friend.as_deref_mut());
        // The computer's answer may be waiting for the pieces to come to rest.
        if self.motion.is_moving() {
            stage.pace.animate();
        }
        self.show_board(ui, stage, board);
        go = go.or(self.take_input(ui, board));
        match friend.filter(|friend| self.may_share(&friend.live)) {
            Some(friend) => self.sharing.send_step(&self.model.tree, &self.marks, &friend.live),
            None => self.sharing = Sharing::default(),
        }
        if shown != self.model.tree.current() {
            stage.pace.animate();
        }
        // The first attempt to leave a comment behind offers to save it.
        if matches!(go, Some(Go::Back | Go::ReviewInstead(_) | Go::Save(_)))
            && std::mem::take(&mut self.has_unsaved_comment)
        {
            return Some(self.save());
        }
        go
    }

    fn save(&self) -> Go {
        Go::Save(Box::new(self.model.tree.annotate(self.subject.study.clone())))
    }
}
