//! The analysis board: going over a game with the computer, and with the opponent.

mod board;
mod commentary;
mod findings;
mod graph;
mod list;
mod panels;
mod play_on;
mod retry;
mod sharing;
mod steering;
mod thinker;

use bevy_egui::egui::Ui;
use visavis_analysis::{Study, Tree, move_text};
use visavis_bots::Variation;
use visavis_cli::{Analyst, DataDir};
use visavis_records::Record;
use visavis_rules::{Color, Keep, Move};
use visavis_session::{Event, Holder, MatchView};
use visavis_table::MatchId;

use self::{
    list::TreeList,
    play_on::{PlayOn, role_to_move},
    retry::Retry,
    sharing::Sharing,
    thinker::Thinker,
};
use super::{Go, Online, Stage, game::layout::Layout, page::Page, typed_move::TypedMove};
use crate::{
    boards::{Motion, marks::Marks},
    live::Live,
    look::Look,
    pace::Waker,
    words::Explain,
};

/// A game to analyze, and the player's part in it.
#[derive(PartialEq)]
pub struct Subject {
    study: Study,
    id: Option<MatchId>,
    /// At the end of the game, of the player whose side it is seen from.
    near: Color,
    /// Whether that is the one who is looking.
    is_own: bool,
}

impl Subject {
    fn own_color(&self) -> Option<Color> {
        self.is_own.then_some(self.near)
    }
}

impl From<&MatchView> for Subject {
    fn from(view: &MatchView) -> Self {
        let is_own = view.holder.seat().is_some() || (view.is_local && view.terms.setup.variant.is_solo());
        Self { study: view.into(), id: Some(view.id), near: view.color_of(view.near_seat()), is_own }
    }
}

impl From<Record> for Subject {
    fn from(record: Record) -> Self {
        Self { study: record.into(), id: None, near: Color::Black, is_own: false }
    }
}

enum Practice {
    Retry(Retry),
    PlayOn(PlayOn),
}

/// Lays its parts out, and passes on what one of them means for another.
pub struct AnalysisScreen {
    subject: Subject,
    waker: Waker,
    tree: Tree,
    analyst: Analyst,
    list: TreeList,
    thinker: Option<Thinker>,
    wants_advice: bool,
    /// The candidate under the pointer.
    pointed_line: Option<usize>,
    practice: Option<Practice>,
    sharing: Sharing,
    /// The position that the next three are about.
    shown: usize,
    keep: Keep,
    /// About the last thing that was tried.
    remark: Option<String>,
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
}

impl AnalysisScreen {
    pub fn new(subject: Subject, data: &DataDir, waker: Waker) -> Self {
        let study = &subject.study;
        let wake = waker.clone();
        Self {
            tree: Tree::new(study),
            analyst: Analyst::kept(study, data, move || wake()),
            list: TreeList::new(study),
            shown: study.moves().len(),
            subject,
            waker,
            thinker: None,
            wants_advice: true,
            pointed_line: None,
            practice: None,
            sharing: Sharing::default(),
            keep: Keep::NONE,
            remark: None,
            typed: TypedMove::default(),
            wheel: 0.0,
            motion: Motion::default(),
            marks: Marks::default(),
            tab: panels::Tab::default(),
            friend_height: 0.0,
            is_beside_live_game: false,
            streams_evaluation: false,
        }
    }

    pub fn is_about(&self, subject: &Subject) -> bool {
        self.subject == *subject
    }

    /// `live` is the client from whose board the player has come. An opponent who is sharing is joined.
    pub fn open(&mut self, live: Option<&Live>) {
        let view = live.and_then(|live| live.situation.view.as_ref());
        self.is_beside_live_game = view.is_some_and(|view| view.holder == Holder::Spectator);
        if let Some(live) = live.filter(|live| self.may_share(live) && live.situation.review.theirs) {
            self.sharing.join(&mut self.tree, live);
        }
    }

    /// The tree is kept, in case the player comes back.
    pub fn close(&mut self) {
        self.thinker = None;
        self.practice = None;
        self.sharing = Sharing::default();
        self.streams_evaluation = false;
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
        self.sharing.hear(event, &mut self.tree);
    }

    /// Not while the player is to find a move alone.
    fn gives_advice(&self) -> bool {
        match &self.practice {
            None => self.wants_advice,
            Some(Practice::Retry(retry)) => self.wants_advice && retry.is_answered(),
            Some(Practice::PlayOn(_)) => false,
        }
    }

    fn lines(&self) -> &[Variation] {
        let thinker = self.thinker.as_ref().filter(|thinker| thinker.game == *self.tree.game() && self.gives_advice());
        thinker.map_or(&[], |thinker| &thinker.lines)
    }

    fn try_move(&mut self, ui: &Ui, mv: Move) {
        let game = self.tree.game().clone();
        self.remark = game.clone().play(mv).err().map(|illegal| illegal.explain(ui.words()));
        ui.request_repaint();
        if self.remark.is_some() {
            return;
        }
        if let Some(Practice::Retry(retry)) = &mut self.practice
            && retry.take_move(mv, &self.tree, self.waker.clone())
        {
            return;
        }
        if let Some(points) = visavis_bots::points_given_away(&game, mv) {
            // There is no telling what the dice would have done next.
            let what = move_text(&game, mv, *ui.words());
            self.remark = Some(t!(ui, "review-costs", what = what, points = format!("{points:.1}")));
        } else if self.tree.play(mv).is_ok()
            && let Some(Practice::PlayOn(play_on)) = &mut self.practice
        {
            play_on.take_move(role_to_move(&game), &self.tree);
        }
    }

    /// Takes in what the threads have found, and sets them to work on the present position.
    fn update(&mut self) {
        self.analyst.update();
        match &mut self.practice {
            Some(Practice::Retry(retry)) => retry.update(&mut self.tree),
            Some(Practice::PlayOn(play_on)) => {
                let is_moving = self.motion.is_moving() || self.shown != self.tree.current();
                play_on.update(&mut self.tree, is_moving);
            }
            None => {}
        }
        let game = self.tree.game();
        if std::mem::replace(&mut self.shown, self.tree.current()) != self.shown {
            self.remark = None;
            self.keep = game.dice().map_or(Keep::NONE, |dice| dice.kept());
        }
        let gives_advice = self.gives_advice();
        self.thinker.take_if(|thinker| !gives_advice || thinker.game != *game);
        if gives_advice {
            self.thinker.get_or_insert_with(|| Thinker::start(game.clone(), self.waker.clone())).update();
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
        let mut go = self.show_panels(ui, page, first, second, friend.as_deref_mut());
        // The computer's answer may be waiting for the pieces to come to rest.
        if self.motion.is_moving() {
            stage.pace.animate();
        }
        self.show_board(ui, stage, board);
        go = go.or(self.take_input(ui, board));
        match friend.filter(|friend| self.may_share(&friend.live)) {
            Some(friend) => self.sharing.send_step(&self.tree, &friend.live),
            None => self.sharing = Sharing::default(),
        }
        if self.shown != self.tree.current() {
            stage.pace.animate();
        }
        go
    }
}
