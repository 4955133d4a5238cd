//! The questions that the player has brought up.

use visavis_i18n::t;
use visavis_session::{Ask, Leaving, Situation};

use super::{FrontEnd, GameAction, GameContext, GameControl, GameExit, GameModel, GameQuestion};

/// Closing it is [`GameAction::Close`].
pub struct GameDialog {
    pub id: &'static str,
    pub title: String,
    pub text: String,
    pub spectators: Option<SpectatorList>,
    pub controls: Vec<GameControl>,
}

pub struct SpectatorList {
    pub heading: String,
    /// Each with the control that removes them, for whoever may.
    pub names: Vec<(String, Option<GameControl>)>,
    /// For a player: the switch for the spectators' chat, and whether the opponent has agreed.
    pub gallery: Option<(GameControl, String)>,
}

impl GameModel {
    pub fn question(&self) -> Option<GameQuestion> {
        self.question
    }

    pub fn ask(&mut self, question: GameQuestion) {
        self.question = Some(question);
    }

    pub fn dialog(&self, cx: GameContext<'_>) -> Option<GameDialog> {
        let (words, view, situation) = (cx.words, cx.view, cx.situation?);
        let resign = cx.control("resign-confirm", GameAction::Resign);
        let (id, title, text, mut controls) = match self.question? {
            GameQuestion::Resign if view.may_abort && !situation.is_tournament_game => {
                let abort = cx.control("abort", GameAction::Abort).primary();
                ("resign", t!(words, "resign-question"), t!(words, "abort-explanation"), vec![abort, resign])
            }
            GameQuestion::Resign => {
                let seat = view.holder.seat().or(view.due.map(|due| due.seat()))?;
                let text = t!(words, "resign-explanation", name = view.name(seat).as_str());
                ("resign", t!(words, "resign-question"), text, vec![resign.primary()])
            }
            GameQuestion::Draw => {
                let draw = cx.control("draw-confirm", GameAction::Offer(Ask::Draw)).primary();
                ("draw", t!(words, "draw-question"), t!(words, "draw-explanation"), vec![draw])
            }
            GameQuestion::NewGame => {
                let text = if view.clocks.is_some() { t!(words, "leave-timed") } else { t!(words, "leave-untimed") };
                let again = cx.control("new-game", GameAction::Offer(Ask::Next(view.rematch))).of("confirm").primary();
                ("new-game", t!(words, "new-game-question"), text, vec![again])
            }
            GameQuestion::Leave => {
                let can_save = cx.front_end != FrontEnd::Page { has_storage: false };
                let leaving = situation.leaving_with(can_save, cx.now)?;
                let (mut text, button) = words.leaving(leaving, cx.peer_name(), view);
                if situation.queue.is_some() {
                    text = format!("{text} {}", t!(words, "queue-end-hint"));
                }
                let mut controls = vec![cx.control(button, GameExit::Leave).primary()];
                if leaving == Leaving::PutsAside {
                    controls.push(GameControl { action: GameAction::ResignAndLeave, ..resign });
                }
                ("leave", t!(words, "leave-question"), text, controls)
            }
            GameQuestion::Spectators => {
                return Some(GameDialog {
                    id: "spectators",
                    title: t!(words, "spectators"),
                    text: t!(words, "spectators-explanation"),
                    spectators: Some(spectators(situation, cx)),
                    controls: Vec::new(),
                });
            }
        };
        controls.push(cx.control("cancel", GameAction::Close));
        Some(GameDialog { id, title, text, spectators: None, controls })
    }
}

fn spectators(situation: &Situation, cx: GameContext<'_>) -> SpectatorList {
    let remove = |link| cx.control("spectator-remove", GameAction::RemoveWatcher(link));
    let (mine, theirs) = situation.gallery;
    let agreement = if theirs {
        t!(cx.words, "gallery-agreed", name = cx.peer_name())
    } else {
        t!(cx.words, "gallery-not-agreed", name = cx.peer_name())
    };
    let switch = cx.control("gallery-open", GameAction::OpenGallery(!mine)).chosen(mine);
    SpectatorList {
        heading: t!(cx.words, "watching", count = situation.spectators()),
        names: situation.audience.iter().map(|watcher| (watcher.name.to_string(), watcher.link.map(remove))).collect(),
        gallery: cx.is_player().then_some((switch, agreement)),
    }
}
