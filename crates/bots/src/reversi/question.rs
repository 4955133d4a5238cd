//! What a null-window search asks. A thread drops a question as soon as another has put the answer in the table.

use super::{
    endgame::Certainty,
    search::{Search, Stopped},
    square::Square,
    table::Entry,
};

/// Whether the final margin of the position with this key is above `alpha`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Question {
    pub key: u64,
    pub alpha: i32,
    pub certainty: Certainty,
}

impl Question {
    pub(super) fn settled_by(self, entry: Entry) -> Option<i32> {
        entry.settles(self.window(), self.certainty as u8)
    }

    fn window(self) -> (i32, i32) {
        (self.alpha, self.alpha + 1)
    }
}

/// The questions that one thread is inside of.
#[derive(Default)]
pub(super) struct OpenQuestions {
    outermost_first: Vec<Question>,
    /// Set while the search returns to the question that another thread has answered.
    answered: Option<(Question, (i32, Square))>,
}

impl Search<'_> {
    /// The bound and the move that `work` finds, which go in the table, or those that another thread finds sooner.
    #[inline(always)]
    pub(super) fn answer(
        &mut self,
        question: Question,
        empties: u32,
        work: impl FnOnce(&mut Self) -> Result<(i32, Square), Stopped>,
    ) -> Result<(i32, Square), Stopped> {
        let is_shared = self.team_at(empties).is_some();
        if is_shared {
            self.open.outermost_first.push(question);
        }
        let found = if is_shared && self.is_overtaken() { Err(Stopped) } else { work(self) };
        if is_shared {
            self.open.outermost_first.pop();
        }
        if let Ok((bound, best)) = found {
            let entry = Entry::new(bound, question.window(), best, question.certainty as u8, empties as u8);
            self.table.put(question.key, entry);
        } else if let Some((_, answer)) = self.open.answered.take_if(|(answered, _)| *answered == question) {
            return Ok(answer);
        }
        found
    }

    fn is_overtaken(&mut self) -> bool {
        self.open.answered = self.open.outermost_first.iter().find_map(|&question| {
            let entry = self.table.get(question.key)?;
            Some((question, (question.settled_by(entry)?, entry.best)))
        });
        self.open.answered.is_some()
    }
}
